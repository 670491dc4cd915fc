#include "sim/rules/gate/diagnosis.h"

#include "sim/rules/expression/evaluate.h"
#include "sim/rules/terrain/vision.h"
#include "sim/rules/unit/attributes.h"
#include "sim/runtime/probing.h"

namespace tickgate {
namespace {

// The first of the terms joined by `and` that is false. One that rolls is passed over, since it
// may not roll now as it did.
ExpressionId FindFalseTerm(Engine& engine, const Scope& scope, ExpressionId id) {
  const Expression& term = engine.pack[id];
  if (term.op == Operator::kAnd || term.op == Operator::kCondition) {
    for (const ExpressionId child : term.children) {
      if (const ExpressionId found = FindFalseTerm(engine, scope, child)) return found;
    }
    return {};
  }
  const uint64_t dice = scope.probe->dice.state;
  const bool holds = Holds(engine, scope, id);
  return holds || scope.probe->dice.state != dice ? ExpressionId{} : id;
}

Diagnosis DiagnoseCondition(Engine& engine, const Scope& scope, ExpressionId condition) {
  if (!condition) return {};
  const ExpressionId id = FindFalseTerm(engine, scope, condition);
  if (!id) return {Diagnosis::Cause::kFalse, condition.index};
  const Expression& term = engine.pack[id];
  if (term.op >= Operator::kEqual && term.op <= Operator::kGreaterOrEqual) {
    const Expression& left = engine.pack[term.children[0]];
    const Value value = Evaluate(engine, scope, left);
    if (value.kind == Kind::kNumber && left.op != Operator::kNumber) {
      return {Diagnosis::Cause::kComparison, id.index, value.point.x};
    }
  }
  return {Diagnosis::Cause::kFalse, id.index};
}

// Of the skills that the press casts, the one that is written at `place`.
Casting FindCastingAt(Engine& engine, const Scope& scope, const MessageDef& message, Place place) {
  const Pack& pack = engine.pack;
  const Slot* slot = scope.carried->slot;
  if (slot != nullptr && IsSamePlace(pack[slot->skill].place, place)) return CastingOf(*slot);
  for (const ActionId id : message.casts) {
    if (!Holds(engine, scope, pack[id].condition)) continue;
    const Casting casting = CastingOf(engine, scope, pack[id]);
    if (casting.skill && IsSamePlace(pack[casting.skill].place, place)) return casting;
  }
  return {};
}

Diagnosis DiagnoseCast(Engine& engine, const Scope& scope, const Casting& casting, Reason reason) {
  const Skill& skill = engine.pack[casting.skill];
  const Unit& unit = *scope.self;
  if (reason == Reason::kCooldown) {
    return {.cause = Diagnosis::Cause::kCooldown, .has = CooldownLeft(engine, unit, casting.skill)};
  }
  if (reason == Reason::kCost) {
    const Scope cast = AtLevel(engine, scope, casting);
    for (const Assignment& cost : skill.cost) {
      const Fixed needs = EvaluateNumber(engine, cast, cost.value);
      const Fixed has = ReadAttribute(engine, unit, {cost.name});
      if (has < needs) return {Diagnosis::Cause::kCost, cost.name, has, needs};
    }
    return {};
  }
  if (scope.carried->slot != nullptr && !skill.tree) return {Diagnosis::Cause::kPassive};
  if (CastBlocker(engine, scope, casting) == Reason::kCondition) {
    return {Diagnosis::Cause::kUnlearned};
  }
  return DiagnoseCondition(engine, scope, skill.condition);
}

Diagnosis DiagnoseTarget(Engine& engine, const Scope& scope) {
  if (scope.carried->aim == Aim::kUnit) {
    const UnitHandle target = scope.context.target;
    if (ToNumber(engine, Value::Of(target)).raw == 0) return {Diagnosis::Cause::kNoTarget};
    if (!IsSeenBySelf(engine, scope, engine.Get(target))) return {Diagnosis::Cause::kUnseen};
  }
  return {Diagnosis::Cause::kNoChoice};
}

Diagnosis DiagnoseRange(Engine& engine, const Scope& scope, MessageId message) {
  const Aiming aiming = AimingOf(engine.pack, message, scope.carried->slot);
  return {Diagnosis::Cause::kRange, aiming.skill.index,
          Length(scope.context.aim - engine.PositionOf(*scope.self)),
          EvaluateNumber(engine, scope, aiming.range)};
}

}  // namespace

Diagnosis Diagnose(Engine& engine, Unit& unit, const Press& press, const Blocker& blocker) {
  const Pack& pack = engine.pack;
  const MessageDef& message = pack[press.message];
  const Reason reason = blocker.behind != Reason::kNone ? blocker.behind : blocker.reason;
  Probing probing(engine, RehearsalProbe(unit));
  const PressScope scope(engine, unit, press, &probing.probe());
  switch (reason) {
    case Reason::kClip:
      for (const OpenClip& open : engine.Of<OpenClip>(unit)) {
        const TraitsId traits = pack[open.clip].traits;
        if (traits && IsSamePlace(pack[traits].place, blocker.place)) {
          return {Diagnosis::Cause::kClip, open.clip.index};
        }
      }
      return {};
    case Reason::kTarget:
      return DiagnoseTarget(engine, scope);
    case Reason::kRange:
      return DiagnoseRange(engine, scope, press.message);
    case Reason::kCooldown:
    case Reason::kCost:
    case Reason::kCondition: {
      if (message.slot && scope.carried->slot == nullptr) return {Diagnosis::Cause::kEmptySlot};
      const Casting casting = FindCastingAt(engine, scope, message, blocker.place);
      if (casting.skill) return DiagnoseCast(engine, scope, casting, reason);
      return reason == Reason::kCondition ? DiagnoseCondition(engine, scope, message.condition)
                                          : Diagnosis{};
    }
    default:
      return {};
  }
}

}  // namespace tickgate
