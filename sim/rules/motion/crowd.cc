#include "sim/rules/motion/crowd.h"

#include <algorithm>
#include <array>
#include <utility>

#include "sim/navigation/avoidance.h"
#include "sim/rules/motion/bodies.h"
#include "sim/rules/motion/detour.h"
#include "sim/rules/motion/position.h"
#include "sim/rules/motion/route.h"
#include "sim/rules/motion/walk.h"

namespace tickgate {
namespace {

// A walker that gains nothing for this long is stuck.
constexpr Flicks kPatience{kFlicksPerSecond / 2};
constexpr uint32_t kSamplesBeforeWaiting = 12;
constexpr uint32_t kLongestWait = 45;
constexpr uint32_t kSamplesBeforeEscaping = 10;
constexpr uint32_t kSamplesToEscape = 20;
constexpr Flicks kRestBeforeTurningBack{kFlicksPerSecond / 5};
constexpr Flicks kBeforeAll{-2};

bool IsWalker(const Unit& unit) { return unit.walk.gait == Gait::kGoing && PaceOf(unit).raw != 0; }

Fixed StrideLength(const Engine& engine, const Unit& unit) {
  return Share(PaceOf(unit), engine.pack.resolution.count, kFlicksPerSecond);
}

// What it chose at the last sample or since, if it did.
const Jostle* FindFreshJostle(Engine& engine, const Unit& unit) {
  const Jostle* jostle = engine.First<Jostle>(unit);
  return jostle != nullptr && jostle->until >= engine.now ? jostle : nullptr;
}

class Jostler {
 public:
  Jostler(Engine& engine, Unit& unit)
      : engine_(engine),
        unit_(unit),
        here_(engine.PositionOf(unit)),
        end_(EndOfRoute(engine, unit)),
        radius_(RadiusOf(unit)),
        stride_(StrideLength(engine, unit)),
        reach_(std::max(
            std::min(Share(PaceOf(unit), kForesight.count, kFlicksPerSecond), Share(radius_, 8, 1)),
            stride_ + stride_)) {}

  Jostled Run() {
    Gather();
    std::optional<Avoidance> avoidance = Steer();
    if (!avoidance) return {.step = StraightOn()};
    Jostle* jostle = engine_.First<Jostle>(unit_);
    if (jostle == nullptr)
      jostle = engine_.Add(unit_, Jostle{.convoy = convoy_, .least_left = kFixedMax});
    if (jostle == nullptr) return {};
    if (left_ + Fixed{radius_.raw / 2} < jostle->least_left || jostle->until < engine_.now) {
      jostle->least_left = left_;
      jostle->gained = engine_.now;
    }
    const bool stuck = engine_.now - jostle->gained >= kPatience;
    const Unit* blocker = FindStandingBlocker(stuck);
    if (blocker != nullptr && !WouldShutOneIn() && IsGoalSurrounded()) return {.settled = true};
    if (blocker != nullptr && (stuck || (avoidance->cornered && jostle->detouring == 0))) {
      if (SearchDetour(*blocker, *jostle)) return {.settled = true};
      end_ = EndOfRoute(engine_, unit_);
      Gather();
      avoidance = Steer();
      if (!avoidance) return {.step = StraightOn()};
    }
    Record(*avoidance, *jostle);
    Stray(unit_);
    return {.step = jostle->step};
  }

 private:
  struct Near {
    Wide distance;
    const Unit* unit = nullptr;
    Precedence precedence;
  };

  static constexpr Fixed kAfterAllOfItsConvoy{INT64_MAX / 2};

  // It doesn't shake: to turn back, it must first have stood a little.
  Vec2 Steadied(Jostle& jostle, Vec2 step) const {
    if (Dot(step, jostle.last_move) < Wide{} && engine_.now < jostle.moved + kRestBeforeTurningBack)
      return {};
    if (step != Vec2{}) {
      jostle.last_move = step;
      jostle.moved = engine_.now;
    }
    return step;
  }

  void Record(const Avoidance& avoidance, Jostle& jostle) const {
    const auto count_down = [](uint32_t& samples) { samples -= std::min(samples, 1U); };
    if (std::exchange(jostle.until, engine_.next_sample) != engine_.next_sample) {
      // The longer that strangers have held it up, the longer it trusts that more will come.
      if (avoidance.held_by_strangers) jostle.waiting = std::min(jostle.waiting + 4, kLongestWait);
      count_down(jostle.waiting);
      count_down(jostle.escaping);
      // One at the head of a jam that doesn't clear counts too, by lot, so that they try in turn.
      const bool jammed = avoidance.step == Vec2{} && !avoidance.pushed_by && !avoidance.cornered &&
                          !IsWithin(avoidance.wish, Fixed{stride_.raw / 2});
      if (!avoidance.trapped && !jammed) jostle.trapped = 0;
      if (avoidance.trapped || (jammed && engine_.LotOf(unit_.key) % 3 == 0)) ++jostle.trapped;
      if (jostle.trapped >= kSamplesBeforeEscaping) {
        jostle.escaping = kSamplesToEscape;
        jostle.trapped = 0;
      }
    }
    jostle.step = Steadied(jostle, avoidance.step);
    jostle.wish = avoidance.wish;
    jostle.convoy = convoy_;
    jostle.precedence = {jostle.escaping != 0 ? kBeforeAll : convoy_, left_};
    if (!avoidance.pushed_by) return;
    const Near& pusher = near_[*avoidance.pushed_by];
    Precedence passed_on = pusher.precedence;
    if (passed_on.convoy != convoy_)
      passed_on.order = std::max(passed_on.order, kAfterAllOfItsConvoy);
    passed_on.order =
        passed_on.order + Fixed{Length(engine_.PositionOf(*pusher.unit) - here_).raw / 8 + 1};
    jostle.precedence = std::min(jostle.precedence, passed_on);
  }

  Fixed RadiusOf(const Unit& unit) const { return engine_.pack[unit.type].radius; }

  // It walks right up to one that stands on its goal.
  void Gather() {
    count_ = 0;
    const auto is_nearer = [&](const Near& a, const Near& b) {
      return a.distance != b.distance ? a.distance < b.distance
                                      : engine_.GoesBefore(*a.unit, *b.unit);
    };
    ForEachSolid(engine_, unit_, here_, reach_ + radius_, [&](const Unit& other, Vec2 place) {
      if (!IsWalker(other) && IsWithin(end_ - place, radius_ + RadiusOf(other))) return;
      // By the square of a tangent's length, a large body is as near as its edge.
      const Fixed room = radius_ + RadiusOf(other);
      const Near near{SquaredDistance(place, here_) - Multiply(room.raw, room.raw), &other};
      if (count_ == near_.size() && !is_nearer(near, near_.back())) return;
      size_t at = std::min(count_, near_.size() - 1);
      count_ = at + 1;
      for (; at > 0 && is_nearer(near, near_[at - 1]); --at) near_[at] = near_[at - 1];
      near_[at] = near;
    });
  }

  // Walkers are of one convoy if they are bound for places near each other.
  bool IsCompanion(const Unit& other) {
    return IsWithin(EndOfRoute(engine_, other) - end_, Fixed{left_.raw / 2} + radius_);
  }

  void JoinConvoy() {
    const Jostle* own = engine_.First<Jostle>(unit_);
    // Of those that are held up at one instant, lots say which is first.
    constexpr uint64_t kLots = 4096;
    convoy_ =
        std::min(own != nullptr ? own->convoy : kForever,
                 engine_.now + Flicks{static_cast<int64_t>(engine_.LotOf(unit_.key) % kLots)});
    for (const Near& near : std::span(near_).first(count_)) {
      const Jostle* jostle = IsWalker(*near.unit) ? engine_.First<Jostle>(*near.unit) : nullptr;
      if (jostle != nullptr && jostle->convoy < convoy_ && IsCompanion(*near.unit))
        convoy_ = jostle->convoy;
    }
  }

  Neighbour Describe(Near& near) {
    const Unit& other = *near.unit;
    const Vec2 place = engine_.PositionOf(other);
    Neighbour neighbour{
        .offset = place - here_, .room = radius_ + RadiusOf(other), .walks = IsWalker(other)};
    near.precedence = {kForever};
    if (other.leg.moves()) {
      neighbour.step =
          ClampToWorld(Share(other.leg.end - other.leg.start, engine_.pack.resolution.count,
                             (other.leg.to - other.leg.from).count));
    }
    if (!neighbour.walks) return neighbour;
    if (const Jostle* jostle = FindFreshJostle(engine_, other)) {
      neighbour.step = jostle->step;
      neighbour.wish = jostle->wish;
      near.precedence = jostle->precedence;
      // It has yet to hear that its convoy is older.
      if (jostle->convoy != convoy_ && near.precedence.convoy == jostle->convoy &&
          IsCompanion(other)) {
        near.precedence.convoy = convoy_;
      }
      crowded_ = true;
    } else {
      neighbour.step = neighbour.wish =
          WithLength(other.walk.waypoint - place, StrideLength(engine_, other));
      const Jostle* earlier = engine_.First<Jostle>(other);
      // One that hasn't been held up yet is given room too, in case it comes first.
      near.precedence = {IsCompanion(other)   ? convoy_
                         : earlier != nullptr ? earlier->convoy
                                              : engine_.now - kOneFlick,
                         DistanceLeft(engine_, other)};
    }
    return neighbour;
  }

  // It is pushed only by those who come before whoever pushes it first.
  void SayWhoPrecedes(std::span<Neighbour> neighbours) {
    const Jostle* own = FindFreshJostle(engine_, unit_);
    Precedence mine{convoy_, left_};
    if (own != nullptr) mine = std::min(mine, own->precedence);
    for (size_t i = 0; i < count_; ++i) {
      const Precedence theirs = near_[i].precedence;
      Neighbour& neighbour = neighbours[i];
      neighbour.precedes = theirs != mine ? theirs < mine : near_[i].unit->key < unit_.key;
      neighbour.stranger = theirs.convoy != convoy_;
      neighbour.claims_lane = theirs.convoy < convoy_ && theirs.order < kAfterAllOfItsConvoy;
    }
  }

  std::optional<Avoidance> Steer() {
    const Vec2 way = WayAhead(engine_, unit_, stride_);
    if (count_ == 0 || way == Vec2{}) return std::nullopt;
    left_ = DistanceLeft(engine_, unit_);
    JoinConvoy();
    std::array<Neighbour, kMostNeighbours> neighbours;
    for (size_t i = 0; i < count_; ++i) neighbours[i] = Describe(near_[i]);
    for (size_t i = 1; i < count_; ++i) {
      for (size_t at = i; at > 0 && near_[at].precedence < near_[at - 1].precedence; --at) {
        std::swap(near_[at], near_[at - 1]);
        std::swap(neighbours[at], neighbours[at - 1]);
      }
    }
    SayWhoPrecedes(neighbours);
    Charge(engine_, static_cast<int64_t>(count_));
    const UnitGround ground(engine_, unit_, kWalking);
    ground.ListNear(here_, stride_, engine_.instant.near_walls);
    Walking walking{here_, way, stride_, reach_};
    if (const Jostle* jostle = FindFreshJostle(engine_, unit_)) {
      walking.last_step = jostle->step;
      walking.waits = jostle->waiting > kSamplesBeforeWaiting && jostle->escaping == 0;
    }
    if (IsOnLastStretch(engine_, unit_) && IsNearGoal()) {
      ForEachSolid(engine_, unit_, end_, radius_, [&](const Unit& other, Vec2) {
        walking.fans_out = walking.fans_out || IsStanding(other);
      });
    }
    return Avoid(walking, std::span(neighbours).first(count_), ground, engine_.instant.near_walls);
  }

  // Beside those that change their minds at each sample, it must look again too.
  std::optional<Vec2> StraightOn() {
    Jostle* jostle = engine_.First<Jostle>(unit_);
    if (jostle != nullptr) jostle->until = {-1};
    if (!crowded_ || (IsOnLastStretch(engine_, unit_) && IsWithin(end_ - here_, stride_)))
      return std::nullopt;
    Stray(unit_);
    const Vec2 way = WayAhead(engine_, unit_, stride_);
    const Vec2 step = IsWithin(way, stride_) ? way : WithLength(way, stride_);
    return jostle != nullptr ? Steadied(*jostle, step) : step;
  }

  // The nearest standing body that is at hand, and on the side of its waypoint.
  const Unit* FindStandingBlocker(bool on_any_side) const {
    const Near* nearest = nullptr;
    for (const Near& near : std::span(near_).first(count_)) {
      const Vec2 offset = engine_.PositionOf(*near.unit) - here_;
      const Fixed room = radius_ + RadiusOf(*near.unit);
      if (IsStanding(*near.unit) && IsWithin(offset, room + Fixed{radius_.raw / 2} + stride_) &&
          (on_any_side || Dot(offset, unit_.walk.waypoint - here_) > Wide{}) &&
          (nearest == nullptr || near.distance < nearest->distance)) {
        nearest = &near;
      }
    }
    return nearest != nullptr ? nearest->unit : nullptr;
  }

  // Whether one who is bound elsewhere is between it and those at its goal.
  bool WouldShutOneIn() {
    return std::ranges::any_of(std::span(near_).first(count_), [&](const Near& near) {
      return IsWalker(*near.unit) && !IsCompanion(*near.unit) &&
             IsWithin(engine_.PositionOf(*near.unit) - end_, left_ + radius_);
    });
  }

  bool IsNearGoal() const {
    constexpr int64_t kWidestHuddle = 64;
    return IsWithin(end_ - here_, Share(radius_, kWidestHuddle, 1));
  }

  // Whether those who stand nearer to its goal take up a third of the ground there.
  bool IsGoalSurrounded() {
    const Fixed distance = Length(end_ - here_);
    if (!IsNearGoal() || left_ > distance + radius_) return false;
    Fixed taken;
    ForEachSolid(engine_, unit_, end_, distance, [&](const Unit& other, Vec2 place) {
      const Fixed share = RadiusOf(other) / distance;
      if (IsStanding(other) && IsWithin(place - end_, distance)) taken = taken + share * share;
    });
    return taken >= Share(kFixedOne, 1, 3);
  }

  // Says whether the walker has settled instead. If bodies far from its goal shut it in, it waits.
  bool SearchDetour(const Unit& blocker, Jostle& jostle) {
    jostle.gained = engine_.now;
    jostle.least_left = kFixedMax;
    const bool again = std::exchange(jostle.detouring, 1) != 0;
    const std::vector<Capsule> bodies = GatherHuddle(engine_, unit_, blocker, reach_);
    const auto places = SearchRoute(engine_, unit_, end_, bodies);
    if (!places || places->empty()) return false;
    const Vec2 reached = places->back();
    if (reached != end_) {
      if (std::ranges::none_of(bodies, [&](const Capsule& body) {
            return IsWithin(body.from - end_, body.radius + Share(radius_, 3, 1));
          })) {
        const auto samples = static_cast<uint32_t>(kPatience.count / engine_.pack.resolution.count);
        jostle.waiting = kSamplesBeforeWaiting + samples + 2;
        return false;
      }
      if (again || Length(here_ - end_) < Length(reached - end_) + Share(radius_, 4, 1))
        return true;
    }
    // Where its goal is taken, it goes on toward that from the nearest place, and so settles.
    std::vector<Vec2> route(places->begin(), places->end());
    if (reached != end_) route.push_back(end_);
    TakeRoute(engine_, unit_, route);
    if (reached == end_) jostle.escaping = kSamplesToEscape;
    return false;
  }

  Engine& engine_;
  Unit& unit_;
  Vec2 here_;
  Vec2 end_;
  Fixed radius_;
  Fixed stride_;
  Fixed reach_;
  Fixed left_;
  Flicks convoy_;
  std::array<Near, kMostNeighbours> near_;
  size_t count_ = 0;
  bool crowded_ = false;
};

}  // namespace

Jostled JostleOn(Engine& engine, Unit& unit) { return Jostler(engine, unit).Run(); }

void RestartJostling(Engine& engine, const Unit& unit) {
  if (Jostle* jostle = engine.First<Jostle>(unit)) {
    jostle->least_left = kFixedMax;
    jostle->convoy = kForever;
  }
}

}  // namespace tickgate
