// `tickgate studio`: serves the studio's page on loopback until it is interrupted.
#pragma once

#include <string>

#include "proto/endpoint.h"
#include "sim/registry.h"
#include "tools/cli/common/output.h"

namespace tickgate {

struct StudioOptions {
  std::string path;
  Endpoint listen{"127.0.0.1", 0};
  bool json = false;
};

ExitStatus RunStudio(const StudioOptions& options, const Registry& registry);

}  // namespace tickgate
