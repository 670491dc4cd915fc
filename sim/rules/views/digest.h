// A hash of outcomes alone, which outlives a change of the world's layout. See Simulation::Digest.
#pragma once

#include <cstdint>

#include "sim/runtime/engine.h"

namespace tickgate {

uint64_t DigestOf(Engine& engine);

}  // namespace tickgate
