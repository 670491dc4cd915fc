#include "sim/rules/unit/ownership.h"

#include <utility>

#include "sim/rules/expression/evaluate.h"
#include "sim/rules/motion/position.h"
#include "sim/rules/unit/change.h"
#include "sim/rules/unit/life.h"
#include "sim/runtime/kernel.h"
#include "sim/runtime/meter.h"

namespace tickgate {
namespace {

void ChangeTeam(Engine& engine, Unit& unit, int32_t team) {
  unit.team = team;
  // Hitboxes must look at it again, and its own at others.
  EndLeg(engine, unit);
  engine.PendingOf(unit).displaced = true;
}

// The oldest record is the unit's own, and each later one overrides what its status states.
void FollowAllegiances(Engine& engine, Unit& unit) {
  int32_t team = unit.team;
  Seat seat = unit.seat;
  const uint32_t count = engine.All<Allegiance>().CountOf(Engine::SlotOf(unit));
  ChargeLooks(engine, count);
  for (Allegiance& allegiance : engine.Of<Allegiance>(unit)) {
    const bool own = allegiance.status == 0;
    if (own || engine.pack[allegiance.definition].team) team = allegiance.team;
    if (own || engine.pack[allegiance.definition].seat) seat = allegiance.seat;
    if (own && count == 1) engine.Remove(allegiance);
  }
  Changing(engine, unit);
  if (team != unit.team) ChangeTeam(engine, unit, team);
  if (std::exchange(unit.seat, seat) != seat) engine.instant.handovers.push_back(&unit);
}

void RemoveAllegiance(Engine& engine, const Status& status) {
  engine.RemoveIf<Allegiance>(engine.UnitOf(status), [&](const Allegiance& allegiance) {
    return allegiance.status == status.serial;
  });
}

Seating* FindSeating(Engine& engine, Seat seat) {
  return engine.All<Seating>().FindIf(0, [&](const Seating& known) { return known.seat == seat; });
}

// Null only when serials have run out.
Seating* KeepSeating(Engine& engine, Seat seat) {
  Seating* seating = FindSeating(engine, seat);
  if (seating != nullptr || engine.world.header.serial == UINT32_MAX) return seating;
  return &engine.All<Seating>().Add(
      {.serial = engine.NewSerial(), .seat = seat, .hero = HeroHandle(seat)});
}

}  // namespace

void GiveAllegiance(Engine& engine, const Status& status) {
  const StatusDef& def = engine.pack[status.status];
  if (!def.team && !def.seat) return;
  Unit& unit = engine.UnitOf(status);
  const Scope scope = ScopeOf(unit, status.context);
  Allegiance given{.status = status.serial, .definition = status.status};
  if (def.team) given.team = ToInt32(EvaluateNumber(engine, scope, def.team));
  const int32_t seat = def.seat ? ToInt32(EvaluateNumber(engine, scope, def.seat)) : 0;
  if (seat >= 1 && std::cmp_less_equal(seat, engine.setup.seats)) given.seat = Seat::At(seat - 1);
  if (!engine.Has<Allegiance>(unit) &&
      engine.Add(unit, Allegiance{.team = unit.team, .seat = unit.seat}) == nullptr) {
    return;
  }
  RemoveAllegiance(engine, status);
  engine.Add(unit, given);
  FollowAllegiances(engine, unit);
}

void TakeAllegiance(Engine& engine, const Status& ended) {
  Unit& unit = engine.UnitOf(ended);
  // A unit that is going stays on the team that it fell for.
  if (!engine.Has<Allegiance>(unit) || unit.life >= Life::kDismissed) return;
  RemoveAllegiance(engine, ended);
  FollowAllegiances(engine, unit);
}

void InheritSeat(Engine& engine, Unit& unit, const Unit& spawner) {
  const UnitType& type = engine.pack[unit.type];
  if (!type.has_controls) return;
  const Unit& owner = engine.OwnerOf(spawner);
  const bool acts_for_owner = !engine.pack[spawner.type].has_controls && spawner.team == owner.team;
  unit.seat = !spawner.seat && acts_for_owner ? owner.seat : spawner.seat;
  if (type.stand_in && IsAway(engine, unit.seat)) engine.instant.handovers.push_back(&unit);
}

UnitHandle FindHero(Engine& engine, Seat seat) {
  const Seating* seating = FindSeating(engine, seat);
  return seating != nullptr ? seating->hero : HeroHandle(seat);
}

bool MayChangeHero(Engine& engine, Seat seat) {
  ChargeLooks(engine, engine.All<Seating>().size());
  const Seating* seating = FindSeating(engine, seat);
  return seating == nullptr || seating->kept_until <= engine.now;
}

void MakeHero(Engine& engine, Unit& unit, Seat seat) {
  Seating* seating = KeepSeating(engine, seat);
  if (seating == nullptr) return;
  --engine.OwnerOf(unit).brood;
  unit.brood = 1;
  unit.seat = seat;
  unit.owner = seating->hero = Engine::HandleOf(unit);
  unit.context = FirstContextOf(unit);
  seating->kept_until = engine.next_sample;
  if (seating->away != 0) engine.instant.handovers.push_back(&unit);
}

void NotePresence(Engine& engine, Seat seat, bool present) {
  if (!engine.pack.has_handovers && !engine.pack.has_stand_ins) return;
  Seating* seating = present ? FindSeating(engine, seat) : KeepSeating(engine, seat);
  if (seating != nullptr) seating->away = present ? 0 : 1;
}

bool IsAway(Engine& engine, Seat seat) {
  const Seating* seating = FindSeating(engine, seat);
  return seating != nullptr && seating->away != 0;
}

}  // namespace tickgate
