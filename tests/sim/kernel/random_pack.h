// Writes packs at random, for the property tests.
#pragma once

#include <cstdint>
#include <string>

namespace tickgate {

// Uses the whole language with no regard for sense: its hooks, jumps and spawns may chase each
// other for ever. Its message `a_quit` despawns whoever sends it.
std::string WildPack(uint64_t seed);

// One unit that plays timelines left to run: spreads, pulses, loops, jumps, and trees that chain
// them. All is over within 30 seconds.
std::string SteadyPack(uint64_t seed);

}  // namespace tickgate
