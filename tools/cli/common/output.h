// How every command answers: results on standard output, errors and progress on standard error,
// and an exit status.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "server/host/common/hex_text.h"
#include "sim/authoring/text/printable.h"

namespace tickgate {

enum class ExitStatus : uint8_t {
  kSuccess = 0,
  kWrong = 1,     // What was checked is wrong.
  kBadInput = 2,  // Bad usage or input.
};

// Prints "tickgate: error: MESSAGE", and returns `status`.
ExitStatus Fail(std::string_view message, ExitStatus status = ExitStatus::kBadInput);

void PrintJson(const nlohmann::ordered_json& value);

// The text as a JSON string, quotes included.
std::string JsonText(std::string_view text);

// Prints the rows in aligned columns. Control characters in a cell are shown as escapes.
using Table = std::vector<std::vector<std::string>>;
void PrintTable(const Table& rows);

// A bar on standard error, drawn only on a terminal and wiped by the destructor.
class ProgressBar {
 public:
  ProgressBar() = default;
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  // `done` runs from 0 to 1.
  void Show(double done, std::string_view label);

 private:
  std::string shown_;
};

}  // namespace tickgate
