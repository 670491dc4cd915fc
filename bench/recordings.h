// Stretches from the middle of long matches, recorded once to be played again and again.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <vector>

#include "sim/bot/bots.h"
#include "sim/core/check.h"
#include "sim/simulation.h"

namespace tickgate {

struct Recording {
  std::shared_ptr<const Pack> pack;
  Simulation start;
  std::vector<Frame> frames;
};

// The minute that follows the first `minutes`, at 30 Hz. The bots' messages are in its frames, so
// playing it takes none of their thinking.
inline Recording RecordMinute(const std::shared_ptr<const Pack>& pack, uint32_t rules,
                              uint32_t bots, int64_t minutes) {
  constexpr int32_t kHz = 30;
  Setup setup = *MakeSetup(*pack, std::vector<SeatChoice>(std::max(bots, 1U)), kHz, 1);
  setup.rules = rules;
  std::vector<BotSeat> seats(bots);
  for (uint32_t seat = 0; seat < bots; ++seat) seats[seat].seat = {seat};
  Bots players(setup, seats);
  Simulation simulation(pack, setup, Side::kServer);
  const auto play = [&] {
    Frame frame{.number = simulation.next_frame()};
    bots != 0 ? players.Seal(simulation, frame) : simulation.Seal(frame);
    return frame;
  };
  while (simulation.next_frame().value < minutes * 60 * kHz) play();
  Recording recording{pack, {pack, setup, Side::kServer}};
  recording.start.CopyFrom(simulation);
  while (recording.frames.size() < size_t{60} * kHz) recording.frames.push_back(play());
  TICKGATE_CHECK(!simulation.decided());
  return recording;
}

}  // namespace tickgate
