// A match's latest lines of chat and pings, from which each connection takes those that are for it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "proto/wire/control.h"

namespace tickgate {

class ChatLog {
 public:
  struct Line {
    uint64_t number = 0;
    FrameNumber next_frame;  // As it was said. A spectator hears it no sooner.
    int32_t team = 0;        // 0 for all.
    std::vector<uint8_t> record;
  };

  // Numbers follow the calendar, so that they go on rising after a restart.
  void Add(const Chat& chat, int32_t team, FrameNumber next_frame, Duration since_1970) {
    if (lines_.size() == 2 * kLeastKept) lines_.erase(lines_.begin(), lines_.begin() + kLeastKept);
    last_ = std::max(last_ + 1, static_cast<uint64_t>(std::max<int64_t>(0, since_1970.count())));
    lines_.push_back({last_, next_frame, team, EncodeNotice(Remark{chat, last_})});
  }

  std::span<const Line> After(uint64_t number) const {
    if (number >= last_) return {};
    return {std::ranges::upper_bound(lines_, number, {}, &Line::number), lines_.end()};
  }

 private:
  static constexpr size_t kLeastKept = 512;

  uint64_t last_ = 0;
  std::vector<Line> lines_;
};

}  // namespace tickgate
