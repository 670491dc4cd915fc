// Who may call the admin API, and which route a request is for. See docs/openapi.yaml.
#pragma once

#include <atomic>
#include <optional>
#include <string>
#include <utility>

#include "server/host/admin/route_thread.h"
#include "server/host/admin/routes.h"

namespace tickgate {

class AdminApi {
 public:
  // With an empty `key`, it must be reachable on loopback only, and serves its user and root.
  // `thread` finishes before it goes.
  AdminApi(Administered server, std::string key, RouteThread& thread)
      : server_(server), key_(std::move(key)), thread_(thread) {}

  HttpResponse Handle(const HttpRequest& request);
  // The requests that wait their turn are dropped, since nobody would hear what came of them.
  void Close() { closed_ = true; }

 private:
  HttpResponse Answer(const HttpRequest& request) const;
  bool Trusts(const HttpRequest& request) const;
  std::optional<HttpResponse> Refusal(const HttpRequest& request) const;

  Administered server_;
  std::string key_;
  RouteThread& thread_;
  std::atomic<bool> closed_ = false;
};

}  // namespace tickgate
