// A connect token is all that a client needs to join one match, as one seat or as a spectator.
// Whoever holds it can play that seat: send it over TLS, and keep it out of logs.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "proto/link/key.h"
#include "proto/protocol.h"
#include "sim/core/result.h"

namespace tickgate {

struct ConnectToken {
  std::string server;  // "HOST:PORT", for whoever opens the socket.
  MatchId match;
  uint32_t ticket = 0;  // Names the secret to the server.
  Key secret{};

  bool operator==(const ConnectToken&) const = default;
};

// As text that is safe in JSON and in a URL.
std::string EncodeToken(const ConnectToken& token);
Result<ConnectToken> DecodeToken(std::string_view text);

}  // namespace tickgate
