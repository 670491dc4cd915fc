// The packets of a connection, before encryption. wire.fbs describes each field.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>

#include "proto/bytes.h"
#include "proto/instant.h"
#include "proto/link/stream.h"
#include "proto/protocol.h"

namespace tickgate {

// How many bytes of streams and receipts fit in a packet, whatever else it holds.
inline constexpr size_t kPacketRoom = 1056;

// How much of that room a list of islands takes.
inline size_t RoomFor(Bytes islands) { return islands.empty() ? 0 : islands.size() + 16; }

inline constexpr Duration kHeldUnit = std::chrono::microseconds(50);

struct ClientPacket {
  uint32_t frames_received = 0;
  uint32_t control_received = 0;
  uint32_t frame = 0;
  uint32_t checksum = 0;
  uint16_t next_receipt = 0;
  uint16_t round_trip_ms = 0;
  Piece inputs;
  Piece control;
  uint64_t path_proof = 0;
  std::optional<CloseReason> close;
  uint16_t queue_ms = 0;
  Bytes frames_islands;
  Bytes control_islands;
  bool patient = false;
};

struct ServerPacket {
  uint32_t clock_us = 0;
  uint32_t inputs_received = 0;
  uint32_t control_received = 0;
  uint16_t echo = 0;
  uint16_t held = 0;  // In kHeldUnit.
  uint8_t loss = 0;
  Piece frames;
  Piece control;
  Bytes receipts;
  Bytes inputs_islands;
  Bytes control_islands;
  // A packet with either of these holds nothing else.
  uint64_t path_challenge = 0;
  std::optional<CloseReason> close;
};

// Allocates nothing. A result is valid until the next call.
class PacketWriter {
 public:
  PacketWriter();
  ~PacketWriter();

  Bytes Write(const ClientPacket& packet);
  Bytes Write(const ServerPacket& packet);

 private:
  struct Buffer;
  std::unique_ptr<Buffer> buffer_;
};

// `bytes` are untrusted, and aligned to 8. The result points into them.
std::optional<ClientPacket> ReadClientPacket(Bytes bytes);
std::optional<ServerPacket> ReadServerPacket(Bytes bytes);

}  // namespace tickgate
