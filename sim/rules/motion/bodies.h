// Solid units, which can't walk into each other.
#pragma once

#include <optional>

#include "sim/geometry/walls.h"
#include "sim/rules/motion/space.h"
#include "sim/runtime/meter.h"

namespace tickgate {

bool IsSolid(const Pack& pack, const Unit& unit);

// Calls `visit(other, place)` with each other solid unit that reaches within `range` of `centre`.
template <typename Visit>
void ForEachSolid(Engine& engine, const Unit& unit, Vec2 centre, Fixed range, Visit&& visit) {
  const size_t boxes = ForEachBody(engine, Box::Around(centre, centre, range), [&](Unit& other) {
    if (&other == &unit || !IsSolid(engine.pack, other)) return;
    const Vec2 place = engine.PositionOf(other);
    if (IsWithin(place - centre, range + engine.pack[other.type].radius)) visit(other, place);
  });
  ChargeLooks(engine, boxes);
}

// What a walker touches and is walking into.
struct Hindrance {
  Collision collision;
  const Unit* body = nullptr;  // Null for a wall.
};

std::optional<Hindrance> FindPressedBody(Engine& engine, const Unit& unit, Vec2 step);

// For a unit with a new leg: notes when it and the walkers near it next meet, or must turn.
void PredictBumps(Engine& engine, Unit& unit);

}  // namespace tickgate
