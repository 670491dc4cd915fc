#include "sim/rules/terrain/changes.h"

#include <algorithm>
#include <utility>

#include "sim/rules/motion/following.h"
#include "sim/rules/motion/moves.h"
#include "sim/rules/motion/position.h"
#include "sim/rules/motion/route.h"
#include "sim/rules/motion/space.h"
#include "sim/runtime/meter.h"
#include "sim/runtime/queues.h"

namespace tickgate {
namespace {

// Paths will have to build the mesh round each change again.
constexpr int64_t kStepsPerChange = 250;

PlacedObstacle ObstacleOf(const Pack& pack, const Barrier& barrier) {
  return {&pack[barrier.traits].walls[barrier.wall], barrier.place, barrier.facing};
}

void NoteChange(Engine& engine, const Box& box, const Obstacle& shape, bool added) {
  ++engine.revision;
  if ((shape.layers() & (kWalking | kMoves)) != 0)
    engine.instant.terrain_changes.push_back({box, added});
}

void TakeDown(Engine& engine, const Barrier& barrier) {
  if (barrier.facing == Vec2{}) return;
  NoteChange(engine, engine.indexes.terrain.Lower(Engine::SlotOf(barrier)),
             *ObstacleOf(engine.pack, barrier).shape, false);
}

bool IsInPlace(const Engine& engine, const Barrier& barrier, const Unit& unit) {
  const Obstacle& shape = *ObstacleOf(engine.pack, barrier).shape;
  const bool round = shape.polygon.empty() && shape.from == Vec2{} && shape.to == Vec2{};
  return barrier.facing != Vec2{} && barrier.place == engine.PositionOf(unit) &&
         (round || barrier.facing == unit.facing);
}

void PutWallsInPlace(Engine& engine, const Unit& unit) {
  BillOwnerOf(engine, unit);
  for (Barrier& barrier : engine.Of<Barrier>(unit)) {
    if (IsInPlace(engine, barrier, unit)) continue;
    if (barrier.facing != Vec2{}) {
      if (IsDeepInDebt(engine)) continue;
      Charge(engine, kStepsPerChange);
    }
    TakeDown(engine, barrier);
    barrier.place = engine.PositionOf(unit);
    barrier.facing = unit.facing;
    const PlacedObstacle obstacle = ObstacleOf(engine.pack, barrier);
    NoteChange(engine,
               engine.indexes.terrain.Raise(Engine::SlotOf(barrier), obstacle, barrier.unit),
               *obstacle.shape, true);
  }
}

void Mark(Engine& engine, Unit& unit, Found& found) {
  if (unit.life == Life::kAlive && !std::exchange(engine.PendingOf(unit).marked, true))
    found.Add(unit);
}

void Unmark(Engine& engine, Found& found) {
  for (const Unit* unit : found.units()) engine.PendingOf(*unit).marked = false;
}

void MakeRoom(Engine& engine, std::span<const TerrainChange> changes) {
  Found near(engine);
  const auto consider = [&](Unit& unit) {
    const UnitType& type = engine.pack[unit.type];
    if (!type.flies && (type.footing != 0 || unit.leg.moves())) Mark(engine, unit, near);
  };
  for (const auto& [box, added] : changes) {
    // A leg that was to end at a wall which has gone just goes on from there.
    if (!added) continue;
    ForEachBody(engine, box, consider);
    engine.indexes.ghosts.Search(box, [&](uint32_t slot) { consider(engine.All<Unit>()[slot]); });
  }
  Unmark(engine, near);
  near.ForEach([&](Unit& unit) {
    if (IsInArc(engine, unit) || FindAttachment(engine, unit) != nullptr) return;
    BillOwnerOf(engine, unit);
    Extricate(engine, unit);
    const Layers layers = kWalking | kMoves;
    if (unit.leg.moves() &&
        !UnitGround(engine, unit, layers).IsClear(engine.PositionOf(unit), unit.leg.end)) {
      EndLeg(engine, unit);
    }
  });
}

// A walker that moves is on the agenda, or else in this instant.
void WarnWalkers(Engine& engine, std::vector<TerrainChange>& changes) {
  constexpr size_t kMostChangesApart = 16;
  if (changes.size() > kMostChangesApart) {
    Box all = changes[0].box;
    for (const TerrainChange& change : changes) all = all.With(change.box);
    changes = {{all, true}, {all, false}};
  }
  Found walkers(engine);
  const auto consider = [&](Unit& unit) {
    if (unit.walk.gait == Gait::kGoing &&
        std::ranges::any_of(changes, [&](const TerrainChange& change) {
          return BearsOnRoute(engine, unit, change);
        })) {
      Mark(engine, unit, walkers);
    }
  };
  engine.indexes.agenda.ForEachSlot([&](uint32_t slot) { consider(engine.All<Unit>()[slot]); });
  for (Unit* unit : engine.instant.active) consider(*unit);
  Unmark(engine, walkers);
  walkers.ForEach([&](Unit& unit) {
    unit.walk.lost = Lost::kStale;
    EndLeg(engine, unit);
  });
}

}  // namespace

void RaiseWalls(Engine& engine, Unit& unit, TraitsId traits, uint32_t holder) {
  if (unit.life >= Life::kDismissed) return;
  for (uint32_t wall = 0; wall < engine.pack[traits].walls.size(); ++wall) {
    engine.Add(unit, Barrier{.holder = holder, .traits = traits, .wall = wall});
    Charge(engine, kStepsPerChange);
  }
  engine.instant.builders.push_back(&unit);
}

void LowerWalls(Engine& engine, Unit& unit, std::optional<uint32_t> holder) {
  for (Barrier& barrier : engine.Of<Barrier>(unit)) {
    if (holder && barrier.holder != *holder) continue;
    TakeDown(engine, barrier);
    engine.Remove(barrier);
    Enqueue(engine, unit, Stage::kMotion);
  }
}

bool HasWallsToCarry(Engine& engine, const Unit& unit) {
  return unit.leg.moves() || engine.FindIf<Barrier>(unit, [&](const Barrier& barrier) {
    return !IsInPlace(engine, barrier, unit);
  }) != nullptr;
}

int CutWalls(Engine& engine, const Unit& unit, TagId tag, Vec2 centre, Fixed radius, Flicks until) {
  Terrain& terrain = engine.indexes.terrain;
  const Ground ground(terrain, kAllBlocking | kBrush, radius + kGraze + kGraze);
  std::vector<uint32_t> walls;
  ground.ForEachHolding(centre, [&](const PlacedObstacle&, uint32_t id) {
    if (id < engine.pack.walls.size() && Contains(engine.pack.walls[id].tags, tag))
      walls.push_back(id);
  });
  ChargeLooks(engine, ground.looks());
  int count = 0;
  for (const uint32_t wall : walls) {
    if (terrain.IsCut(wall)) continue;
    const Clearing* clearing = engine.Add(unit, Clearing{.wall = wall, .until = until});
    if (clearing == nullptr) break;
    engine.indexes.regrowth.Set(Engine::SlotOf(*clearing), until);
    NoteChange(engine, terrain.SetCut(wall, true), engine.pack.walls[wall], false);
    ++count;
  }
  // Those of one cut are neighbours, and share their tiles.
  Charge(engine, count == 0 ? 0 : kStepsPerChange + count * kStepsPerChange / 16);
  return count;
}

void RegrowWalls(Engine& engine) {
  Agenda& regrowth = engine.indexes.regrowth;
  while (regrowth.first_time() <= engine.now) {
    Clearing& clearing = engine.All<Clearing>()[regrowth.first_slot()];
    regrowth.Set(regrowth.first_slot(), kForever);
    NoteChange(engine, engine.indexes.terrain.SetCut(clearing.wall, false),
               engine.pack.walls[clearing.wall], true);
    engine.Remove(clearing);
  }
  ApplyTerrainChanges(engine);
}

void ApplyAllTerrainChanges(Engine& engine) {
  Instant& instant = engine.instant;
  engine.SortByLot(instant.builders);
  for (const Unit* unit : instant.builders) PutWallsInPlace(engine, *unit);
  instant.builders.clear();
  if (instant.terrain_changes.empty()) return;
  MakeRoom(engine, instant.terrain_changes);
  WarnWalkers(engine, instant.terrain_changes);
  instant.terrain_changes.clear();
}

void RebuildTerrain(Engine& engine) {
  Terrain& terrain = engine.indexes.terrain = Terrain(*engine.pack.map, engine.pack.cell_size);
  engine.indexes.regrowth.Clear();
  for (const Clearing& clearing : engine.All<Clearing>().Of(0)) {
    terrain.SetCut(clearing.wall, true);
    engine.indexes.regrowth.Set(Engine::SlotOf(clearing), clearing.until);
  }
  for (const Unit& unit : engine.All<Unit>().Of(0)) {
    for (const Barrier& barrier : engine.Of<Barrier>(unit)) {
      terrain.Raise(Engine::SlotOf(barrier), ObstacleOf(engine.pack, barrier), barrier.unit);
    }
  }
}

}  // namespace tickgate
