// `tickgate serve` in a child process, on loopback.
#pragma once

#include <filesystem>
#include <string>
#include <utility>

#include "client_stub/bot/admin_client.h"
#include "tools/cli/common/child.h"

namespace tickgate {

class LocalServer {
 public:
  // Returns once it takes matches. `pack` may be empty. It never refuses a match for its load.
  // `port` is for players, and by default the system picks it.
  static Result<LocalServer> Start(const std::string& pack, const std::filesystem::path& data,
                                   bool websocket = false, uint16_t port = 0);

  const AdminClient& admin() const { return admin_; }
  bool running() { return !child_.Wait({}); }
  // Waits until it has written its replays.
  void Stop();

 private:
  LocalServer(Child child, AdminClient admin)
      : child_(std::move(child)), admin_(std::move(admin)) {}

  Child child_;
  AdminClient admin_;
};

}  // namespace tickgate
