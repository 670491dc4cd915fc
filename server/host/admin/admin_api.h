// Who may call the admin API, and which route a request is for. See docs/openapi.yaml.
#pragma once

#include <optional>
#include <string>
#include <utility>

#include "server/host/admin/routes.h"

namespace tickgate {

class AdminApi {
 public:
  // With an empty `key`, it must be reachable on loopback only, and serves its user and root.
  AdminApi(Administered server, std::string key) : server_(server), key_(std::move(key)) {}

  HttpResponse Handle(const HttpRequest& request);

 private:
  bool Trusts(const HttpRequest& request) const;
  std::optional<HttpResponse> Refusal(const HttpRequest& request) const;

  Administered server_;
  std::string key_;
};

}  // namespace tickgate
