// An input that missed the frame that it asked for. It changes nothing in the world, and a replay
// keeps it only for people to look at.
#pragma once

#include <cstdint>

#include "sim/core/time.h"

namespace tickgate {

struct LateInput {
  FrameNumber frame;     // The one that took it.
  uint32_t message = 0;  // Its position among that frame's messages.
  uint32_t frames_late = 0;

  bool operator==(const LateInput&) const = default;
};

}  // namespace tickgate
