// Hitboxes, and when they touch units. A contact's time follows from the two legs, so it is known
// in advance, and is worked out again whenever either unit gets a new leg.
#pragma once

#include "sim/runtime/engine.h"

namespace tickgate {

enum HitboxParameter : uint8_t {
  kHitboxCircle,
  kHitboxBox,
  kHitboxCone,
  kHitboxOffset,
  kHitboxTeam,
  kHitboxWhere,
  kHitboxOrder,
  kHitboxMaxHits,
  kHitboxDo,
  kHitboxFinds,
  kHitboxHeight,
};

// For as long as the scope's clip is open, or else for this instant.
bool OpenHitbox(Engine& engine, const Scope& scope, const Action& action);
// What it has touched by now is still judged.
void CloseHitbox(Engine& engine, Hitbox& hitbox);
// With its memory of what it has touched.
void RemoveHitbox(Engine& engine, Hitbox& hitbox);
void IndexHitbox(Engine& engine, const Hitbox& hitbox);

// For a unit that has turned, or at a sample: has shapes and `where` read again.
void RereadHitboxes(Engine& engine, Unit& unit);
bool HasHitboxToSample(Engine& engine, const Unit& unit);

// For a unit with a new leg: its own hitboxes, and those that it may run into.
void PredictHits(Engine& engine, Unit& unit);

// As an instant begins, before anything can move or close: notes what the unit's hitboxes have
// reached by then.
void NoteTouchesReached(Engine& engine, Unit& unit);
// Reads the hitbox again if it must be, and notes what it touches now.
void NoteTouches(Engine& engine, Hitbox& hitbox);
// Whether the unit has a hitbox with something to do in this instant.
bool HasHitsDue(Engine& engine, const Unit& unit);

void ForgetTouch(Engine& engine, Hitbox& hitbox, Touched& touched);

HitboxView ViewOf(Engine& engine, const Hitbox& hitbox);

}  // namespace tickgate
