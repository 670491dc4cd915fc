// All that is behind a Server, and the settings that only the project's own programs have. The
// thread that calls Run listens for the admin API, and handles the signals.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "server/host/admin/admin_api.h"
#include "server/host/admin/agones.h"
#include "server/host/options.h"

namespace tickgate {

struct PlatformOptions {
  std::optional<AgonesOptions> agones;  // Agones then says what tokens name.
  UdpMode udp = UdpMode::kBatched;
  Disk* disk = &SystemDisk();
};

class Service {
 public:
  // These are described in server.h.
  static Result<std::unique_ptr<Service>> Open(const ServerOptions& options,
                                               const PlatformOptions& platform,
                                               const Registry& registry);
  ~Service() { routes_.Finish(); }
  void Run();
  void HandleSignals();
  void Drain();
  void Stop() { loop_.Stop(); }
  const Endpoint& admin_address() const { return admin_address_; }
  const std::vector<Endpoint>& listen_addresses() const { return listen_addresses_; }

  // What tokens name, one a shard.
  std::vector<Endpoint> public_addresses() const;
  // Why destroying it would hang, if it would.
  std::optional<Error> FindStuckThread();

 private:
  Service(const ServerOptions& options, const PlatformOptions& platform,
          std::unique_ptr<MatchStore> store, std::unique_ptr<Webhook> webhook);

  std::optional<Error> StartShards(const ServerOptions& options, UdpMode udp);
  void Recover();
  void BeginDrain();
  void StopIfDrained();
  void OnDrainWake();
  void StopIfHandedOver();

  Duration longest_drain_;
  Duration linger_;
  std::optional<AgonesOptions> agones_;
  CurrentPacks packs_;
  EventLoop loop_;
  RouteThread routes_;
  std::unique_ptr<MatchStore> store_;
  std::unique_ptr<Webhook> webhook_;  // Null if there is none.
  FeedReaders readers_;
  ShardSet shards_;
  AdminApi api_;
  std::unique_ptr<HttpListener> admin_;
  Endpoint admin_address_;
  std::vector<Endpoint> listen_addresses_;
  Instant drain_ends_;
  Instant linger_ends_;
  bool terminated_ = false;  // A drain that Agones began doesn't count as the first signal.
};

}  // namespace tickgate
