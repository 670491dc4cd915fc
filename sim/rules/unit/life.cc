#include "sim/rules/unit/life.h"

#include <algorithm>
#include <map>

#include "sim/rules/combat/status.h"
#include "sim/rules/expression/values.h"
#include "sim/rules/machine.h"
#include "sim/rules/motion/position.h"
#include "sim/rules/motion/space.h"
#include "sim/rules/schedule.h"
#include "sim/rules/terrain/changes.h"
#include "sim/rules/terrain/vision.h"
#include "sim/rules/timeline/timeline.h"
#include "sim/rules/timeline/undo.h"
#include "sim/rules/tree/slots.h"
#include "sim/rules/tree/tree.h"
#include "sim/rules/unit/change.h"
#include "sim/rules/unit/ownership.h"
#include "sim/rules/unit/traits.h"
#include "sim/rules/unit/variables.h"
#include "sim/runtime/kernel.h"
#include "sim/runtime/meter.h"
#include "sim/runtime/probing.h"
#include "sim/world/checksum.h"

namespace tickgate {
namespace {

constexpr Vec2 kEast{kFixedOne, {}};
constexpr uint32_t kFewestToSweep = 4;

Unit& AddUnit(Engine& engine, Placement placement, Vec2 facing, uint64_t key, Seat hero_of) {
  const UnitType& type = engine.pack[placement.type];
  placement.position = PlaceFor(engine, type, placement.position);
  Unit& unit = engine.All<Unit>().Add({.serial = engine.NewSerial(),
                                       .type = placement.type,
                                       .team = placement.team,
                                       .tangible = type.intangible ? 0U : 1U,
                                       .leg = Leg::Still(placement.position, engine.now),
                                       .due = kForever,
                                       .clock = {engine.now, engine.now},
                                       .facing = facing,
                                       .key = key,
                                       .dice = Scramble(key ^ Scramble(engine.setup.seed + 1)),
                                       .origin = placement.position});
  unit.owner = Engine::HandleOf(unit);
  unit.context = FirstContextOf(unit);
  FitToUnits(engine);
  std::ranges::transform(type.attributes, ValuesToChange(engine, unit).begin(),
                         &AttributeDef::value);
  const auto give = [&](const StartingValue& start) {
    const size_t column = ColumnOf(engine.pack, unit.type, start.attribute);
    if (column != 0) ValuesToChange(engine, unit)[column - 1] = start.value;
  };
  std::ranges::for_each(placement.values, give);
  std::ranges::for_each(EntrantOf(engine.setup, hero_of).values, give);
  KeepInBounds(engine, unit);
  IndexBody(engine, unit);
  return unit;
}

// It doesn't depend on where the placement is listed, unless that is its seat.
uint64_t KeyOf(const Pack& pack, const Placement& placement, Seat seat) {
  Hash hash;
  if (placement.key != 0) {
    hash.AddBits(placement.key);
  } else if (seat) {
    hash.AddText("seat");
    hash.AddNumber(seat.index);
  } else {
    hash.AddText(pack[placement.type].name);
    hash.AddNumber(placement.team);
    hash.AddNumber(placement.position.x.raw);
    hash.AddNumber(placement.position.y.raw);
    if (placement.facing != Vec2{}) {
      hash.AddNumber(placement.facing.x.raw);
      hash.AddNumber(placement.facing.y.raw);
    }
    for (const StartingValue& start : placement.values) {
      hash.AddText(pack[start.attribute].name);
      hash.AddNumber(start.value.raw);
    }
  }
  return hash.value();
}

uint64_t DerivedKey(uint64_t key, uint64_t count) { return Scramble(key + Scramble(count)); }

bool HasRoomForUnit(Engine& engine, const Unit& owner) {
  return engine.All<Unit>().size() - engine.indexes.gone_units < engine.limits.units &&
         (owner.brood < kMaxUnitsPerOwner || StatesUnitLimit(engine.pack)) &&
         engine.world.header.serial != UINT32_MAX;
}

// Calls `visit(handle)` with each unit that a record, or a part of one, refers to.
template <typename T, typename Visit>
void ForEachReference(const T& value, Visit& visit) {
  if constexpr (std::is_same_v<T, UnitHandle>) {
    visit(value);
  } else if constexpr (HasFields<T>) {
    VisitFields(value, [&](const auto&... fields) { (ForEachReference(fields, visit), ...); });
  }
}

}  // namespace

void FitToUnits(Engine& engine) {
  const uint32_t slots = engine.All<Unit>().slots();
  World& world = engine.world;
  const size_t values = size_t{slots} * engine.pack.attributes_per_unit;
  world.attribute_hashes.resize((slots + kUnitsPerKeptHash - 1) / kUnitsPerKeptHash);
  // Slots come one at a time, so only the last hash can have come to cover more or less.
  if (values != world.attributes.size() && slots != 0) world.attribute_hashes.back() = {};
  world.attributes.resize(values);
  while (engine.instant.pending.size() < slots) engine.instant.pending.Push({});
}

void PlaceUnits(Engine& engine) {
  std::map<uint64_t, uint64_t> twins;
  for (const Placement& placement : engine.setup.units) {
    const uint32_t index = engine.All<Unit>().size();
    const Seat seat = index < engine.setup.seats ? Seat{index} : Seat{};
    const uint64_t key = KeyOf(engine.pack, placement, seat);
    const uint64_t earlier = twins[key]++;
    const Vec2 facing =
        placement.facing == Vec2{} ? kEast : WithLength(placement.facing, kFixedOne);
    Unit& unit =
        AddUnit(engine, placement, facing, earlier == 0 ? key : DerivedKey(~key, earlier), seat);
    unit.seat = seat;
    unit.brood = 1;
    if (seat) engine.seat_keys.push_back(unit.key);
  }
  // They have their skills, see and hide while the match waits, and before any of them starts.
  for (Unit& unit : engine.All<Unit>().Of(0)) {
    PlaceSlots(engine, unit, unit.seat);
    if (!engine.pack.has_senses) continue;
    Probe probe = RehearsalProbe(unit);
    const ListFrame frame(engine);
    UpdateSenses(engine, unit, &probe);
  }
}

void StartPlacedUnits(Engine& engine) {
  Found placed(engine);
  for (Unit& unit : engine.All<Unit>().Of(0)) {
    if (unit.life == Life::kAlive) placed.Add(unit);
  }
  placed.ForEach([&](Unit& unit) {
    BillOwnerOf(engine, unit);
    // The seats' heroes were placed first.
    const uint32_t index = Engine::SlotOf(unit);
    StartUnit(engine, unit, index < engine.setup.seats ? Seat{index} : Seat{});
  });
}

Unit* AddSpawnedUnit(Engine& engine, const Scope& scope, const Placement& placement, Vec2 facing,
                     Seat hero_of) {
  Unit& spawner = *scope.self;
  Unit& owner = engine.OwnerOf(spawner);
  if (!HasRoomForUnit(engine, owner)) {
    engine.ReportFull(spawner, Unit::kKind);
    return nullptr;
  }
  Unit& unit =
      AddUnit(engine, placement, facing, DerivedKey(spawner.key, ++spawner.spawns), hero_of);
  ++owner.brood;
  if (!hero_of) InheritSeat(engine, unit, spawner);
  unit.owner = spawner.owner;
  unit.context = scope.context;
  unit.context.source = Engine::HandleOf(spawner);
  unit.context.board = unit.serial;
  Changing(engine, unit);
  engine.PendingOf(unit).round = engine.PendingOf(spawner).round;
  RecordCreation(engine, scope.run, unit, 0);
  CopyVariables(engine, scope, unit, unit.serial);
  return &unit;
}

Context FirstContextOf(const Unit& unit) {
  return {.source = unit.owner,
          .aim = ClampToWorld(unit.origin + unit.facing),
          .board = unit.serial,
          .level = 1};
}

void StartUnit(Engine& engine, Unit& unit, Seat hero_of, const Unit* model) {
  const UnitType& type = engine.pack[unit.type];
  Changing(engine, unit);
  EndLeg(engine, unit);
  engine.PendingOf(unit).displaced = true;
  engine.Emit(unit, unit.context.skill,
              {.kind = EventKind::kSpawn, .other = unit.owner, .name = type.name});
  GiveTraits(engine, unit, type.traits, unit.serial, unit.context);
  if (engine.pack.has_slots) FillSlots(engine, unit, hero_of, model);
  for (const MachineId machine : type.machines) StartMachine(engine, unit, machine);
  if (type.timeline) Play(engine, unit, type.timeline, unit.context);
  if (type.tree) StartTree(engine, unit, {.root = type.tree, .own = 1, .context = unit.context});
}

void Despawn(Engine& engine, Unit& unit) {
  if (unit.life != Life::kAlive) return;
  Changing(engine, unit);
  unit.life = Life::kDespawned;
  engine.PendingOf(unit).despawn_waits = Spare(engine, unit);
}

void Dismiss(Engine& engine, Unit& unit) {
  const UnitType& type = engine.pack[unit.type];
  Changing(engine, unit);
  unit.life = Life::kDismissed;
  unit.walk = {};
  EndLeg(engine, unit);
  engine.ForEach<Task>(unit, [&](Task& task) { CancelTask(engine, task); });
  engine.ForEach<Run>(unit, [&](Run& run) { StopRun(engine, run, StopMode::kCancel); });
  engine.ForEach<Status>(unit, [&](Status& status) { EndStatus(engine, status); });
  for (const Machine& machine : engine.Of<Machine>(unit)) {
    TakeTraits(engine, unit, engine.pack[machine.state].traits, machine.serial, unit.context);
  }
  TakeTraits(engine, unit, type.traits, unit.serial, unit.context);
  LowerWalls(engine, unit, std::nullopt);
  engine.Emit(unit, unit.context.skill, {.kind = EventKind::kDespawn, .name = type.name});
}

void ClearAway(Engine& engine, Unit& unit) {
  StoreModifiedValues(engine, unit);
  ForEachPool(engine.world, [&]<typename T>(Pool<T>& pool) {
    if constexpr (OwnedByUnit<T>) {
      for (T& record : engine.Of<T>(unit)) pool.Remove(record);
    }
  });
  unit.life = Life::kGone;
  unit.leg = Leg::Still(engine.PositionOf(unit), engine.now);
  unit.walk = {};
  unit.context = {};
  unit.tangible = unit.sampled = 0;
  unit.due = unit.contact = unit.next_local = unit.next_unscaled = kForever;
  unit.leg_end = LegEnd::kFree;
  --engine.OwnerOf(unit).brood;
  ++engine.indexes.gone_units;
  IndexBody(engine, unit);
}

void SweepUpGoneUnits(Engine& engine) {
  uint32_t& gone = engine.indexes.gone_units;
  const auto mark = [&](UnitHandle handle) {
    const Unit* unit = engine.Find(handle);
    if (unit == nullptr) return;
    engine.PendingOf(*unit).marked = true;
    engine.PendingOf(engine.OwnerOf(*unit)).marked = true;
  };
  if (!engine.pack.match.stats.empty()) {
    for (Seat seat{0}; seat.index < engine.setup.seats; ++seat.index) mark(HeroHandle(seat));
  }
  uint32_t records = 0;
  ForEachPool(engine.world, [&]<typename T>(const Pool<T>& pool) {
    records += pool.slots();
    for (uint32_t slot = 0; slot < pool.slots(); ++slot) {
      if constexpr (std::is_same_v<T, Unit>) {
        if (pool[slot].life == Life::kGone) continue;
      }
      ForEachReference(pool[slot], mark);
    }
  });
  for (Unit& unit : engine.All<Unit>().Of(0)) {
    if (std::exchange(engine.PendingOf(unit).marked, false) || unit.life != Life::kGone) {
      continue;
    }
    std::ranges::fill(ValuesToChange(engine, unit), Fixed{});
    std::vector<Tally>& server_work = engine.world.server_work;
    if (Engine::SlotOf(unit) < server_work.size()) server_work[Engine::SlotOf(unit)] = {};
    engine.Remove(unit);
    --gone;
  }
  FitToUnits(engine);
  // A sweep reads every record, so the next waits for enough units to share that cost.
  engine.world.header.sweep_at = gone + kFewestToSweep + records / 64;
}

}  // namespace tickgate
