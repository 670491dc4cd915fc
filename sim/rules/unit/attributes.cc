#include "sim/rules/unit/attributes.h"

#include <algorithm>
#include <array>

#include "sim/rules/expression/evaluate.h"
#include "sim/rules/timeline/lasting.h"
#include "sim/rules/timeline/undo.h"
#include "sim/rules/unit/change.h"
#include "sim/runtime/meter.h"

namespace tickgate {
namespace {

constexpr Fixed kHundred = Fixed::FromInt(100);

struct Column {
  const AttributeDef* def = nullptr;
  const Fixed* stored = nullptr;
};

inline Column FindColumn(Engine& engine, const Unit& unit, AttributeId attribute) {
  const Pack& pack = engine.pack;
  const size_t column = ColumnOf(pack, unit.type, attribute);
  if (column == 0) return {};
  return {&pack[unit.type].attributes[column - 1], &StoredValues(engine, unit)[column - 1]};
}

void Store(Engine& engine, const Unit& unit, Column column, Fixed value) {
  const std::span<Fixed> values = ValuesToChange(engine, unit);
  values[column.stored - values.data()] = value;
}

// The sum of an attribute's modifiers.
struct Modification {
  Fixed add;
  Fixed percent = kHundred;
  Fixed factor = kFixedOne;
  Fixed remainder;

  Fixed Of(Fixed base) const {
    Fixed value = base + add;
    if (percent != kHundred) value = Share(value, percent.raw, kHundred.raw);
    return (factor == kFixedOne ? value : value * factor) + remainder;
  }

  // Under a multiplier of zero or less, no base gives another value.
  bool has_inverse() const { return percent.raw > 0 && factor.raw > 0; }
  // The base that gives about that value, without the remainder.
  Fixed BaseFor(Fixed value) const {
    return Share(value / factor, kHundred.raw, percent.raw) - add;
  }
};

Fixed UnspentBonus(const Modifier& modifier) {
  return modifier.add.raw > 0 ? std::max(modifier.add - modifier.spent, Fixed{}) : modifier.add;
}

Modification ModificationOf(Engine& engine, const Unit& unit, AttributeId attribute) {
  Modification sum;
  for (const Modifier& modifier : engine.Of<Modifier>(unit)) {
    if (modifier.attribute != attribute) continue;
    sum.add = sum.add + UnspentBonus(modifier);
    sum.percent = sum.percent + modifier.percent;
    sum.factor = sum.factor * modifier.factor;
    sum.remainder = sum.remainder + modifier.remainder;
  }
  return sum;
}

Fixed Outstanding(Engine& engine, const Spread& spread) {
  const Playing playing = PlayingOf(engine, spread.clip);
  return Share(spread.total, playing.Played().count, playing.length().count) - spread.given;
}

Fixed Outstanding(Engine& engine, const Unit& unit, AttributeId attribute) {
  Fixed sum;
  for (const Spread& spread : engine.Of<Spread>(unit)) {
    if (spread.attribute == attribute) sum = sum + Outstanding(engine, spread);
  }
  return sum;
}

Fixed WithinNumericBounds(const AttributeDef& def, Fixed value) {
  if (def.max.given && !def.max.attribute) value = std::min(value, def.max.value);
  if (def.min.given && !def.min.attribute) value = std::max(value, def.min.value);
  return value;
}

// An attribute that serves as a bound keeps to its own numeric bounds only, so no chain can loop.
Fixed ReadBound(Engine& engine, const Unit& unit, const Bound& bound) {
  if (!bound.attribute) return bound.value;
  const Column column = FindColumn(engine, unit, bound.attribute);
  if (column.def == nullptr) return {};
  const Fixed base =
      WithinNumericBounds(*column.def, *column.stored + Outstanding(engine, unit, bound.attribute));
  return WithinNumericBounds(*column.def, ModificationOf(engine, unit, bound.attribute).Of(base));
}

Fixed Bounded(Engine& engine, const Unit& unit, const AttributeDef& def, Fixed value) {
  if (def.max.given) value = std::min(value, ReadBound(engine, unit, def.max));
  if (def.min.given) value = std::max(value, ReadBound(engine, unit, def.min));
  return value;
}

// A value may lie outside a bound that has just moved, since bounds settle last. A change then only
// takes it no further out.
Fixed AfterAdding(Engine& engine, const Unit& unit, const AttributeDef& def, Fixed before,
                  Fixed amount) {
  const Fixed after = before + amount;
  return std::clamp(Bounded(engine, unit, def, after), std::min(before, after),
                    std::max(before, after));
}

Fixed BaseOf(Engine& engine, const Unit& unit, Column column) {
  if (!engine.Has<Spread>(unit)) return *column.stored;
  // A bound that is itself spread may have come down on it.
  return Bounded(engine, unit, *column.def,
                 *column.stored + Outstanding(engine, unit, column.def->name));
}

Fixed AddToStored(Engine& engine, const Unit& unit, Column column, Fixed amount) {
  const Fixed before = *column.stored;
  Store(engine, unit, column, AfterAdding(engine, unit, *column.def, before, amount));
  if (column.def->bounds_another) engine.PendingOf(unit).bounds_moved = true;
  return *column.stored - before;
}

// Gives what the bonuses couldn't pay.
Fixed SpendBonuses(Engine& engine, const Unit& unit, AttributeId attribute, Fixed amount) {
  for (Modifier& modifier : engine.Of<Modifier>(unit)) {
    if (modifier.attribute != attribute) continue;
    const Fixed taken = std::max(std::min(amount, UnspentBonus(modifier)), Fixed{});
    modifier.spent = modifier.spent + taken;
    amount = amount - taken;
  }
  return amount;
}

bool Multiplies(const Modifier& modifier) {
  return modifier.percent.raw != 0 || modifier.factor != kFixedOne;
}

// Makes up for the rounding of BaseFor, so that the modified value is exactly `wanted`.
void KeepRemainder(Engine& engine, const Unit& unit, Column column, Fixed wanted) {
  const AttributeId attribute = column.def->name;
  Modifier* multiplier = nullptr;
  for (Modifier& modifier : engine.Of<Modifier>(unit)) {
    if (modifier.attribute != attribute) continue;
    modifier.remainder = {};
    if (Multiplies(modifier)) multiplier = &modifier;
  }
  if (multiplier == nullptr) return;
  multiplier->remainder = wanted - ModificationOf(engine, unit, attribute).Of(*column.stored);
}

Fixed& PartOf(Modifier& modifier, ModifierKind kind) {
  if (kind == ModifierKind::kAdd) return modifier.add;
  return kind == ModifierKind::kPercent ? modifier.percent : modifier.factor;
}

}  // namespace

Fixed ReadAttribute(Engine& engine, const Unit& unit, AttributeId attribute) {
  const Column column = FindColumn(engine, unit, attribute);
  if (column.def == nullptr) return {};
  if (!engine.Has<Modifier>(unit) && !engine.Has<Spread>(unit) &&
      !engine.PendingOf(unit).bounds_moved) [[likely]] {
    return *column.stored;
  }
  const Fixed base = BaseOf(engine, unit, column);
  return Bounded(engine, unit, *column.def, ModificationOf(engine, unit, attribute).Of(base));
}

Fixed ReadBase(Engine& engine, const Unit& unit, AttributeId attribute) {
  const Column column = FindColumn(engine, unit, attribute);
  if (column.def == nullptr) return {};
  return engine.PendingOf(unit).changes != 0 ? *column.stored : BaseOf(engine, unit, column);
}

Fixed AddToBase(Engine& engine, Unit& unit, AttributeId attribute, Fixed amount) {
  const Column column = FindColumn(engine, unit, attribute);
  if (column.def == nullptr) return {};
  Changing(engine, unit);
  return AddToStored(engine, unit, column, amount);
}

void WriteBase(Engine& engine, Unit& unit, AttributeId attribute, Fixed value) {
  const Column column = FindColumn(engine, unit, attribute);
  if (column.def == nullptr) return;
  Changing(engine, unit);
  Store(engine, unit, column, value);
  if (column.def->bounds_another) engine.PendingOf(unit).bounds_moved = true;
}

void KeepInBounds(Engine& engine, const Unit& unit, AttributeId attribute) {
  const Column column = FindColumn(engine, unit, attribute);
  if (column.def == nullptr) return;
  Store(engine, unit, column, Bounded(engine, unit, *column.def, *column.stored));
}

void KeepInBounds(Engine& engine, const Unit& unit) {
  const std::vector<AttributeDef>& defs = engine.pack[unit.type].attributes;
  const std::span<Fixed> values = ValuesToChange(engine, unit);
  for (size_t i = 0; i < defs.size(); ++i) values[i] = Bounded(engine, unit, defs[i], values[i]);
}

void CopyBases(Engine& engine, const Unit& model, Unit& unit) {
  const std::vector<AttributeDef>& defs = engine.pack[model.type].attributes;
  ChargeLooks(engine, defs.size());
  for (const AttributeDef& def : defs) {
    WriteBase(engine, unit, def.name, ReadBase(engine, model, def.name));
  }
  engine.PendingOf(unit).bounds_moved = true;
}

void Deduct(Engine& engine, Unit& unit, AttributeId attribute, Fixed amount) {
  const Column column = FindColumn(engine, unit, attribute);
  if (column.def == nullptr) return;
  Changing(engine, unit);
  const auto modifies = [&](const Modifier& modifier) { return modifier.attribute == attribute; };
  if (amount.raw <= 0 || engine.FindIf<Modifier>(unit, modifies) == nullptr) {
    AddToStored(engine, unit, column, -amount);
    return;
  }
  const Modification sum = ModificationOf(engine, unit, attribute);
  const bool settled = Bounded(engine, unit, *column.def, *column.stored) == *column.stored;
  const Fixed before = settled ? ReadAttribute(engine, unit, attribute) : sum.Of(*column.stored);
  const Fixed wanted = AfterAdding(engine, unit, *column.def, before, -amount);
  const Fixed fall =
      sum.has_inverse() ? std::max(*column.stored - sum.BaseFor(wanted), Fixed{}) : amount;
  AddToStored(engine, unit, column, -SpendBonuses(engine, unit, attribute, fall));
  if (sum.has_inverse()) KeepRemainder(engine, unit, column, wanted);
}

Fixed Replenish(Engine& engine, Unit& unit, AttributeId attribute, Fixed amount) {
  const Column column = FindColumn(engine, unit, attribute);
  if (column.def == nullptr) return {};
  const Fixed before = ReadAttribute(engine, unit, attribute);
  Changing(engine, unit);
  const Modification sum = ModificationOf(engine, unit, attribute);
  if (sum.has_inverse() && (sum.percent != kHundred || sum.factor != kFixedOne)) {
    const Fixed wanted = sum.Of(*column.stored) + amount;
    const Fixed rise = std::max(sum.BaseFor(wanted) - *column.stored, Fixed{});
    if (AddToStored(engine, unit, column, rise) == rise)
      KeepRemainder(engine, unit, column, wanted);
  } else {
    AddToStored(engine, unit, column, amount);
  }
  return ReadAttribute(engine, unit, attribute) - before;
}

void StoreSpreads(Engine& engine, Unit& unit) {
  ++engine.revision;
  for (Spread& first : engine.Of<Spread>(unit)) {
    if (Outstanding(engine, first).raw == 0) continue;
    // An attribute's spreads are summed before its bounds apply, as they are when it is read.
    Fixed sum;
    for (Spread& spread : engine.Of<Spread>(unit)) {
      if (spread.attribute != first.attribute) continue;
      const Fixed part = Outstanding(engine, spread);
      spread.given = spread.given + part;
      sum = sum + part;
      RecordChange(engine, engine.Get(spread.clip).run, unit, spread.attribute, part);
    }
    const Column column = FindColumn(engine, unit, first.attribute);
    const Fixed through = column.def != nullptr ? AddToStored(engine, unit, column, sum) : Fixed{};
    RecordChange(engine, engine.Get(first.clip).run, unit, first.attribute, through - sum);
  }
}

void StoreModifiedValues(Engine& engine, const Unit& unit) {
  const std::vector<AttributeDef>& defs = engine.pack[unit.type].attributes;
  std::array<int64_t, kMaxAttributesPerUnit> values;
  for (size_t i = 0; i < defs.size(); ++i) {
    values[i] = ReadAttribute(engine, unit, defs[i].name).raw;
  }
  for (size_t i = 0; i < defs.size(); ++i) ValuesToChange(engine, unit)[i] = {values[i]};
}

void GrantModifiers(Engine& engine, const Scope& scope, const Traits& traits, uint32_t holder,
                    Bonuses bonuses) {
  if (traits.modifiers.empty()) return;
  Unit& unit = *scope.self;
  Changing(engine, unit);
  engine.PendingOf(unit).bounds_moved = true;
  Charge(engine, std::ssize(traits.modifiers));
  // Its old values count for nothing while the new ones are worked out.
  for (Modifier& modifier : engine.Of<Modifier>(unit)) {
    if (modifier.holder != holder) continue;
    modifier.add = modifier.percent = modifier.remainder = {};
    modifier.factor = kFixedOne;
    if (bonuses == Bonuses::kFresh) modifier.spent = {};
  }
  for (const ModifierDef& def : traits.modifiers) {
    const Fixed value = EvaluateNumber(engine, scope, def.value);
    Modifier* modifier = engine.FindIf<Modifier>(unit, [&](const Modifier& known) {
      return known.holder == holder && known.attribute == def.attribute;
    });
    if (modifier == nullptr) {
      modifier = engine.Add(unit, Modifier{.holder = holder, .attribute = def.attribute});
      if (modifier == nullptr) return;
    }
    Changing(engine, unit);
    PartOf(*modifier, def.kind) = value;
  }
}

void Remodify(Engine& engine, Modifier& modifier, ModifierKind kind, Fixed value) {
  if (PartOf(modifier, kind) == value) return;
  Unit& unit = engine.UnitOf(modifier);
  Changing(engine, unit);
  engine.PendingOf(unit).bounds_moved = true;
  PartOf(modifier, kind) = value;
  modifier.remainder = {};
}

void RevokeModifiers(Engine& engine, Unit& unit, const Traits& traits, uint32_t holder) {
  // A unit that is going keeps its numbers as they were, for whatever refers to it later.
  if (traits.modifiers.empty() || unit.life == Life::kDismissed) return;
  Changing(engine, unit);
  engine.PendingOf(unit).bounds_moved = true;
  engine.RemoveIf<Modifier>(unit, [&](const Modifier& given) { return given.holder == holder; });
}

}  // namespace tickgate
