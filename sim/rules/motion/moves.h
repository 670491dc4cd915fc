// A `move` that is spread over its clip: a line, a slide along walls or an arc.
#pragma once

#include <optional>

#include "sim/rules/motion/stretch.h"
#include "sim/runtime/engine.h"

namespace tickgate {

// Says whether there was room.
bool StartMove(Engine& engine, const Scope& scope, Vec2 step, Fixed height, bool slides);

// What it asks of the next leg; none if its timeline stands still.
std::optional<Stretch> StretchOf(Engine& engine, Move& move);
// Turns the steps of sliding moves along the walls that they lead into. Says whether any did.
bool SlideMoves(Engine& engine, Unit& unit);
// For a run whose playhead has been moved on by hand: goes at once as far as it would have.
void SkipMoves(Engine& engine, const Run& run);

bool IsInArc(Engine& engine, const Unit& unit);
// When the first of its arcs ends, and how far they lift it at a time from now until then.
Flicks EndOfArcs(Engine& engine, const Unit& unit);
Fixed ArcsAt(Engine& engine, const Unit& unit, Flicks time);

}  // namespace tickgate
