// Plans one leg: the sum of a unit's walk, its drives and its velocity, up to the first moment at
// which one of them changes or a wall is met. Motion that curves gets legs that end at the next
// sample.
#pragma once

#include "sim/runtime/engine.h"

namespace tickgate {

// For a unit whose leg has ended. Whatever has arrived or meets a wall on the spot is ended first.
Leg NextLeg(Engine& engine, Unit& unit);
// The leg that BendLeg gives. The drives' steps are cut to it.
Leg BentLeg(Engine& engine, Unit& unit, Flicks to, Vec2 step, Layers walls);

// A unit that is pushed or hindered on its way could close in on its goal by ever shorter legs. So
// within one this short it has arrived, and any other such leg counts as a stop.
bool IsBrief(const Pack& pack, Flicks span);

// One more contact with a wall or a body. After too many, a unit stands until the next sample.
void CountStop(Engine& engine, Unit& unit);
bool IsOutOfStops(Engine& engine, Unit& unit);
// Whether it has been planned too often in this instant to be planned again.
bool IsOutOfPlans(Engine& engine, const Unit& unit);

}  // namespace tickgate
