// One seat's bot. It plays the seat's hero, and any other unit that comes to obey the seat: by that
// unit's `bot`, or else as the general bot, which plays any pack. It knows only the units that its
// team sees, and acts only by messages.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "sim/simulation.h"

namespace tickgate {

namespace bot {
class Archive;
}

class Brain {
 public:
  // A `general` one ignores the pack's bots. So does a `busy` one, which changes its input whenever
  // it thinks, where the others play at a person's pace.
  Brain(Seat seat, uint64_t seed, bool busy, bool general = false);
  Brain(Brain&&) noexcept;
  Brain& operator=(Brain&&) noexcept;
  ~Brain();

  Seat seat() const;
  // Until this time of the match it has nothing to do.
  Flicks next_turn() const;
  // Appends what to send, without timestamps.
  void Think(const Simulation& simulation, Flicks now, std::vector<Message>& messages);
  // For a client, which calls it once a tick with its newest simulation.
  void Think(const Simulation& simulation, std::vector<Message>& messages) {
    Think(simulation, simulation.time(), messages);
  }

  // These three are for a match that is resumed. The first saves or restores its trees, with their
  // variables. The second is Think for those trees alone. The third ends that, and says whether the
  // general bot plays any of its units, which it then does afresh.
  void Keep(const Pack& pack, bot::Archive& archive);
  void Follow(const Simulation& simulation, Flicks now, std::vector<Message>& messages);
  bool WakeGeneralBot();

 private:
  struct Mind;
  std::unique_ptr<Mind> mind_;
};

}  // namespace tickgate
