#include "sim/rules/terrain/vision.h"

#include <algorithm>

#include "sim/rules/expression/evaluate.h"
#include "sim/rules/motion/space.h"
#include "sim/rules/unit/traits.h"
#include "sim/runtime/meter.h"

namespace tickgate {
namespace {

// Calls `visit(patch)` with each patch of brush that the point is in. A unit's own is one patch.
template <typename Visit>
void ForEachPatch(const Terrain& terrain, Vec2 point, Visit&& visit) {
  const auto fixed = static_cast<uint32_t>(terrain.map().obstacles().size());
  Ground(terrain, kBrush, {}).ForEachHolding(point, [&](const PlacedObstacle&, uint32_t id) {
    visit(id < fixed ? terrain.map().PatchOf(id) : fixed + terrain.raised(id - fixed).bearer);
  });
}

bool IsHiddenByBrush(const Terrain& terrain, Vec2 point, Vec2 eye) {
  bool inside = false;
  bool shared = false;
  ForEachPatch(terrain, point, [&](uint32_t patch) {
    inside = true;
    if (!shared)
      ForEachPatch(terrain, eye, [&](uint32_t other) { shared = shared || other == patch; });
  });
  return inside && !shared;
}

}  // namespace

void UpdateSenses(Engine& engine, Unit& unit, Probe* probe) {
  Senses now;
  bool any = false;
  AnyTraits(engine, unit, [&](const Traits& traits, const Giver& giver) {
    if (!traits.has_senses()) return false;
    any = true;
    Scope scope = ScopeOf(unit, *giver.context);
    scope.probe = probe;
    const auto read = [&](ExpressionId id) {
      return id ? ClampToWorld(EvaluateNumber(engine, scope, id)) : Fixed{};
    };
    now.sight = std::max(now.sight, read(traits.sight));
    now.detection = std::max(now.detection, read(traits.detection));
    if (traits.sight) now.has_sight = 1;
    if (read(traits.stealth).raw != 0) now.stealth = 1;
    if (read(traits.revealed).raw != 0) now.revealed = 1;
    return false;
  });
  Senses* senses = engine.First<Senses>(unit);
  if (senses == nullptr) {
    if (!any || engine.Add(unit, now) == nullptr) return;
  } else if (any) {
    now.unit = senses->unit;
    now.serial = senses->serial;
    *senses = now;
    ++engine.revision;
  } else {
    engine.Remove(*senses);
  }
  IndexEyes(engine, unit);
}

Volatility VolatilityOfSenses(Engine& engine, const Unit& unit) {
  Volatility most = Volatility::kConstant;
  if (!engine.Has<Senses>(unit)) return most;
  AnyTraits(engine, unit, [&](const Traits& traits, const Giver&) {
    for (const ExpressionId id :
         {traits.sight, traits.detection, traits.stealth, traits.revealed}) {
      most = std::max(most, VolatilityOf(engine.pack, id));
    }
    return false;
  });
  return most;
}

Senses SensesOf(Engine& engine, const Unit& unit) {
  const Senses* senses = engine.First<Senses>(unit);
  return senses != nullptr ? *senses : Senses{};
}

void IndexEyes(Engine& engine, const Unit& unit) {
  const Senses senses = SensesOf(engine, unit);
  const Fixed range = std::max(senses.sight, senses.detection);
  if (range.raw > 0) {
    engine.indexes.eyes.Place(Engine::SlotOf(unit), BoxOf(unit.leg, range));
  } else {
    engine.indexes.eyes.Remove(Engine::SlotOf(unit));
  }
}

bool Lookout::HasLineOfSight(const Unit& eye, Vec2 point, const Unit* subject) {
  if (engine_.pack[eye.type].flies) return true;
  const Terrain& terrain = engine_.indexes.terrain;
  const Vec2 from = engine_.PositionOf(eye);
  const uint32_t bearer = subject != nullptr ? Engine::SlotOf(*subject) : kNoIndex;
  return Ground(terrain, kSight, {}, Engine::SlotOf(eye), bearer).IsClear(from, point) &&
         !IsHiddenByBrush(terrain, point, from);
}

// Which eyes are tried depends on the index's order, so each that is in range is paid for.
bool Lookout::AnyEye(Vec2 point, Fixed size, Fixed Senses::* range, const Unit* subject) {
  constexpr int64_t kStepsPerLine = 4;
  const auto is_in_range = [&](const Unit& eye) {
    if (eye.team != team_ || eye.life != Life::kAlive) return false;
    const Fixed reach = SensesOf(engine_, eye).*range;
    return reach.raw > 0 && IsWithin(point - engine_.PositionOf(eye), reach + size);
  };
  const auto sees = [&](const Unit& eye) {
    return range != &Senses::sight || HasLineOfSight(eye, point, subject);
  };
  steps_ += kStepsPerLine;
  if (likeliest_ != nullptr && is_in_range(*likeliest_) && sees(*likeliest_)) return true;
  bool seen = false;
  size_t boxes = 0;
  engine_.indexes.eyes.Search(Box::Around(point, point, size), [&](uint32_t slot) {
    const Unit& eye = engine_.All<Unit>()[slot];
    ++boxes;
    if (&eye == likeliest_ || !is_in_range(eye)) return;
    steps_ += kStepsPerLine;
    seen = seen || sees(eye);
  });
  steps_ += static_cast<int64_t>(boxes / kLooksPerStep);
  return seen;
}

bool Lookout::Sees(const Unit& unit) {
  if (!engine_.pack.has_senses || unit.team == team_) return true;
  const Senses senses = SensesOf(engine_, unit);
  if (senses.revealed != 0) return true;
  const Vec2 place = engine_.PositionOf(unit);
  const Fixed size = engine_.pack[unit.type].radius;
  if (senses.stealth != 0 && !AnyEye(place, size, &Senses::detection, &unit)) return false;
  return !engine_.pack.has_sight || AnyEye(place, size, &Senses::sight, &unit);
}

bool Lookout::Sees(Vec2 point) {
  return !engine_.pack.has_sight || AnyEye(point, {}, &Senses::sight, nullptr);
}

bool IsSeenByTeam(Engine& engine, const Scope& scope, const Unit& unit, int32_t team) {
  Lookout lookout(engine, team, scope.self);
  const bool seen = lookout.Sees(unit);
  Charge(engine, scope, lookout.steps());
  return seen;
}

bool IsSeenBySelf(Engine& engine, const Scope& scope, const Unit& unit) {
  const Unit& self = *scope.self;
  return !engine.pack.has_senses || (self.team == 0 && SensesOf(engine, self).has_sight == 0) ||
         IsSeenByTeam(engine, scope, unit, self.team);
}

}  // namespace tickgate
