#include "tools/cli/common/output.h"

#include <unistd.h>

#include <algorithm>
#include <cstdio>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace tickgate {
namespace {

constexpr const char* kWipeLine = "\r\x1b[K";

// In columns, of which a Chinese character takes two. fmt tells that only by how much it pads.
size_t Width(std::string_view text) {
  return 2 * text.size() - fmt::formatted_size("{:{}}", text, text.size());
}

}  // namespace

ExitStatus Fail(std::string_view message, ExitStatus status) {
  fmt::print(stderr, "tickgate: error: {}\n", Printable(message));
  return status;
}

void PrintJson(const nlohmann::ordered_json& value) {
  fmt::print("{}\n", value.dump(2, ' ', false, nlohmann::ordered_json::error_handler_t::replace));
}

std::string JsonText(std::string_view text) {
  return nlohmann::ordered_json(text).dump(-1, ' ', false,
                                           nlohmann::ordered_json::error_handler_t::replace);
}

void PrintTable(const Table& rows) {
  std::vector<size_t> widths;
  for (const auto& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (size_t column = 0; column < row.size(); ++column) {
      widths[column] = std::max(widths[column], Width(Printable(row[column])));
    }
  }
  for (const auto& row : rows) {
    std::string line;
    for (size_t column = 0; column < row.size(); ++column) {
      const std::string cell = Printable(row[column]);
      line += cell + std::string(widths[column] - Width(cell) + 2, ' ');
    }
    line.erase(line.find_last_not_of(' ') + 1);
    fmt::print("{}\n", line);
  }
}

ProgressBar::~ProgressBar() {
  if (!shown_.empty()) std::fputs(kWipeLine, stderr);
}

void ProgressBar::Show(double done, std::string_view label) {
  constexpr size_t kCells = 30;
  if (isatty(STDERR_FILENO) == 0) return;
  const auto filled = static_cast<size_t>(std::clamp(done, 0.0, 1.0) * kCells);
  std::string line = fmt::format("[{:<{}}] {}", std::string(filled, '#'), kCells, Printable(label));
  if (line == shown_) return;
  fmt::print(stderr, "{}{}", kWipeLine, line);
  shown_ = std::move(line);
}

}  // namespace tickgate
