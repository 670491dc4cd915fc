// Where a packet came from, and the way out for those that the server sends.
#pragma once

#include <array>
#include <cstdint>

#include "proto/bytes.h"
#include "proto/instant.h"

namespace tickgate {

// Only the host reads the fields. To a match it is a value to compare and to send back to.
struct PeerAddress {
  enum class Kind : uint8_t { kUdp4, kUdp6, kWebSocket };

  Kind kind = Kind::kUdp4;
  uint8_t local = 0;  // The host's number for the address of its own that the peer sends to.
  uint16_t port = 0;
  uint32_t scope = 0;               // Of a link-local IPv6 address.
  std::array<uint8_t, 16> bytes{};  // The IP address, or the host's number for the WebSocket.

  bool operator==(const PeerAddress&) const = default;
};

struct Arrival {
  PeerAddress from;
  Bytes bytes;
  Instant time = Instant::max();
};

class DatagramSink {
 public:
  virtual ~DatagramSink() = default;
  // One datagram or binary WebSocket message, valid during the call. It may be dropped.
  virtual void Send(const PeerAddress& to, Bytes packet) = 0;
};

}  // namespace tickgate
