// tickgate bench: what a pack costs on this machine at each tick rate, over real sockets.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "client_stub/bot/admin_client.h"
#include "sim/registry.h"
#include "tools/cli/common/output.h"

namespace tickgate {

inline constexpr std::array kBenchRates = {15, 20, 30, 60, 90, 128};
// Of examples/moba, whose matches take 10 to 25 minutes.
inline constexpr double kMidGameSeconds = 360;
inline constexpr uint32_t kMobaMatches = 10;

struct BenchOptions {
  std::string pack;
  std::vector<int32_t> rates{kBenchRates.begin(), kBenchRates.end()};
  double from = 0;                  // How many seconds of each match bots play beforehand.
  double seconds = 5;               // For each rate.
  std::optional<uint32_t> matches;  // Or as many as give every rate the same traffic.
  uint32_t players = 10;
  bool busy = false;
  std::string out;  // A folder for the JSON and the chart.
  bool json = false;
};

ExitStatus RunBench(const BenchOptions& options, const Registry& registry);

struct RateFigures {
  int32_t hz = 0;
  uint32_t matches = 0;
  double seconds = 0;
  double step_us = 0;
  double cpu_us_per_player_tick = 0;
  double cpu_ms_per_match_second = 0;
  double load = 0;  // The share of a core.
  double lateness_p50_ms = 0;
  double lateness_p99_ms = 0;
  double ip_bytes_per_player_tick = 0;
  double packets_in_per_player_tick = 0;
  double packets_out_per_player_tick = 0;
  double kib_per_match = 0;
  double kib_per_match_at_start = 0;
  double delivered = 0;         // The share of the planned player-ticks that were played.
  double matches_per_core = 0;  // Extrapolated.
  // These come from the bots.
  double inputs_per_player_second = 0;
  double confirm_p50_ms = 0;
  double confirm_p99_ms = 0;
  bool moba = false;
};

// The server's metrics with no matches, and at both ends of the time measured.
struct Readings {
  MetricSamples idle;
  MetricSamples first;
  MetricSamples last;
  double seconds = 0;
};

// Fails if nothing was played between the readings.
Result<RateFigures> Figure(const Readings& readings, uint32_t matches, const MatchOrder& order);

// Three bar charts by tick rate: cost, matches per core, and latency.
std::string BenchChart(std::span<const RateFigures> rates, const std::string& caption);

}  // namespace tickgate
