// The chart that `tickgate bench` draws.
#include <algorithm>
#include <array>

#include <absl/strings/str_replace.h>
#include <fmt/core.h>

#include "tools/cli/bench/bench.h"

namespace tickgate {
namespace {

struct Panel {
  const char* title;
  double RateFigures::* value;
  double RateFigures::* tail;  // Drawn paler behind it, if there is one.
  int decimals;
  const char* colour;
};

constexpr std::array<Panel, 3> kPanels = {{
    {"Server CPU for a second of a match, ms", &RateFigures::cpu_ms_per_match_second, nullptr, 1,
     "#2f6fb7"},
    {"Matches per core (extrapolated)", &RateFigures::matches_per_core, nullptr, 0, "#2e8560"},
    {"From a press to every client: p50, p99, ms", &RateFigures::confirm_p50_ms,
     &RateFigures::confirm_p99_ms, 0, "#b35c1e"},
}};

constexpr double kPanelWidth = 340;
constexpr double kMargin = 20;
constexpr double kBaseline = 250;
constexpr double kTallestBar = 180;

std::string Label(double x, double y, const std::string& text, const char* colour = "#24292f") {
  return fmt::format("<text x='{:.1f}' y='{:.1f}' text-anchor='middle' fill='{}'>{}</text>\n", x, y,
                     colour, text);
}

std::string DrawPanel(const Panel& panel, std::span<const RateFigures> rates, double left) {
  const auto tallest = panel.tail != nullptr ? panel.tail : panel.value;
  double greatest = 0;
  for (const RateFigures& rate : rates) greatest = std::max(greatest, rate.*tallest);
  const auto top_of = [&](double value) {
    return kBaseline - (greatest > 0 ? kTallestBar * value / greatest : 0);
  };
  const auto text_of = [&](double value) { return fmt::format("{:.{}f}", value, panel.decimals); };
  std::string svg = fmt::format("<text x='{}' y='32' font-size='14' font-weight='600'>{}</text>\n",
                                left, panel.title);
  const double pitch = kPanelWidth / static_cast<double>(rates.size());
  const double width = std::min(pitch * 0.7, 64.0);
  double middle = left + pitch / 2;
  const auto bar = [&](double value, double opacity) {
    return fmt::format(
        "<rect x='{:.1f}' y='{:.1f}' width='{:.1f}' height='{:.1f}' fill='{}' opacity='{}'/>\n",
        middle - width / 2, top_of(value), width, kBaseline - top_of(value), panel.colour, opacity);
  };
  for (const RateFigures& rate : rates) {
    std::string figures = text_of(rate.*panel.value);
    if (panel.tail != nullptr) {
      svg += bar(rate.*panel.tail, 0.3);
      figures += ", " + text_of(rate.*panel.tail);
    }
    svg += bar(rate.*panel.value, 1) + Label(middle, top_of(rate.*tallest) - 6, figures) +
           Label(middle, kBaseline + 16, fmt::format("{} Hz", rate.hz));
    if (rate.moba) svg += Label(middle, kBaseline + 31, "MOBA", panel.colour);
    middle += pitch;
  }
  return svg +
         fmt::format("<path d='M{} {}h{}' stroke='#8c959f'/>\n", left, kBaseline, kPanelWidth);
}

}  // namespace

std::string BenchChart(std::span<const RateFigures> rates, const std::string& caption) {
  std::string panels;
  double left = kMargin;
  for (const Panel& panel : kPanels) {
    panels += DrawPanel(panel, rates, left);
    left += kPanelWidth + 2 * kMargin;
  }
  return fmt::format(
      "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {0} 320' width='{0}' "
      "font-family='sans-serif' font-size='12' fill='#24292f'>\n"
      "<title>Cost, capacity and latency by tick rate</title>\n"
      "<rect width='100%' height='100%' fill='white'/>\n{1}"
      "<text x='{2}' y='308' fill='#57606a'>{3}</text>\n</svg>\n",
      left - kMargin, panels, kMargin,
      absl::StrReplaceAll(caption, {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}}));
}

}  // namespace tickgate
