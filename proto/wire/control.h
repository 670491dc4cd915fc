// The records of the control streams: what is said seldom, and must arrive. wire.fbs describes
// each field.
#pragma once

#include <bitset>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

#include "proto/bytes.h"
#include "proto/chat.h"
#include "proto/instant.h"
#include "proto/protocol.h"
#include "sim/core/time.h"
#include "sim/model/setup.h"

namespace tickgate {

// The `next_frame` at the end of the longest match.
inline constexpr FrameNumber kLastPossibleFrame{kMaxSeconds * kMaxHz + 1};

// The most that a client may send in one record.
inline constexpr size_t kMaxDivergenceBytes = size_t{1} << 20U;

struct Welcome {
  Seat seat;
  Setup setup;
  int64_t frames = 0;
  uint64_t next_input = 0;
  std::vector<uint8_t> pack;

  bool operator==(const Welcome&) const = default;
};

struct Timetable {
  Phase phase = Phase::kWaiting;
  std::chrono::microseconds origin{};

  bool operator==(const Timetable&) const = default;
};

struct Sync {
  FrameNumber frame;
  uint64_t offset = 0;
  std::vector<uint8_t> snapshot;

  bool operator==(const Sync&) const = default;
};

struct Finale {
  EndReason reason = EndReason::kTimeUp;
  FrameNumber next_frame;
  uint64_t checksum = 0;
  uint64_t next_input = 0;

  bool operator==(const Finale&) const = default;
};

struct Divergence {
  FrameNumber frame;
  std::vector<uint8_t> snapshot;

  bool operator==(const Divergence&) const = default;
};

struct Attendance {
  std::bitset<kMaxSeats> connected;

  bool operator==(const Attendance&) const = default;
};

struct Remark {
  Chat chat;
  uint64_t number = 0;

  bool operator==(const Remark&) const = default;
};

using Notice = std::variant<Welcome, Timetable, Sync, Finale, Divergence, Attendance, Remark>;

std::vector<uint8_t> EncodeNotice(const Notice& notice);

// `bytes` are untrusted. Numbers are checked against the protocol's limits, but a setup is still to
// be checked against its pack.
std::optional<Notice> DecodeNotice(Bytes bytes);

}  // namespace tickgate
