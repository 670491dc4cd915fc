#include "sim/rules/motion/position.h"

#include <utility>

#include "sim/rules/combat/hitbox.h"
#include "sim/rules/motion/drives.h"
#include "sim/rules/motion/following.h"
#include "sim/rules/motion/physique.h"
#include "sim/rules/motion/route.h"
#include "sim/rules/motion/shoving.h"
#include "sim/rules/motion/space.h"
#include "sim/rules/schedule.h"
#include "sim/rules/unit/change.h"
#include "sim/rules/unit/signals.h"
#include "sim/runtime/meter.h"

namespace tickgate {
namespace {

// After this many walls, one against the next, nothing is left of a step.
constexpr int kMostWallsInASlide = 3;

// Unlike SlideAlong, it keeps clear of the wall only if rounding would lead into it. So a body that
// is held against a straight one stays exactly where it is.
Vec2 PartAlong(const Collision& wall, Vec2 step) {
  const Vec2 along{-wall.outward.y, wall.outward.x};
  if (along.x.raw == 0) return {{}, step.y};
  if (along.y.raw == 0) return {step.x, {}};
  return SlideAlong(wall, step);
}

void RaiseWall(Engine& engine, Unit& unit, Fixed impact) {
  engine.instant.walled = &unit;
  Raise(engine, unit, {.id = kWallSignal, .amount = engine.pack.has_bodies ? &impact : nullptr});
  engine.instant.walled = nullptr;
}

}  // namespace

void EndLeg(Engine& engine, Unit& unit) {
  Enqueue(engine, unit, Stage::kMotion);
  Pending& pending = engine.PendingOf(unit);
  pending.needs_leg = true;
  unit.leg_end = LegEnd::kFree;
  if (engine.pack.has_masses) EndShove(engine, unit);
  if (unit.leg.to == kForever) return;
  const Vec2 here = engine.PositionOf(unit);
  CreditDrives(engine, unit, here);
  if (engine.pack.has_odometers) unit.travelled = unit.travelled + Length(here - unit.leg.start);
  unit.leg = Leg::Still(here, engine.now);
  unit.walk.striding = 0;
  pending.displaced = true;
}

Vec2 PutAt(Engine& engine, Unit& unit, Vec2 place) {
  const Vec2 start = engine.PositionOf(unit);
  place = ClampToWorld(place);
  if (place == start) return {};
  EndLeg(engine, unit);
  ++engine.revision;
  engine.PendingOf(unit).displaced = true;
  unit.leg = Leg::Still(place, engine.now);
  Stray(unit);
  IndexBody(engine, unit);
  return place - start;
}

Vec2 Teleport(Engine& engine, Unit& unit, Vec2 to) {
  const Layers layers = engine.pack[unit.type].speed ? kWalking : kMoves;
  const std::optional<Vec2> place =
      engine.place_finder.NearestFree(UnitGround(engine, unit, layers), ClampToWorld(to));
  if (!place) return {};
  Changing(engine, unit);
  return PutAt(engine, unit, *place);
}

Vec2 Shove(Engine& engine, Unit& unit, Vec2 step) {
  const Vec2 from = engine.PositionOf(unit);
  const Vec2 to = ClampToWorld(from + step);
  const std::optional<Collision> wall = UnitGround(engine, unit, kMoves).FirstWall(from, to);
  Changing(engine, unit);
  if (wall) MeetWall(engine, unit, wall->outward);
  return PutAt(engine, unit, wall ? wall->point : to);
}

Vec2 ShoveAlongWalls(Engine& engine, Unit& unit, Vec2 step) {
  Vec2 moved;
  for (int walls = 0; walls <= kMostWallsInASlide && step != Vec2{}; ++walls) {
    const Vec2 part = Shove(engine, unit, step);
    moved = moved + part;
    step = SlideAlongWalls(engine, unit, kMoves, step - part);
  }
  return moved;
}

void TurnTo(Engine& engine, Unit& unit, Vec2 direction) {
  if (direction == Vec2{}) return;
  const Vec2 facing = WithLength(direction, kFixedOne);
  if (std::exchange(unit.facing, facing) == facing) return;
  ++engine.revision;
  if (engine.Has<Hitbox>(unit)) RereadHitboxes(engine, unit);
  if (engine.Has<Follower>(unit)) CarryAttached(engine, unit);
  if (engine.pack.has_hurtboxes && engine.Has<Body>(unit)) Reshape(engine, unit);
}

Vec2 PlaceFor(Engine& engine, const UnitType& type, Vec2 place) {
  const Ground ground(engine.indexes.terrain, type.footing, type.radius);
  place = engine.place_finder.NearestFree(ground, place).value_or(place);
  if (engine.instant.payer != nullptr) ChargeLooks(engine, ground.looks());
  return place;
}

void Extricate(Engine& engine, Unit& unit) {
  const UnitType& type = engine.pack[unit.type];
  const Vec2 here = engine.PositionOf(unit);
  if ((type.speed || !engine.Has<Barrier>(unit)) &&
      !UnitGround(engine, unit, type.footing).IsFree(here)) {
    Teleport(engine, unit, here);
  }
}

std::optional<Collision> FindPressedWall(Engine& engine, const Unit& unit, Layers layers,
                                         Vec2 step) {
  const UnitGround ground(engine, unit, layers);
  const Vec2 here = engine.PositionOf(unit);
  ground.ListNear(here, {}, engine.instant.near_walls);
  for (const Capsule& wall : engine.instant.near_walls) {
    if (const auto collision = PressAgainst(wall, here, step, ground.radius())) return collision;
  }
  return std::nullopt;
}

Vec2 SlideAlongWalls(Engine& engine, const Unit& unit, Layers layers, Vec2 step) {
  Vec2 slide = step;
  for (int walls = 0; walls <= kMostWallsInASlide; ++walls) {
    const std::optional<Collision> wall = FindPressedWall(engine, unit, layers, slide);
    if (!wall) return slide;
    slide = PartAlong(*wall, step);
  }
  return {};
}

void MeetWall(Engine& engine, Unit& unit, Vec2 outward) {
  Enqueue(engine, unit, Stage::kSignals);
  engine.PendingOf(unit).met_wall = true;
  Body* body = engine.pack.has_bodies ? BodyFor(engine, unit) : nullptr;
  if (body == nullptr) return;
  body->met = engine.now;
  body->normal = WithLength(outward, kFixedOne);
}

void Land(Engine& engine, Unit& unit) {
  if (!engine.pack.SignalOf(LaterSignal::kLanded)) return;
  Enqueue(engine, unit, Stage::kSignals);
  engine.PendingOf(unit).landed = true;
}

void Arrive(Engine& engine, Unit& unit, Fixed shortfall) {
  Enqueue(engine, unit, Stage::kSignals);
  engine.PendingOf(unit).arrived = true;
  engine.PendingOf(unit).shortfall = shortfall;
}

void RaiseMotionSignals(Engine& engine) {
  const std::span<Unit* const> units = TakeQueue(engine, Stage::kSignals);
  for (Unit* unit : units) {
    Pending& pending = engine.PendingOf(*unit);
    if (unit->life != Life::kAlive) pending.met_wall = pending.landed = pending.arrived = false;
    AwaitTurn(engine, *unit);
  }
  for (Unit* unit : units) {
    Pending& pending = engine.PendingOf(*unit);
    const bool met_wall = std::exchange(pending.met_wall, false);
    const bool arrived = std::exchange(pending.arrived, false);
    const bool landed = std::exchange(pending.landed, false);
    if (!met_wall && !landed && !arrived) continue;
    Body* body = FindBody(engine, *unit);
    const Fixed impact = body != nullptr ? Length(std::exchange(body->impact, {})) : Fixed{};
    Fixed fall = body != nullptr ? std::exchange(body->fall, {}) : Fixed{};
    engine.instant.actor = unit;
    BillOwnerOf(engine, *unit);
    if (++pending.round > kMaxRounds) {
      const char* name = landed ? "landed" : "arrived";
      ReportCutoff(engine, *unit, met_wall ? "wall" : name, engine.pack[unit->type].place);
      continue;
    }
    if (met_wall) RaiseWall(engine, *unit, impact);
    if (landed) {
      Raise(engine, *unit, {.id = engine.pack.SignalOf(LaterSignal::kLanded), .amount = &fall});
    }
    Fixed shortfall = pending.shortfall;
    if (arrived) Raise(engine, *unit, {.id = kArrivedSignal, .amount = &shortfall});
  }
  for (Unit* unit : units) PassTurn(engine, *unit);
}

}  // namespace tickgate
