// tickgate diff: where two replays or state dumps first differ.
#pragma once

#include <string>

#include "sim/registry.h"
#include "tools/cli/common/output.h"

namespace tickgate {

struct DiffOptions {
  std::string first;
  std::string second;
  bool json = false;
};

ExitStatus RunDiff(const DiffOptions& options, const Registry& registry);

}  // namespace tickgate
