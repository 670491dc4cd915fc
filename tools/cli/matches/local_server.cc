#include "tools/cli/matches/local_server.h"

#include <csignal>
#include <vector>

#include <absl/strings/str_split.h>

#include "tools/cli/flags/settings.h"
#include "tools/cli/matches/serve.h"

namespace tickgate {
namespace {

constexpr auto kPatience = std::chrono::seconds(60);

}  // namespace

Result<LocalServer> LocalServer::Start(const std::string& pack, const std::filesystem::path& data,
                                       bool websocket, uint16_t port) {
  std::vector<std::string> arguments = {std::filesystem::read_symlink("/proc/self/exe"),
                                        "serve",
                                        "--listen=127.0.0.1:" + std::to_string(port),
                                        "--admin=127.0.0.1:0",
                                        "--data=" + data.string(),
                                        "--max-load=off",
                                        "--log-level=warning",
                                        "--log-format=text",
                                        "--json"};
  if (!pack.empty()) arguments.push_back("--pack=" + pack);
  if (websocket) arguments.emplace_back("--websocket");
  ClearSettingsFromEnvironment();
  // The child inherits the environment, and so any key in it.
  const Result<std::string> key = ReadAdminKey("");
  if (!key.ok()) return key.error();
  Result<Child> child = Child::Start(arguments);
  if (!child.ok()) return child.error();

  // The line begins {"admin": "HOST:PORT".
  const std::vector<std::string> pieces = absl::StrSplit(child->Read(kPatience, '\n'), '"');
  const Result<Endpoint> admin = ParseEndpoint(pieces.size() > 3 ? pieces[3] : "");
  if (!admin.ok()) return Error{"the server didn't start"};
  return LocalServer(std::move(*child), AdminClient(*admin, *key));
}

void LocalServer::Stop() {
  child_.Signal(SIGINT);
  child_.Wait(kPatience);
}

}  // namespace tickgate
