#include "sim/rules/combat/damage.h"

#include "sim/rules/expression/evaluate.h"
#include "sim/rules/unit/attributes.h"
#include "sim/rules/unit/signals.h"

namespace tickgate {
namespace {

void TellAttacker(Engine& engine, const Signal& signal) {
  Unit* attacker = engine.Find(signal.source);
  if (attacker == nullptr) return;
  Raise(engine, *attacker, signal);
  Unit& owner = engine.OwnerOf(*attacker);
  if (&owner != attacker) Raise(engine, owner, signal);
}

}  // namespace

void DealDamage(Engine& engine, const Scope& scope, DamageTypeId type, Fixed amount, TagId tag) {
  Unit& victim = *scope.self;
  if (victim.life != Life::kAlive) return;
  const DamageType& definition = engine.pack[type];
  const UnitHandle source = scope.context.source;
  const UnitHandle target = Engine::HandleOf(victim);
  Cause cause{scope.context.skill, scope.context.status, type, tag, {}, true};
  if (!definition.unblockable) {
    TellAttacker(engine, {kBeforeDealingSignal, source, target, &amount, &cause});
  }
  if (cause.cancelled) return;
  if (definition.formula) {
    Scope resisting = scope;
    resisting.amount = &amount;
    resisting.cause = &cause;
    amount = EvaluateNumber(engine, resisting, definition.formula);
  }
  if (victim.life == Life::kAlive && !definition.unblockable) {
    Raise(engine, victim, {kBeforeDamageSignal, source, {}, &amount, &cause});
  }
  if (cause.cancelled || amount.raw <= 0 || victim.life != Life::kAlive) return;
  cause.cancellable = false;
  const bool measures = engine.pack.measures_losses || engine.audience.events != nullptr;
  const Fixed had = measures ? ReadAttribute(engine, victim, definition.attribute) : Fixed{};
  Deduct(engine, victim, definition.attribute, amount);
  if (measures) {
    const Fixed left = ReadAttribute(engine, victim, definition.attribute);
    if (engine.pack.measures_losses) cause.lost = had - left;
    engine.Emit(victim, cause.skill,
                {.kind = EventKind::kDamage,
                 .other = source,
                 .name = definition.name,
                 .lethal = had.raw > 0 && left.raw <= 0,
                 .amount = amount});
  }
  Fixed taken = amount;
  Raise(engine, victim, {kDamagedSignal, source, {}, &taken, &cause});
  TellAttacker(engine, {kDealtSignal, source, target, &amount, &cause});
}

void Heal(Engine& engine, const Scope& scope, DamageTypeId type, Fixed amount) {
  const Pack& pack = engine.pack;
  Unit& unit = *scope.self;
  if (unit.life != Life::kAlive || amount.raw <= 0) return;
  const UnitHandle source = scope.context.source;
  Cause cause{scope.context.skill, scope.context.status, type};
  const SignalId before = pack.SignalOf(LaterSignal::kBeforeHeal);
  if (before && !Offer(engine, unit, {before, source, {}, &amount}, cause)) return;
  if (amount.raw <= 0 || unit.life != Life::kAlive) return;
  const AttributeId attribute = pack[type].attribute;
  Fixed gained = Replenish(engine, unit, attribute, amount);
  if (gained.raw <= 0) return;
  engine.Emit(
      unit, cause.skill,
      {.kind = EventKind::kHeal, .other = source, .name = pack[attribute].name, .amount = gained});
  if (const SignalId healed = pack.SignalOf(LaterSignal::kHealed)) {
    Raise(engine, unit, {healed, source, {}, &gained, &cause});
  }
}

}  // namespace tickgate
