// A unit's numbers: base values, the spreads that move them, their modifiers and their bounds.
// An attribute that the unit lacks reads as 0 and ignores changes.
#pragma once

#include <span>

#include "sim/runtime/engine.h"

namespace tickgate {

// As they are stored, in the order of the type's attributes. Spawning a unit may move them.
inline std::span<const Fixed> StoredValues(Engine& engine, const Unit& unit) {
  const size_t width = engine.pack.attributes_per_unit;
  return {engine.world.attributes.data() + Engine::SlotOf(unit) * width, width};
}

inline std::span<Fixed> ValuesToChange(Engine& engine, const Unit& unit) {
  const size_t width = engine.pack.attributes_per_unit;
  engine.world.attribute_hashes[Engine::SlotOf(unit) / kUnitsPerKeptHash] = KeptHash::kNone;
  return {engine.world.attributes.data() + Engine::SlotOf(unit) * width, width};
}

// With modifiers and bounds.
Fixed ReadAttribute(Engine& engine, const Unit& unit, AttributeId attribute);
Fixed ReadBase(Engine& engine, const Unit& unit, AttributeId attribute);

// Gives the change that the bounds let through.
Fixed AddToBase(Engine& engine, Unit& unit, AttributeId attribute, Fixed amount);
// Ignores the bounds, so that several can be set at once. KeepInBounds must follow for each.
void WriteBase(Engine& engine, Unit& unit, AttributeId attribute, Fixed value);
void KeepInBounds(Engine& engine, const Unit& unit, AttributeId attribute);
// For all of them. When a bound moves, what it bounds follows only as the instant ends.
void KeepInBounds(Engine& engine, const Unit& unit);

// Gives `unit` those of the model's base values that it has too. Bounds follow as the instant ends.
void CopyBases(Engine& engine, const Unit& model, Unit& unit);

// Takes damage or a cost off the value that is read: off added bonuses first, the oldest first.
void Deduct(Engine& engine, Unit& unit, AttributeId attribute, Fixed amount);
// Puts healing on the value that is read, by way of the base. Gives what the bounds let through.
Fixed Replenish(Engine& engine, Unit& unit, AttributeId attribute, Fixed amount);

// Moves what the unit's spreads have given so far into its stored values.
void StoreSpreads(Engine& engine, Unit& unit);
// For a unit that is going: stores the values as they are read.
void StoreModifiedValues(Engine& engine, const Unit& unit);

// What becomes of bonuses that were spent, when their holder's modifiers are worked out again.
enum class Bonuses : uint8_t { kFresh, kStaySpent };

// Gives the scope's unit the modifiers of `holder`, or works them out again.
void GrantModifiers(Engine& engine, const Scope& scope, const Traits& traits, uint32_t holder,
                    Bonuses bonuses);
// Gives one part of a modifier another value.
void Remodify(Engine& engine, Modifier& modifier, ModifierKind kind, Fixed value);
void RevokeModifiers(Engine& engine, Unit& unit, const Traits& traits, uint32_t holder);

}  // namespace tickgate
