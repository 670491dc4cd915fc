// The used part of a world as bytes: its records as they lie in memory, which is the same on every
// little-endian platform. Only a build with the same rules and layout can read them.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "sim/model/pack.h"
#include "sim/model/world.h"

namespace tickgate {

void SaveWorld(const World& world, bool with_server_state, std::vector<uint8_t>& bytes);

// The bytes are untrusted. `world` is reserved for the pack, and is left alone on failure.
std::optional<Error> RestoreWorld(const Pack& pack, std::span<const uint8_t> bytes,
                                  bool with_server_state, World& world);

}  // namespace tickgate
