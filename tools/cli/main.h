// The whole command line as a library. A program that registers actions of its own passes its
// registry here, and has every subcommand.
#pragma once

#include "sim/registry.h"

namespace tickgate {

// Returns the exit status: 0 for success, 1 when what was checked is wrong, 2 for bad usage or
// input. `demo` and `bench` start the running program again as their server.
int Main(int argc, char** argv, const Registry& registry);

}  // namespace tickgate
