#include "sim/rules/motion/course.h"

#include <algorithm>
#include <optional>

#include "sim/rules/motion/drives.h"
#include "sim/rules/motion/following.h"
#include "sim/rules/motion/glide.h"
#include "sim/rules/motion/moves.h"
#include "sim/rules/motion/physique.h"
#include "sim/rules/motion/position.h"
#include "sim/rules/motion/route.h"
#include "sim/rules/motion/walk.h"
#include "sim/rules/timeline/undo.h"
#include "sim/runtime/meter.h"

namespace tickgate {
namespace {

// After this many between two samples, a unit stands until the next.
constexpr int64_t kMostStops = 8;
// Units that are attached to each other would otherwise push each other on without end.
constexpr uint32_t kMostPlansAtOnce = 64;

int64_t& StopsOf(Engine& engine, Unit& unit) { return unit.stops.Before(engine.next_sample); }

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

}  // namespace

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

Leg BentLeg(Engine& engine, Unit& unit, Flicks to, Vec2 step, Layers walls) {
  const Leg own = unit.leg;
  ForEachDrivenStep(engine, unit,
                    [&](Vec2& part) { part = own.to != kForever ? own.PartOf(part, to) : Vec2{}; });
  if (to < own.to) unit.leg_end = LegEnd::kFree;
  Leg leg{engine.now, to, own.start, ClampToWorld(own.start + step)};
  if (const auto wall = UnitGround(engine, unit, walls).FirstWall(leg.start, leg.end)) {
    CutAtWall(engine, unit, leg, *wall);
    leg.to = std::max(leg.to, engine.now + kOneFlick);
  }
  return leg;
}

bool IsBrief(const Pack& pack, Flicks span) {
  constexpr int64_t kBriefestLegsInASample = 128;
  return span.count < pack.resolution.count / kBriefestLegsInASample;
}

void CountStop(Engine& engine, Unit& unit) { ++StopsOf(engine, unit); }

bool IsOutOfStops(Engine& engine, Unit& unit) { return StopsOf(engine, unit) >= kMostStops; }

bool IsOutOfPlans(Engine& engine, const Unit& unit) {
  return engine.PendingOf(unit).plans > kMostPlansAtOnce;
}

}  // namespace tickgate
