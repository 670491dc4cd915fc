#include "sim/navigation/mesh.h"

#include <algorithm>
#include <utility>

#include "sim/navigation/ground.h"
#include "sim/navigation/groups.h"
#include "sim/navigation/outline.h"
#include "sim/navigation/tile.h"

namespace tickgate {
namespace {

constexpr int kMostEndsInTile = 48;
constexpr size_t kMostPiecesInTile = 64;
constexpr int64_t kNarrowestTile = Fixed::kOne / 64;

MeshRef Join(std::array<MeshRef, 2> halves, const Box& box) {
  auto mesh = std::make_shared<Mesh>();
  const uint32_t firsts[] = {0, halves[0]->open_regions};
  const uint32_t count = firsts[1] + halves[1]->open_regions;
  const uint32_t low_side = IsHalvedByX(box) ? kWestSide : kSouthSide;
  Groups groups(count);
  const std::vector<Opening>& below = halves[0]->borders[low_side + 1];
  const std::vector<Opening>& above = halves[1]->borders[low_side];
  for (size_t i = 0, j = 0; i < below.size() && j < above.size();) {
    if (std::max(below[i].low, above[j].low) < std::min(below[i].high, above[j].high)) {
      groups.Join(below[i].region, firsts[1] + above[j].region);
    }
    ++(below[i].high < above[j].high ? i : j);
  }

  RegionNumbers numbers(std::move(groups), count);
  for (uint32_t side = 0; side < 4; ++side) {
    std::vector<Opening>& border = mesh->borders[side];
    for (uint32_t half = 0; half < 2; ++half) {
      if (side == low_side + 1 - half) continue;
      for (const Opening& opening : halves[half]->borders[side]) {
        const uint32_t region = numbers.Of(firsts[half] + opening.region);
        if (!border.empty() && border.back().high == opening.low &&
            border.back().region == region) {
          border.back().high = opening.high;
        } else {
          border.push_back({opening.low, opening.high, region});
        }
      }
    }
  }
  mesh->open_regions = numbers.count();
  for (uint32_t i = 0; i < count; ++i) mesh->joined[i < firsts[1] ? 0 : 1].push_back(numbers.Of(i));
  mesh->tangled = halves[0]->tangled || halves[1]->tangled;
  mesh->halves = std::move(halves);
  return mesh;
}

class MeshBuilder {
 public:
  MeshBuilder(const Ground& ground, const MeshHints& hints) : ground_(ground), hints_(hints) {}

  // A node is halved only if the one above it is, so working upward from a change gives the mesh
  // that building afresh would.
  MeshRef Build(const Box& box, const MeshRef& before, const MeshRef& shared) {
    if (before && !IsStale(box)) return before;
    if (gave_up_) return std::make_shared<Mesh>();
    std::array<MeshRef, 2> halves;
    const auto build_halves = [&] {
      const size_t first = hints_.at_tangle == AtTangle::kGiveUp ? FullerHalf(box) : 0;
      for (const size_t i : {first, 1 - first}) {
        halves[i] = Build(HalfOf(box, i), before ? before->halves[i] : before,
                          shared ? shared->halves[i] : shared);
      }
    };
    if (before && !before->is_tile()) build_halves();
    if (!halves[0] || (halves[0]->is_tile() && halves[1]->is_tile())) {
      pieces_.clear();
      ground_.Gather(box, pieces_);
      if (IsCovered(box)) pieces_ = {kCover};
      if (!IsWorthHalving(box)) return Tile(box, before, shared);
      if (!halves[0]) build_halves();
    }
    for (const MeshRef* known : {&shared, &before}) {
      if (*known && (*known)->halves == halves) return *known;
    }
    return Join(std::move(halves), box);
  }

 private:
  // Stands for whatever covers a whole tile.
  static constexpr Capsule kCover{{}, {}, {-1}};

  bool IsStale(const Box& box) const {
    const Box reach = ReachRound(box, ground_.radius());
    return std::ranges::any_of(hints_.stale,
                               [&](const Box& stale) { return stale.Overlaps(reach); });
  }

  // A tangle is most likely there, and the tiles near to one are the slowest to cut.
  size_t FullerHalf(const Box& box) const {
    const auto count = [&](size_t half) {
      const Box reach = ReachRound(HalfOf(box, half), ground_.radius());
      return std::ranges::count_if(pieces_,
                                   [&](const Capsule& piece) { return MayTouch(piece, reach); });
    };
    return count(1) > count(0) ? 1 : 0;
  }

  bool IsCovered(const Box& box) const {
    const Vec2 corners[] = {box.low, {box.low.x, box.high.y}, box.high, {box.high.x, box.low.y}};
    const Vec2 size = box.high - box.low;
    return std::ranges::any_of(pieces_, [&](const Capsule& piece) {
      const Fixed distance = OutlineDistance(piece, ground_.radius());
      return std::min(size.x, size.y) < distance + distance &&
             std::ranges::all_of(
                 corners, [&](Vec2 corner) { return IsWithin(Outward(piece, corner), distance); });
    });
  }

  // Long pieces that only pass through would be in both halves too, so it takes many more of those.
  bool IsWorthHalving(const Box& box) const {
    const int64_t width = box.high.x.raw - box.low.x.raw;
    if (width <= std::max(ground_.radius().raw, kNarrowestTile)) return false;
    int ends = 0;
    int64_t shortest = INT64_MAX;
    for (const Capsule& piece : pieces_) {
      for (const Vec2 end : {piece.from, piece.to}) ends += box.Overlaps({end, end}) ? 1 : 0;
      const Vec2 axis = piece.to - piece.from;
      shortest = std::min(shortest, std::max({Abs(axis.x), Abs(axis.y), piece.radius}).raw);
    }
    return ends > kMostEndsInTile || (pieces_.size() > kMostPiecesInTile && width > shortest / 16);
  }

  MeshRef Tile(const Box& box, const MeshRef& before, const MeshRef& shared) {
    SortPieces(pieces_);
    for (const MeshRef* known : {&shared, &before}) {
      if (hints_.pins.empty() && *known && (*known)->is_tile() && (*known)->pieces == pieces_) {
        return *known;
      }
    }
    auto tile = std::make_shared<Mesh>();
    tile->pieces = pieces_;
    if (pieces_.empty() || pieces_[0] != kCover) {
      cutter_.Cut(box, ground_.radius(), hints_.pins, *tile);
    }
    gave_up_ = tile->tangled && hints_.at_tangle == AtTangle::kGiveUp;
    return tile;
  }

  const Ground& ground_;
  const MeshHints& hints_;
  std::vector<Capsule> pieces_;
  TileCutter cutter_;
  bool gave_up_ = false;
};

}  // namespace

MeshRef BuildMesh(const Ground& ground, const MeshHints& hints) {
  return MeshBuilder(ground, hints).Build(kMeshBox, hints.before, hints.shared);
}

Box Cell::Bounds() const {
  return {{{x[0]}, {std::min(floor[0], floor[1])}}, {{x[1]}, {std::max(ceiling[0], ceiling[1])}}};
}

bool Cell::Holds(Vec2 point) const {
  return Bounds().Overlaps({point, point}) &&
         SideOf({{x[0]}, {floor[0]}}, {{x[1]}, {floor[1]}}, point) >= 0 &&
         SideOf({{x[0]}, {ceiling[0]}}, {{x[1]}, {ceiling[1]}}, point) <= 0;
}

Vec2 Cell::NearestTo(Vec2 point) const {
  const Vec2 corners[] = {
      {{x[0]}, {floor[0]}}, {{x[1]}, {floor[1]}}, {{x[1]}, {ceiling[1]}}, {{x[0]}, {ceiling[0]}}};
  if (Holds(point)) return point;
  Vec2 nearest = corners[0];
  for (size_t i = 0; i < 4; ++i) {
    if (SideOf(corners[i], corners[(i + 1) % 4], point) > 0) continue;
    const Vec2 other = ClosestOnSegment(corners[i], corners[(i + 1) % 4], point);
    if (SquaredDistance(other, point) < SquaredDistance(nearest, point)) nearest = other;
  }
  return nearest;
}

}  // namespace tickgate
