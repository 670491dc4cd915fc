// The HTTP and WebSocket that bots speak, behind plain values, so that only one file needs Beast.
#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "client_stub/native/transport.h"

namespace tickgate {

struct HttpCall {
  std::string method;
  std::string path;
  std::string body;
  std::vector<std::pair<std::string, std::string>> headers;
};

struct HttpAnswer {
  unsigned status = 0;
  std::string body;
};

// One request on a connection of its own. It gives up after ten seconds.
Result<HttpAnswer> Fetch(const Endpoint& server, const HttpCall& call);

// Carries a session as a browser would. It connects again whenever the connection is lost.
Result<std::unique_ptr<Transport>> OpenWebSocket(const Endpoint& server);

}  // namespace tickgate
