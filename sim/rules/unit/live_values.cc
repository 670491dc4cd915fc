#include "sim/rules/unit/live_values.h"

#include <algorithm>
#include <tuple>

#include "sim/rules/expression/evaluate.h"
#include "sim/rules/timeline/tempo.h"
#include "sim/rules/unit/attributes.h"
#include "sim/rules/unit/traits.h"
#include "sim/runtime/meter.h"

namespace tickgate {
namespace {

// Puts a unit's live modifiers in an order in which each comes after all that it reads.
class ModifierOrder {
 public:
  ModifierOrder(Engine& engine, const Unit& unit)
      : engine_(engine), unit_(unit), depends_on_(engine.instant.dependencies) {}

  // Those that would come after themselves are left out.
  void Arrange(std::vector<LiveModifier>& modifiers) {
    FindDependencies(modifiers);
    std::erase_if(modifiers, [&](const LiveModifier& live) { return ReadsItself(live); });
    for (LiveModifier& live : modifiers) {
      live.rank = static_cast<uint32_t>(depends_on_[Column(live.definition->attribute)].count());
    }
    std::ranges::sort(modifiers, {}, [](const LiveModifier& live) {
      return std::tuple(live.rank, live.record->serial, live.definition->kind);
    });
  }

 private:
  bool Has(AttributeId attribute) const {
    return HasAttribute(engine_.pack, unit_.type, attribute);
  }
  size_t Column(AttributeId attribute) const {
    return ColumnOf(engine_.pack, unit_.type, attribute) - 1;
  }

  // Each attribute depends on itself, on its bounds, on what its modifiers read, and so on.
  void FindDependencies(const std::vector<LiveModifier>& modifiers) {
    const std::vector<AttributeDef>& defs = engine_.pack[unit_.type].attributes;
    depends_on_.assign(defs.size(), {});
    Columns dependent;
    const auto note = [&](size_t column, AttributeId read) {
      if (!Has(read)) return;
      depends_on_[column].set(Column(read));
      dependent.set(column);
    };
    for (size_t column = 0; column < defs.size(); ++column) {
      depends_on_[column].set(column);
      note(column, defs[column].min.attribute);
      note(column, defs[column].max.attribute);
    }
    size_t looks = 0;
    for (const LiveModifier& live : modifiers) {
      const size_t column = Column(live.definition->attribute);
      for (const AttributeId read : live.definition->reads) note(column, read);
      looks += live.definition->reads.size();
    }
    for (size_t via = 0; via < defs.size(); ++via) {
      if (!dependent[via]) continue;
      for (Columns& columns : depends_on_) {
        if (columns[via]) columns |= depends_on_[via];
      }
    }
    ChargeLooks(engine_, looks + defs.size() * (dependent.count() / kLooksPerStep + 1));
  }

  bool ReadsItself(const LiveModifier& live) const {
    return std::ranges::any_of(live.definition->reads, [&](AttributeId read) {
      return Has(read) && depends_on_[Column(read)][Column(live.definition->attribute)];
    });
  }

  Engine& engine_;
  const Unit& unit_;
  std::vector<Columns>& depends_on_;
};

void ListLiveModifiers(Engine& engine, const Unit& unit, std::vector<LiveModifier>& modifiers) {
  const size_t records = engine.All<Modifier>().CountOf(Engine::SlotOf(unit));
  modifiers.clear();
  AnyTraits(engine, unit, [&](const Traits& traits, const Giver& giver) {
    if (traits.volatility == Volatility::kConstant) return false;
    for (const ModifierDef& def : traits.modifiers) {
      if (!def.live || !HasAttribute(engine.pack, unit.type, def.attribute)) continue;
      ChargeLooks(engine, records);
      Modifier* record = engine.FindIf<Modifier>(unit, [&](const Modifier& given) {
        return given.holder == giver.holder && given.attribute == def.attribute;
      });
      if (record != nullptr) modifiers.push_back({&def, record, giver.context});
    }
    return false;
  });
}

void RereadModifiers(Engine& engine, Unit& unit) {
  std::vector<LiveModifier>& modifiers = engine.instant.live_modifiers;
  ListLiveModifiers(engine, unit, modifiers);
  if (modifiers.empty()) return;
  ModifierOrder(engine, unit).Arrange(modifiers);
  for (const LiveModifier& live : modifiers) {
    if (!Spend(engine, unit)) return;
    const ModifierDef& def = *live.definition;
    Remodify(engine, *live.record, def.kind,
             EvaluateNumber(engine, ScopeOf(unit, *live.context), def.value));
  }
}

}  // namespace

void RereadStaleUnits(Engine& engine, Billing billing) {
  std::vector<Unit*>& stale = engine.instant.stale;
  for (size_t i = 0; i < stale.size(); ++i) {
    Unit& unit = *stale[i];
    if (billing == Billing::kEachOwner) BillOwnerOf(engine, unit);
    // It stays marked meanwhile, so that what this changes doesn't bring it back.
    if (unit.life < Life::kDismissed && MayWork(engine, unit)) {
      RereadModifiers(engine, unit);
      RereadSpeeds(engine, unit);
    }
    engine.PendingOf(unit).stale = false;
  }
  stale.clear();
}

Volatility VolatilityOfLiveValues(Engine& engine, const Unit& unit) {
  Volatility most = Volatility::kConstant;
  if (!engine.pack.has_live_values) return most;
  AnyTraits(engine, unit, [&](const Traits& traits, const Giver&) {
    most = std::max(most, traits.volatility);
    return false;
  });
  for (const Run& run : engine.Of<Run>(unit)) {
    most = std::max(most, engine.pack[run.timeline].volatility);
  }
  return most;
}

}  // namespace tickgate
