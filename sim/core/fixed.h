// The simulation's only kind of number: 64 bits, counting millionths, so that the decimals that
// designers write are exact. Arithmetic saturates and rounds toward zero, so mirrored players get
// mirrored results. Dividing by zero gives zero.
#pragma once

#include <compare>
#include <cstdint>

#include "sim/core/wide.h"

namespace tickgate {

struct Fixed {
  static constexpr int64_t kOne = 1'000'000;

  int64_t raw = 0;

  static constexpr Fixed FromInt(int32_t whole) { return {whole * kOne}; }
  constexpr int64_t ToInt() const { return raw / kOne; }
  constexpr auto operator<=>(const Fixed&) const = default;
};

inline constexpr Fixed kFixedOne{Fixed::kOne};
inline constexpr Fixed kFixedMax{INT64_MAX};

constexpr Fixed operator-(Fixed a) { return {SaturatingNegate(a.raw)}; }
constexpr Fixed operator+(Fixed a, Fixed b) { return {SaturatingAdd(a.raw, b.raw)}; }
constexpr Fixed operator-(Fixed a, Fixed b) { return {SaturatingSubtract(a.raw, b.raw)}; }
inline Fixed operator*(Fixed a, Fixed b) { return {MulDiv(a.raw, b.raw, Fixed::kOne)}; }
inline Fixed operator/(Fixed a, Fixed b) { return {MulDiv(a.raw, Fixed::kOne, b.raw)}; }
constexpr Fixed Abs(Fixed a) { return a.raw < 0 ? -a : a; }

// value × part ÷ whole, with a single rounding.
inline Fixed Share(Fixed value, int64_t part, int64_t whole) {
  return {MulDiv(value.raw, part, whole)};
}

}  // namespace tickgate
