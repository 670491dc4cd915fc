// Makes drawn polygons fit to be walls, and joins those of neighbouring tiles. All of it is exact,
// in the numbers that the pack will hold.
#pragma once

#include <span>
#include <vector>

#include "sim/core/vec.h"
#include "tools/import/common/job.h"

namespace tickgate::importing::tiled {

using Ring = std::vector<Vec2>;

// Without corners that come twice in a row or don't turn. Empty if it has no area to begin with.
Ring Tidied(std::span<const Vec2> ring);

struct Flaw {
  enum class Kind : uint8_t { kNone, kTouches, kCrosses };

  Kind kind = Kind::kNone;
  Vec2 near;  // A corner of one of the sides that meet.
};
// `ring` is tidy.
Flaw FindFlaw(Job& job, Origin origin, const Ring& ring);

// Flawless pieces that fill a ring which touches itself, as one drawn round a hole does.
std::vector<Ring> Sliced(Job& job, Origin origin, const Ring& ring);

struct Piece {
  Origin origin;
  Ring ring;  // Tidy, and without a flaw.
};
// Covers the same ground. Pieces that share whole sides are joined, as far as that leaves no hole.
std::vector<Piece> Joined(Job& job, std::vector<Piece> pieces);

// Upright. It may have no width or no height.
struct Block {
  Origin origin;
  Vec2 low;
  Vec2 high;
};
// Covers the same ground. Blocks that meet and line up are joined.
std::vector<Block> Joined(std::vector<Block> blocks);

}  // namespace tickgate::importing::tiled
