// Forces a rollback after every frame, to find rules that depend on anything outside the world.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "proto/common/queue.h"
#include "sim/simulation.h"

namespace tickgate {

class SyncTest {
 public:
  SyncTest(const std::shared_ptr<const Pack>& pack, const Setup& setup, uint32_t depth);

  // Starts again from this world.
  void Restart(const Simulation& confirmed);
  // `confirmed` has just run `frame`. Simulates the last frames again, and compares.
  std::optional<Difference> Check(const Frame& frame, const Simulation& confirmed);

 private:
  uint32_t depth_;
  Simulation past_;
  Simulation again_;
  Queue<Frame> frames_;  // From `past_` to the confirmed world.
  std::vector<uint8_t> snapshot_;
};

}  // namespace tickgate
