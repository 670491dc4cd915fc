// Exact 128-bit products, quotients and square roots, with the same results on every platform. They
// do for an action or a function what floating point may not, where a Fixed would overflow.
#pragma once

#include <compare>
#include <cstdint>

namespace tickgate {

// A signed 128-bit integer in two's complement.
struct Wide {
  int64_t high = 0;
  uint64_t low = 0;

  constexpr auto operator<=>(const Wide&) const = default;

 private:
  friend int64_t Divide(Wide dividend, int64_t divisor);
  static int64_t DivideLarge(Wide dividend, int64_t divisor);
};

constexpr Wide operator+(Wide a, Wide b) {
  const uint64_t low = a.low + b.low;
  const uint64_t carry = low < a.low ? 1 : 0;
  return {
      static_cast<int64_t>(static_cast<uint64_t>(a.high) + static_cast<uint64_t>(b.high) + carry),
      low};
}
constexpr Wide operator-(Wide a) { return Wide{~a.high, ~a.low} + Wide{0, 1}; }
constexpr Wide operator-(Wide a, Wide b) {
  const uint64_t borrow = a.low < b.low ? 1 : 0;
  return {
      static_cast<int64_t>(static_cast<uint64_t>(a.high) - static_cast<uint64_t>(b.high) - borrow),
      a.low - b.low};
}

#ifdef __SIZEOF_INT128__
inline Wide Multiply(int64_t a, int64_t b) {
  const __int128_t product = static_cast<__int128_t>(a) * b;
  return {static_cast<int64_t>(product >> 64), static_cast<uint64_t>(product)};
}
#else
Wide Multiply(int64_t a, int64_t b);
#endif

// Whether a × b < c × d.
inline bool IsProductLess(int64_t a, int64_t b, int64_t c, int64_t d) {
#ifdef __SIZEOF_INT128__
  return static_cast<__int128_t>(a) * b < static_cast<__int128_t>(c) * d;
#else
  return Multiply(a, b) < Multiply(c, d);
#endif
}

// Rounds toward zero and saturates at ±INT64_MAX. Dividing by zero gives zero.
inline int64_t Divide(Wide dividend, int64_t divisor) {
  const auto low = static_cast<int64_t>(dividend.low);
  const bool small = dividend.high == (low < 0 ? -1 : 0) && low != INT64_MIN;
  return small && divisor != 0 ? low / divisor : Wide::DivideLarge(dividend, divisor);
}

// a × b ÷ divisor, rounded once, as Divide does.
inline int64_t MulDiv(int64_t a, int64_t b, int64_t divisor) {
  return Divide(Multiply(a, b), divisor);
}

// Rounds down. A negative square gives zero.
int64_t SquareRoot(Wide square);

// Both saturate at ±INT64_MAX, so that negating a result is always safe.
constexpr int64_t SaturatingAdd(int64_t a, int64_t b) {
#ifdef __GNUC__
  int64_t sum = 0;
  if (__builtin_add_overflow(a, b, &sum) || sum == INT64_MIN) [[unlikely]] {
    return b > 0 ? INT64_MAX : -INT64_MAX;
  }
  return sum;
#else
  if (b > 0 && a > INT64_MAX - b) return INT64_MAX;
  if (b <= 0 && a < -INT64_MAX - b) return -INT64_MAX;
  return a + b;
#endif
}
constexpr int64_t SaturatingSubtract(int64_t a, int64_t b) {
#ifdef __GNUC__
  int64_t difference = 0;
  if (__builtin_sub_overflow(a, b, &difference) || difference == INT64_MIN) [[unlikely]] {
    return b < 0 ? INT64_MAX : -INT64_MAX;
  }
  return difference;
#else
  if (b < 0 && a > INT64_MAX + b) return INT64_MAX;
  if (b >= 0 && a < -INT64_MAX + b) return -INT64_MAX;
  return a - b;
#endif
}
constexpr int64_t SaturatingNegate(int64_t a) { return a == INT64_MIN ? INT64_MAX : -a; }

}  // namespace tickgate
