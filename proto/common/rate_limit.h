// Allows a steady rate, and a burst after a quiet time.
#pragma once

#include <algorithm>
#include <cstdint>

#include "proto/instant.h"

namespace tickgate {

class RateLimit {
 public:
  RateLimit(int64_t per_second, int64_t burst)
      : cost_(Duration(std::chrono::seconds(1)) / per_second), slack_(cost_ * (burst - 1)) {}

  // When Take will next succeed.
  Instant ready() const { return ready_; }

  [[nodiscard]] bool Take(Instant now) {
    if (now < ready_) return false;
    ready_ = std::max(ready_, now - slack_) + cost_;
    return true;
  }

 private:
  Duration cost_;
  Duration slack_;
  Instant ready_ = Instant::min();
};

}  // namespace tickgate
