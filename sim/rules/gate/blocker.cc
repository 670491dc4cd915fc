#include "sim/rules/gate/blocker.h"

#include "sim/lookup.h"
#include "sim/rules/expression/evaluate.h"
#include "sim/rules/expression/values.h"
#include "sim/rules/terrain/vision.h"
#include "sim/rules/tree/skill.h"
#include "sim/rules/tree/slots.h"
#include "sim/rules/unit/traits.h"

namespace tickgate {
namespace {

template <typename Test>
Blocker FindForbiddingIf(Engine& engine, const Unit& unit, Test&& covers) {
  Blocker blocker;
  AnyTraits(engine, unit, [&](const Traits& traits, const Giver& giver) {
    if (giver.forbids_later || !covers(traits.forbid)) return false;
    blocker = {giver.kind, giver.name, traits.place};
    return true;
  });
  return blocker;
}

Blocker FindOutranking(Engine& engine, const Unit& unit, const MessageDef& message) {
  if (message.casts.empty() && !message.slot && !message.interrupt) return {};
  for (const Task& task : engine.Of<Task>(unit)) {
    if (!task.skill || task.priority <= message.priority) continue;
    return {Reason::kPriority, engine.pack[task.skill].name, engine.pack[task.skill].place};
  }
  return {};
}

bool IsAtPoint(Aim aim) { return aim == Aim::kPoint || aim == Aim::kVector; }

Fixed RangeOf(Engine& engine, const Scope& scope, ExpressionId range) {
  return std::max(ClampToWorld(EvaluateNumber(engine, scope, range)), Fixed{});
}

// The one of the message's choices that has the chosen name.
Value FindChosen(Engine& engine, const Scope& scope, ExpressionId choices, ChoiceId choice) {
  const std::string_view name = NameOf(engine.pack, choice);
  if (name.empty()) return {};
  const ListFrame frame(engine);
  const Items items(engine, Evaluate(engine, scope, engine.pack[choices]));
  for (size_t i = 0; i < items.size(); ++i) {
    if (NameOf(engine.pack, DefinitionIn(items[i])) == name) return items[i];
  }
  return {};
}

Blocker FindCastBlocker(Engine& engine, const Scope& scope, const Casting& casting) {
  const Skill& skill = engine.pack[casting.skill];
  if (skill.forbiddable) {
    const auto covers = [&](const MessageSet& set) { return Covers(set, skill); };
    if (const Blocker blocker = FindForbiddingIf(engine, *scope.self, covers)) return blocker;
  }
  return {CastBlocker(engine, scope, casting), skill.name, skill.place};
}

}  // namespace

Aiming AimingOf(const Pack& pack, MessageId message, const Slot* slot) {
  const auto of = [](const auto& def, SkillId skill) {
    return Aiming{def.aim, def.range, def.clamp, skill};
  };
  const bool by_skill = slot != nullptr && pack[slot->skill].aim != Aim::kNone;
  return by_skill ? of(pack[slot->skill], slot->skill) : of(pack[message], {});
}

Aim AimOf(Engine& engine, const Unit& unit, MessageId message) {
  return AimingOf(engine.pack, message, FindSlot(engine, unit, message)).aim;
}

PressScope::PressScope(Engine& engine, Unit& unit, const Press& press, Probe* own_probe)
    : Scope(ScopeOf(unit)) {
  const MessageDef& message = engine.pack[press.message];
  probe = own_probe;
  priority = message.priority;
  carried = &carried_;
  context.source = Engine::HandleOf(unit);
  if (message.slot) carried_.slot = FindSlot(engine, unit, press.message);
  if (carried_.slot != nullptr) context = AtLevel(engine, *this, CastingOf(*carried_.slot)).context;
  TakeAim(engine, press);
  if (message.choices) carried_.choice = FindChosen(engine, *this, message.choices, press.choice);
}

void PressScope::TakeAim(Engine& engine, const Press& press) {
  const Aiming aiming = AimingOf(engine.pack, press.message, carried_.slot);
  const Vec2 here = engine.PositionOf(*self);
  carried_.aim = aiming.aim;
  context.target = aiming.aim == Aim::kUnit ? press.target : UnitHandle{};
  if (IsAtPoint(aiming.aim)) {
    context.aim = press.aim;
    if (aiming.range && aiming.clamp) {
      const Fixed range = RangeOf(engine, *this, aiming.range);
      const Vec2 way = press.aim - here;
      if (!IsWithin(way, range)) context.aim = here + WithLength(way, range);
    }
    // A vector that is brought nearer keeps its length and direction.
    if (aiming.aim == Aim::kVector) {
      carried_.aim_end = ClampToWorld(press.aim_end + (context.aim - press.aim));
    }
  } else if (const Unit* target = engine.Find(context.target)) {
    context.aim = engine.PositionOf(*target);
  } else if (aiming.aim == Aim::kDirection) {
    // Only now is it known that a slot's press carries a stick.
    context.aim = here + (engine.pack[press.message].slot ? ClampStick(press.aim) : press.aim);
  } else {
    context.aim = here + self->facing;
  }
}

Casting CastingOfPress(Engine& engine, const Scope& scope, MessageId message) {
  if (scope.carried->slot != nullptr) return CastingOf(*scope.carried->slot);
  const Pack& pack = engine.pack;
  const std::vector<ActionId>& casts = pack[message].casts;
  if (casts.empty()) return {};
  const auto holds = [&](ActionId id) { return Holds(engine, scope, pack[id].condition); };
  const auto chosen = std::ranges::find_if(casts, holds);
  return CastingOf(engine, scope, pack[chosen != casts.end() ? *chosen : casts[0]]);
}

Blocker FindBlockerOnUnit(Engine& engine, const Scope& scope, MessageId message) {
  const Pack& pack = engine.pack;
  const Unit& unit = *scope.self;
  const auto covers = [&](const MessageSet& set) { return Covers(set, message, pack[message]); };
  if (pack[message].forbiddable) {
    if (const Blocker blocker = FindForbiddingIf(engine, unit, covers)) return blocker;
  }
  for (const Lock& lock : engine.Of<Lock>(unit)) {
    const MessageDef& locker = pack[lock.message];
    if (covers(locker.lock)) return {Reason::kLock, locker.name, locker.place};
  }
  if (const Blocker blocker = FindOutranking(engine, unit, pack[message])) return blocker;
  if (pack[message].slot) {
    const Slot* slot = scope.carried->slot;
    if (slot == nullptr) return {Reason::kCondition, pack[message].name, pack[message].place};
    const Skill& skill = pack[slot->skill];
    if (!skill.tree) return {Reason::kCondition, skill.name, skill.place};
    if (const Blocker blocker = FindCastBlocker(engine, scope, CastingOf(*slot))) return blocker;
  }
  for (const ActionId id : pack[message].casts) {
    if (!Holds(engine, scope, pack[id].condition)) continue;
    const Casting casting = CastingOf(engine, scope, pack[id]);
    if (!casting.skill) continue;
    if (const Blocker blocker = FindCastBlocker(engine, scope, casting)) return blocker;
  }
  return {};
}

Blocker FindBlocker(Engine& engine, const Scope& scope, MessageId message) {
  if (const Blocker blocker = FindBlockerOnUnit(engine, scope, message)) return blocker;
  const MessageDef& def = engine.pack[message];
  const Slot* slot = scope.carried->slot;
  const Aiming aiming = AimingOf(engine.pack, message, slot);
  const auto own = [&](Reason reason) { return Blocker{reason, def.name, def.place}; };
  if (aiming.aim == Aim::kUnit &&
      (ToNumber(engine, Value::Of(scope.context.target)).raw == 0 ||
       !IsSeenBySelf(engine, scope, engine.Get(scope.context.target)))) {
    return own(Reason::kTarget);
  }
  if (def.choices && !IsDefinition(scope.carried->choice.kind)) return own(Reason::kTarget);
  if (!Holds(engine, scope, def.condition)) return own(Reason::kCondition);
  if (slot != nullptr && !Holds(engine, scope, engine.pack[slot->skill].condition)) {
    return {Reason::kCondition, engine.pack[slot->skill].name, engine.pack[slot->skill].place};
  }
  const bool clamped = aiming.clamp && IsAtPoint(aiming.aim);
  if (aiming.range && !clamped &&
      !IsWithin(scope.context.aim - engine.PositionOf(*scope.self),
                RangeOf(engine, scope, aiming.range))) {
    return own(Reason::kRange);
  }
  return {};
}

Blocker FindForbidding(Engine& engine, const Unit& unit, const Skill& skill) {
  return FindForbiddingIf(engine, unit, [&](const MessageSet& set) {
    return Contains(set.tags, kAllTag) || Covers(set, skill);
  });
}

void ReportVerdict(Engine& engine, const Unit& unit, std::string_view name, Verdict verdict,
                   const Blocker& blocker, SkillId skill) {
  if (engine.audience.events == nullptr) return;
  engine.Emit(unit, skill,
              {.kind = EventKind::kGate,
               .name = name,
               .by = blocker.by,
               .verdict = verdict,
               .reason = blocker.reason,
               .blocker = blocker.behind,
               .place = blocker.place});
}

}  // namespace tickgate
