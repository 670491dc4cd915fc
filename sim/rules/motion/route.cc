#include "sim/rules/motion/route.h"

#include <algorithm>

#include "sim/rules/motion/detour.h"
#include "sim/rules/motion/position.h"
#include "sim/rules/motion/stretch.h"
#include "sim/runtime/meter.h"

namespace tickgate {
namespace {

// An owner's searches may take this many looks a second, about a hundred paths across a large map,
// and as many again for each kUnitsPerShare of its units. It may run this far ahead of that.
constexpr int64_t kLooksPerSecond = 500'000;
constexpr uint32_t kUnitsPerShare = 32;
constexpr Flicks kSearchCredit{kFlicksPerSecond / 2};

// The terrain's mesh, but without the unit's own walls and with `bodies`.
MeshRef MeshFor(Engine& engine, const Unit& unit, const Ground& ground,
                std::span<const Capsule> bodies) {
  Terrain& terrain = engine.indexes.terrain;
  const MeshRef& mesh = terrain.MeshOf(engine.pack[unit.type].walker);
  if (bodies.empty() && !engine.Has<Barrier>(unit)) return mesh;
  std::vector<Box> stale;
  for (const Capsule& body : bodies) stale.push_back(BoundsOf(Widened(body)));
  for (const Barrier& barrier : engine.Of<Barrier>(unit)) {
    if (barrier.facing == Vec2{}) continue;
    const PlacedObstacle& obstacle = terrain.raised(Engine::SlotOf(barrier)).obstacle;
    stale.push_back(obstacle.Bounds().Grown(obstacle.shape->radius));
  }
  ground.CountLooks(kLooksPerRebuilding * (1 + stale.size() / 16));
  return BuildMesh(Ground(ground), {.before = mesh, .stale = stale});
}

void HeadFor(Engine& engine, Unit& unit, Vec2 waypoint) {
  unit.walk.waypoint = waypoint;
  TurnTo(engine, unit, waypoint - engine.PositionOf(unit));
}

void PassWaypoint(Engine& engine, Unit& unit, Waypoint& next) {
  HeadFor(engine, unit, next.place);
  engine.Remove(next);
}

void FindRoute(Engine& engine, Unit& unit) {
  if (!Spend(engine, unit)) return;
  const Vec2 goal = unit.walk.aim;
  EndDetour(engine, unit);
  if (UnitGround(engine, unit, kWalking).IsClear(engine.PositionOf(unit), goal)) {
    return TakeRoute(engine, unit, {&goal, 1});
  }
  if (const auto places = SearchRoute(engine, unit, goal, {})) TakeRoute(engine, unit, *places);
}

// One that has been put off its line needn't go back to a waypoint that it can see past.
void FindWayBack(Engine& engine, Unit& unit) {
  const UnitGround ground(engine, unit, kWalking);
  const Vec2 here = engine.PositionOf(unit);
  unit.walk.lost = Lost::kNo;
  Waypoint* next = engine.First<Waypoint>(unit);
  const bool sees_next = next != nullptr && ground.IsClear(here, next->place);
  // Close to a round wall, it can be level with a side of the outline and yet not see along it.
  const Vec2 past = here - unit.walk.waypoint;
  const bool just_past = next != nullptr && IsWithin(past, ground.radius()) &&
                         Dot(past, next->place - unit.walk.waypoint) > Wide{};
  if (sees_next && (just_past || !CutsDetourShort(engine, unit, next->place))) {
    PassWaypoint(engine, unit, *next);
  } else if (just_past || !ground.IsClear(here, unit.walk.waypoint)) {
    unit.walk.lost = Lost::kStale;
  } else {
    HeadFor(engine, unit, unit.walk.waypoint);
  }
}

}  // namespace

void ClearRoute(Engine& engine, const Unit& unit) {
  for (Waypoint& waypoint : engine.Of<Waypoint>(unit)) engine.Remove(waypoint);
}

void TakeRoute(Engine& engine, Unit& unit, std::span<const Vec2> places) {
  ClearRoute(engine, unit);
  unit.walk.lost = Lost::kNo;
  HeadFor(engine, unit, places.empty() ? engine.PositionOf(unit) : places.front());
  Fixed rest;
  for (size_t i = 1; i < places.size(); ++i) rest = rest + Length(places[i] - places[i - 1]);
  for (size_t i = 1; i < places.size(); ++i) {
    if (engine.Add(unit, Waypoint{.place = places[i], .rest = rest}) == nullptr) break;
    rest = rest - Length(places[i] - places[i - 1]);
  }
}

std::optional<std::span<const Vec2>> SearchRoute(Engine& engine, const Unit& unit, Vec2 goal,
                                                 std::span<const Capsule> bodies) {
  const UnitType& type = engine.pack[unit.type];
  Unit& owner = engine.OwnerOf(unit);
  if (owner.searched > engine.now + kSearchCredit) return std::nullopt;
  UnitGround ground(engine, unit, kWalking);
  ground.AddPieces(bodies);
  // One that flies or has no speed has no mesh of its own.
  const MeshRef mesh = type.walker != kNoIndex ? MeshFor(engine, unit, ground, bodies) : nullptr;
  if (!mesh && !type.flies) return std::nullopt;
  const std::span<const Vec2> places = engine.pathfinder.Find(
      ground, mesh ? mesh : BuildMesh(ground, {}), engine.PositionOf(unit), goal);
  const int64_t rate = kLooksPerSecond * (1 + owner.brood / kUnitsPerShare);
  owner.searched = std::max(owner.searched, engine.now) +
                   Flicks{MulDiv(static_cast<int64_t>(ground.looks()), kFlicksPerSecond, rate)};
  return places;
}

void FollowRoute(Engine& engine, Unit& unit) {
  Walk& walk = unit.walk;
  if (walk.lost == Lost::kStrayed) FindWayBack(engine, unit);
  if (walk.lost == Lost::kStale) FindRoute(engine, unit);
  const Vec2 here = engine.PositionOf(unit);
  for (Waypoint& next : engine.Of<Waypoint>(unit)) {
    if (!IsWithin(walk.waypoint - here, kNearEnough)) break;
    PassWaypoint(engine, unit, next);
  }
}

Vec2 EndOfRoute(Engine& engine, const Unit& unit) {
  if (unit.walk.lost == Lost::kStale) return unit.walk.aim;
  const Waypoint* last = engine.All<Waypoint>().NewestOf(Engine::SlotOf(unit));
  return last != nullptr ? last->place : unit.walk.waypoint;
}

Vec2 WayAhead(Engine& engine, const Unit& unit, Fixed least) {
  const Vec2 way = unit.walk.waypoint - engine.PositionOf(unit);
  const Waypoint* next = engine.First<Waypoint>(unit);
  if (next == nullptr || !IsWithin(way, least)) return way;
  return way + WithLength(next->place - unit.walk.waypoint, least - Length(way));
}

Fixed DistanceLeft(Engine& engine, const Unit& unit) {
  const Waypoint* next = engine.First<Waypoint>(unit);
  return Length(unit.walk.waypoint - engine.PositionOf(unit)) +
         (next != nullptr ? next->rest : Fixed{});
}

bool BearsOnRoute(Engine& engine, const Unit& unit, const TerrainChange& change) {
  const UnitType& type = engine.pack[unit.type];
  const Walk& walk = unit.walk;
  if (type.flies || walk.lost == Lost::kStale) return false;
  const Vec2 here = engine.PositionOf(unit);
  const Box box = ReachRound(change.box, type.radius);
  if (!change.added) {
    if (EndOfRoute(engine, unit) != walk.aim) return true;
    const auto distance = [&](Vec2 place) { return Length(box.NearestTo(place) - place); };
    return engine.Has<Waypoint>(unit) &&
           distance(here) + distance(walk.aim) < DistanceLeft(engine, unit);
  }
  Vec2 from = walk.waypoint;
  return MayTouch({here, from}, box) || engine.FindIf<Waypoint>(unit, [&](const Waypoint& next) {
    return MayTouch({std::exchange(from, next.place), next.place}, box);
  }) != nullptr;
}

Vec2 NearestReachable(Engine& engine, const Scope& scope, Vec2 goal) {
  const Unit& unit = *scope.self;
  const UnitType& type = engine.pack[unit.type];
  const Vec2 here = engine.PositionOf(unit);
  if (type.walker == kNoIndex) return type.speed ? goal : here;
  const Ground ground(engine.indexes.terrain, kWalking, type.radius, Engine::SlotOf(unit));
  if (!ground.IsClear(here, goal)) {
    goal = engine.pathfinder.FindEnd(ground, MeshFor(engine, unit, ground, {}), here, goal);
  }
  ChargeLooks(engine, scope, ground.looks());
  return goal;
}

}  // namespace tickgate
