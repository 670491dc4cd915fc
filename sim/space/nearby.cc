#include "sim/space/nearby.h"

namespace tickgate {
namespace {

constexpr uint32_t kFewestUnitsForGrid = 48;

}  // namespace

void UpdateGrid(Engine& engine, const Unit& unit) {
  if (!engine.grid.built()) return;
  const UnitType& type = engine.pack[unit.type];
  if (type.intangible) return;
  engine.grid.Place(engine.SlotOf(unit), unit.position,
                    type.radius + engine.ProgressOf(unit).reach);
}

bool PrepareGrid(Engine& engine) {
  if (engine.grid.built()) return true;
  if (engine.world.units.size() < kFewestUnitsForGrid) return false;
  engine.grid.Build(engine.world.units.size());
  engine.world.units.ForAll([&](const Unit& unit) { UpdateGrid(engine, unit); });
  return true;
}

}  // namespace tickgate
