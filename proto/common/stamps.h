// The times at which players act: whole milliseconds of the match, whatever the tick rate. The
// server, prediction and offline play all place an input by these functions.
#pragma once

#include <algorithm>
#include <cstdint>

#include "proto/instant.h"
#include "sim/model/frame.h"

namespace tickgate {

inline constexpr Flicks kStampGrid{kFlicksPerSecond / 1000};
static_assert(kStampGrid.count * kMaxHz <= kFlicksPerSecond, "every frame must hold a stamp");

// To the nearest flick, and within the times that a match can have.
constexpr Flicks ToFlicks(Duration duration) {
  using Ratio = std::ratio<kFlicksPerSecond, Duration::period::den>;
  const Duration within =
      std::clamp<Duration>(duration, Duration::zero(), std::chrono::seconds(kMaxSeconds));
  return {(within.count() * Ratio::num + Ratio::den / 2) / Ratio::den};
}

// How many frames it takes to reach `time`. Frame 0 holds only the first instant.
constexpr int64_t FramesThrough(Flicks time, int32_t hz) { return FrameAt(time, hz).value + 1; }

// The `early` of the last stamp at or before `time`, or of the nearest that the frame has.
constexpr uint32_t EarlyOnGrid(Flicks time, FrameNumber frame, int32_t hz) {
  const int64_t first = (FirstFlickOf(frame, hz).count + kStampGrid.count - 1) / kStampGrid.count;
  const int64_t last = LastFlickOf(frame, hz).count / kStampGrid.count;
  return EarlyOf({std::clamp(time.count / kStampGrid.count, first, last) * kStampGrid.count}, hz);
}

// The `early` with which `frame` takes a message that asked for `early` before `asked`. One that is
// late gets the frame's first stamp.
constexpr uint32_t EarlyWhenSealed(FrameNumber asked, uint32_t early, FrameNumber frame,
                                   int32_t hz) {
  return EarlyOnGrid(StampOf(asked, early, hz), frame, hz);
}

}  // namespace tickgate
