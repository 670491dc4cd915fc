// A unit's body, and the traits that shape it: `gravity`, `drag`, `mass`, `tall` and `hurtboxes`.
#pragma once

#include "sim/runtime/engine.h"

namespace tickgate {

inline Body* FindBody(Engine& engine, const Unit& unit) {
  if (!engine.pack.has_bodies) return nullptr;
  return engine.First<Body>(unit);
}

// Makes one if the unit has none. Null without room.
Body* BodyFor(Engine& engine, Unit& unit);

// For a unit that has been given these traits, or has lost them.
void NoteBodyTraits(Engine& engine, Unit& unit, const Traits& traits);
// For a unit whose shape has changed. Contacts are found from the starts of legs, so it needs a new
// one even if it stands.
void Reshape(Engine& engine, Unit& unit);

// Reads its traits again.
void UpdateBody(Engine& engine, Unit& unit, Body& body);
Volatility VolatilityOfBody(Engine& engine, const Unit& unit);

}  // namespace tickgate
