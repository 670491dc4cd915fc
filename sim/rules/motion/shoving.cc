#include "sim/rules/motion/shoving.h"

#include <algorithm>
#include <utility>

#include "sim/rules/motion/course.h"
#include "sim/rules/motion/drives.h"
#include "sim/rules/motion/flight.h"
#include "sim/rules/motion/legs.h"
#include "sim/rules/motion/moves.h"
#include "sim/rules/motion/physique.h"
#include "sim/rules/motion/position.h"
#include "sim/rules/motion/space.h"
#include "sim/runtime/meter.h"
#include "sim/runtime/queues.h"

namespace tickgate {
namespace {

// Two that overlap come apart by the sum of their radii in this time.
constexpr Flicks kPartingTime{kFlicksPerSecond / 10};
constexpr int kMostShoveRounds = 32;
constexpr size_t kMostPairsEach = 8;
// What is left to a pair that walls hold, as a share of a push, is not worth pressing for.
constexpr Fixed kLeastGive{Fixed::kOne / 20};

Body* FindShover(Engine& engine, const Unit& unit) {
  Body* body = FindBody(engine, unit);
  const bool shoves = body != nullptr && body->mass.raw != 0 && body->carried == 0 &&
                      unit.tangible != 0 && unit.life == Life::kAlive;
  return shoves ? body : nullptr;
}

Fixed RoomBetween(const Pack& pack, const Unit& a, const Unit& b) {
  return ContactDistance(pack[a.type].radius + pack[b.type].radius);
}

Band LevelBand(const Body& a, const Body& b, Fixed margin = {}) {
  return MeetingOf({-margin, a.tall + margin}, {{}, b.tall});
}

// A little wider than a predicted contact, so that one is never missed for rounding.
bool AreShoving(Engine& engine, const Unit& a, const Unit& b) {
  const Body& first = *FindBody(engine, a);
  const Body& second = *FindBody(engine, b);
  return IsWithin(engine.PositionOf(b) - engine.PositionOf(a),
                  RoomBetween(engine.pack, a, b) + kGraze) &&
         LevelBand(first, second, kGraze)
             .Holds(second.rise.At(engine.now) - first.rise.At(engine.now));
}

// Calls `visit(other)` with each that has mass and may come near that leg of the unit's.
template <typename Visit>
void ForEachShover(Engine& engine, const Unit& unit, const Leg& leg, Visit&& visit) {
  const Fixed reach = engine.pack[unit.type].radius + ContactDistance({}) + kGraze;
  const size_t boxes = ForEachBody(engine, BoxOf(leg, reach), [&](Unit& other) {
    if (&other == &unit || FindShover(engine, other) == nullptr) return;
    Charge(engine, 1);
    visit(other);
  });
  ChargeBoxes(engine, boxes);
}

void FindTouching(Engine& engine, const Unit& unit, Found& found) {
  ForEachShover(engine, unit, Leg::Still(engine.PositionOf(unit), engine.now), [&](Unit& other) {
    if (AreShoving(engine, unit, other)) found.Add(other);
  });
  engine.SortByLot(found.units());
}

// From `a` to `b`. Two in one place each give way backward.
Vec2 WayApart(Engine& engine, const Unit& a, const Unit& b) {
  Vec2 way = engine.PositionOf(b) - engine.PositionOf(a);
  if (IsWithin(way, kGraze)) way = a.facing - b.facing;
  if (way == Vec2{}) way = engine.GoesBefore(a, b) ? a.facing : -a.facing;
  return WithLength(way, kFixedOne);
}

Fixed Along(Vec2 step, Vec2 heading) { return {Divide(Dot(step, heading), Fixed::kOne)}; }

// All that touch one unit, directly or through others. They lie at the end of the instant's list.
class ShoveGroup {
 public:
  ShoveGroup(Engine& engine, Unit& seed)
      : engine_(engine),
        members_(engine.instant.shove_members),
        pairs_(engine.instant.shove_pairs),
        first_(members_.size()) {
    pairs_.clear();
    Join(seed);
    for (size_t i = first_; i < members_.size(); ++i) JoinNeighbours(i);
    BillOwnerOf(engine, seed);
  }

  void Resolve() {
    if (pairs_.empty() || !HasFreshLegs()) return;
    Measure();
    bool bent = false;
    for (int round = 0; round < kMostShoveRounds && PushOnce(); ++round) bent = true;
    if (bent) return Bend();
    // Which way they press can change as they move.
    if (std::ranges::none_of(members(), [&](const ShoveMember& member) { return Moves(member); })) {
      return;
    }
    for (const ShoveMember& member : members()) {
      member.unit->contact = std::min(member.unit->contact, engine_.next_sample);
      Hasten(engine_, *member.unit, engine_.next_sample);
    }
  }

 private:
  std::span<ShoveMember> members() { return std::span(members_).subspan(first_); }
  static bool Moves(const ShoveMember& member) {
    return member.unit->leg.moves() || member.body->rise.moves();
  }

  void Join(Unit& unit) {
    Activate(engine_, unit);
    members_.push_back({.unit = &unit, .body = FindBody(engine_, unit)});
    members_.back().body->member = static_cast<uint32_t>(members_.size());
  }

  void JoinNeighbours(size_t index) {
    const Unit& unit = *members_[index].unit;
    BillOwnerOf(engine_, unit);
    if (IsDeepInDebt(engine_)) return;
    Found near(engine_);
    FindTouching(engine_, unit, near);
    size_t pairs = 0;
    for (Unit* other : near.units()) {
      const Body& body = *FindBody(engine_, *other);
      if (body.member == 0 && !IsOutOfPlans(engine_, *other)) Join(*other);
      if (body.member <= index + 1 || ++pairs > kMostPairsEach) continue;
      pairs_.push_back({.a = static_cast<uint32_t>(index), .b = body.member - 1});
    }
  }

  // If not, it ends those that aren't, and comes back when they have been planned again.
  bool HasFreshLegs() {
    bool fresh = true;
    for (const ShoveMember& member : members()) {
      Unit& unit = *member.unit;
      ++engine_.PendingOf(unit).plans;
      const bool is_stale = unit.leg.to != kForever && unit.leg.from != engine_.now;
      if (is_stale || member.body->partner) EndLeg(engine_, unit);
      fresh = fresh && !engine_.PendingOf(unit).needs_leg;
    }
    if (!fresh) NoteShover(engine_, *members_[first_].unit);
    return fresh;
  }

  void Measure() {
    end_ = engine_.next_sample;
    for (const ShoveMember& member : members()) end_ = std::min(end_, member.unit->leg.to);
    for (const ShovePair& pair : pairs_)
      EndWhenNotLevel(*members_[pair.a].body, *members_[pair.b].body);
    for (ShoveMember& member : members()) {
      const Unit& unit = *member.unit;
      member.step = unit.leg.At(end_) - unit.leg.start;
      member.held = unit.clock.scale.raw == 0 || unit.leg_end == LegEnd::kStalled ||
                    IsOutOfStops(engine_, *member.unit);
    }
    for (ShovePair& pair : pairs_) {
      const Unit& a = *members_[pair.a].unit;
      const Unit& b = *members_[pair.b].unit;
      const Fixed room = RoomBetween(engine_.pack, a, b);
      const Fixed overlap = room - Length(b.leg.start - a.leg.start);
      pair.way = WayApart(engine_, a, b);
      if (overlap <= kGraze) continue;
      pair.parting = std::min(overlap, Share(room, (end_ - engine_.now).count, kPartingTime.count));
    }
  }

  void EndWhenNotLevel(const Body& a, const Body& b) {
    if (!a.rise.moves() && !b.rise.moves()) return;
    Charge(engine_, kStepsToFindLevel);
    const LevelTimes level(a.rise, b.rise, LevelBand(a, b, kGraze + kNearEnough));
    for (const LevelTimes::Span& span : level.spans()) {
      if (span.last >= engine_.now) end_ = std::min(end_, span.last + kOneFlick);
    }
  }

  Layers WallsOf(const Unit& unit) const {
    if (IsInArc(engine_, unit)) return {};
    return IsDriven(engine_, unit) ? kMoves : engine_.pack[unit.type].footing;
  }

  // Where a push of length 1 takes the member, by its share of it.
  Vec2 GiveOf(const ShoveMember& member, const ShoveMember& other, Vec2 way) const {
    if (member.held) return {};
    if (member.walled) way = SlideAlongWalls(engine_, *member.unit, WallsOf(*member.unit), way);
    if (other.held || (other.walled && !member.walled)) return way;
    return Share(way, other.body->mass.raw, member.body->mass.raw + other.body->mass.raw);
  }

  // Every pair is measured before any is moved. Says whether anything was.
  bool PushOnce() {
    if (IsDeepInDebt(engine_)) return false;
    Charge(engine_, 1 + static_cast<int64_t>(pairs_.size() / 2));
    for (ShovePair& pair : pairs_) {
      pair.lack = pair.parting - Along(members_[pair.b].step - members_[pair.a].step, pair.way);
      if (pair.lack <= kNearEnough) continue;
      ++members_[pair.a].presses;
      ++members_[pair.b].presses;
    }
    for (const ShovePair& pair : pairs_) {
      if (pair.lack > kNearEnough) Part(pair);
    }
    bool moved = false;
    for (ShoveMember& member : members()) {
      member.presses = 0;
      if (member.push == Vec2{}) continue;
      const Vec2 pushed = ClampToWorld(member.step + std::exchange(member.push, {}));
      member.step = SlideAlongWalls(engine_, *member.unit, WallsOf(*member.unit), pushed);
      member.walled = member.walled || member.step != pushed;
      member.bent = moved = true;
    }
    return moved;
  }

  void Part(const ShovePair& pair) {
    ShoveMember& a = members_[pair.a];
    ShoveMember& b = members_[pair.b];
    const Vec2 back = GiveOf(a, b, -pair.way);
    const Vec2 on = GiveOf(b, a, pair.way);
    const Fixed give = Along(on - back, pair.way);
    if (give < kLeastGive) return;
    // One that several press would overshoot if each had its whole way.
    const int64_t whole = give.raw * std::max(a.presses, b.presses);
    a.push = a.push + Share(back, pair.lack.raw, whole);
    b.push = b.push + Share(on, pair.lack.raw, whole);
  }

  void Bend() {
    const Unit* previous = members_.back().unit;
    for (const ShoveMember& member : members()) {
      member.body->partner = Engine::HandleOf(*std::exchange(previous, member.unit));
    }
    for (const ShoveMember& member : members()) {
      BillOwnerOf(engine_, *member.unit);
      if (member.bent) BendLeg(engine_, *member.unit, end_, member.step, WallsOf(*member.unit));
    }
  }

  Engine& engine_;
  std::vector<ShoveMember>& members_;
  std::vector<ShovePair>& pairs_;
  size_t first_;
  Flicks end_;
};

}  // namespace

void NoteShover(Engine& engine, Unit& unit) {
  if (FindShover(engine, unit) != nullptr) engine.instant.shovers.push_back(&unit);
}

void ResolveShoves(Engine& engine) {
  Instant& instant = engine.instant;
  Found seeds(engine);
  for (Unit* unit : instant.shovers) seeds.Add(*unit);
  instant.shovers.clear();
  seeds.ForEach([&](Unit& unit) {
    const Body* body = FindShover(engine, unit);
    if (body != nullptr && body->member == 0 && !IsOutOfPlans(engine, unit)) {
      ShoveGroup(engine, unit).Resolve();
    }
  });
  for (const ShoveMember& member : instant.shove_members) member.body->member = 0;
  instant.shove_members.clear();
}

Flicks NextShove(Engine& engine, const Unit& unit) {
  const Body* body = FindShover(engine, unit);
  if (body == nullptr) return kForever;
  if (IsDeepInDebt(engine)) return engine.next_sample;
  Flicks next = kForever;
  ForEachShover(engine, unit, unit.leg, [&](const Unit& other) {
    if (AreShoving(engine, unit, other)) return;
    const Body& others = *FindBody(engine, other);
    const Fixed room = RoomBetween(engine.pack, unit, other);
    const auto touch = [&](Vec2 from, Vec2 to) { return TouchCircle(from, to, room); };
    if (body->rise.moves() || others.rise.moves()) Charge(engine, kStepsToFindLevel);
    next = std::min(
        next, FirstLevelContact(
                  body->rise, others.rise, LevelBand(*body, others), engine.now + kOneFlick,
                  [&](Flicks since) { return FirstContact(unit.leg, other.leg, since, touch); }));
  });
  return next;
}

bool MeetShovers(Engine& engine, Unit& unit) {
  if (FindShover(engine, unit) == nullptr || IsDeepInDebt(engine)) return false;
  Found near(engine);
  FindTouching(engine, unit, near);
  if (near.size() == 0) return false;
  // Either of two may have foreseen their meeting, or both, so it counts once for each.
  near.Add(unit);
  for (Unit* met : near.units()) {
    Activate(engine, *met);
    if (!std::exchange(engine.PendingOf(*met).bumped, true) && !engine.IsSample()) {
      CountStop(engine, *met);
    }
  }
  Reshape(engine, unit);
  return true;
}

void EndShove(Engine& engine, const Unit& unit) {
  Body* body = FindBody(engine, unit);
  if (body == nullptr) return;
  // Each link is cut before it is followed, so this ends even if they make no ring.
  for (Unit* next = engine.Find(std::exchange(body->partner, {})); next != nullptr;) {
    Unit& member = *next;
    body = FindBody(engine, member);
    if (body == nullptr || !body->partner) return;
    next = engine.Find(std::exchange(body->partner, {}));
    Reshape(engine, member);
  }
}

}  // namespace tickgate
