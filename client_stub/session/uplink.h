// The client's end of one connection: its streams, and when to send. Inputs leave at once, and are
// repeated more quickly the more is being lost, unless the path is congested. With nothing to say
// it sends ten packets a second.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "client_stub/session/server_clock.h"
#include "proto/codec/compression.h"
#include "proto/link/congestion.h"
#include "proto/link/link.h"
#include "proto/link/packet.h"
#include "proto/link/stream.h"
#include "proto/wire/records.h"

namespace tickgate {

class Uplink {
 public:
  // `clock` outlives it.
  Uplink(const Key& secret, const LinkTerms& terms, ServerClock& clock, Instant now);

  StreamSender& inputs() { return inputs_; }
  StreamSender& control() { return control_; }
  StreamReceiver& notices() { return notices_; }
  StreamReceiver& frames() { return frames_; }

  Instant last_heard() const { return last_heard_; }
  // The share of recent packets to the server that never arrived.
  double loss() const { return loss_; }
  // Whether any did lately, either way.
  bool loses_packets() const { return loss_ > 0 || link_.loss() > 0; }
  // How long it takes to send an input often enough that one copy nearly always arrives.
  Duration repeat_time() const;

  void SetTickRate(int32_t hz);
  void SendSoon() { urgent_ = true; }

  // Takes all but the packet's frames and receipts. The result is valid until the next call.
  std::optional<ServerPacket> Open(Bytes packet, Instant now);
  void TakeFrames(const Piece& piece);

  Instant deadline() const;
  // Whether to send a packet, or one more. `sent` counts those of this turn.
  bool Due(int sent, Instant now);
  // Adds the streams to what the packet says of the world. The result is valid until the next call.
  Bytes Seal(ClientPacket packet, Instant now);

 private:
  int repeats() const;
  uint64_t in_flight() const { return inputs_.in_flight() + control_.in_flight(); }
  // When the stream next has a backlog that may leave.
  Instant ReadyFor(const StreamSender& stream) const;

  ServerClock& clock_;
  SecureLink link_;
  PacketWriter writer_;
  PacketBuffer opened_{};
  PacketBuffer sealed_{};
  StreamSender inputs_;
  StreamSender control_;
  StreamReceiver notices_{kMaxBlobBytes};
  StreamReceiver frames_{kMaxFrameRecordBytes};
  CongestionControl congestion_;
  std::vector<uint8_t> frames_islands_;
  std::vector<uint8_t> notices_islands_;
  uint64_t path_proof_ = 0;
  double loss_ = 0;
  int repeats_left_ = 0;
  bool urgent_ = true;
  Duration resend_interval_;
  Instant last_heard_;
  Instant last_sent_;
  Instant last_repeated_;
};

}  // namespace tickgate
