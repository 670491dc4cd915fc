// Points and directions in the plane.
#pragma once

#include <cstdint>

#include "sim/core/fixed.h"
#include "sim/core/wide.h"

namespace tickgate {

struct Vec2 {
  Fixed x;
  Fixed y;

  constexpr bool operator==(const Vec2&) const = default;
};

// Positions and sizes stop here, which keeps every product in geometry within 128 bits.
inline constexpr Fixed kWorldEdge = Fixed::FromInt(1'000'000'000);

constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
[[gnu::always_inline]] constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
[[gnu::always_inline]] constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
inline Vec2 operator*(Vec2 a, Fixed factor) { return {a.x * factor, a.y * factor}; }
inline Vec2 Share(Vec2 a, int64_t part, int64_t whole) {
  return {Share(a.x, part, whole), Share(a.y, part, whole)};
}

// Both are in raw units squared.
[[gnu::always_inline]] inline Wide Dot(Vec2 a, Vec2 b) {
  return Multiply(a.x.raw, b.x.raw) + Multiply(a.y.raw, b.y.raw);
}
[[gnu::always_inline]] inline Wide Cross(Vec2 a, Vec2 b) {
  return Multiply(a.x.raw, b.y.raw) - Multiply(a.y.raw, b.x.raw);
}

constexpr Fixed ClampToWorld(Fixed a) {
  if (a > kWorldEdge) return kWorldEdge;
  return a < -kWorldEdge ? -kWorldEdge : a;
}
constexpr Vec2 ClampToWorld(Vec2 a) { return {ClampToWorld(a.x), ClampToWorld(a.y)}; }

Fixed Length(Vec2 a);

// The vector of that length along `direction`; zero if there is no direction.
Vec2 WithLength(Vec2 direction, Fixed length);

// The vector of length 1 at that angle, anticlockwise from the x axis.
Vec2 FromDegrees(Fixed degrees);

// Turns `a` anticlockwise by the angle of `heading`, which has length 1.
inline Vec2 Rotate(Vec2 a, Vec2 heading) {
  return {a.x * heading.x - a.y * heading.y, a.x * heading.y + a.y * heading.x};
}

}  // namespace tickgate
