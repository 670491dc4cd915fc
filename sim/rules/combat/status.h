// Statuses: traits and a timeline on a unit, for a time, while a clip is open, or within an aura.
#pragma once

#include <optional>

#include "sim/runtime/engine.h"

namespace tickgate {

struct StatusOffer {
  StatusId status;
  Lifetime lifetime = Lifetime::kTimed;
  std::optional<Flicks> duration;  // Instead of the status's own.
  int32_t stacks = 1;
  Handle<Cover> cover;
};

bool IsImmune(Engine& engine, const Unit& unit, StatusId status);

// On the scope's unit. None if the unit is immune, a hook refuses it, or there is no room.
Handle<Status> ApplyStatus(Engine& engine, const Scope& scope, const StatusOffer& offer);

// Without `stacks`, all of them. Says whether any status had the tag. Those of auras and
// slots are passed over.
bool Dispel(Engine& engine, Unit& unit, TagId tag, std::optional<int32_t> stacks);
bool Dispel(Engine& engine, Unit& unit, StatusId status, std::optional<int32_t> stacks);

// For a passive whose slot has another level.
void SetLevel(Engine& engine, Status& status, int32_t level);

// For a status whose time has come.
void ExpireStatus(Engine& engine, Status& status);
void EndStatus(Engine& engine, Status& status);
void EndHeldStatus(Engine& engine, Handle<Status> handle);
// Takes away one aura's application, and with the last the status.
void Uncover(Engine& engine, Status& status, Handle<Cover> cover);

}  // namespace tickgate
