// Whose a unit is: the team and the seat that statuses give it, and which unit is a seat's hero.
#pragma once

#include "sim/runtime/engine.h"

namespace tickgate {

// For a status that has come, or has another application. It reads the status's `team` and `seat`.
void GiveAllegiance(Engine& engine, const Status& status);
void TakeAllegiance(Engine& engine, const Status& ended);

// Content counts seats from 1, with 0 for none.
inline Fixed NumberOf(Seat seat) {
  return Fixed::FromInt(seat.index < INT32_MAX ? static_cast<int32_t>(seat.index) + 1 : 0);
}

// For a unit that has been spawned, and is no hero. One with `controls` obeys its spawner's seat
// or, if a shot or the like made it, that one's owner's. If the player is away, it gets its
// stand-in.
void InheritSeat(Engine& engine, Unit& unit, const Unit& spawner);

UnitHandle FindHero(Engine& engine, Seat seat);
// Each new owner has an allowance of work, so a seat gets at most one hero between two samples.
bool MayChangeHero(Engine& engine, Seat seat);
// For a unit that has been spawned, and not yet started.
void MakeHero(Engine& engine, Unit& unit, Seat seat);

// Only packs with handovers or stand-ins keep this.
void NotePresence(Engine& engine, Seat seat, bool present);
bool IsAway(Engine& engine, Seat seat);

}  // namespace tickgate
