// `tickgate compile`: writes a pack as the bytes that the C, C# and web clients load.
#pragma once

#include <string>

#include "sim/registry.h"
#include "tools/cli/common/output.h"

namespace tickgate {

struct CompileOptions {
  std::string path;
  std::string out;
};

ExitStatus RunCompile(const CompileOptions& options, const Registry& registry);

}  // namespace tickgate
