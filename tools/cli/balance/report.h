// tickgate report: one report from replays, or from the parts of a simulation.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim/registry.h"
#include "tools/cli/common/output.h"
#include "tools/simulate/source.h"

namespace tickgate {

// The flags that it shares with `simulate`.
struct Reporting {
  uint32_t ThreadCount() const;

  uint32_t threads = 0;  // 0 for one on each core.
  bool json = false;
  std::string csv;
  std::string html;
};

struct ReportOptions {
  std::vector<std::string> paths;
  Reporting reporting;
};

ExitStatus RunReport(const ReportOptions& options, const Registry& registry);

// Runs the source with a progress bar, and reports what it gave, even if it is interrupted or
// fails.
ExitStatus ReportOn(const simulate::MatchSource& source, const Reporting& reporting);

}  // namespace tickgate
