// tickgate serve: the match server.
#pragma once

#include <string>

#include "server/host/server.h"
#include "tools/cli/output.h"

namespace tickgate {

struct ServeOptions {
  std::string pack;
  ServerOptions server;  // But for its pack and key.
  std::string admin_key_file;
  std::string log_level = "info";
  bool json = false;
};

ExitStatus RunServe(const ServeOptions& options, const Registry& registry);

// From `file` or, if that is empty, from TICKGATE_ADMIN_KEY. Empty if there is none. It is never a
// flag, which every user of the machine could read.
Result<std::string> ReadAdminKey(const std::string& file);

}  // namespace tickgate
