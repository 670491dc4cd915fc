#include "sim/bot/search.h"

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "sim/bot/movement.h"

namespace tickgate::bot {
namespace {

constexpr int64_t kSearchMs = 20'000;  // Then it gives up on a place.

bool IsRival(const Turn& turn, const Placement& start) {
  return start.team != turn.unit.team && start.team != 0;
}

}  // namespace

Vec2 HomeOf(const Turn& turn) {
  return turn.simulation.setup().units[turn.player.seat.index].position;
}

bool IsHome(const Turn& turn) {
  return Roughly(HomeOf(turn) - turn.unit.position) <= turn.pack.cell_size * Fixed::FromInt(2);
}

void Search::ChooseLane(const Turn& turn) {
  const std::vector<Placement>& starts = turn.simulation.setup().units;
  const auto rank = std::ranges::count(std::span(starts).first(turn.player.seat.index),
                                       turn.unit.team, &Placement::team);
  lane_ = rank == 0 ? 0 : (rank % 2 == 1 ? 1 : -1);
  const auto rival =
      std::ranges::find_if(starts, [&](const Placement& start) { return IsRival(turn, start); });
  if (rival != starts.end())
    across_ = Turned(WithLength(rival->position - HomeOf(turn), kFixedOne), 90);
}

Fixed Search::Astray(const Turn& turn, Vec2 place) {
  if (!lane_) ChooseLane(turn);
  const Vec2 from_home = place - HomeOf(turn);
  const Fixed aside = from_home.x * across_.x + from_home.y * across_.y;
  return *lane_ == 0 ? Abs(aside) : (*lane_ > 0 ? -aside : aside);
}

// What has come near to home is the more urgent, and a tower waits for minions.
Fixed Search::CostOfJourney(const Turn& turn, const Figure& enemy, bool lanes) {
  if (!lanes) return enemy.gap;
  const Fixed way = Share(enemy.gap + Roughly(enemy.position - HomeOf(turn)), 1, 2);
  const Fixed cost = way + Astray(turn, enemy.position);
  return enemy.role == Role::kMinion ? cost : cost + turn.pack.cell_size * Fixed::FromInt(10);
}

void Search::SetOut(const Turn& turn) {
  const Setup& setup = turn.simulation.setup();
  Fixed least = kFixedMax;
  for (const Placement& start : std::span(setup.units).subspan(setup.seats)) {
    if (start.team != turn.unit.team) continue;
    const Fixed progress = Roughly(start.position - HomeOf(turn));
    const Fixed cost = Astray(turn, start.position) - Share(progress, 1, 2);
    if (cost < least) outpost_ = start.position;
    least = std::min(least, cost);
  }
}

std::optional<Vec2> Search::Outpost(const Turn& turn) {
  const Fixed near = turn.pack.cell_size * Fixed::FromInt(4);
  if (outpost_ && IsWithin(*outpost_ - turn.unit.position, near)) outpost_.reset();
  return outpost_;
}

void Search::Saw(const Turn& turn, Vec2 enemy) {
  outpost_.reset();
  goal_ = enemy;
  expires_ = turn.After(kSearchMs);
  searched_from_.reset();
}

// Where nothing hides, to see no enemy is to know that there is none.
std::optional<Vec2> Search::Goal(Turn& turn) {
  if (!turn.pack.has_senses) return std::nullopt;
  const Vec2 here = turn.unit.position;
  const bool stuck = std::exchange(searched_from_, here) == here;
  const Fixed near = std::max(turn.unit.radius * Fixed::FromInt(3), kFixedOne);
  if (!goal_ || stuck || turn.now >= expires_ || IsWithin(*goal_ - here, near)) ChooseGoal(turn);
  return goal_;
}

// Half the time it tries somewhere on the way from the others' places to its own, and to the side,
// so that two who search needn't swap ends for ever.
void Search::ChooseGoal(Turn& turn) {
  std::vector<Vec2> places;
  for (const Placement& start : turn.simulation.setup().units) {
    if (IsRival(turn, start)) places.push_back(start.position);
  }
  if (places.empty()) return goal_.reset();
  const Vec2 place = places[turn.player.dice.Below(places.size())];
  const Vec2 back = HomeOf(turn) - place;
  const Vec2 along = Share(back, turn.Between(0, 100), 100);
  const Vec2 aside = Share(Turned(back, 90), turn.Between(-30, 30), 100);
  goal_ = goal_ && turn.Between(0, 1) == 0 ? place + along + aside : place;
  expires_ = turn.After(kSearchMs);
}

}  // namespace tickgate::bot
