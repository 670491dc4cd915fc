// Places units between where they were a frame ago and where they are, for rendering.
#pragma once

#include <vector>

#include "sim/simulation.h"

namespace tickgate {

class Interpolation {
 public:
  // Call just before `world` steps.
  void Remember(const Simulation& world);

  // `units` are those of `world`, and `progress` is from 0 to 1. They stay where they are unless
  // what was remembered is from the frame before.
  void Blend(const Simulation& world, Fixed progress, std::vector<UnitView>& units) const;

 private:
  std::vector<UnitView> before_;
  FrameNumber stepped_{-2};
};

}  // namespace tickgate
