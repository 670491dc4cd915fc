#include "sim/core/decimal.h"

namespace tickgate {

std::string ToDecimal(Fixed value) {
  const int64_t magnitude = Abs(value).raw;
  std::string text = (value.raw < 0 ? "-" : "") + std::to_string(magnitude / Fixed::kOne) + "." +
                     std::to_string(Fixed::kOne + magnitude % Fixed::kOne).substr(1);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.back() == '.') text.pop_back();
  return text;
}

}  // namespace tickgate
