// The match server: shards, the admin API and the data folder. See docs/server.md.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "proto/endpoint.h"
#include "proto/instant.h"
#include "sim/model/ids.h"
#include "sim/registry.h"

namespace tickgate {

inline constexpr size_t kShortestAdminKey = 16;

struct ServerOptions {
  std::shared_ptr<const Pack> pack;
  // Shard n listens on this port plus n. With port 0 the system picks each.
  Endpoint listen{"127.0.0.1", 7777};
  // What tokens name instead, where players reach the server by another address.
  std::optional<Endpoint> advertised;
  Endpoint admin{"127.0.0.1", 7780};
  std::string admin_key;  // Needed unless `admin` is on loopback.
  std::filesystem::path data = "tickgate-data";
  uint32_t threads = 1;
  bool websocket = false;
  bool plain_udp = false;  // Use Asio's portable calls even where batched ones exist.
  size_t most_matches = 10'000;
  double most_load = 0.8;  // The share of its core that a shard may be forecast to use.
  std::chrono::seconds longest_drain = std::chrono::hours(1);
};

class Server {
 public:
  // Listens, and resumes what an earlier server left in the data folder. `registry` outlives it.
  static Result<std::unique_ptr<Server>> Open(const ServerOptions& options,
                                              const Registry& registry);
  // Leaves every unfinished match resumable.
  ~Server();

  // Serves the admin API until Stop, or until a drain is over. Matches run from Open on.
  void Run();
  // From now on SIGTERM drains, and SIGINT or a second SIGTERM stops. Call it before Run.
  void HandleSignals();
  // These two may be called from any thread. A drain refuses new matches and lets the rest finish.
  void Drain();
  void Stop();

  // With the ports that the system picked.
  const Endpoint& admin_address() const;
  std::vector<Endpoint> shard_addresses() const;

 private:
  struct Parts;

  explicit Server(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

}  // namespace tickgate
