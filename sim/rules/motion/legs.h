// Gives each unit its next leg when the last one ends or is out of date, and tells all that depends
// on it.
#pragma once

#include "sim/runtime/engine.h"

namespace tickgate {

// For a unit whose leg ends now, or meets something on it.
void ReachEndOrContact(Engine& engine, Unit& unit);

// Brings up to date the clock, the tangibility, the speed and the leg of each unit that needs it.
void PlanMotion(Engine& engine);

// For a unit that is pushed on a leg which begins now: it goes `step` by the time `to` instead, or
// as far as those walls allow. Its drives count the leg as their own, so they lose what they miss.
void BendLeg(Engine& engine, Unit& unit, Flicks to, Vec2 step, Layers walls);

// What can change its speed, its clock, its body or its senses.
Volatility VolatilityOfMotion(Engine& engine, const Unit& unit);

}  // namespace tickgate
