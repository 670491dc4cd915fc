#include "sim/rules/motion/following.h"

#include <algorithm>

#include "sim/rules/motion/drives.h"
#include "sim/rules/motion/position.h"
#include "sim/rules/timeline/lasting.h"
#include "sim/rules/timeline/undo.h"
#include "sim/runtime/queues.h"

namespace tickgate {
namespace {

Handle<Follower> Follow(Engine& engine, const Unit& follower, const Unit* leader) {
  if (leader == nullptr || leader->life == Life::kGone) return {};
  const Follower* record = engine.Add(*leader, Follower{.follower = Engine::HandleOf(follower)});
  return record != nullptr ? Engine::HandleOf(*record) : Handle<Follower>{};
}

Vec2 GoalOf(Engine& engine, const Chase& chase) {
  const Unit* quarry = engine.Find(chase.quarry);
  return quarry != nullptr ? engine.PositionOf(*quarry) : chase.goal;
}

bool HasArrived(Engine& engine, const Chase& chase) {
  return IsWithin(GoalOf(engine, chase) - engine.PositionOf(engine.UnitOf(chase)),
                  chase.gap + kNearEnough);
}

struct Approach {
  Vec2 way;
  Fixed distance;
};

// To within `gap` of a place that is `way` away.
Approach ApproachTo(Vec2 way, Fixed gap) {
  const Fixed length = Length(way);
  const Fixed distance = std::max(length - gap, Fixed{});
  // So that rounding can't leave it just short of touching.
  const bool slants = way.x.raw != 0 && way.y.raw != 0;
  return {Share(way, std::min(slants ? distance + kNearEnough : distance, length).raw, length.raw),
          distance};
}

// The first time by `limit` at which the chaser can be within its gap of a quarry on that leg, or
// else `limit`.
Flicks Interception(const Engine& engine, Vec2 from, Fixed speed, Fixed gap, const Leg& leg,
                    Flicks limit) {
  const auto can_reach = [&](Flicks time) {
    return IsWithin(leg.At(time) - from,
                    gap + ClampToWorld(Share(speed, (time - engine.now).count, kFlicksPerSecond)));
  };
  if (!can_reach(limit)) return limit;
  for (Flicks too_soon = engine.now; too_soon + kOneFlick < limit;) {
    const Flicks middle{(too_soon + limit).count / 2};
    (can_reach(middle) ? limit : too_soon) = middle;
  }
  return limit;
}

}  // namespace

bool StartChase(Engine& engine, const Scope& scope, const Chase& chase) {
  Chase* record = StartDrive(engine, scope, chase);
  if (record != nullptr) record->following = Follow(engine, *scope.self, engine.Find(chase.quarry));
  return record != nullptr;
}

void RedirectChase(Engine& engine, Chase& chase, const Unit* quarry) {
  Unit& unit = engine.UnitOf(chase);
  EndLeg(engine, unit);
  chase.goal = GoalOf(engine, chase);
  if (Follower* following = engine.Find(chase.following)) engine.Remove(*following);
  chase.quarry = quarry != nullptr ? Engine::HandleOf(*quarry) : UnitHandle{};
  chase.following = Follow(engine, unit, quarry);
}

std::optional<Stretch> StretchOf(Engine& engine, Chase& chase) {
  Unit& unit = engine.UnitOf(chase);
  const Vec2 here = engine.PositionOf(unit);
  const Fixed speed = chase.speed * PlayingOf(engine, chase.clip).Pace();
  chase.goal = GoalOf(engine, chase);
  if (speed.raw == 0) return std::nullopt;
  const Unit* quarry = engine.Find(chase.quarry);
  // On a runner it heads for where that will be, by the next sample at the latest.
  Flicks limit = kForever;
  if (quarry != nullptr && quarry->leg.moves()) {
    limit = Interception(engine, here, speed, chase.gap, quarry->leg,
                         std::min(engine.next_sample, quarry->leg.to));
    chase.goal = quarry->leg.At(limit);
  }
  TurnTo(engine, unit, chase.goal - here);
  const Approach approach = ApproachTo(chase.goal - here, chase.gap);
  const Flicks span = TimeToGo(approach.distance, speed);
  if (limit == kForever) return Stretch{approach.way, span, true};
  const Flicks until_limit = std::max(limit - engine.now, kOneFlick);
  if (span <= until_limit + kOneFlick) return Stretch{approach.way, until_limit, true};
  return Stretch{Share(approach.way, until_limit.count, span.count), until_limit};
}

void SkipChases(Engine& engine, const Run& run, Flicks skipped) {
  Unit& unit = engine.UnitOf(run);
  RemoveDrives<Chase>(engine, unit, [&](const Chase& chase) {
    if (RunOf(engine, chase) != Engine::HandleOf(run)) return false;
    const Vec2 way = GoalOf(engine, chase) - engine.PositionOf(unit);
    const Approach approach = ApproachTo(way, chase.gap);
    const Fixed reach = Share(chase.speed, skipped.count, kFlicksPerSecond);
    const bool arrives = approach.distance <= reach;
    TurnTo(engine, unit, way);
    if (!ShoveForRun(engine, run, arrives ? approach.way : WithLength(way, reach))) return true;
    if (arrives) Arrive(engine, unit);
    return arrives;
  });
}

void EndChase(Engine& engine, Chase& chase) {
  Arrive(engine, engine.UnitOf(chase));
  RemoveDrive(engine, chase);
}

bool EndArrivedChases(Engine& engine, Unit& unit) {
  const auto has_arrived = [&](const Chase& chase) {
    return PlayingOf(engine, chase.clip).Pace().raw != 0 && HasArrived(engine, chase);
  };
  if (!HasDrive<Chase>(engine, unit, has_arrived)) return false;
  EndLeg(engine, unit);
  RemoveDrives<Chase>(engine, unit, has_arrived);
  Arrive(engine, unit);
  return true;
}

void WatchQuarries(Engine& engine, Unit& unit) {
  for (const Chase& chase : engine.Of<Chase>(unit)) {
    const Unit* quarry = engine.Find(chase.quarry);
    // One that has arrived and goes on is held, and is planned again when it is let go.
    if (quarry == nullptr || HasArrived(engine, chase)) continue;
    const auto touch = [&](Vec2 from, Vec2 to) { return TouchCircle(from, to, chase.gap); };
    unit.contact =
        std::min(unit.contact, FirstContact(unit.leg, quarry->leg, engine.now + kOneFlick, touch));
  }
  if (HasQuarryMoved(engine, unit)) unit.contact = std::min(unit.contact, engine.next_sample);
}

bool HasQuarryMoved(Engine& engine, const Unit& unit) {
  return HasDrive<Chase>(engine, unit, [&](const Chase& chase) {
    const Unit* quarry = engine.Find(chase.quarry);
    return quarry != nullptr && (quarry->leg.moves() || quarry->leg.start != chase.goal);
  });
}

void AlertChasers(Engine& engine, const Unit& unit) {
  for (const Follower& record : engine.Of<Follower>(unit)) {
    Unit* follower = engine.Find(record.follower);
    if (follower == nullptr || !engine.Has<Chase>(*follower) ||
        EndArrivedChases(engine, *follower)) {
      continue;
    }
    WatchQuarries(engine, *follower);
    Hasten(engine, *follower, follower->contact);
  }
}

bool StartAttachment(Engine& engine, const Scope& scope, const Unit& carrier, Vec2 offset) {
  Attachment* record =
      StartDrive(engine, scope, Attachment{.carrier = Engine::HandleOf(carrier), .offset = offset});
  if (record == nullptr) return false;
  Unit& unit = *scope.self;
  record->following = Follow(engine, unit, &carrier);
  RecordMove(engine, scope.run, unit,
             AsTeleport(unit, PutAt(engine, unit, CarriedLeg(engine, *record).start)));
  return true;
}

const Attachment* FindAttachment(Engine& engine, const Unit& unit) {
  const Attachment* newest = nullptr;
  for (const Attachment& attachment : engine.Of<Attachment>(unit)) {
    const Unit* carrier = engine.Find(attachment.carrier);
    if (carrier != nullptr && carrier->life < Life::kDismissed) newest = &attachment;
  }
  return newest;
}

Leg CarriedLeg(Engine& engine, const Attachment& attachment) {
  const Unit& carrier = engine.Get(attachment.carrier);
  const Vec2 offset = Rotate(attachment.offset, carrier.facing);
  const Vec2 start = ClampToWorld(engine.PositionOf(carrier) + offset);
  if (!carrier.leg.moves() || carrier.leg.to <= engine.now) return Leg::Still(start, engine.now);
  return {engine.now, carrier.leg.to, start, ClampToWorld(carrier.leg.end + offset)};
}

void CarryAttached(Engine& engine, const Unit& unit) {
  const auto is_on_it = [&](const Attachment& attachment) {
    return attachment.carrier == Engine::HandleOf(unit);
  };
  for (const Follower& record : engine.Of<Follower>(unit)) {
    Unit* follower = engine.Find(record.follower);
    if (follower != nullptr && HasDrive<Attachment>(engine, *follower, is_on_it)) {
      EndLeg(engine, *follower);
    }
  }
}

}  // namespace tickgate
