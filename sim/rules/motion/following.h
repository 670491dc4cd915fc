// Motion that depends on another unit's legs: `chase` and `attach`.
#pragma once

#include <optional>

#include "sim/rules/motion/stretch.h"
#include "sim/runtime/engine.h"

namespace tickgate {

// Says whether there was room.
bool StartChase(Engine& engine, const Scope& scope, const Chase& chase);
// Without a quarry, it goes on to where the old one is now.
void RedirectChase(Engine& engine, Chase& chase, const Unit* quarry);

// What it asks of the next leg; none if its timeline stands still.
std::optional<Stretch> StretchOf(Engine& engine, Chase& chase);
// For a run whose playhead has been moved on by hand: goes at once as far as it would have.
void SkipChases(Engine& engine, const Run& run, Flicks skipped);

// As having arrived. Its unit's leg has ended.
void EndChase(Engine& engine, Chase& chase);
// Ends the chases that have arrived. Says whether there were any.
bool EndArrivedChases(Engine& engine, Unit& unit);
// Brings the unit's `contact` forward to when it meets a quarry, or must turn after one.
void WatchQuarries(Engine& engine, Unit& unit);
// Whether a quarry is no longer where its chase is heading.
bool HasQuarryMoved(Engine& engine, const Unit& unit);
// For a unit that has a new leg.
void AlertChasers(Engine& engine, const Unit& unit);

// Says whether there was room.
bool StartAttachment(Engine& engine, const Scope& scope, const Unit& carrier, Vec2 offset);
// The newest whose carrier is still there.
const Attachment* FindAttachment(Engine& engine, const Unit& unit);
// The carrier's leg from now on, at the offset.
Leg CarriedLeg(Engine& engine, const Attachment& attachment);
// For a unit that has turned, or has a new leg.
void CarryAttached(Engine& engine, const Unit& unit);

}  // namespace tickgate
