// tickgate bots and tickgate demo: bots play on a given server, or on one started for them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "client_stub/bot/admin_client.h"
#include "server/host/options.h"
#include "tools/cli/common/output.h"

namespace tickgate {

struct PlayOptions {
  std::string pack;
  MatchOrder order;
  bool busy = false;
  bool websocket = false;
  double delay_ms = 0;
  double jitter_ms = 0;
  double loss_percent = 0;
  bool json = false;
};

struct BotsOptions {
  PlayOptions play;
  Endpoint admin = ServerOptions().admin;
  std::string admin_key_file;
  std::optional<Endpoint> via;
  std::string tokens_file;  // If given, no match is created. "-" is standard input.
  uint32_t matches = 1;
  double timeout_seconds = 30;
};

struct DemoOptions {
  PlayOptions play{.order = {.seconds = 20}};
  std::string data;  // Empty for a folder that is deleted afterwards.
};

ExitStatus RunBots(const BotsOptions& options, const Registry& registry);
ExitStatus RunDemo(const DemoOptions& options, const Registry& registry);

}  // namespace tickgate
