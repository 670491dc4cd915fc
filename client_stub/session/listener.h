// What a session tells the game.
#pragma once

#include <compare>
#include <cstdint>
#include <string_view>

#include "proto/chat.h"
#include "proto/protocol.h"
#include "sim/simulation.h"

namespace tickgate {

// Counts one session's inputs, from 0.
struct InputNumber {
  uint64_t value = 0;

  constexpr auto operator<=>(const InputNumber&) const = default;
};

// What became of an input. Each gets one, in the order sent.
struct Receipt {
  InputNumber input;
  Refusal refusal = Refusal::kNone;
  FrameNumber asked;
  FrameNumber frame;  // The one that holds it, if it was applied.
  MessageId message;

  bool applied() const { return refusal == Refusal::kNone; }
  bool late() const { return applied() && frame > asked; }
};

// A cue is either kPlayed, or kPredicted and later one of kConfirmed and kCancelled. So start its
// sound or effect on the first two, and never on the others.
struct Cue {
  enum class Stage : uint8_t { kPlayed, kPredicted, kConfirmed, kCancelled };

  uint64_t id = 0;  // The same at every stage.
  Stage stage = Stage::kPlayed;
  FrameNumber frame;
  UnitHandle unit;
  std::string_view name;
  bool unseen = false;  // Only with `keep_unseen`.
  Event event;          // All of it, as last predicted or as confirmed.
};

// Called from within the session. Of the session's methods it may call Send and the const ones,
// except from OnEvent, which comes in the middle of a step.
class SessionListener : public EventSink {
 public:
  // Every event of the confirmed world that is in the team's sight, once.
  void OnEvent(const Event& /*event*/) override {}
  // `confirmed` has just run `frame`.
  virtual void OnFrame(const Frame& /*frame*/, const Simulation& /*confirmed*/) {}
  // `confirmed` was replaced by a snapshot. The frames that this skips are never reported.
  virtual void OnSnapshot(const Simulation& /*confirmed*/) {}
  virtual void OnReceipt(const Receipt& /*receipt*/) {}
  virtual void OnCue(const Cue& /*cue*/) {}
  // The confirmed world isn't the server's as `frame` begins. It stands still until repaired.
  virtual void OnDesync(FrameNumber /*frame*/) {}
  // In a sync test, simulating up to `frame` again gave another world.
  virtual void OnSyncTestFailure(FrameNumber /*frame*/, const Difference& /*difference*/) {}
  // A seat's player came or went, in any phase. On joining, it is told of all who are there.
  virtual void OnAttendance(Seat /*seat*/, bool /*connected*/) {}
  // What a player said to this client, each once and in the server's order. Its own come too.
  virtual void OnChat(const Chat& /*chat*/) {}
};

}  // namespace tickgate
