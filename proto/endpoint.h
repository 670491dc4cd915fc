// "HOST:PORT", as flags and connect tokens write an address. An IPv6 host goes in brackets.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "sim/core/result.h"

namespace tickgate {

struct Endpoint {
  std::string host;  // A name or an IP address, without brackets.
  uint16_t port = 0;

  std::string ToString() const;
  bool operator==(const Endpoint&) const = default;
};

Result<Endpoint> ParseEndpoint(std::string_view text);

}  // namespace tickgate
