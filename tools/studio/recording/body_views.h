// What the preview draws of a unit beyond what a game may read. Under rules 1 there is nothing.
#pragma once

#include <vector>

#include "sim/simulation.h"

namespace tickgate::studio {

// An upright cylinder.
struct HurtboxView {
  Vec2 position;
  Fixed radius;
  Vec2 heights;  // [low, high] above the ground.
};

// The places that a walk to a goal has yet to pass, in order.
std::vector<Vec2> PathOf(const Simulation& world, const UnitView& unit);

// None in a pack without bodies, where a unit is hit in its own circle.
std::vector<HurtboxView> HurtboxesOf(const Simulation& world, const UnitView& unit);

}  // namespace tickgate::studio
