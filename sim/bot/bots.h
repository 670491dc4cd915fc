// The bots that play beside the simulation that seals a match's frames. Each looks at the world at
// times of its own, within frames, and what it sends goes into the frame like any player's message.
// So their match depends on its setup alone, and whoever replays it needs no bots.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sim/bot/brain.h"

namespace tickgate {

struct BotSeat {
  Seat seat;
  bool general = false;  // It plays as the general bot, even a unit that has a `bot`.
};

class Bots {
 public:
  Bots(const Setup& setup, std::span<const BotSeat> seats);

  // In place of the server's `simulation.Seal`. Appends the bots' messages to the frame's and, the
  // first time, their coming. They may take up a match that is under way.
  void Seal(Simulation& simulation, Frame& frame, EventSink* events = nullptr);

  // Between two frames: where each tree stands, and its variables.
  std::vector<int64_t> Save(const Pack& pack);
  // These two may come before the first Seal, so that trees go on as if the match had never
  // stopped. The first takes what Save gave when the world was as it is now; after a failure the
  // bots can't be used. The second steps a frame that was sealed earlier, with the trees thinking
  // as they did then.
  [[nodiscard]] bool Restore(const Simulation& simulation, std::span<const int64_t> saved);
  void Follow(Simulation& simulation, const Frame& frame, EventSink* events = nullptr);

 private:
  enum class Stage : uint8_t { kNew, kFollowing, kPlaying };

  void Keep(const Pack& pack, bot::Archive& archive);
  void Arrive(Frame& frame, int32_t hz);
  // Runs `frame` up to its last turn, and gives `sent` their messages.
  void PlayTurns(Simulation& simulation, const Frame& frame, Frame& sent, EventSink* events);
  void TakeTurns(const Simulation& simulation, Flicks now);
  void Post(const Setup& setup, Frame& frame);

  std::vector<Brain> brains_;
  Stage stage_ = Stage::kNew;
  Flicks next_turn_;
  std::vector<Message> outbox_;  // Their stamp is in a later frame than they were decided in.
  Flicks stamp_;
};

}  // namespace tickgate
