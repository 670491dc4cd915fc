// When a moving point first touches a shape. Touching counts. All points lie within a few widths of
// the world.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "sim/core/vec.h"

namespace tickgate {

// Everything within `radius` of a line segment.
struct Capsule {
  Vec2 from;
  Vec2 to;
  Fixed radius;

  bool operator==(const Capsule&) const = default;
};

// A share of a move, from 0 to kWholeMove.
using Fraction = int64_t;
inline constexpr Fraction kWholeMove = int64_t{1} << 40;

// At the origin, pointing along the x axis.
struct Shape {
  enum class Form : uint8_t { kCircle, kBox, kCone };

  Form form = Form::kCircle;
  Fixed length;  // The radius, or how far a box reaches forward.
  Fixed width;   // A box's width, or a cone's degrees.

  // No point of it is further than this from the origin, on either axis, however it is turned.
  Fixed reach() const { return form == Form::kBox ? length + width : length; }
};

struct Box {
  Vec2 low;
  Vec2 high;

  static Box Around(Vec2 a, Vec2 b, Fixed margin) {
    return {{{std::min(a.x.raw, b.x.raw) - margin.raw}, {std::min(a.y.raw, b.y.raw) - margin.raw}},
            {{std::max(a.x.raw, b.x.raw) + margin.raw}, {std::max(a.y.raw, b.y.raw) + margin.raw}}};
  }
  Box Grown(Fixed margin) const { return Around(low, high, margin); }
  // The least that holds both.
  Box With(const Box& other) const {
    return {{std::min(low.x, other.low.x), std::min(low.y, other.low.y)},
            {std::max(high.x, other.high.x), std::max(high.y, other.high.y)}};
  }
  Vec2 NearestTo(Vec2 point) const {
    return {std::clamp(point.x, low.x, high.x), std::clamp(point.y, low.y, high.y)};
  }
  // One branch on the signs of four gaps is far easier to predict than four.
  bool Overlaps(const Box& other) const {
    return ((other.high.x.raw - low.x.raw) | (high.x.raw - other.low.x.raw) |
            (other.high.y.raw - low.y.raw) | (high.y.raw - other.low.y.raw)) >= 0;
  }
};

[[gnu::always_inline]] inline bool IsWithin(Vec2 point, Fixed radius) {
  return (Multiply(radius.raw, radius.raw) - Dot(point, point)).high >= 0;
}

inline Wide SquaredDistance(Vec2 a, Vec2 b) { return Dot(a - b, a - b); }

// Rounds to the nearest, so that a contact at a round number is reported as that number.
Vec2 PointAt(Vec2 from, Vec2 to, Fraction fraction);

Vec2 ClosestOnSegment(Vec2 a, Vec2 b, Vec2 point);

// The circle is at the origin.
std::optional<Fraction> TouchCircle(Vec2 from, Vec2 to, Fixed radius);
std::optional<Fraction> TouchCapsule(Vec2 from, Vec2 to, const Capsule& capsule);
// For a moving circle of `radius`.
std::optional<Fraction> TouchShape(Vec2 from, Vec2 to, Fixed radius, const Shape& shape);

}  // namespace tickgate
