#include "sim/rules/motion/legs.h"

#include <utility>

#include "sim/rules/combat/hitbox.h"
#include "sim/rules/motion/bodies.h"
#include "sim/rules/motion/course.h"
#include "sim/rules/motion/drives.h"
#include "sim/rules/motion/flight.h"
#include "sim/rules/motion/following.h"
#include "sim/rules/motion/glide.h"
#include "sim/rules/motion/physique.h"
#include "sim/rules/motion/position.h"
#include "sim/rules/motion/route.h"
#include "sim/rules/motion/shoving.h"
#include "sim/rules/motion/space.h"
#include "sim/rules/motion/walk.h"
#include "sim/rules/terrain/changes.h"
#include "sim/rules/terrain/vision.h"
#include "sim/rules/unit/traits.h"
#include "sim/runtime/meter.h"
#include "sim/runtime/queues.h"

namespace tickgate {
namespace {

// All but its bumps.
void PredictMeetings(Engine& engine, Unit& unit) {
  unit.contact = unit.leg_end == LegEnd::kStalled ? engine.next_sample : kForever;
  if (engine.Has<Chase>(unit)) WatchQuarries(engine, unit);
  if (const Body* body = FindBody(engine, unit)) {
    unit.contact = std::min({unit.contact, body->rise.to, NextShove(engine, unit)});
  }
}

// Tells all that depends on the unit's leg of its new one.
void AnnounceLeg(Engine& engine, Unit& unit) {
  ++engine.revision;
  IndexBody(engine, unit);
  if (engine.pack[unit.type].solid) PredictBumps(engine, unit);
  PredictHits(engine, unit);
  if (!engine.Has<Follower>(unit)) return;
  Charge(engine, engine.All<Follower>().CountOf(Engine::SlotOf(unit)));
  CarryAttached(engine, unit);
  AlertChasers(engine, unit);
}

void BeginLeg(Engine& engine, Unit& unit) {
  Pending& pending = engine.PendingOf(unit);
  if (engine.pack.has_bodies && PlanRise(engine, unit)) pending.displaced = true;
  const Leg leg = NextLeg(engine, unit);
  TICKGATE_CHECK(leg.to > engine.now);
  pending.needs_leg = false;
  // If it stands on where it stood, all that was predicted of it still holds.
  const bool is_new =
      std::exchange(pending.displaced, false) || leg.to != kForever || leg.start != unit.leg.start;
  if (is_new) unit.leg = {engine.now, leg.to, leg.start, leg.end};
  PredictMeetings(engine, unit);
  if (!is_new) return;
  AnnounceLeg(engine, unit);
  if (engine.pack.has_masses) NoteShover(engine, unit);
}

void RefreshBody(Engine& engine, Unit& unit, Body& body, bool has_news) {
  if (unit.life >= Life::kDismissed) return;
  EndSpentGlide(engine, unit, body);
  if (!has_news) return;
  // A trait that rolls is never the same twice.
  if (IsOutOfPlans(engine, unit)) {
    engine.PendingOf(unit).put_off = true;
  } else {
    UpdateBody(engine, unit, body);
  }
}

// Ends the unit's leg if anything that it depends on has changed.
void EndLegIfStale(Engine& engine, Unit& unit) {
  Pending& pending = engine.PendingOf(unit);
  const bool has_news = pending.changes != 0 || pending.sampling;
  bool changed = false;
  if (has_news) {
    const uint32_t tangible = IsTangible(engine, unit) ? 1 : 0;
    changed = std::exchange(unit.tangible, tangible) != tangible;
    pending.displaced = pending.displaced || changed || unit.life >= Life::kDismissed;
    if (unit.life < Life::kDismissed && UpdateClock(engine, unit)) changed = true;
    if (engine.pack.has_senses) UpdateSenses(engine, unit);
  }
  if (Body* body = FindBody(engine, unit)) RefreshBody(engine, unit, *body, has_news);
  if (engine.pack.has_leapable_walls && pending.displaced && unit.life == Life::kAlive &&
      !IsDriven(engine, unit)) {
    Extricate(engine, unit);
  }
  if ((has_news || unit.walk.speed.raw == 0) && UpdateSpeed(engine, unit)) changed = true;
  if (changed) EndLeg(engine, unit);
}

bool FollowsAnother(Engine& engine, const Unit& unit) {
  return engine.Has<Chase>(unit) || engine.Has<Attachment>(unit);
}

// What is done to the unit meanwhile is seen here, and needn't queue it again.
void Replan(Engine& engine, Unit& unit) {
  Pending& pending = engine.PendingOf(unit);
  const uint32_t unless_queued = ~pending.queued & BitOf(Stage::kMotion);
  pending.queued |= unless_queued;
  BillOwnerOf(engine, unit);
  EndLegIfStale(engine, unit);
  if (pending.needs_leg) BeginLeg(engine, unit);
  pending.queued &= ~unless_queued;
  if (pending.needs_leg) Enqueue(engine, unit, Stage::kMotion);
}

// What it follows goes first, if that waits too, so that only a cycle or a
// very long line is planned in the order of lots.
void ReplanFollower(Engine& engine, Unit& unit, int depth) {
  constexpr int kLongestLine = 32;
  if (!std::exchange(engine.PendingOf(unit).follows, false)) return;
  const auto plan_first = [&](UnitHandle handle) {
    Unit* leader = engine.Find(handle);
    if (leader != nullptr && depth < kLongestLine) ReplanFollower(engine, *leader, depth + 1);
  };
  engine.ForEach<Chase>(unit, [&](const Chase& chase) { plan_first(chase.quarry); });
  for (const Attachment& attachment : engine.Of<Attachment>(unit)) plan_first(attachment.carrier);
  Replan(engine, unit);
}

}  // namespace

void ReachEndOrContact(Engine& engine, Unit& unit) {
  BillOwnerOf(engine, unit);
  const bool is_over = unit.leg.to <= engine.now;
  if (is_over) {
    const bool at_wall = unit.leg_end == LegEnd::kAtWall;
    const bool homing = unit.walk.gait == Gait::kGoing || engine.Has<Chase>(unit);
    if (at_wall || (homing && IsBrief(engine.pack, unit.leg.to - unit.leg.from)))
      CountStop(engine, unit);
    EndLeg(engine, unit);
    EndArrivedChases(engine, unit);
    EndArrivedWalk(engine, unit);
    if (at_wall) StopDrivesAtWalls(engine, unit);
  }
  Body* body = FindBody(engine, unit);
  if (body != nullptr && body->rise.to <= engine.now) return EndRise(engine, unit, *body);
  if (is_over || EndArrivedChases(engine, unit)) return;
  if (body != nullptr && MeetShovers(engine, unit)) return;
  if (unit.walk.striding != 0 && FindPressedBody(engine, unit, unit.leg.end - unit.leg.start)) {
    CountStop(engine, unit);
    return EndLeg(engine, unit);
  }
  const bool looks_ahead = unit.walk.gait == Gait::kGoing && IsSolid(engine.pack, unit);
  if (engine.IsSample() &&
      (looks_ahead || unit.leg_end == LegEnd::kStalled || HasQuarryMoved(engine, unit))) {
    return EndLeg(engine, unit);
  }
  // What it was to meet has turned away.
  PredictMeetings(engine, unit);
  PredictBumps(engine, unit);
}

void PlanMotion(Engine& engine) {
  while (IsWaiting(engine, Stage::kMotion)) {
    ApplyTerrainChanges(engine);
    // Those that follow another go last, when they can see its new leg.
    Found followers(engine);
    for (Unit* unit : TakeQueue(engine, Stage::kMotion)) {
      const bool follows = FollowsAnother(engine, *unit);
      engine.PendingOf(*unit).follows = follows;
      follows ? followers.Add(*unit) : Replan(engine, *unit);
    }
    for (size_t i = 0; i < followers.size(); ++i) ReplanFollower(engine, followers[i], 0);
    if (engine.pack.has_masses && !IsWaiting(engine, Stage::kMotion)) ResolveShoves(engine);
  }
}

void BendLeg(Engine& engine, Unit& unit, Flicks to, Vec2 step, Layers walls) {
  unit.leg = BentLeg(engine, unit, to, step, walls);
  Stray(unit);
  PredictMeetings(engine, unit);
  AnnounceLeg(engine, unit);
}

Volatility VolatilityOfMotion(Engine& engine, const Unit& unit) {
  Volatility traits = VolatilityOfClock(engine, unit);
  if (engine.pack.has_senses) traits = std::max(traits, VolatilityOfSenses(engine, unit));
  if (engine.pack.has_bodies) traits = std::max(traits, VolatilityOfBody(engine, unit));
  if (unit.walk.gait == Gait::kStill) return traits;
  return std::max(traits, VolatilityOf(engine.pack, engine.pack[unit.type].speed));
}

}  // namespace tickgate
