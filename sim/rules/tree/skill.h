// Casting: a skill's charges, cooldown and cost, round its tree.
#pragma once

#include <optional>

#include "sim/runtime/engine.h"

namespace tickgate {

enum CastParameter : uint8_t {
  kCastSkill,
  kCastTarget,
  kCastAim,
  kCastLevel,
  kCastFree,
  kCastAimEnd,
};

// What is to be cast.
struct Casting {
  SkillId skill;
  // Otherwise it is that of a slot that holds the skill, or else the skill's own.
  int32_t level = kSkillsOwnLevel;
  bool free = false;  // Of cost and cooldown.
  std::optional<Vec2> aim_end;
};

inline Casting CastingOf(const Slot& slot) { return {slot.skill, slot.level}; }
// Of a `cast` action, without its aims. The skill may be none.
Casting CastingOf(Engine& engine, const Scope& scope, const Action& action);

// The scope with the skill and its level.
Scope AtLevel(Engine& engine, Scope scope, const Casting& casting);

Cooldown* FindCooldown(Engine& engine, const Unit& unit, SkillId skill);
// The seconds until its next charge.
Fixed CooldownLeft(Engine& engine, const Unit& unit, SkillId skill);
// Of the scope's unit.
int32_t ChargesLeft(Engine& engine, const Scope& scope, SkillId skill);

// kCondition at level 0, kCooldown, kCost, or kNone if the scope's unit can cast it.
Reason CastBlocker(Engine& engine, const Scope& scope, const Casting& casting);
bool Cast(Engine& engine, const Scope& scope, const Casting& casting);

// For a cooldown whose time has come.
void ReturnCharges(Engine& engine, Cooldown& cooldown);
// Without an amount, every charge comes back.
void Recharge(Engine& engine, Unit& unit, SkillId skill, std::optional<Flicks> amount);

// Without a skill, all of them. If another unit does it, this one first takes the turns that it has
// left in the present step.
void CancelSkills(Engine& engine, Unit& unit, SkillId skill = {});

}  // namespace tickgate
