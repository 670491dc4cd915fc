// The checkpoint and the admissions that a match gives its journal. saved.fbs describes each field.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "proto/bytes.h"
#include "proto/instant.h"
#include "proto/link/key.h"
#include "proto/protocol.h"
#include "proto/wire/records.h"
#include "server/match/admin_messages.h"
#include "server/match/desyncs.h"
#include "server/match/limits_hit.h"

namespace tickgate {

struct InputTotals {
  uint64_t applied = 0;
  uint64_t late = 0;
  uint64_t refused = 0;
};

struct SavedSeat {
  bool present = false;
  uint64_t first_receipt = 0;
  std::vector<Fate> receipts;
  InputTotals totals;
};

struct SavedWorld {
  std::vector<uint8_t> snapshot;
  std::vector<SavedSeat> seats;
  LimitsHit limits_hit;
  std::vector<int64_t> bots{};
};

// The server's half of a connect token.
struct Ticket {
  uint32_t number = 0;
  Seat seat;  // None for a spectator.
  Key secret{};
  Duration expires{};
  uint64_t session = 0;
  std::optional<CloseReason> withdrawn;
};

struct Admissions {
  std::vector<Ticket> tickets;
  uint32_t issued = 0;
  bool paused = false;
  std::vector<AcceptedMessage> messages{};
  std::vector<Seat> bots{};
  Desyncs desyncs{};
};

std::vector<uint8_t> Encode(const SavedWorld& checkpoint);
std::vector<uint8_t> Encode(const Admissions& admissions);

// The bytes may be damaged.
std::optional<SavedWorld> DecodeCheckpoint(const std::vector<uint8_t>& bytes);
std::optional<Admissions> DecodeAdmissions(const std::vector<uint8_t>& bytes);

}  // namespace tickgate
