// What plays one unit for a bot.
#pragma once

#include <memory>

#include "sim/bot/archive.h"
#include "sim/bot/turn.h"

namespace tickgate::bot {

class Pilot {
 public:
  virtual ~Pilot() = default;

  // Gives the time of its next turn. A client's may come late.
  virtual Flicks Play(Turn& turn) = 0;
  // The general bot keeps nothing: it finds its feet again from the world.
  virtual void Keep(const Pack& /*pack*/, Archive& /*archive*/) {}
};

// `pack` outlives it.
std::unique_ptr<Pilot> MakeTreePilot(const Pack& pack, NodeId root);
std::unique_ptr<Pilot> MakeGeneralPilot(bool busy);

}  // namespace tickgate::bot
