// Real time, as the network layers count it. They are told what time it is and never ask.
#pragma once

#include <chrono>

namespace tickgate {

using Duration = std::chrono::nanoseconds;
using Instant = std::chrono::time_point<std::chrono::steady_clock, Duration>;

// The deadline of something that has nothing to do until it is given a packet or a call.
inline constexpr Instant kNoDeadline = Instant::max();

}  // namespace tickgate
