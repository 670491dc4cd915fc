// The admin API's routes, and who may call them. See docs/server.md.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "server/host/shard_set.h"
#include "server/host/web.h"

namespace tickgate {

class AdminApi {
 public:
  // With an empty `key`, it must be reachable on loopback only.
  AdminApi(ShardSet& shards, std::shared_ptr<const Pack> pack, std::string key)
      : shards_(shards), pack_(std::move(pack)), key_(std::move(key)) {}

  HttpResponse Handle(const HttpRequest& request);

 private:
  std::optional<HttpResponse> Refusal(const HttpRequest& request) const;

  ShardSet& shards_;
  std::shared_ptr<const Pack> pack_;
  std::string key_;
};

}  // namespace tickgate
