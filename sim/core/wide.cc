#include "sim/core/wide.h"

#include <algorithm>
#include <array>
#include <bit>

#include "sim/core/portable.h"

namespace tickgate {
namespace {

constexpr uint64_t Magnitude(int64_t value) {
  return value < 0 ? 0 - static_cast<uint64_t>(value) : static_cast<uint64_t>(value);
}

constexpr int64_t WithSign(uint64_t magnitude, bool negative) {
  const int64_t bounded = magnitude > INT64_MAX ? INT64_MAX : static_cast<int64_t>(magnitude);
  return negative ? -bounded : bounded;
}

// The root of each 256th of 2^64, at its middle, in units of 2^20.
constexpr auto kFirstGuesses = [] {
  std::array<uint16_t, 256> roots{};
  uint32_t root = 0;
  for (uint32_t i = 0; i < roots.size(); ++i) {
    while (root * root < (2 * i + 1) << 15U) ++root;
    roots[i] = static_cast<uint16_t>(root);
  }
  return roots;
}();

// For 2^62 or more. Each of Newton's steps doubles the guess's eight good bits, and ends above.
uint64_t RootOfLarge(uint64_t square) {
  uint64_t root = uint64_t{kFirstGuesses[square >> 56U]} << 20U;
  root = (root + square / root) / 2;
  root = std::min<uint64_t>((root + square / root) / 2, UINT32_MAX);
  return root * root > square ? root - 1 : root;
}

}  // namespace

Wide PortableMultiply(int64_t a, int64_t b) {
  constexpr uint64_t kLowHalf = 0xffffffffU;
  const uint64_t x = Magnitude(a);
  const uint64_t y = Magnitude(b);
  const uint64_t low = (x & kLowHalf) * (y & kLowHalf);
  const uint64_t middle = (x >> 32U) * (y & kLowHalf) + (low >> 32U);
  const uint64_t upper = (x & kLowHalf) * (y >> 32U) + (middle & kLowHalf);
  const uint64_t high = (x >> 32U) * (y >> 32U) + (middle >> 32U) + (upper >> 32U);
  const Wide product{static_cast<int64_t>(high), (upper << 32U) | (low & kLowHalf)};
  return (a < 0) != (b < 0) ? -product : product;
}

int64_t PortableDivide(Wide dividend, int64_t divisor) {
  if (divisor == 0) return 0;
  const bool negative = (dividend.high < 0) != (divisor < 0);
  const Wide top = dividend.high < 0 ? -dividend : dividend;
  const uint64_t bottom = Magnitude(divisor);
  auto remainder = static_cast<uint64_t>(top.high);
  if (remainder >= bottom) return WithSign(UINT64_MAX, negative);
  if (remainder == 0) return WithSign(top.low / bottom, negative);
  // The remainder stays below the divisor, which is at most 2^63, so doubling it can't overflow.
  uint64_t quotient = 0;
  for (int bit = 63; bit >= 0; --bit) {
    remainder = (remainder << 1U) | ((top.low >> bit) & 1U);
    quotient <<= 1U;
    if (remainder >= bottom) {
      remainder -= bottom;
      quotient |= 1U;
    }
  }
  return WithSign(quotient, negative);
}

#ifndef __SIZEOF_INT128__
Wide Multiply(int64_t a, int64_t b) { return PortableMultiply(a, b); }
#endif

int64_t Wide::DivideLarge(Wide dividend, int64_t divisor) {
#if defined(__x86_64__) && defined(__GNUC__)
  // One instruction does it if the quotient surely fits, and no compiler would choose that one.
  if (dividend.high < divisor / 4 && dividend.high > -(divisor / 4)) {
    auto quotient = static_cast<int64_t>(dividend.low);
    asm volatile("idivq %2" : "+a"(quotient), "+d"(dividend.high) : "r"(divisor) : "cc");
    return quotient;
  }
#endif
#ifdef __SIZEOF_INT128__
  if (divisor == 0) return 0;
  const Wide top = dividend.high < 0 ? -dividend : dividend;
  const __uint128_t bits =
      (static_cast<__uint128_t>(static_cast<uint64_t>(top.high)) << 64U) | top.low;
  const __uint128_t quotient = bits / Magnitude(divisor);
  return WithSign(quotient > UINT64_MAX ? UINT64_MAX : static_cast<uint64_t>(quotient),
                  (dividend.high < 0) != (divisor < 0));
#else
  return PortableDivide(dividend, divisor);
#endif
}

int64_t SquareRoot(Wide square) {
  if (square.high == 0) {
    if (square.low == 0) return 0;
    const int half = std::countl_zero(square.low) / 2;
    return static_cast<int64_t>(RootOfLarge(square.low << (2 * half)) >> half);
  }
  if (square.high < 0) return 0;
  // The root of its top bits is a guess from above that needs one more step.
  const auto high = static_cast<uint64_t>(square.high);
  const int half = std::countl_zero(high) / 2;
  const uint64_t top = high << (2 * half) | square.low >> 1U >> (63 - 2 * half);
  const int64_t guess = WithSign((RootOfLarge(top) + 1) << (32 - half), false);
  int64_t root = guess - std::max<int64_t>(guess - Divide(square, guess), 0) / 2;
  while (Multiply(root, root) > square) --root;
  return root;
}

}  // namespace tickgate
