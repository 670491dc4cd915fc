#include "sim/rules/motion/drives.h"

#include "sim/rules/motion/flight.h"
#include "sim/rules/motion/glide.h"
#include "sim/rules/motion/physique.h"
#include "sim/rules/motion/position.h"
#include "sim/rules/timeline/lasting.h"
#include "sim/rules/timeline/undo.h"
#include "sim/rules/unit/change.h"
#include "sim/runtime/queues.h"

namespace tickgate {
namespace {

Handle<Run> RunOf(Engine& engine, const auto& drive) { return engine.Get(drive.clip).run; }

template <typename T, typename Test>
bool HasDrive(Engine& engine, const Unit& unit, Test&& test) {
  return engine.FindIf<T>(unit, test) != nullptr;
}

template <typename Test>
bool HasAnyDrive(Engine& engine, const Unit& unit, Test&& test) {
  return HasDrive<Move>(engine, unit, test) || HasDrive<Chase>(engine, unit, test) ||
         HasDrive<Attachment>(engine, unit, test);
}

// The leg ends first, since the new drive has no part in it.
template <typename T>
T* StartDrive(Engine& engine, const Scope& scope, const T& drive) {
  EndLeg(engine, *scope.self);
  return StartLasting(engine, scope, drive);
}

Handle<Follower> Follow(Engine& engine, const Unit& follower, const Unit* leader) {
  if (leader == nullptr || leader->life == Life::kGone) return {};
  const Follower* record = engine.Add(*leader, Follower{.follower = Engine::HandleOf(follower)});
  return record != nullptr ? Engine::HandleOf(*record) : Handle<Follower>{};
}

template <typename T>
void RemoveDrive(Engine& engine, T& drive) {
  if constexpr (!std::is_same_v<T, Move>) {
    if (Follower* following = engine.Find(drive.following)) engine.Remove(*following);
  }
  engine.Remove(drive);
}

template <typename T, typename Test>
bool RemoveDrives(Engine& engine, const Unit& unit, Test&& test) {
  bool any = false;
  for (T& drive : engine.Of<T>(unit)) {
    if (!test(drive)) continue;
    RemoveDrive(engine, drive);
    any = true;
  }
  return any;
}

Vec2 ShareAt(const Move& move, const Playing& playing, Flicks played) {
  return Share(move.total, played.count, playing.length().count);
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

bool StartMove(Engine& engine, const Scope& scope, Vec2 step, Fixed height, bool slides) {
  if (height.raw != 0 && engine.pack.has_bodies) {
    Changing(engine, *scope.self);
    BodyFor(engine, *scope.self);
  }
  const Move move{.total = step, .height = height, .slide = slides ? Slide::kYes : Slide::kNo};
  return StartDrive(engine, scope, move) != nullptr;
}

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

void EndDrives(Engine& engine, const OpenClip& open) {
  Unit& unit = engine.UnitOf(open);
  const auto is_its = [&](const auto& drive) { return drive.clip == Engine::HandleOf(open); };
  if (!HasAnyDrive(engine, unit, is_its)) return;
  EndLeg(engine, unit);
  const Move* move = engine.FindIf<Move>(unit, is_its);
  const bool was_arc = move != nullptr && move->height.raw != 0;
  RemoveDrives<Move>(engine, unit, is_its);
  RemoveDrives<Chase>(engine, unit, is_its);
  if (RemoveDrives<Attachment>(engine, unit, is_its) || was_arc) {
    // It may have come down inside a wall.
    RecordMove(engine, open.run, unit, Teleport(engine, unit, engine.PositionOf(unit)));
  }
  if (was_arc && engine.pack.has_bodies && !IsAirborne(engine, unit)) Land(engine, unit);
}

void OnPaceChanging(Engine& engine, const Run& run) {
  Unit& unit = engine.UnitOf(run);
  const auto is_its = [&](const auto& drive) { return RunOf(engine, drive).serial == run.serial; };
  if (HasAnyDrive(engine, unit, is_its)) EndLeg(engine, unit);
}

void SkipDrives(Engine& engine, const Run& run, Flicks skipped) {
  Unit& unit = engine.UnitOf(run);
  const Handle<Run> handle = Engine::HandleOf(run);
  // Says whether a wall stopped it.
  const auto shove = [&](Vec2 step) {
    const Vec2 moved = Shove(engine, unit, step);
    RecordMove(engine, handle, unit, moved);
    return moved != step;
  };
  RemoveDrives<Move>(engine, unit, [&](Move& move) {
    if (RunOf(engine, move) != handle) return false;
    const Playing playing = PlayingOf(engine, move.clip);
    const Vec2 step = ClampToWorld(ShareAt(move, playing, playing.Played()) - move.given);
    move.given = move.given + step;
    if (move.height.raw == 0 && move.slide == Slide::kNo) return step != Vec2{} && shove(step);
    RecordMove(engine, handle, unit,
               move.height.raw == 0 ? ShoveAlongWalls(engine, unit, step)
                                    : PutAt(engine, unit, engine.PositionOf(unit) + step));
    return false;
  });
  RemoveDrives<Chase>(engine, unit, [&](const Chase& chase) {
    if (RunOf(engine, chase) != handle) return false;
    const Vec2 way = GoalOf(engine, chase) - engine.PositionOf(unit);
    const Approach approach = ApproachTo(way, chase.gap);
    const Fixed reach = Share(chase.speed, skipped.count, kFlicksPerSecond);
    const bool arrives = approach.distance <= reach;
    TurnTo(engine, unit, way);
    if (shove(arrives ? approach.way : WithLength(way, reach))) return true;
    if (arrives) Arrive(engine, unit);
    return arrives;
  });
}

void CreditDrives(Engine& engine, const Unit& unit, Vec2 here) {
  for (Move& move : engine.Of<Move>(unit)) {
    const Vec2 part = unit.leg.PartOf(move.step, engine.now);
    move.given = move.given + part;
    RecordMove(engine, RunOf(engine, move), unit, part);
  }
  for (const Chase& chase : engine.Of<Chase>(unit)) {
    RecordMove(engine, RunOf(engine, chase), unit, unit.leg.PartOf(chase.step, engine.now));
  }
  if (Body* body = FindBody(engine, unit)) {
    body->glide.given = body->glide.given + unit.leg.PartOf(body->glide.step, engine.now);
  }
  if (const Attachment* attachment = FindAttachment(engine, unit)) {
    RecordMove(engine, RunOf(engine, *attachment), unit, here - unit.leg.start);
  }
}

std::optional<Stretch> StretchOf(Engine& engine, Move& move) {
  const Playing playing = PlayingOf(engine, move.clip);
  if (std::exchange(move.suspended, 0) != 0) move.given = ShareAt(move, playing, playing.Played());
  const Flicks exit = playing.ExitTime();
  if (exit <= engine.now || exit == kForever) return std::nullopt;
  const Vec2 way = ShareAt(move, playing, playing.PlayedAtExit()) - move.given;
  // No step is longer than from one edge of the world to the other.
  const Vec2 half = Share(way, 1, 2);
  return Stretch{half == ClampToWorld(half) ? way : ClampToWorld(way), exit - engine.now};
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

bool StopDrivesAtWalls(Engine& engine, Unit& unit) {
  const auto presses = [&](const auto& drive) {
    const std::optional<Collision> wall = FindPressedWall(engine, unit, kMoves, drive.step);
    if (wall) MeetWall(engine, unit, wall->outward);
    return wall.has_value();
  };
  const bool moved = RemoveDrives<Move>(
      engine, unit, [&](const Move& move) { return move.slide == Slide::kNo && presses(move); });
  const bool chased = RemoveDrives<Chase>(engine, unit, presses);
  Body* body = FindBody(engine, unit);
  return (body != nullptr && DeflectGlide(engine, unit, *body)) || moved || chased;
}

bool SlideMoves(Engine& engine, Unit& unit) {
  bool any = false;
  for (Move& move : engine.Of<Move>(unit)) {
    if (move.slide == Slide::kNo) continue;
    const std::optional<Collision> wall = FindPressedWall(engine, unit, kMoves, move.step);
    if (!wall) continue;
    if (std::exchange(move.slide, Slide::kHasMetWall) == Slide::kYes) {
      MeetWall(engine, unit, wall->outward);
    }
    move.step = SlideAlongWalls(engine, unit, kMoves, move.step);
    move.suspended = 1;
    any = true;
  }
  return any;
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

bool IsInArc(Engine& engine, const Unit& unit) {
  return HasDrive<Move>(engine, unit, [](const Move& move) { return move.height.raw != 0; });
}

Flicks EndOfArcs(Engine& engine, const Unit& unit) {
  Flicks end = kForever;
  for (const Move& move : engine.Of<Move>(unit)) {
    const Flicks exit = move.height.raw != 0 ? PlayingOf(engine, move.clip).ExitTime() : kForever;
    if (exit > engine.now) end = std::min(end, exit);
  }
  return end;
}

Fixed ArcsAt(Engine& engine, const Unit& unit, Flicks time) {
  Fixed height;
  for (const Move& move : engine.Of<Move>(unit)) {
    if (move.height.raw == 0) continue;
    const Playing playing = PlayingOf(engine, move.clip);
    Flicks played = playing.Played();
    if (const Flicks exit = playing.ExitTime(); exit > engine.now && exit != kForever) {
      const Flicks rest = playing.PlayedAtExit() - played;
      played =
          played + Flicks{MulDiv(rest.count, (time - engine.now).count, (exit - engine.now).count)};
    }
    const Fixed part = std::min(Share(kFixedOne, played.count, playing.length().count), kFixedOne);
    height = height + move.height * Fixed::FromInt(4) * part * (kFixedOne - part);
  }
  return height;
}

}  // namespace tickgate
