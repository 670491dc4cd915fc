// The server's figures, and their Prometheus text.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

#include "server/host/histogram.h"
#include "server/match/status.h"

namespace tickgate {

struct ShardFigures {
  Counters counters;
  size_t matches = 0;
  size_t connections = 0;
  uint64_t wakeups = 0;
  uint64_t send_errors = 0;
  double load = 0;  // The share of a core.
  Histogram lateness;
  Histogram step_time;
};

// Sums the shards, and adds the process's own CPU time and memory.
std::string MetricsText(std::span<const ShardFigures> shards, uint64_t matches_refused);

}  // namespace tickgate
