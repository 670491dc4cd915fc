// A match of the arena that bots play with no server and no network, to give benchmarks and tests
// the frames of a real fight.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "proto/codec/frame_codec.h"
#include "proto/common/stamps.h"
#include "sim/authoring/load.h"
#include "sim/bot/brain.h"
#include "sim/core/check.h"
#include "sim/core/random.h"
#include "sim/simulation.h"

namespace tickgate {

// The arena as both versions of the rules can play it, so that figures compare between releases.
inline std::shared_ptr<const Pack> ArenaPack() {
  static const Registry registry;
  static const auto pack = LoadPack(TICKGATE_SOURCE_DIR "/bench/plain_arena", registry).pack;
  TICKGATE_CHECK(pack != nullptr);
  return pack;
}

class BotMatch {
 public:
  static constexpr uint32_t kSeats = 10;

  // Busy bots move their sticks on every tick.
  explicit BotMatch(uint64_t seed, int32_t hz = 30, bool busy = true,
                    uint32_t rules = kRulesVersion)
      : simulation_(ArenaPack(), SetupFor(seed, hz, rules), Side::kServer), moments_{seed} {
    for (uint32_t seat = 0; seat < kSeats; ++seat) {
      brains_.emplace_back(Seat{seat}, seed + seat, busy);
    }
  }

  // Seals the next frame as a server would. Each bot acts at a moment of its own within it.
  Frame Step() {
    const int32_t hz = simulation_.setup().hz;
    Frame frame{.number = simulation_.next_frame()};
    const Flicks first = FirstFlickOf(frame.number, hz);
    const Flicks span = LastFlickOf(frame.number, hz) - first;
    for (uint32_t seat = 0; seat < kSeats; ++seat) {
      if (frame.number.value == 0) frame.presence.push_back({Seat{seat}, true});
      std::vector<Message> messages;
      brains_[seat].Think(simulation_, messages);
      const Flicks moment{first.count + static_cast<int64_t>(moments_.Below(span.count))};
      for (Message& message : messages) {
        message.seat = Seat{seat};
        message.early = EarlyOnGrid(moment, frame.number, hz);
        frame.messages.push_back(Quantise(message));
      }
    }
    simulation_.Seal(frame);
    return frame;
  }

  std::vector<Frame> Play(size_t count) {
    std::vector<Frame> frames(count);
    for (Frame& frame : frames) frame = Step();
    return frames;
  }

  const Simulation& simulation() const { return simulation_; }

 private:
  static Setup SetupFor(uint64_t seed, int32_t hz, uint32_t rules) {
    Setup setup = *MakeSetup(*ArenaPack(), std::vector<SeatChoice>(kSeats), hz, seed);
    setup.rules = rules;
    return setup;
  }

  Simulation simulation_;
  Random moments_;
  std::vector<Brain> brains_;
};

}  // namespace tickgate
