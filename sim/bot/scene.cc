#include "sim/bot/scene.h"

#include <algorithm>

#include "sim/bot/repertoire.h"
#include "sim/bot/survey.h"

namespace tickgate::bot {
namespace {

// A team that has had no minions by then never will.
constexpr Flicks kFirstWave{100 * kFlicksPerSecond};
constexpr int64_t kEscort = 2;

}  // namespace

Fixed Roughly(Vec2 way) {
  const int64_t x = Abs(way.x).raw;
  const int64_t y = Abs(way.y).raw;
  return {std::max(x, y) + std::min(x, y) * 5 / 16};
}

// What has no health is scenery, unless a player has it.
bool Scene::IsFoe(const Turn& turn, const UnitView& unit) const {
  if (unit.team == 0 && !unit.seat && has_rivals_) return false;
  return unit.seat || !health_ || HasAttribute(turn.pack, unit.type, health_);
}

void Scene::Look(const Turn& turn, AttributeId health, Fixed horizon) {
  const UnitView& self = turn.unit;
  health_ = health;
  if (roles_.empty()) {
    for (const UnitType& type : turn.pack.unit_types) {
      const bool walks = LargestIn(turn.pack, turn.pack.IdOf(type), type.speed).raw > 0;
      roles_.push_back(walks ? Role::kMinion : Role::kStructure);
    }
    has_rivals_ = std::ranges::any_of(turn.simulation.setup().units, [&](const Placement& start) {
      return start.team != 0 && start.team != self.team;
    });
  }
  for (std::vector<Figure>* list : {&enemies_, &allied_heroes_, &distant_}) list->clear();
  allied_minions_.clear();
  turn.simulation.ListUnits(units_);
  for (const UnitView& unit : units_) {
    if (!unit.tangible || unit.handle == self.handle) continue;
    Figure figure{unit.handle, unit.seat ? Role::kHero : roles_[unit.type.index], unit.position,
                  unit.radius, Roughly(unit.position - self.position) - unit.radius};
    if (unit.team != self.team) {
      if (!IsFoe(turn, unit)) continue;
      if (figure.gap > horizon) {
        distant_.push_back(figure);
      } else if (Examine(turn, figure)) {
        if (figure.role == Role::kStructure) {
          const auto [known, is_new] = threats_.try_emplace(unit.type);
          if (is_new) known->second = ThreatOf(turn.pack, unit.type, unit.sight);
          figure.threat = known->second;
        }
        enemies_.push_back(figure);
      }
    } else if (figure.role == Role::kMinion) {
      allied_minions_.push_back(unit.position);
    } else if (figure.role == Role::kStructure) {
      has_base_ = has_base_ || HasAttribute(turn.pack, unit.type, health);
    } else if (figure.gap <= horizon) {
      figure.health = turn.simulation.Attribute(unit.handle, health);
      allied_heroes_.push_back(figure);
    }
  }
  had_minions_ = had_minions_ || !allied_minions_.empty();
  expects_minions_ = has_base_ && (had_minions_ || turn.now < kFirstWave);
}

bool Scene::Examine(const Turn& turn, Figure& enemy) const {
  if (!turn.simulation.Sees(turn.unit.team, enemy.handle)) return false;
  enemy.gap = Length(enemy.position - turn.unit.position) - enemy.radius;
  enemy.health = turn.simulation.Attribute(enemy.handle, health_);
  return enemy.health.raw > 0 || enemy.role == Role::kHero || !health_;
}

std::optional<Figure> Scene::FirstSeen(const Turn& turn) {
  std::ranges::sort(ranks_);
  for (const auto& [cost, index] : ranks_) {
    if (cost < kFixedMax && Examine(turn, distant_[index])) return distant_[index];
  }
  return std::nullopt;
}

bool Scene::IsGuarded(Vec2 place, Fixed margin) const {
  return expects_minions_ && std::ranges::any_of(enemies_, [&](const Figure& tower) {
           const auto is_in_range = [&](Vec2 point, Fixed more) {
             return Roughly(point - tower.position) <= tower.threat + tower.radius + more;
           };
           return tower.threat.raw > 0 && is_in_range(place, margin) &&
                  std::ranges::count_if(allied_minions_, [&](Vec2 minion) {
                    return is_in_range(minion, {});
                  }) < kEscort;
         });
}

}  // namespace tickgate::bot
