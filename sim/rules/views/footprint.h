// Reads from a skill's content what it will cover, without running it.
#pragma once

#include "sim/runtime/engine.h"

namespace tickgate {

// The first hitbox or aura in its tree, in the timelines that it plays, or in the units that it
// spawns. Every size is read with `cast`, which has a probe, as if it were aimed `range` ahead.
ShapeView FootprintOf(Engine& engine, const Scope& cast, const Skill& skill, Fixed range);

}  // namespace tickgate
