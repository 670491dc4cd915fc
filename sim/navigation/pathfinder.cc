#include "sim/navigation/pathfinder.h"

#include <algorithm>
#include <tuple>

#include "sim/navigation/free_place.h"

namespace tickgate {
namespace {

constexpr size_t kLooksPerCell = 8;

}  // namespace

std::optional<Spot> Pathfinder::Attach(const Ground& ground, Vec2 place) {
  constexpr int kMostTries = 3;
  if (const std::optional<Spot> spot = atlas_.Locate(place)) return spot;
  atlas_.BeginNearest(place, std::nullopt);
  for (int tries = 0; tries < kMostTries; ++tries) {
    const std::optional<Spot> spot = atlas_.NextNearest();
    if (!spot || ground.IsClear(place, spot->point)) return spot;
  }
  return std::nullopt;
}

// Deep in a narrow nook, no cell may be in sight. Then the outlines round it are drawn closer.
void Pathfinder::Pin(const Ground& ground, const MeshRef& mesh, std::span<const Vec2> places) {
  std::vector<Box> stale;
  for (const Vec2 place : places) {
    ground.ListNear(place, {}, near_);
    Fixed size = ground.radius();
    for (const Capsule& piece : near_) size = std::max(size, piece.radius + ground.radius());
    stale.push_back(Box::Around(place, place, size));
  }
  // Building's own count of looks would depend on what the mesh shares.
  pinned_ = BuildMesh(Ground(ground), {.before = mesh, .stale = stale, .pins = places});
  ground.CountLooks(kLooksPerRebuilding);
  atlas_.Open(*pinned_);
}

Pathfinder::Terminal Pathfinder::NearestTo(const Ground& ground, Vec2 goal, Island island) {
  constexpr size_t kMostPieces = 4;
  atlas_.BeginNearest(goal, island);
  const Spot nearest = atlas_.NextNearest().value_or(start_.spot);
  // The mesh keeps a little away from round obstacles, and the walker can go right up to them.
  const std::optional<Collision> wall = ground.FirstWall(nearest.point, goal);
  if (!wall) return {goal, nearest};
  ground.ListNear(wall->point, {ground.radius().raw / 2}, near_);
  std::ranges::sort(near_, {}, [&](const Capsule& piece) {
    return std::tuple(Length(Outward(piece, wall->point)) - piece.radius, piece.from.x,
                      piece.from.y, piece.to.x, piece.to.y);
  });
  places_.clear();
  for (size_t i = 0; i < std::min(near_.size(), kMostPieces); ++i) {
    AddFeet(near_[i], ground.radius(), goal, places_);
    for (size_t j = 0; j < i; ++j) AddNooks(near_[i], near_[j], ground.radius(), places_);
  }
  const auto key = [&](Vec2 place) {
    return std::tuple(SquaredDistance(place, goal), place.x, place.y);
  };
  std::erase_if(places_, [&](Vec2 place) {
    return key(place) >= key(wall->point) || std::ranges::any_of(near_, [&](const Capsule& piece) {
             return Overlaps(piece, place, ground.radius());
           });
  });
  std::ranges::sort(places_, {}, key);
  for (const Vec2 place : places_) {
    if (ground.IsClear(nearest.point, place)) return {place, nearest};
    if (!ground.IsFree(place)) continue;
    const std::optional<Spot> spot = Attach(ground, place);
    if (spot && atlas_.IslandOf(*spot) == island) return {place, *spot};
  }
  return {wall->point, nearest};
}

bool Pathfinder::FindTerminals(const Ground& ground, const MeshRef& mesh, Vec2 from, Vec2 goal) {
  atlas_.Open(*mesh);
  const auto attach_goal = [&](bool& lost) {
    std::optional<Spot> spot = atlas_.Locate(goal);
    lost = !spot && ground.IsFree(goal) && !(spot = Attach(ground, goal));
    return spot;
  };
  bool lost = false;
  std::optional<Spot> start = Attach(ground, from);
  std::optional<Spot> end = attach_goal(lost);
  if (!start || lost) {
    const Vec2 places[] = {from, goal};
    Pin(ground, mesh, places);
    start = Attach(ground, from);
    end = attach_goal(lost);
  }
  if (!start) return false;
  start_ = {from, *start};
  const Island island = atlas_.IslandOf(*start);
  end_ = end && atlas_.IslandOf(*end) == island ? Terminal{goal, *end}
                                                : NearestTo(ground, goal, island);
  ground.CountLooks(kLooksPerCell * atlas_.looks());
  return true;
}

Vec2 Pathfinder::FindEnd(const Ground& ground, const MeshRef& mesh, Vec2 from, Vec2 goal) {
  return FindTerminals(ground, mesh, from, goal) ? end_.place : from;
}

std::span<const Vec2> Pathfinder::Find(const Ground& ground, const MeshRef& mesh, Vec2 from,
                                       Vec2 goal) {
  if (!FindTerminals(ground, mesh, from, goal)) return {};
  bends_.clear();
  if (start_.spot.point != from) bends_.push_back({start_.spot.point, true});
  ground.CountLooks(kLooksPerCell * corridor_.Find(atlas_, start_.spot, end_.spot, bends_));
  if (end_.spot.point != end_.place) bends_.push_back({end_.spot.point, true});
  bends_.push_back({end_.place});

  places_.clear();
  Vec2 last = from;
  bool after_loose = false;
  for (size_t i = 0; i + 1 < bends_.size(); ++i) {
    const auto [point, loose] = bends_[i];
    const Vec2 next = bends_[i + 1].point;
    // A bend beside a loose one may be there only because of that.
    const bool doubtful = loose || after_loose;
    after_loose = loose;
    if (point == last || point == next || (doubtful && ground.IsClear(last, next))) continue;
    places_.push_back(ClampToWorld(point));
    last = point;
  }
  places_.push_back(ClampToWorld(end_.place));
  return places_;
}

}  // namespace tickgate
