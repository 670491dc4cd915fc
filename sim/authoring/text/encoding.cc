#include "sim/authoring/text/encoding.h"

#include <cstdint>
#include <iterator>
#include <optional>

#include <utf8.h>

namespace tickgate::authoring {
namespace {

// Where a UTF-16 file has the high byte of each unit; none if it isn't one.
std::optional<size_t> HighByteOf(std::string_view bytes) {
  if (bytes.starts_with("\xff\xfe")) return 1;
  return bytes.starts_with("\xfe\xff") ? std::optional<size_t>(0) : std::nullopt;
}

}  // namespace

std::string AsUtf8(std::string bytes) {
  const std::optional<size_t> high = HighByteOf(bytes);
  if (!high || bytes.size() % 2 != 0) return bytes;
  std::u16string units;
  for (size_t at = 0; at < bytes.size(); at += 2) {
    units += static_cast<char16_t>(static_cast<uint8_t>(bytes[at + *high]) << 8U |
                                   static_cast<uint8_t>(bytes[at + 1 - *high]));
  }
  try {
    return utf8::utf16to8(units);
  } catch (const utf8::exception&) {
    return bytes;
  }
}

std::string EncodedLike(std::string_view model, std::string_view text) {
  const std::optional<size_t> high = HighByteOf(model);
  if (!high) return std::string(text);
  std::u16string units = text.starts_with("\ufeff") ? u"" : u"\ufeff";
  utf8::utf8to16(text.begin(), text.end(), std::back_inserter(units));
  std::string bytes(2 * units.size(), 0);
  for (size_t i = 0; i < units.size(); ++i) {
    bytes[2 * i + *high] = static_cast<char>(units[i] >> 8U);
    bytes[2 * i + 1 - *high] = static_cast<char>(units[i] & 0xffU);
  }
  return bytes;
}

}  // namespace tickgate::authoring
