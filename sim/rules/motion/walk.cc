#include "sim/rules/motion/walk.h"

#include <algorithm>

#include "sim/rules/expression/evaluate.h"
#include "sim/rules/motion/bodies.h"
#include "sim/rules/motion/crowd.h"
#include "sim/rules/motion/moves.h"
#include "sim/rules/motion/position.h"
#include "sim/rules/motion/route.h"
#include "sim/rules/unit/change.h"

namespace tickgate {
namespace {

// A stick's leg lasts this share of a second. A short one is near few walls and hitboxes.
constexpr int64_t kStridesPerSecond = 4;
constexpr int kMostSlides = 3;

void ClearWalk(Engine& engine, Unit& unit) {
  if (unit.walk.gait == Gait::kGoing) {
    ClearRoute(engine, unit);
    for (Jostle& jostle : engine.Of<Jostle>(unit)) engine.Remove(jostle);
  }
  unit.walk = {};
}

void BeginWalk(Engine& engine, const Scope& scope, Gait gait, Vec2 aim) {
  Unit& unit = *scope.self;
  if (MayHaveNews(engine, unit)) Changing(engine, unit);
  EndLeg(engine, unit);
  Walk& walk = unit.walk;
  if (walk.gait != gait) {
    const Fixed speed = walk.speed;
    ClearWalk(engine, unit);
    walk = {.gait = gait, .waypoint = unit.leg.start, .speed = speed};
  }
  walk.task = scope.task.serial;
  walk.aim = aim;
}

std::optional<Hindrance> FindPressed(Engine& engine, const Unit& unit, Vec2 step) {
  if (!IsInArc(engine, unit)) {
    if (const auto wall = FindPressedWall(engine, unit, kWalking, step)) return Hindrance{*wall};
  }
  return FindPressedBody(engine, unit, step);
}

void EndWalk(Engine& engine, Unit& unit, Fixed shortfall) {
  EndLeg(engine, unit);
  ClearWalk(engine, unit);
  Arrive(engine, unit, shortfall);
}

}  // namespace

Vec2 ClampStick(Vec2 stick) {
  stick = ClampToWorld(stick);
  return IsWithin(stick, kFixedOne) ? stick : WithLength(stick, kFixedOne);
}

void Steer(Engine& engine, const Scope& scope, Vec2 stick) {
  Unit& unit = *scope.self;
  if (stick == Vec2{}) return StopWalking(engine, unit);
  stick = ClampStick(stick);
  if (unit.walk.gait == Gait::kSteering && unit.walk.aim == stick) {
    unit.walk.task = scope.task.serial;
  } else {
    BeginWalk(engine, scope, Gait::kSteering, stick);
  }
  TurnTo(engine, unit, stick);
}

void WalkTo(Engine& engine, const Scope& scope, Vec2 goal) {
  Unit& unit = *scope.self;
  goal = ClampToWorld(goal);
  // To be told the same again changes neither its route nor its leg.
  if (unit.walk.gait == Gait::kGoing && unit.walk.aim == goal) {
    unit.walk.task = scope.task.serial;
    return TurnTo(engine, unit, unit.walk.waypoint - engine.PositionOf(unit));
  }
  BeginWalk(engine, scope, Gait::kGoing, goal);
  unit.walk.lost = Lost::kStale;
  RestartJostling(engine, unit);
  // Those who plan their legs before it must see that it walks.
  if (IsSolid(engine.pack, unit)) UpdateSpeed(engine, unit);
  FollowRoute(engine, unit);
  TurnTo(engine, unit, unit.walk.waypoint - unit.leg.start);
}

void StopWalking(Engine& engine, Unit& unit) {
  if (unit.walk.gait == Gait::kStill) return;
  EndLeg(engine, unit);
  ClearWalk(engine, unit);
}

bool UpdateSpeed(Engine& engine, Unit& unit) {
  const ExpressionId written = engine.pack[unit.type].speed;
  if (unit.walk.gait == Gait::kStill || !written) return false;
  const Fixed speed = std::clamp(EvaluateNumber(engine, ScopeOf(unit), written), {}, kWorldEdge);
  return std::exchange(unit.walk.speed, speed) != speed;
}

void EndAtGoal(Engine& engine, Unit& unit) {
  EndWalk(engine, unit, Length(unit.walk.aim - EndOfRoute(engine, unit)));
}

bool EndArrivedWalk(Engine& engine, Unit& unit) {
  if (unit.walk.gait != Gait::kGoing || !IsOnLastStretch(engine, unit)) return false;
  if (!IsWithin(unit.walk.waypoint - engine.PositionOf(unit), kNearEnough)) return false;
  EndAtGoal(engine, unit);
  return true;
}

std::optional<Stretch> StrideOf(Engine& engine, Unit& unit) {
  Walk& walk = unit.walk;
  if (walk.gait == Gait::kStill) return std::nullopt;
  const Fixed speed = PaceOf(unit);
  if (speed.raw == 0) {
    // While it sleeps, it hears of no change to the terrain.
    if (walk.gait == Gait::kGoing && engine.pack.has_changing_walls) walk.lost = Lost::kStale;
    return std::nullopt;
  }
  if (walk.gait == Gait::kSteering) {
    return Stretch{Share(walk.aim, speed.raw, Fixed::kOne * kStridesPerSecond),
                   {kFlicksPerSecond / kStridesPerSecond}};
  }
  FollowRoute(engine, unit);
  if (EndArrivedWalk(engine, unit)) return std::nullopt;
  const Flicks until_sample = engine.next_sample - engine.now;
  std::optional<Vec2> dodge;
  if (IsSolid(engine.pack, unit)) {
    const Jostled jostled = JostleOn(engine, unit);
    if (jostled.settled) {
      EndWalk(engine, unit, {});
      return std::nullopt;
    }
    dodge = jostled.step;
  }
  const Vec2 way = walk.waypoint - engine.PositionOf(unit);
  if (dodge)
    return Stretch{Share(*dodge, until_sample.count, engine.pack.resolution.count), until_sample};
  if (way == Vec2{}) return Stretch{{}, until_sample};
  const Flicks span = TimeToGo(Length(way), speed);
  if (walk.lost == Lost::kStale && span > until_sample) {
    return Stretch{Share(way, until_sample.count, span.count), until_sample};
  }
  return Stretch{way, span, IsOnLastStretch(engine, unit)};
}

bool IsWalkBlocked(Engine& engine, const Unit& unit, Vec2 step) {
  return FindPressed(engine, unit, step).has_value();
}

std::optional<Vec2> SlideWalk(Engine& engine, Unit& unit, Vec2 step) {
  const bool going = unit.walk.gait == Gait::kGoing;
  Stray(unit);
  Vec2 slide = step;
  for (int slides = 0; slides <= kMostSlides; ++slides) {
    const std::optional<Hindrance> obstacle = FindPressed(engine, unit, slide);
    if (!obstacle) return slide;
    Vec2 along = step;
    if (going && obstacle->body != nullptr) {
      const Unit& body = *obstacle->body;
      const Fixed room = engine.pack[body.type].radius + engine.pack[unit.type].radius;
      if (IsWithin(EndOfRoute(engine, unit) - engine.PositionOf(body), room)) {
        EndAtGoal(engine, unit);
        return std::nullopt;
      }
      // Met head-on, a body is still passed at full speed.
      const Vec2 outward = obstacle->collision.outward;
      const Vec2 left{-outward.y, outward.x};
      along = WithLength(Dot(left, step) >= Wide{} ? left : -left, Length(step));
    }
    slide = SlideAlong(obstacle->collision, along);
  }
  return Vec2{};
}

}  // namespace tickgate
