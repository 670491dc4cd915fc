// The recordings that the studio holds for its page. The one that was used longest ago makes room.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>

#include "tools/studio/routes/request.h"

namespace tickgate::studio {

// How long one request may spend on a long replay, while the others wait.
inline constexpr auto kWorkSlice = std::chrono::milliseconds(100);

// Works on the recording for a while, and gives its summary.
Json Advance(uint64_t number, HeldRecording& held);
// Holds a new recording, and advances it.
Json Hold(Studio& studio, Recording recording, std::optional<ReplayFeed> feed);
HeldRecording& HeldRecordingOf(Studio& studio, const Json& request);

}  // namespace tickgate::studio
