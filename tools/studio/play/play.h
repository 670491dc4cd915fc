// A match of a pack in which the designer has the first seat, and bots the rest. It runs only when
// it is asked to, adds its frames to a recording, and can be written down as a scenario.
#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "sim/bot/bots.h"
#include "tools/studio/recording/recording.h"

namespace tickgate::studio {

inline constexpr Seat kDesignersSeat{0};
inline constexpr uint32_t kMaxPlaySeats = 64;
// So many fit in a scenario's file, beside a large pack.
inline constexpr size_t kMaxPlayInputs = 80'000;

// What is empty or 0 is left to the pack, but for the seed.
struct Lineup {
  std::string hero;
  int32_t team = 0;
  uint32_t seats = 0;
  uint64_t seed = 0;
  int32_t hz = 0;
  bool watching = false;  // A bot has the first seat too.
};

class Play {
 public:
  static Result<Play> Begin(const std::shared_ptr<const Pack>& pack, const Lineup& lineup);
  Recording BlankRecording() const;

  // From the designer's seat: at that time of the match or, if it has passed, as soon as can be.
  void Send(Message message, int64_t milliseconds);
  // Runs fewer frames if the deadline comes, or the play is over.
  void Run(int64_t frames, Recording& recording, Deadline deadline);

  // The text of a file whose `tests` is that path. It holds every seat's inputs, and so needs no
  // bots, and it expects what came of them.
  Result<std::string> AsScenario(Recording& recording, std::string_view tests);

  const Simulation& world() const { return world_; }
  bool over() const { return world_.decided() || full_; }
  // The presses that the gate dropped in the last Run.
  const std::vector<Event>& dropped() const { return heard_.dropped; }

 private:
  struct Input {
    Flicks at;
    Message message;
  };

  struct Listener final : EventSink {
    void OnEvent(const Event& event) override;

    int64_t hurts = 0;
    Fixed damage;
    int64_t despawns = 0;
    std::vector<Event> dropped;
  };

  Play(std::shared_ptr<const Pack> pack, const Setup& setup, bool watching);

  std::shared_ptr<const Pack> pack_;
  Simulation world_;
  Bots bots_;
  std::vector<std::string> seat_names_;
  std::deque<Input> waiting_;  // In order of time.
  std::vector<Input> sent_;
  Listener heard_;
  bool full_ = false;
};

}  // namespace tickgate::studio
