// The standing bodies that a walker's route must go round when steering fails.
#pragma once

#include <vector>

#include "sim/rules/motion/walk.h"
#include "sim/runtime/engine.h"

namespace tickgate {

inline bool IsStanding(const Unit& unit) {
  return !unit.leg.moves() && (unit.walk.gait == Gait::kStill || PaceOf(unit).raw == 0);
}

// The standing bodies that are too near to each other for the walker to pass between, from `first`
// and those within `reach` of the walker on.
std::vector<Capsule> GatherHuddle(Engine& engine, const Unit& walker, const Unit& first,
                                  Fixed reach);

// For a walker whose route is to be found again.
void EndDetour(Engine& engine, const Unit& unit);
// Whether going straight there would meet the bodies that its route goes round.
bool CutsDetourShort(Engine& engine, const Unit& unit, Vec2 to);

}  // namespace tickgate
