// When each frame is due. Deadlines come from the frame's number, so lateness never adds up.
#pragma once

#include <algorithm>
#include <cstdint>

#include "proto/common/rate_limit.h"
#include "proto/instant.h"
#include "server/match/beats.h"
#include "sim/core/time.h"

namespace tickgate {

class FrameClock {
 public:
  // After a stall, frames are sealed at no more than this many times the tick rate.
  static constexpr int64_t kCatchUpPace = 4;
  // A longer stall isn't made up for.
  static constexpr Duration kLongestCatchUp = std::chrono::seconds(5);

  explicit FrameClock(int32_t hz) : hz_(hz), pace_(kCatchUpPace * hz, 2 * kCatchUpPace) {}

  // When frame 0 was due, or would have been.
  Instant origin() const { return origin_; }
  Instant DueAt(FrameNumber frame) const { return origin_ + DurationOf(frame.value, hz_); }
  FrameNumber LastDue(Instant now) const { return {FramesIn(now - origin_, hz_)}; }

  // Makes `next` due on the beat, within a tick from now.
  void Start(FrameNumber next, size_t beat, Instant now) {
    const int32_t rate = std::max(hz_, kSlowestGrid);
    const Instant grid(DurationOf(1, rate) * Beats::PlaceOf(beat) / 65'536);
    const Instant due = grid + DurationOf(FramesIn(now - grid, rate) + 1, rate);
    origin_ = due - DurationOf(next.value, hz_);
  }

  Instant deadline(FrameNumber next) const { return std::max(DueAt(next), pace_.ready()); }
  [[nodiscard]] bool TakeTurn(FrameNumber next, Instant now) {
    return now >= DueAt(next) && pace_.Take(now);
  }

 private:
  static constexpr int32_t kSlowestGrid = 10;

  int32_t hz_;
  Instant origin_;
  RateLimit pace_;
};

}  // namespace tickgate
