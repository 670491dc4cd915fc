// What a unit can do, for those who draw its buttons. Nothing here changes anything.
#pragma once

#include "sim/runtime/engine.h"

namespace tickgate {

// See Simulation's Slots, Abilities and FindAbility.
std::vector<SlotView> SlotsOf(Engine& engine, Unit& unit);
std::vector<AbilityView> AbilitiesOf(Engine& engine, Unit& unit);
std::optional<AbilityView> AbilityNamed(Engine& engine, Unit& unit, std::string_view name);

}  // namespace tickgate
