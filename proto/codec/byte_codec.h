// Little-endian integers and varints, for the few formats that are too small for FlatBuffers.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "proto/bytes.h"

namespace tickgate {

// Appends to a vector.
class ByteWriter {
 public:
  explicit ByteWriter(std::vector<uint8_t>& bytes) : bytes_(bytes) {}

  template <std::unsigned_integral T>
  void Integer(T value) {
    for (size_t i = 0; i < sizeof(T); ++i) bytes_.push_back(static_cast<uint8_t>(value >> (8 * i)));
  }

  void Varint(uint64_t value) {
    for (; value >= 0x80; value >>= 7U) bytes_.push_back(static_cast<uint8_t>(value | 0x80U));
    bytes_.push_back(static_cast<uint8_t>(value));
  }

  // Zigzag, so that a small negative number is short too.
  void Signed(int64_t value) {
    const uint64_t doubled = static_cast<uint64_t>(value) << 1U;
    Varint(value < 0 ? ~doubled : doubled);
  }

  void Raw(Bytes bytes) { bytes_.insert(bytes_.end(), bytes.begin(), bytes.end()); }

  void Text(std::string_view text) {
    Varint(text.size());
    bytes_.insert(bytes_.end(), text.begin(), text.end());
  }

 private:
  std::vector<uint8_t>& bytes_;
};

// Reads untrusted bytes. After a failure every read gives zero, so one check at the end is enough.
class ByteReader {
 public:
  explicit ByteReader(Bytes bytes) : rest_(bytes) {}

  bool ok() const { return ok_; }
  bool finished() const { return ok_ && rest_.empty(); }
  Bytes rest() const { return rest_; }

  void Fail() {
    ok_ = false;
    rest_ = {};
  }

  Bytes Raw(size_t size) {
    if (size > rest_.size()) {
      Fail();
      return {};
    }
    const Bytes taken = rest_.first(size);
    rest_ = rest_.subspan(size);
    return taken;
  }

  std::string Text() {
    const Bytes taken = Raw(Varint32());
    return {taken.begin(), taken.end()};
  }

  void Fill(std::span<uint8_t> target) {
    const Bytes taken = Raw(target.size());
    std::copy(taken.begin(), taken.end(), target.begin());
  }

  template <std::unsigned_integral T>
  T Integer() {
    uint64_t value = 0;
    const Bytes taken = Raw(sizeof(T));
    for (size_t i = 0; i < taken.size(); ++i) value |= uint64_t{taken[i]} << (8 * i);
    return static_cast<T>(value);
  }

  uint64_t Varint(uint64_t most = UINT64_MAX) {
    uint64_t value = 0;
    for (unsigned shift = 0; shift < 64 && ok_; shift += 7) {
      const uint64_t byte = Integer<uint8_t>();
      if (shift == 63 && byte > 1) break;
      value |= (byte & 0x7fU) << shift;
      if (byte >= 0x80) continue;
      if (value > most || !ok_) break;
      return value;
    }
    Fail();
    return 0;
  }

  uint32_t Varint32() { return static_cast<uint32_t>(Varint(UINT32_MAX)); }

  template <std::signed_integral T = int64_t>
  T Signed() {
    const uint64_t zigzag = Varint(std::numeric_limits<std::make_unsigned_t<T>>::max());
    return static_cast<T>((zigzag & 1U) != 0 ? ~(zigzag >> 1U) : zigzag >> 1U);
  }

 private:
  Bytes rest_;
  bool ok_ = true;
};

// Counters travel as their low `bits` bits. This is the number with those bits that is nearest to
// `expected`, and not negative.
constexpr uint64_t Widen(uint64_t low, unsigned bits, uint64_t expected) {
  const uint64_t span = uint64_t{1} << bits;
  const uint64_t ahead = (low - expected) & (span - 1);
  const bool behind = ahead > span / 2 && expected + ahead >= span;
  return expected + ahead - (behind ? span : 0);
}

}  // namespace tickgate
