// The server's end of a link, and the address that it leads to. It lets through only packets that
// are genuine, new and within the rate, and follows a client that proves it has a new address.
#pragma once

#include <cstdint>
#include <optional>

#include "proto/common/rate_limit.h"
#include "proto/link/link.h"
#include "proto/link/packet.h"
#include "server/match/workspace.h"

namespace tickgate {

class Channel {
 public:
  // `terms.connection` is one of the workspace's routes, which the channel gives back.
  Channel(const Key& secret, const LinkTerms& terms, const PeerAddress& address, int32_t hz,
          Workspace& workspace, Instant now);
  ~Channel();

  const LinkTerms& terms() const { return terms_; }
  const PeerAddress& address() const { return address_; }
  Instant opened() const { return opened_; }
  Instant last_heard() const { return last_heard_; }
  Instant last_sent() const { return last_sent_; }
  // Whether the client has shown that it has the keys. Until then nothing is sent.
  bool confirmed() const { return echo_.has_value(); }
  double loss() const { return link_.loss(); }
  const SecureLink& link() const { return link_; }

  // The result is valid until any channel receives again. A packet that gives none is counted.
  std::optional<ClientPacket> Receive(const PeerAddress& from, Bytes packet, Instant now);
  // Fills in the clock, the echo and the loss.
  void Send(ServerPacket packet, Instant now);
  void SendClose(CloseReason reason);

 private:
  Bytes Seal(const ServerPacket& packet);
  void Follow(const PeerAddress& from, uint64_t proof, size_t packet_size);

  Workspace& workspace_;
  LinkTerms terms_;
  PeerAddress address_;
  uint64_t moves_ = 0;
  RateLimit rate_;
  Instant opened_;
  Instant last_heard_;
  Instant last_sent_;
  std::optional<uint16_t> echo_;
  SecureLink link_;
};

}  // namespace tickgate
