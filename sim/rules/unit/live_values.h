// Modifiers and timelines' speeds that follow what they read. A unit's are read again after it has
// changed, before any more content runs, and at each sample if they read more than their own unit.
#pragma once

#include "sim/runtime/engine.h"

namespace tickgate {

// For a unit that is active.
inline void MarkStale(Engine& engine, Unit& unit) {
  Pending& pending = engine.PendingOf(unit);
  if (pending.stale || (!engine.Has<Modifier>(unit) && !engine.Has<Tempo>(unit))) return;
  pending.stale = true;
  engine.instant.stale.push_back(&unit);
}

enum class Billing : uint8_t { kPresentPayer, kEachOwner };

void RereadStaleUnits(Engine& engine, Billing billing);
inline void FollowChanges(Engine& engine, Billing billing = Billing::kPresentPayer) {
  if (!engine.instant.stale.empty()) RereadStaleUnits(engine, billing);
}

Volatility VolatilityOfLiveValues(Engine& engine, const Unit& unit);

}  // namespace tickgate
