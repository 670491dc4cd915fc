// What a match remembers of its desyncs, for its result.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "sim/simulation.h"

namespace tickgate {

// A client can claim a desync at will, so only a match's first few are described.
inline constexpr size_t kKeptDesyncs = 8;

struct DesyncNote {
  Seat seat;  // None for a spectator.
  // The worlds differ as this frame begins, and agreed when the one before it began.
  FrameNumber frame;
  // `ours` is the server's value. Missing if either state is.
  std::optional<Difference> difference;
};

struct Desyncs {
  std::vector<uint64_t> counts;  // By seat, as far as the last that has had any.
  std::vector<DesyncNote> notes;
};

}  // namespace tickgate
