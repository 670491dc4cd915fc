#include "sim/core/vec.h"

#include <algorithm>
#include <bit>

namespace tickgate {
namespace {

// Angles are worked out with 30 fraction bits, and rounded once at the end.
constexpr int64_t kFine = int64_t{1} << 30;
constexpr int64_t kFinePi = 3'373'259'426;
constexpr int64_t kRightAngle = 90 * Fixed::kOne;

// For 0 to 90 degrees, by the Taylor series, whose ninth term is below the precision.
Fixed Sine(int64_t raw_degrees) {
  const int64_t radians = MulDiv(raw_degrees, kFinePi, 2 * kRightAngle);
  const int64_t square = radians * radians / kFine;
  int64_t term = radians;
  int64_t sum = 0;
  for (int64_t power = 1; power < 17; power += 2) {
    sum += term;
    term = -term * square / kFine / ((power + 1) * (power + 2));
  }
  return {(sum * Fixed::kOne + kFine / 2) / kFine};
}

}  // namespace

Fixed Length(Vec2 a) {
  if (a.x.raw == 0 || a.y.raw == 0) return std::max(Abs(a.x), Abs(a.y));
  return {SquareRoot(Dot(a, a))};
}

Vec2 WithLength(Vec2 direction, Fixed length) {
  // A short vector's length is too coarse to divide by.
  constexpr int kEnoughBits = 30;
  const auto larger = static_cast<uint64_t>(std::max(Abs(direction.x), Abs(direction.y)).raw);
  const int64_t factor = int64_t{1}
                         << std::max(kEnoughBits - static_cast<int>(std::bit_width(larger)), 0);
  direction = {{direction.x.raw * factor}, {direction.y.raw * factor}};
  return Share(direction, length.raw, Length(direction).raw);
}

Vec2 FromDegrees(Fixed degrees) {
  constexpr int64_t kFullTurn = 4 * kRightAngle;
  const int64_t angle = (degrees.raw % kFullTurn + kFullTurn) % kFullTurn;
  Vec2 result{Sine(kRightAngle - angle % kRightAngle), Sine(angle % kRightAngle)};
  for (int64_t turns = angle / kRightAngle; turns > 0; --turns) result = {-result.y, result.x};
  return result;
}

}  // namespace tickgate
