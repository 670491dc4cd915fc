// tickgate simulate: bots play many matches with no server and no clock.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tools/cli/balance/report.h"
#include "tools/cli/matches/bots.h"
#include "tools/simulate/lineup.h"

namespace tickgate {

struct SimulateOptions {
  std::string pack;
  std::string against;  // An older version of it; empty for none.
  std::vector<std::string> sets;
  std::vector<std::string> sweeps;
  simulate::LineupOrder lineup;
  uint64_t matches = 100;  // Of each version.
  uint64_t seed = 1;
  std::string part;  // "K/N"; empty for all.
  double seconds = DemoOptions().play.order.seconds;
  std::optional<int32_t> hz;
  std::string keep;
  Reporting reporting;
};

ExitStatus RunSimulate(const SimulateOptions& options, const Registry& registry);

}  // namespace tickgate
