#include "tools/cli/serve.h"

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <vector>

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include "server/host/files.h"
#include "server/host/log.h"
#include "tools/cli/packs.h"

namespace tickgate {
namespace {

constexpr size_t kLongestAdminKey = 1024;

LogLevel ToLogLevel(const std::string& name) {
  if (name == "debug") return LogLevel::kDebug;
  if (name == "warning") return LogLevel::kWarning;
  return name == "error" ? LogLevel::kError : LogLevel::kInfo;
}

// One line, which a program that started the server can wait for.
void Announce(const Server& server, bool json) {
  std::vector<std::string> shards;
  for (const Endpoint& address : server.shard_addresses()) shards.push_back(address.ToString());
  const std::string admin = server.admin_address().ToString();
  if (json) {
    // An address has no character that JSON escapes.
    fmt::print("{{\"admin\": \"{}\", \"listen\": [\"{}\"]}}\n", admin, fmt::join(shards, "\", \""));
  } else {
    fmt::print("Players connect to {}. The admin API is at http://{}\n", fmt::join(shards, ", "),
               admin);
  }
  std::fflush(stdout);
}

}  // namespace

Result<std::string> ReadAdminKey(const std::string& file) {
  std::string key;
  if (!file.empty()) {
    std::ifstream stream(file);
    key.resize(kLongestAdminKey + 1);
    stream.read(key.data(), std::ssize(key));
    if (!stream.is_open() || stream.bad()) return SystemError("read", file);
    key.resize(stream.gcount());
  } else if (const char* variable = std::getenv("TICKGATE_ADMIN_KEY")) {
    key = variable;
  }
  const bool too_long = key.size() > kLongestAdminKey;
  absl::StripAsciiWhitespace(&key);
  if (key.empty() && !file.empty()) return Error{file + " holds no admin key"};
  if (too_long || !std::ranges::all_of(key, absl::ascii_isgraph)) {
    return Error{fmt::format("the admin key must be up to {} ASCII characters, with no spaces",
                             kLongestAdminKey)};
  }
  return key;
}

ExitStatus RunServe(const ServeOptions& options, const Registry& registry) {
  SetLogLevel(ToLogLevel(options.log_level));
  // A log reader that has gone, or a limit on file sizes, must be an error and not a death.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  RaiseFileLimit();

  ServerOptions settings = options.server;
  settings.pack = OpenPack(options.pack, registry).pack;
  if (!settings.pack) return ExitStatus::kBadInput;
  const Result<std::string> key = ReadAdminKey(options.admin_key_file);
  if (!key.ok()) return Fail(key.error().message);
  settings.admin_key = *key;

  const Result<std::unique_ptr<Server>> server = Server::Open(settings, registry);
  if (!server.ok()) return Fail(server.error().message);
  (*server)->HandleSignals();
  Announce(**server, options.json);
  (*server)->Run();
  return ExitStatus::kSuccess;
}

}  // namespace tickgate
