// How a solid walker with a goal gets past other bodies: it steers round them sample by sample,
// searches for a way round those that stand when steering fails, and settles when they hold its
// goal.
#pragma once

#include <optional>

#include "sim/runtime/engine.h"

namespace tickgate {

// How long before it would meet a body a walker begins to turn.
inline constexpr Flicks kForesight{kFlicksPerSecond / 2};

struct Jostled {
  std::optional<Vec2> step;  // For a whole sample. None if it can go straight to its waypoint.
  bool settled = false;      // It is as near to its goal as those who stand there let it come.
};

Jostled JostleOn(Engine& engine, Unit& unit);

// For a walker with another goal.
void RestartJostling(Engine& engine, const Unit& unit);

}  // namespace tickgate
