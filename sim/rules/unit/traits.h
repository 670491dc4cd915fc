// What a unit has through its type, its states, its open clips and its statuses.
#pragma once

#include <string_view>

#include "sim/runtime/engine.h"

namespace tickgate {

// What gives a unit some traits.
struct Giver {
  Reason kind = Reason::kState;
  std::string_view name;
  const Context* context = nullptr;
  uint32_t holder = 0;  // Its serial.
  bool forbids_later = false;
};

inline const Context& ContextOf(Engine& engine, const OpenClip& open) {
  return engine.Get(open.run).context;
}

// Calls `test(traits, giver)` until it gives true. It must not change what the unit has.
template <typename Test>
bool AnyTraits(Engine& engine, const Unit& unit, Test&& test) {
  const Pack& pack = engine.pack;
  const UnitType& type = pack[unit.type];
  if (type.traits &&
      test(pack[type.traits], Giver{Reason::kState, type.name, &unit.context, unit.serial})) {
    return true;
  }
  for (const Machine& machine : engine.Of<Machine>(unit)) {
    const State& state = pack[machine.state];
    if (!state.traits) continue;
    const Giver giver{Reason::kState, state.name, &unit.context, machine.serial};
    if (test(pack[state.traits], giver)) return true;
  }
  for (const OpenClip& open : engine.Of<OpenClip>(unit)) {
    const Clip& clip = pack[open.clip];
    if (!clip.traits) continue;
    const std::string_view name = clip.name.empty() ? pack[clip.timeline].name : clip.name;
    const Giver giver{Reason::kClip, name, &ContextOf(engine, open), open.serial};
    if (test(pack[clip.traits], giver)) return true;
  }
  for (const Status& status : engine.Of<Status>(unit)) {
    const StatusDef& def = pack[status.status];
    const Giver giver{Reason::kStatus, def.name, &status.context, status.serial,
                      status.forbids_later != 0};
    if (test(pack[def.traits], giver)) return true;
  }
  return false;
}

bool HasTag(Engine& engine, const Unit& unit, TagId tag);

// Whether hitboxes, auras and queries find it.
bool IsTangible(Engine& engine, const Unit& unit);
// The same, for one that may seek a tag. That finds the types that have it, tangible or not.
inline bool IsFound(Engine& engine, const Unit& unit, TagId sought) {
  if (!sought) return IsTangible(engine, unit);
  return unit.life == Life::kAlive && HasTag(engine.pack, engine.pack[unit.type], sought);
}

// Grants the modifiers, under the serial of what gives them, and runs the `start` hooks.
void GiveTraits(Engine& engine, Unit& unit, TraitsId traits, uint32_t holder, Context context);
// The reverse, with the `end` hooks.
void TakeTraits(Engine& engine, Unit& unit, TraitsId traits, uint32_t holder, Context context);

// Gives the unit's clock the scale of its traits from now on. Says whether that is a new one.
bool UpdateClock(Engine& engine, Unit& unit);
Volatility VolatilityOfClock(Engine& engine, const Unit& unit);

}  // namespace tickgate
