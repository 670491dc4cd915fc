// From a server's metrics to the figures that `tickgate bench` shows, and their chart.
#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <map>

#include <absl/strings/str_replace.h>
#include <fmt/core.h>

#include "tools/cli/bench.h"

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

struct Panel {
  const char* title;
  double RateFigures::* value;
  int decimals;
  const char* colour;
};

constexpr double kPanelWidth = 400;
constexpr double kMargin = 24;
constexpr double kBaseline = 250;
constexpr double kTallestBar = 180;

std::string DrawPanel(const Panel& panel, std::span<const RateFigures> rates, double left) {
  double greatest = 0;
  for (const RateFigures& rate : rates) greatest = std::max(greatest, rate.*panel.value);
  std::string svg = fmt::format("<text x='{}' y='32' font-size='15' font-weight='600'>{}</text>\n",
                                left, panel.title);
  const double pitch = kPanelWidth / static_cast<double>(rates.size());
  const double width = std::min(pitch * 0.7, 64.0);
  double middle = left + pitch / 2;
  for (const RateFigures& rate : rates) {
    const double height = greatest > 0 ? kTallestBar * (rate.*panel.value) / greatest : 0;
    svg += fmt::format("<rect x='{:.1f}' y='{:.1f}' width='{:.1f}' height='{:.1f}' fill='{}'/>\n",
                       middle - width / 2, kBaseline - height, width, height, panel.colour);
    svg += fmt::format("<text x='{:.1f}' y='{:.1f}' text-anchor='middle'>{:.{}f}</text>\n", middle,
                       kBaseline - height - 6, rate.*panel.value, panel.decimals);
    svg += fmt::format("<text x='{:.1f}' y='{}' text-anchor='middle'>{} Hz</text>\n", middle,
                       kBaseline + 18, rate.hz);
    middle += pitch;
  }
  return svg +
         fmt::format("<path d='M{} {}h{}' stroke='#8c959f'/>\n", left, kBaseline, kPanelWidth);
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
      .load = cpu_seconds / readings.seconds,
      .lateness_p50_ms = 1e3 * Quantile(readings, "tickgate_tick_lateness_seconds", 0.5),
      .lateness_p99_ms = 1e3 * Quantile(readings, "tickgate_tick_lateness_seconds", 0.99),
      .ip_bytes_per_player_tick = ip_bytes / player_ticks,
      .packets_in_per_player_tick = rise("packets_received_total") / player_ticks,
      .kib_per_match = kib_per_match(readings.last),
      .kib_per_match_at_start = kib_per_match(readings.first),
      .delivered = player_ticks / (per_match_second * matches * readings.seconds),
      .matches_per_core = player_ticks / cpu_seconds / per_match_second};
}

std::string BenchChart(std::span<const RateFigures> rates, const std::string& caption) {
  constexpr Panel kCost = {"Server CPU per player-tick, µs (measured)",
                           &RateFigures::cpu_us_per_player_tick, 1, "#2f6fb7"};
  constexpr Panel kCapacity = {"Matches per core (extrapolated)", &RateFigures::matches_per_core, 0,
                               "#3d9970"};
  return fmt::format(
      "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {0} 312' width='{0}' "
      "font-family='sans-serif' font-size='13' fill='#24292f'>\n"
      "<title>Cost and capacity by tick rate</title>\n"
      "<rect width='100%' height='100%' fill='white'/>\n{1}{2}"
      "<text x='{3}' y='298' font-size='12' fill='#57606a'>{4}</text>\n</svg>\n",
      2 * kPanelWidth + 4 * kMargin, DrawPanel(kCost, rates, kMargin),
      DrawPanel(kCapacity, rates, kPanelWidth + 3 * kMargin), kMargin,
      absl::StrReplaceAll(caption, {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}}));
}

}  // namespace tickgate
