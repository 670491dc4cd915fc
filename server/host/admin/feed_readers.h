// How far those who poll the feed have read, so that a drain can wait until they have been given
// every ending. It reads no clock, and any thread may call any method.
#pragma once

#include <algorithm>
#include <cstdint>
#include <mutex>
#include <optional>

#include "proto/instant.h"

namespace tickgate {

class FeedReaders {
 public:
  // A reader that has been silent for `patience` has gone; without it, none ever has. After being
  // given an ending it has `linger` to fetch the replay.
  FeedReaders(std::optional<Duration> patience, Duration linger)
      : patience_(patience), linger_(std::max(linger, kTimeToAnswer)) {}

  // One has been given all up to `cursor`, when the feed's last ending was `ending`.
  void Note(uint64_t cursor, uint64_t ending, Instant now) {
    const std::lock_guard lock(mutex_);
    last_asked_ = now;
    if (given_ < ending && cursor > given_) ending_given_ = now;
    given_ = std::max(given_, cursor);
  }

  bool AreOwed(uint64_t ending, Instant now) const {
    const std::lock_guard lock(mutex_);
    if (!last_asked_) return false;
    if (given_ >= ending) return ending_given_ && now - *ending_given_ < linger_;
    return !patience_ || now - *last_asked_ < *patience_;
  }

 private:
  // For a long page to be written.
  static constexpr Duration kTimeToAnswer = std::chrono::seconds(1);

  std::optional<Duration> patience_;
  Duration linger_;
  mutable std::mutex mutex_;
  uint64_t given_ = 0;
  std::optional<Instant> last_asked_;
  std::optional<Instant> ending_given_;
};

}  // namespace tickgate
