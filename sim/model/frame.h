// A frame is everything that enters the world on one tick. Nothing enters it any other way.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "sim/core/time.h"
#include "sim/core/vec.h"
#include "sim/model/ids.h"

namespace tickgate {

// A server seals no more of the seats' messages than this into one frame.
inline constexpr size_t kMaxMessagesPerFrame = 4096;

// In place of a message's seat: it is the server's operator's, for whichever `unit` it names. No
// `controls` limit it, and it goes before the seats' messages of its instant. Rules 1 ignore it.
inline constexpr Seat kAdminSeat{kNoIndex - 1};

// A button's press or release.
struct Message {
  Seat seat;
  MessageId name;
  bool release = false;
  // The timestamp: how long before the frame's time it happened, from 0 to kTimePerFrame - 1. The
  // message takes effect then. See StampOf and EarlyOf.
  uint32_t early = 0;
  Vec2 aim;           // A stick, a direction or a point, as the message's definition says.
  UnitHandle target;  // For a message aimed at a unit.
  UnitHandle unit;    // Who acts. None means the seat's hero.
  Vec2 aim_end;       // The second point, for `aim: vector`.
  ChoiceId choice;    // For a message with `choices`. See FindChoice.

  bool operator==(const Message&) const = default;
};

// A player came or went. Going releases the seat's held buttons.
struct Presence {
  Seat seat;
  bool present = false;
  uint32_t early = 0;  // As a message's.

  bool operator==(const Presence&) const = default;
};

// Why a server clip of rules 1 ran.
struct Rules1Context {
  UnitHandle source;
  UnitHandle target;
  Vec2 aim;
  uint32_t board = 0;
  int32_t level = 0;

  bool operator==(const Rules1Context&) const = default;
};

// What the server found for a `side: server` clip. A game that stores or sends frames itself keeps
// every field as it is. Rules 2 use `value` and the last two; rules 1 use all but those two.
struct Effect {
  uint32_t kind = 0;
  ClipId clip;
  uint32_t entry = 0;  // The serial of the clip's entry.
  uint32_t part = 0;
  UnitHandle unit;
  UnitHandle victim;
  Vec2 value;
  Rules1Context context;
  Flicks time;         // When it was found.
  uint64_t order = 0;  // Which of that instant's questions to the server it answers.

  bool operator==(const Effect&) const = default;
};

struct Frame {
  FrameNumber number;
  std::vector<Presence> presence;
  std::vector<Effect> effects;  // In the order found.
  // One seat's messages of one timestamp are in the order sent. No other order matters.
  std::vector<Message> messages;

  bool operator==(const Frame&) const = default;
};

// The time that `early` stands for in a frame: rounded down to a flick, and never outside the
// frame.
constexpr Flicks StampOf(FrameNumber frame, uint32_t early, int32_t hz) {
  return std::max(Flicks{(TimeOf(frame).count - early) / hz}, FirstFlickOf(frame, hz));
}

// The `early` that stands for `stamp` in its frame, which is FrameAt(stamp, hz).
constexpr uint32_t EarlyOf(Flicks stamp, int32_t hz) {
  return static_cast<uint32_t>((TimeOf(FrameAt(stamp, hz)) - ToTime(stamp, hz)).count);
}

}  // namespace tickgate
