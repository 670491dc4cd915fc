// Evaluating for someone other than the world: the server alone, a listener, a game or a bot.
#pragma once

#include <utility>

#include "sim/runtime/meter.h"

namespace tickgate {

// For what only an onlooker evaluates. Its rolls are not the unit's next, which it would give away.
inline Probe OutsidersProbe(const Engine& engine, const Unit& unit) {
  return {{engine.LotOf(~unit.key)}, kStepsPerOwner};
}

// For saying what the unit's own evaluation would find now. Its rolls are a copy of the unit's.
inline Probe RehearsalProbe(const Unit& unit) { return {{unit.dice}, kStepsPerOwner}; }

// Holds a probe. Other peers don't make it, so while it lives, to change the world, to roll a
// unit's dice or to charge an owner aborts. It frees the lists that were made meanwhile.
class Probing {
 public:
  Probing(Engine& engine, const Probe& probe)
      : engine_(engine),
        probe_(probe),
        payer_(std::exchange(engine.instant.payer, nullptr)),
        revision_(engine.revision),
        items_(engine.instant.items.size()) {}
  Probing(const Probing&) = delete;
  Probing& operator=(const Probing&) = delete;
  ~Probing() {
    TICKGATE_CHECK(engine_.revision == revision_);
    engine_.instant.payer = payer_;
    engine_.instant.items.resize(items_);
  }

  Probe& probe() { return probe_; }
  // The scope, with this probe's rolls and work.
  Scope In(Scope scope) {
    scope.probe = &probe_;
    return scope;
  }

 private:
  Engine& engine_;
  Probe probe_;
  Unit* payer_;
  uint64_t revision_;
  size_t items_;
};

}  // namespace tickgate
