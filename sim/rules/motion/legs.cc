#include "sim/rules/motion/legs.h"

#include <utility>

#include "sim/rules/combat/hitbox.h"
#include "sim/rules/motion/bodies.h"
#include "sim/rules/motion/drives.h"
#include "sim/rules/motion/flight.h"
#include "sim/rules/motion/glide.h"
#include "sim/rules/motion/physique.h"
#include "sim/rules/motion/position.h"
#include "sim/rules/motion/route.h"
#include "sim/rules/motion/shoving.h"
#include "sim/rules/motion/space.h"
#include "sim/rules/motion/walk.h"
#include "sim/rules/terrain/changes.h"
#include "sim/rules/terrain/vision.h"
#include "sim/rules/timeline/undo.h"
#include "sim/rules/unit/traits.h"
#include "sim/runtime/meter.h"
#include "sim/runtime/queues.h"

namespace tickgate {
namespace {

// After this many between two samples, a unit stands until the next.
constexpr int64_t kMostStops = 8;
// Units that are attached to each other would otherwise push each other on without end.
constexpr uint32_t kMostPlansAtOnce = 64;

int64_t& StopsOf(Engine& engine, Unit& unit) { return unit.stops.Before(engine.next_sample); }

// A unit that is pushed or hindered on its way could close in on its goal by ever shorter legs. So
// within one this short it has arrived, and any other such leg counts as a stop.
bool IsBrief(const Pack& pack, Flicks span) {
  constexpr int64_t kBriefestLegsInASample = 128;
  return span.count < pack.resolution.count / kBriefestLegsInASample;
}

// Calls `visit(step)` with each drive's part of the unit's leg.
template <typename Visit>
void ForEachDrivenStep(Engine& engine, const Unit& unit, Visit&& visit) {
  for (Move& move : engine.Of<Move>(unit)) visit(move.step);
  for (Chase& chase : engine.Of<Chase>(unit)) visit(chase.step);
  if (Body* body = FindBody(engine, unit)) visit(body->glide.step);
}

// Ends the leg at the wall, which may be within its first flick.
void CutAtWall(Engine& engine, Unit& unit, Leg& leg, const Collision& wall) {
  leg.to = FlickBefore(leg.from, leg.to, wall.fraction);
  leg.end = wall.point;
  // Where a drive ends matters no more, but the way that it presses does.
  ForEachDrivenStep(engine, unit, [&](Vec2& step) {
    const Vec2 part = PointAt({}, step, wall.fraction);
    if (part != Vec2{}) step = part;
  });
  unit.leg_end = LegEnd::kAtWall;
}

// A leg in the making. Each drive's part of it is in the drive's own record.
class Course {
 public:
  Course(Engine& engine, Unit& unit, bool has_drives)
      : engine_(engine), unit_(unit), has_drives_(has_drives) {}

  // None if something came to its end on the spot, so that the course must be planned again.
  std::optional<Leg> Plan() {
    if ((has_drives_ && EndArrivedChases(engine_, unit_)) || EndArrivedWalk(engine_, unit_)) {
      return std::nullopt;
    }
    if (has_drives_) {
      AddMoves();
      AddGlide();
      if (!AddChases()) return std::nullopt;
    }
    const bool driven = timed_;
    if (!AddWalk(driven)) return std::nullopt;
    const Vec2 here = unit_.leg.start;
    if (!timed_) return unit_.leg;
    const bool grounded = !driven || !IsInArc(engine_, unit_);
    if (driven && grounded && StopDrivesAtWalls(engine_, unit_)) return std::nullopt;
    if (driven && grounded && SlideMoves(engine_, unit_))
      Shorten(engine_.next_sample - engine_.now);
    if (blocked_) {
      const std::optional<Vec2> slide = SlideWalk(engine_, unit_, walked_);
      if (!slide) return std::nullopt;
      walked_ = *slide;
    }
    Vec2 end = here;
    ForEachStep([&](Vec2& step) { end = end + step; });
    const Leg leg{engine_.now, engine_.now + span_, here, ClampToWorld(end)};
    unit_.walk.striding = walked_ != Vec2{} ? 1 : 0;
    return grounded && !in_the_open_ && leg.moves() ? UpToWall(leg, driven ? kMoves : kWalking)
                                                    : leg;
  }

 private:
  template <typename Visit>
  void ForEachStep(Visit&& visit) {
    visit(walked_);
    if (has_drives_) ForEachDrivenStep(engine_, unit_, visit);
  }

  void Shorten(Flicks span) {
    if (span >= span_) return;
    if (timed_) ForEachStep([&](Vec2& step) { step = Share(step, span.count, span_.count); });
    span_ = span;
  }

  // Gives the stretch's part of the course, which lasts no longer than any stretch.
  Vec2 Fit(const Stretch& stretch) {
    Shorten(stretch.span);
    timed_ = true;
    return stretch.span == span_ ? stretch.way
                                 : Share(stretch.way, span_.count, stretch.span.count);
  }

  void AddMoves() {
    for (Move& move : engine_.Of<Move>(unit_)) {
      if (const std::optional<Stretch> stretch = StretchOf(engine_, move))
        move.step = Fit(*stretch);
    }
  }

  void AddGlide() {
    Body* body = FindBody(engine_, unit_);
    if (body == nullptr) return;
    if (const std::optional<Stretch> stretch = StretchOf(engine_, unit_, body->glide)) {
      body->glide.step = Fit(*stretch);
    }
  }

  bool IsAsGoodAsThere(const Stretch& stretch) const {
    return stretch.arrives && IsBrief(engine_.pack, stretch.span);
  }

  // These two give false if what they add has arrived.
  bool AddChases() {
    for (Chase& chase : engine_.Of<Chase>(unit_)) {
      const std::optional<Stretch> stretch = StretchOf(engine_, chase);
      if (!stretch) continue;
      if ((timed_ || unit_.walk.speed.raw != 0) && IsAsGoodAsThere(*stretch)) {
        EndChase(engine_, chase);
        return false;
      }
      chase.step = Fit(*stretch);
    }
    return true;
  }

  bool AddWalk(bool driven) {
    const bool was_walking = unit_.walk.gait != Gait::kStill;
    const std::optional<Stretch> stride = StrideOf(engine_, unit_);
    if (was_walking && unit_.walk.gait == Gait::kStill) return false;
    const bool pushed = driven && unit_.walk.gait == Gait::kGoing;
    if (pushed) Stray(unit_);
    if (!stride) return true;
    walked_ = Fit(*stride);
    const Vec2 here = unit_.leg.start;
    in_the_open_ =
        !driven && !engine_.pack[unit_.type].solid &&
        !UnitGround(engine_, unit_, kWalking).AnyAlong(here, here + walked_, [](const Capsule&) {
          return true;
        });
    blocked_ = !in_the_open_ && IsWalkBlocked(engine_, unit_, walked_);
    if (!blocked_ && !pushed) return true;
    Shorten(engine_.next_sample - engine_.now);
    if (!IsAsGoodAsThere(*stride)) return true;
    EndAtGoal(engine_, unit_);
    return false;
  }

  std::optional<Leg> UpToWall(Leg leg, Layers layers) {
    const std::optional<Collision> wall =
        UnitGround(engine_, unit_, layers).FirstWall(leg.start, leg.end);
    if (!wall) return leg;
    CutAtWall(engine_, unit_, leg, *wall);
    if (leg.to > leg.from) return leg;
    // It is there within this flick.
    unit_.leg = leg;
    EndLeg(engine_, unit_);
    StopDrivesAtWalls(engine_, unit_);
    return std::nullopt;
  }

  Engine& engine_;
  Unit& unit_;
  bool has_drives_;
  Flicks span_ = kLongestLeg;
  bool timed_ = false;        // Something has a stretch.
  bool blocked_ = false;      // Something is in the way of the walk.
  bool in_the_open_ = false;  // It only walks, and can meet nothing.
  Vec2 walked_;
};

void ClearSteps(Engine& engine, const Unit& unit) {
  ForEachDrivenStep(engine, unit, [](Vec2& step) { step = {}; });
}

// For a leg in which the unit's own motion has no part.
Leg Suspended(Engine& engine, Unit& unit, const Leg& leg) {
  ClearSteps(engine, unit);
  for (Move& move : engine.Of<Move>(unit)) move.suspended = 1;
  if (Body* body = FindBody(engine, unit)) body->glide.suspended = 1;
  Stray(unit);
  return leg;
}

Leg NextLeg(Engine& engine, Unit& unit) {
  const auto standing = [&] {
    unit.leg_end = LegEnd::kStalled;
    unit.walk.striding = 0;
    return Suspended(engine, unit, unit.leg);
  };
  if (unit.life >= Life::kDismissed) return unit.leg;
  const bool has_drives = IsDriven(engine, unit);
  if (!has_drives && unit.walk.gait == Gait::kStill) return unit.leg;
  if (++engine.PendingOf(unit).plans > kMostPlansAtOnce || IsDeepInDebt(engine)) return standing();
  Charge(engine, 1);
  if (const Attachment* attachment = has_drives ? FindAttachment(engine, unit) : nullptr) {
    const Leg leg = CarriedLeg(engine, *attachment);
    RecordMove(engine, engine.Get(attachment->clip).run, unit, leg.start - unit.leg.start);
    return Suspended(engine, unit, leg);
  }
  for (; StopsOf(engine, unit) < kMostStops; ++StopsOf(engine, unit)) {
    if (has_drives) ClearSteps(engine, unit);
    if (const std::optional<Leg> leg = Course(engine, unit, has_drives).Plan()) return *leg;
  }
  return standing();
}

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
  if (IsWornOut(engine, unit)) {
    engine.PendingOf(unit).put_off = true;
  } else {
    UpdateBody(engine, unit, body);
  }
}

// Ends the unit's leg if anything that it depends on has changed.
void Refresh(Engine& engine, Unit& unit) {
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
  Refresh(engine, unit);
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
      ++StopsOf(engine, unit);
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
    ++StopsOf(engine, unit);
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

bool IsDriven(Engine& engine, const Unit& unit) {
  if (engine.Has<Move>(unit) || engine.Has<Chase>(unit) || engine.Has<Attachment>(unit))
    return true;
  const Body* body = FindBody(engine, unit);
  return body != nullptr && IsGliding(*body);
}

void BendLeg(Engine& engine, Unit& unit, Flicks to, Vec2 step, Layers walls) {
  const Leg own = unit.leg;
  ForEachDrivenStep(engine, unit,
                    [&](Vec2& part) { part = own.to != kForever ? own.PartOf(part, to) : Vec2{}; });
  if (to < own.to) unit.leg_end = LegEnd::kFree;
  Leg leg{engine.now, to, own.start, ClampToWorld(own.start + step)};
  if (const auto wall = UnitGround(engine, unit, walls).FirstWall(leg.start, leg.end)) {
    CutAtWall(engine, unit, leg, *wall);
    leg.to = std::max(leg.to, engine.now + kOneFlick);
  }
  unit.leg = leg;
  Stray(unit);
  PredictMeetings(engine, unit);
  AnnounceLeg(engine, unit);
}

void CountStop(Engine& engine, Unit& unit) { ++StopsOf(engine, unit); }
bool IsOutOfStops(Engine& engine, Unit& unit) { return StopsOf(engine, unit) >= kMostStops; }
bool IsWornOut(Engine& engine, const Unit& unit) {
  return engine.PendingOf(unit).plans > kMostPlansAtOnce;
}

Volatility VolatilityOfMotion(Engine& engine, const Unit& unit) {
  Volatility traits = VolatilityOfClock(engine, unit);
  if (engine.pack.has_senses) traits = std::max(traits, VolatilityOfSenses(engine, unit));
  if (engine.pack.has_bodies) traits = std::max(traits, VolatilityOfBody(engine, unit));
  if (unit.walk.gait == Gait::kStill) return traits;
  return std::max(traits, VolatilityOf(engine.pack, engine.pack[unit.type].speed));
}

}  // namespace tickgate
