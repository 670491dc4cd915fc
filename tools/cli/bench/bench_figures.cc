// From a server's metrics to the figures that `tickgate bench` shows.
#include <cmath>
#include <cstdlib>
#include <map>

#include "tools/cli/bench/bench.h"

namespace tickgate {
namespace {

// An IPv4 header and a UDP one.
constexpr double kHeaderBytes = 28;

double Sample(const MetricSamples& samples, const std::string& name) {
  const auto found = samples.find(name);
  return found == samples.end() ? 0 : found->second;
}

// Interpolated within its bucket, as Prometheus does.
double Quantile(const Readings& readings, const std::string& histogram, double share) {
  const std::string prefix = histogram + "_bucket{le=\"";
  std::map<double, double> counts;
  for (const auto& [name, count] : readings.last) {
    if (!name.starts_with(prefix)) continue;
    counts[std::strtod(&name[prefix.size()], nullptr)] = count - Sample(readings.first, name);
  }
  double floor = 0;
  double below = 0;
  const double rank = counts.empty() ? 0 : counts.rbegin()->second * share;
  for (const auto& [bound, count] : counts) {
    if (std::isinf(bound) || rank == 0) break;
    if (count >= rank) return floor + (bound - floor) * (rank - below) / (count - below);
    floor = bound;
    below = count;
  }
  return floor;
}

}  // namespace

Result<RateFigures> Figure(const Readings& readings, uint32_t matches, const MatchOrder& order) {
  const auto rise = [&](const std::string& name) {
    return Sample(readings.last, "tickgate_" + name) - Sample(readings.first, "tickgate_" + name);
  };
  const auto kib_per_match = [&](const MetricSamples& samples) {
    const std::string name = "tickgate_memory_bytes";
    return (Sample(samples, name) - Sample(readings.idle, name)) / 1024 / matches;
  };
  const double player_ticks = rise("player_ticks_total");
  if (player_ticks <= 0) return Error{"no frame was played in the time measured"};
  const double cpu_seconds = rise("cpu_seconds_total");
  const double per_match_second = static_cast<double>(order.players) * order.hz;
  const double ip_bytes =
      rise("received_bytes_total") + rise("sent_bytes_total") +
      kHeaderBytes * (rise("packets_received_total") + rise("packets_sent_total"));
  return RateFigures{
      .hz = order.hz,
      .matches = matches,
      .seconds = readings.seconds,
      .step_us = 1e6 * rise("step_seconds_sum") / rise("step_seconds_count"),
      .cpu_us_per_player_tick = 1e6 * cpu_seconds / player_ticks,
      .cpu_ms_per_match_second = 1e3 * cpu_seconds / player_ticks * per_match_second,
      .load = cpu_seconds / readings.seconds,
      .lateness_p50_ms = 1e3 * Quantile(readings, "tickgate_tick_lateness_seconds", 0.5),
      .lateness_p99_ms = 1e3 * Quantile(readings, "tickgate_tick_lateness_seconds", 0.99),
      .ip_bytes_per_player_tick = ip_bytes / player_ticks,
      .packets_in_per_player_tick = rise("packets_received_total") / player_ticks,
      .packets_out_per_player_tick = rise("packets_sent_total") / player_ticks,
      .kib_per_match = kib_per_match(readings.last),
      .kib_per_match_at_start = kib_per_match(readings.first),
      .delivered = player_ticks / (per_match_second * matches * readings.seconds),
      .matches_per_core = player_ticks / cpu_seconds / per_match_second};
}

}  // namespace tickgate
