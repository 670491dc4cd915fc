#include "sim/core/decimal.h"

namespace tickgate {

std::string ToDecimal(Fixed value) {
  const int64_t magnitude = Abs(value).raw;
  const int64_t fraction = magnitude % Fixed::kOne;
  const std::string whole = (value.raw < 0 ? "-" : "") + std::to_string(magnitude / Fixed::kOne);
  if (fraction == 0) return whole;
  // Five places always tell two neighbours apart.
  for (int64_t scale = 10;; scale *= 10) {
    const int64_t digits = (fraction * scale + Fixed::kOne / 2) / Fixed::kOne;
    if ((digits * Fixed::kOne + scale / 2) / scale == fraction) {
      return whole + "." + std::to_string(scale + digits).substr(1);
    }
  }
}

}  // namespace tickgate
