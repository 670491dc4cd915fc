// A match's events, kept in their C form until the game takes them, and the names that they and
// every other struct point to.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "client_stub/capi/tickgate.h"
#include "client_stub/session/listener.h"
#include "proto/common/queue.h"

namespace tickgate::capi {

class NameTable {
 public:
  // The same address for the same text, for as long as the table lives.
  const char* operator()(std::string_view name);
  // Empty for none.
  const char* Of(Reason reason) {
    return (*this)(reason == Reason::kNone ? std::string_view() : NameOf(reason));
  }

 private:
  std::set<std::string, std::less<>> names_;
};

class EventQueue final : public EventSink {
 public:
  EventQueue(NameTable& names, uint32_t ignored) : names_(names), ignored_(ignored) {}

  // With no prediction, so a cue is simply played.
  void OnEvent(const Event& event) override;
  void AddCue(const Cue& cue);
  void AddRefusal(FrameNumber frame, const Simulation& world, Seat seat, MessageId message,
                  Refusal refusal);
  // It comes before any other.
  void AddWorld(const Simulation& world);
  void AddDesync(FrameNumber frame) {
    Push(TG_EVENT_DESYNC, {.frame = frame, .time = TimeOf(frame)});
  }

  std::optional<tg_event> Take();
  uint64_t dropped() const { return dropped_; }

 private:
  // Null if the kind is ignored.
  tg_event* Push(int32_t kind, const Event& event);

  NameTable& names_;
  uint32_t ignored_;
  int32_t hz_ = 1;
  Queue<tg_event> events_;
  uint64_t cues_played_ = 0;
  uint64_t dropped_ = 0;
};

}  // namespace tickgate::capi
