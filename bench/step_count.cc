// Steps through a ten-hero fight for step_guard.sh, which counts the instructions in CountedSteps.
// It prints how many steps that was.
#include <cstdio>

#include "bench/bot_match.h"

extern "C" [[gnu::noinline]] uint64_t CountedSteps(tickgate::Simulation& simulation,
                                                   const std::vector<tickgate::Frame>& frames) {
  uint64_t checksum = 0;
  for (const tickgate::Frame& frame : frames) {
    simulation.Step(frame);
    checksum = simulation.Checksum();
  }
  return checksum;
}

int main() {
  constexpr size_t kSteps = 900;
  tickgate::BotMatch match(1);
  const std::vector<tickgate::Frame> frames = match.Play(kSteps);
  tickgate::Simulation again(tickgate::ArenaPack(), match.simulation().setup(),
                             tickgate::Side::kServer);
  TICKGATE_CHECK(CountedSteps(again, frames) == match.simulation().Checksum());
  std::printf("%zu\n", kSteps);
}
