// The applications of one status: one acts, and the others wait behind it until their own ends.
#pragma once

#include "sim/rules/unit/attributes.h"
#include "sim/runtime/engine.h"

namespace tickgate {

// The source of a status that the scope applies.
UnitHandle ApplierOf(Engine& engine, const Scope& scope);
// What such a status runs with, on `board`.
Context AppliedContext(Engine& engine, const Scope& scope, uint32_t board);

// Makes an application the one that acts. The timeline keeps its beat.
void LetAct(Engine& engine, Status& status, const Context& context, Flicks ends,
            Handle<Cover> cover);
// For a status whose stacks, level or application has changed.
void RegrantModifiers(Engine& engine, const Status& status, Bonuses bonuses);
// Under `refresh`, or from an aura. Says whether the new one acts.
bool AddApplication(Engine& engine, const Scope& scope, Status& status, Flicks ends,
                    Handle<Cover> cover);
// Lets the best of those behind act: the highest level, and the newest of equals. False if there is
// none.
bool Promote(Engine& engine, Status& status);

// The time on the status's own clock.
Flicks ClockNow(Engine& engine, const Status& status);
// When its last application ends, on its own clock.
Flicks LastEndOf(Engine& engine, const Status& status);
// From now to `end`, which is on the status's clock. No end is kForever.
Flicks TimeUntil(Engine& engine, const Status& status, Flicks end);

}  // namespace tickgate
