#include "sim/rules/motion/detour.h"

#include <algorithm>
#include <utility>

#include "sim/navigation/ground.h"
#include "sim/rules/motion/bodies.h"
#include "sim/rules/motion/space.h"
#include "sim/runtime/meter.h"

namespace tickgate {
namespace {

constexpr size_t kMostBodiesInDetour = 256;

}  // namespace

std::vector<Capsule> GatherHuddle(Engine& engine, const Unit& walker, const Unit& first,
                                  Fixed reach) {
  const auto radius_of = [&](const Unit& unit) { return engine.pack[unit.type].radius; };
  const Vec2 here = engine.PositionOf(walker);
  const Fixed radius = radius_of(walker);
  Found huddle(engine);
  const auto add = [&](Unit& other, Vec2) {
    if (IsStanding(other) && !std::exchange(engine.PendingOf(other).marked, true)) {
      huddle.Add(other);
    }
  };
  ForEachSolid(engine, walker, engine.PositionOf(first), {}, add);
  ForEachSolid(engine, walker, here, reach, add);
  // A whole ring is taken or not, so the order within one doesn't matter.
  for (size_t done = 0; done < huddle.size() && huddle.size() < kMostBodiesInDetour;) {
    for (const size_t end = huddle.size(); done < end; ++done) {
      ForEachSolid(engine, walker, engine.PositionOf(huddle[done]),
                   radius_of(huddle[done]) + Share(radius, 3, 1), add);
    }
  }
  std::vector<Capsule> bodies;
  for (const Unit* body : huddle.units()) {
    engine.PendingOf(*body).marked = false;
    const Vec2 place = engine.PositionOf(*body);
    // One that the walker overlaps is only as large as lets it out.
    const Fixed size = std::min(radius_of(*body) + kGraze, Length(place - here) - radius);
    if (size.raw >= 0) bodies.push_back({place, place, size});
  }
  SortPieces(bodies);
  return bodies;
}

void EndDetour(Engine& engine, const Unit& unit) {
  if (Jostle* jostle = engine.First<Jostle>(unit)) jostle->detouring = 0;
}

bool CutsDetourShort(Engine& engine, const Unit& unit, Vec2 to) {
  const Jostle* jostle = engine.First<Jostle>(unit);
  if (jostle == nullptr || jostle->detouring == 0) return false;
  const Vec2 here = engine.PositionOf(unit);
  const Fixed radius = engine.pack[unit.type].radius;
  bool cuts = false;
  ChargeLooks(engine, ForEachBody(engine, Box::Around(here, to, radius), [&](const Unit& other) {
                if (cuts || &other == &unit || !IsSolid(engine.pack, other) || !IsStanding(other))
                  return;
                const Vec2 place = engine.PositionOf(other);
                cuts = CutsInto({place, place, engine.pack[other.type].radius}, here, to, radius);
              }));
  return cuts;
}

}  // namespace tickgate
