#include "sim/rules/tree/skill.h"

#include <algorithm>
#include <array>

#include "sim/rules/expression/evaluate.h"
#include "sim/rules/expression/values.h"
#include "sim/rules/gate/blocker.h"
#include "sim/rules/schedule.h"
#include "sim/rules/tree/slots.h"
#include "sim/rules/tree/tree.h"
#include "sim/rules/unit/change.h"
#include "sim/rules/unit/signals.h"
#include "sim/rules/unit/variables.h"

namespace tickgate {
namespace {

// The level that the cast or a slot states; kSkillsOwnLevel if neither does.
int32_t StatedLevel(Engine& engine, const Unit& unit, const Casting& casting) {
  if (casting.level != kSkillsOwnLevel) return casting.level;
  const Slot* slot = FindSlotWith(engine, unit, casting.skill);
  return slot != nullptr ? slot->level : kSkillsOwnLevel;
}

bool StartCooldown(Engine& engine, const Unit& unit, SkillId skill, Flicks period) {
  Cooldown* cooldown = FindCooldown(engine, unit, skill);
  if (cooldown == nullptr) {
    if (period.count == 0) return true;
    cooldown = engine.Add(unit, Cooldown{.skill = skill, .due = engine.LocalNow(unit) + period});
    if (cooldown == nullptr) return false;
  }
  cooldown->period = period;
  ++cooldown->spent;
  return true;
}

void Pay(Engine& engine, const Scope& scope, const Skill& skill) {
  std::array<int64_t, kMaxAttributesPerUnit> amounts;
  for (size_t i = 0; i < skill.cost.size(); ++i) {
    amounts[i] = EvaluateNumber(engine, scope, skill.cost[i].value).raw;
  }
  for (size_t i = 0; i < skill.cost.size(); ++i) {
    Deduct(engine, *scope.self, {skill.cost[i].name}, {amounts[i]});
  }
}

// A unit's own tree needs no message to cast, so this stands in for the gate.
bool IsForbiddenToOwnTree(Engine& engine, const Scope& scope, const Skill& skill) {
  const Task* task = engine.Find(scope.task);
  if (task == nullptr || task->own == 0) return false;
  const Blocker blocker = FindForbidding(engine, *scope.self, skill);
  if (blocker)
    ReportVerdict(engine, *scope.self, skill.name, Verdict::kDrop, blocker,
                  engine.pack.IdOf(skill));
  return static_cast<bool>(blocker);
}

Flicks PeriodOf(Engine& engine, const Scope& cast, const Skill& skill, const Cause& cause) {
  Flicks period = EvaluateDuration(engine, cast, skill.cooldown);
  const SignalId before = engine.pack.SignalOf(LaterSignal::kBeforeCooldown);
  if (!before || period.count == 0) return period;
  return Offer(engine, *cast.self, {before, {}, cast.context.target}, cause, period) ? period
                                                                                     : Flicks{};
}

// Whether the skill is aimed at a unit: by its own `aim` or, without one, by its message's.
bool IsTargeted(const Scope& cast, const Skill& skill) {
  if (skill.aim != Aim::kNone || cast.carried == nullptr) return skill.aim == Aim::kUnit;
  return cast.carried->aim == Aim::kUnit;
}

// Tells the caster and the target of a cast that has been paid for. Says whether it goes ahead.
bool Announce(Engine& engine, const Scope& cast, const Skill& skill, Cause cause) {
  Fixed level = Fixed::FromInt(cast.context.level);
  Raise(engine, *cast.self, {kCastSignal, {}, cast.context.target, &level, &cause});
  const SignalId before = engine.pack.SignalOf(LaterSignal::kBeforeTargeted);
  Unit* target = before ? FindReachable(engine, cast.context.target) : nullptr;
  if (target == nullptr || target == cast.self || !IsTargeted(cast, skill)) return true;
  level = Fixed::FromInt(cast.context.level);
  return Offer(engine, *target, {before, Engine::HandleOf(*cast.self), cast.context.target, &level},
               cause);
}

}  // namespace

Casting CastingOf(Engine& engine, const Scope& scope, const Action& action) {
  const std::vector<Argument>& arguments = action.arguments;
  Casting casting{.skill = {arguments[kCastSkill].index}};
  if (const ExpressionId skill = arguments[kCastSkill].expression) {
    const Value value = Evaluate(engine, scope, engine.pack[skill]);
    const Slot* slot = FindSlot(engine, *scope.self, value);
    casting = slot != nullptr ? CastingOf(*slot) : Casting{IdIn<Skill>(engine, *scope.self, value)};
  }
  if (const ExpressionId level = arguments[kCastLevel].expression) {
    casting.level = std::max(ToInt32(EvaluateNumber(engine, scope, level)), 0);
  }
  casting.free = arguments[kCastFree].given && arguments[kCastFree].index != 0;
  return casting;
}

Scope AtLevel(Engine& engine, Scope scope, const Casting& casting) {
  const ExpressionId own = engine.pack[casting.skill].level;
  int32_t level = StatedLevel(engine, *scope.self, casting);
  scope.context.skill = casting.skill;
  if (level == kSkillsOwnLevel) level = own ? ToInt32(EvaluateNumber(engine, scope, own)) : 1;
  scope.context.level = level;
  return scope;
}

Cooldown* FindCooldown(Engine& engine, const Unit& unit, SkillId skill) {
  return engine.FindIf<Cooldown>(unit,
                                 [&](const Cooldown& cooldown) { return cooldown.skill == skill; });
}

Fixed CooldownLeft(Engine& engine, const Unit& unit, SkillId skill) {
  const Cooldown* cooldown = FindCooldown(engine, unit, skill);
  return cooldown != nullptr ? ToSeconds(cooldown->due - engine.LocalNow(unit)) : Fixed{};
}

int32_t ChargesLeft(Engine& engine, const Scope& scope, SkillId skill) {
  const Skill& definition = engine.pack[skill];
  int32_t charges = 1;
  if (definition.charges) {
    Scope own = ScopeOf(*scope.self);
    own.probe = scope.probe;
    own = AtLevel(engine, own, {skill});
    charges = std::max(ToInt32(EvaluateNumber(engine, own, definition.charges)), 0);
  }
  const Cooldown* cooldown = FindCooldown(engine, *scope.self, skill);
  return std::max(charges - (cooldown != nullptr ? cooldown->spent : 0), 0);
}

Reason CastBlocker(Engine& engine, const Scope& scope, const Casting& casting) {
  if (StatedLevel(engine, *scope.self, casting) == 0) return Reason::kCondition;
  if (casting.free) return Reason::kNone;
  if (ChargesLeft(engine, scope, casting.skill) == 0) return Reason::kCooldown;
  const Skill& definition = engine.pack[casting.skill];
  if (definition.cost.empty()) return Reason::kNone;
  const Scope cast = AtLevel(engine, scope, casting);
  for (const Assignment& cost : definition.cost) {
    const Fixed amount = EvaluateNumber(engine, cast, cost.value);
    if (ReadAttribute(engine, *scope.self, {cost.name}) < amount) return Reason::kCost;
  }
  return Reason::kNone;
}

bool Cast(Engine& engine, const Scope& scope, const Casting& casting) {
  Unit& unit = *scope.self;
  const SkillId skill = casting.skill;
  const Skill& definition = engine.pack[skill];
  if (IsForbiddenToOwnTree(engine, scope, definition) ||
      CastBlocker(engine, scope, casting) != Reason::kNone) {
    return false;
  }
  const Scope cast = AtLevel(engine, scope, casting);
  Aims aims{cast.context.aim, casting.aim_end};
  if (!aims.end && engine.pack.aim_end_variable) aims.end = FindAimEnd(engine, cast);
  Cause cause = CauseOf(cast.context);
  cause.aims = &aims;
  const Flicks period = casting.free ? Flicks{} : PeriodOf(engine, cast, definition, cause);
  Changing(engine, unit);
  // A cast that finds no room costs nothing.
  Task* task = nullptr;
  if (definition.tree) {
    const Context context = ForkContext(engine, cast, unit);
    task = StartTree(
        engine, unit,
        {.root = definition.tree, .skill = skill, .priority = scope.priority, .context = context});
    if (task == nullptr) return false;
    if (casting.aim_end && engine.pack.aim_end_variable) {
      LetVariable(engine, ScopeOf(unit, context), engine.pack.aim_end_variable,
                  Value::Of(*casting.aim_end));
    }
  }
  if (!casting.free) {
    if (!StartCooldown(engine, unit, skill, period)) {
      if (task != nullptr) engine.Remove(*task);
      return false;
    }
    Pay(engine, cast, definition);
  }
  if (engine.audience.events != nullptr) {
    engine.audience.events->OnCast(
        engine.EventOf(&unit, {.other = cast.context.target, .name = definition.name}, skill));
  }
  const Handle<Task> handle = task != nullptr ? Engine::HandleOf(*task) : Handle<Task>{};
  if (!Announce(engine, cast, definition, cause) && engine.Find(handle) != nullptr) {
    CancelTask(engine, *task);
  }
  return true;
}

void ReturnCharges(Engine& engine, Cooldown& cooldown) {
  Unit& unit = engine.UnitOf(cooldown);
  Changing(engine, unit);
  const int64_t overdue = (engine.LocalNow(unit) - cooldown.due).count;
  const int64_t period = cooldown.period.count;
  if (period == 0 || overdue / period + 1 >= cooldown.spent) return engine.Remove(cooldown);
  const int64_t returned = overdue / period + 1;
  cooldown.spent -= static_cast<int32_t>(returned);
  cooldown.due = cooldown.due + Flicks{returned * period};
}

void Recharge(Engine& engine, Unit& unit, SkillId skill, std::optional<Flicks> amount) {
  Cooldown* cooldown = FindCooldown(engine, unit, skill);
  if (cooldown == nullptr) return;
  Changing(engine, unit);
  if (!amount) return engine.Remove(*cooldown);
  cooldown->due = cooldown->due - *amount;
  if (cooldown->due <= engine.LocalNow(unit)) ReturnCharges(engine, *cooldown);
}

void CancelSkills(Engine& engine, Unit& unit, SkillId skill) {
  if (Spare(engine, unit)) {
    if (skill) engine.instant.interruptions.push_back({&unit, skill});
    if (!skill) engine.PendingOf(unit).interrupted = true;
    return;
  }
  engine.ForEach<Task>(unit, [&](Task& task) {
    if (task.skill && (!skill || task.skill == skill)) CancelTask(engine, task);
  });
}

}  // namespace tickgate
