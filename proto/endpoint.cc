#include "proto/endpoint.h"

#include <algorithm>
#include <charconv>

namespace tickgate {
namespace {

constexpr size_t kMaxHostLength = 253;

bool IsHostCharacter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ||
         std::string_view(".-_:%").find(c) != std::string_view::npos;
}

}  // namespace

std::string Endpoint::ToString() const {
  const bool bracketed = host.find(':') != std::string::npos;
  return (bracketed ? "[" + host + "]" : host) + ":" + std::to_string(port);
}

Result<Endpoint> ParseEndpoint(std::string_view text) {
  const Error malformed{"'" + std::string(text) +
                        "' isn't HOST:PORT, such as 127.0.0.1:7777 or [::1]:7777"};
  const size_t colon = text.rfind(':');
  if (colon == std::string_view::npos) return malformed;

  std::string_view host = text.substr(0, colon);
  if (host.starts_with('[') && host.ends_with(']')) {
    host = host.substr(1, host.size() - 2);
  } else if (host.find(':') != std::string_view::npos) {
    return malformed;
  }
  if (host.empty() || host.size() > kMaxHostLength ||
      !std::all_of(host.begin(), host.end(), IsHostCharacter)) {
    return malformed;
  }

  Endpoint endpoint{std::string(host)};
  const std::string_view port = text.substr(colon + 1);
  const auto [end, error] = std::from_chars(port.data(), port.data() + port.size(), endpoint.port);
  if (error != std::errc() || end != port.data() + port.size()) return malformed;
  return endpoint;
}

}  // namespace tickgate
