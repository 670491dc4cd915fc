// A match of the arena that bots play with no server and no network, to give benchmarks and tests
// the frames of a real fight.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "client_stub/bot/brain.h"
#include "proto/frame_codec.h"
#include "sim/authoring/load.h"
#include "sim/simulation.h"

namespace tickgate {

inline std::shared_ptr<const Pack> ArenaPack() {
  static const Registry registry;
  static const auto pack = LoadPack(TICKGATE_SOURCE_DIR "/examples/arena", registry).pack;
  TICKGATE_CHECK(pack != nullptr);
  return pack;
}

class BotMatch {
 public:
  static constexpr uint32_t kSeats = 10;

  explicit BotMatch(uint64_t seed, int32_t hz = 30)
      : simulation_(ArenaPack(),
                    *MakeSetup(*ArenaPack(), std::vector<SeatChoice>(kSeats), hz, seed),
                    Side::kServer) {
    for (uint32_t seat = 0; seat < kSeats; ++seat) {
      brains_.emplace_back(Seat{seat}, seed + seat, /*busy=*/true);
    }
  }

  // Seals the next frame as a server would, and runs it.
  Frame Step() {
    Frame frame{.number = simulation_.next_frame()};
    frame.effects.assign(simulation_.effects().begin(), simulation_.effects().end());
    for (uint32_t seat = 0; seat < kSeats; ++seat) {
      if (frame.number.value == 0) frame.presence.push_back({Seat{seat}, true});
      std::vector<Message> messages;
      brains_[seat].Think(simulation_, messages);
      for (Message& message : messages) {
        message.seat = Seat{seat};
        frame.messages.push_back(Quantise(message));
      }
    }
    simulation_.Step(frame);
    return frame;
  }

  std::vector<Frame> Play(size_t count) {
    std::vector<Frame> frames(count);
    for (Frame& frame : frames) frame = Step();
    return frames;
  }

  const Simulation& simulation() const { return simulation_; }

 private:
  Simulation simulation_;
  std::vector<Brain> brains_;
};

}  // namespace tickgate
