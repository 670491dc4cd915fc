// tickgate serve: the match server.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/host/options.h"
#include "tools/cli/common/output.h"

namespace tickgate {

struct ServeOptions {
  std::string pack;
  std::string packs;
  ServerOptions server;  // But for its packs, its key and what the fields below set.
  std::string admin_key_file;
  std::string webhook;
  std::string webhook_secret_file;
  std::string webhook_ca_file;
  std::optional<double> keep_days;
  std::optional<double> keep_megabytes;
  bool agones = false;
  double agones_wait_seconds = 30;
  std::string log_level = "info";
  std::string log_format = "auto";
  bool json = false;
  std::vector<std::string> unknown_variables;
};

ExitStatus RunServe(const ServeOptions& options, const Registry& registry);

// From `file` or, if that is empty, from TICKGATE_ADMIN_KEY. Empty if there is none. It is never a
// flag, which every user of the machine could read.
Result<std::string> ReadAdminKey(const std::string& file);

}  // namespace tickgate
