// Real time, as the network layers count it. They are told what time it is and never ask.
#pragma once

#include <chrono>
#include <cstdint>

namespace tickgate {

using Duration = std::chrono::nanoseconds;
using Instant = std::chrono::time_point<std::chrono::steady_clock, Duration>;

// The deadline of something that has nothing to do until it is given a packet or a call.
inline constexpr Instant kNoDeadline = Instant::max();

// Rounded up, so that FramesIn gives `frames` back.
constexpr Duration DurationOf(int64_t frames, int32_t hz) {
  return Duration((frames * Duration::period::den + hz - 1) / hz);
}

// Whole frames, rounded toward zero.
constexpr int64_t FramesIn(Duration duration, int32_t hz) {
  constexpr int64_t kSecond = Duration::period::den;
  return duration.count() / kSecond * hz + duration.count() % kSecond * hz / kSecond;
}

}  // namespace tickgate
