// Actions that hit, hurt, and give or take statuses.
#include "sim/builtins/builtins.h"
#include "sim/rules/combat/applications.h"
#include "sim/rules/combat/aura.h"
#include "sim/rules/combat/damage.h"
#include "sim/rules/combat/filter.h"
#include "sim/rules/combat/hitbox.h"
#include "sim/rules/combat/status.h"
#include "sim/rules/timeline/lasting.h"
#include "sim/runtime/meter.h"

namespace tickgate {
namespace {

// The call's scope, with the unit in its `from` as the source.
Scope Credited(const ActionInvocation& call, size_t from) {
  Scope scope = call.scope();
  if (const UnitHandle source = call.UnitAt(from)) scope.context.source = source;
  return scope;
}

bool Damage(const ActionInvocation& call) {
  enum : uint8_t { kAmount, kType, kTag, kFrom };
  const DamageTypeId type = call.Named<DamageType>(kType);
  if (!type) return false;
  const Fixed amount = call.Number(kAmount);
  const TagId tag = call.Named<TagName>(kTag);
  if (call.Has(kFrom)) {
    DealDamage(call.engine(), Credited(call, kFrom), type, amount, tag);
  } else {
    DealDamage(call.engine(), call.scope(), type, amount, tag);
  }
  return true;
}

bool HealUnit(const ActionInvocation& call) {
  enum : uint8_t { kAmount, kType, kFrom };
  const DamageTypeId type = call.Named<DamageType>(kType);
  if (!type) return false;
  const Fixed amount = call.Number(kAmount);
  Heal(call.engine(), Credited(call, kFrom), type, amount);
  return true;
}

bool CancelEvent(const ActionInvocation& call) {
  Cause* cause = call.scope().cause;
  if (cause == nullptr || !cause->cancellable) return false;
  cause->cancelled = true;
  return true;
}

bool SetAmount(const ActionInvocation& call) {
  if (call.scope().amount != nullptr) *call.scope().amount = call.Number(0);
  return call.scope().amount != nullptr;
}

enum ApplyParameter : uint8_t { kApplyStatus, kApplyFor, kApplyStacks, kApplyFrom, kApplyCopy };

bool GiveStatus(Engine& engine, const Scope& scope, const StatusOffer& offer) {
  const Handle<Status> status = ApplyStatus(engine, scope, offer);
  if (status && scope.clip && StartLasting(engine, scope, ClipHold{.status = status}) == nullptr) {
    EndHeldStatus(engine, status);
  }
  return static_cast<bool>(status);
}

// What a clip, an aura or a slot holds has no time to pass on, so its copy needs one.
bool GiveCopies(const ActionInvocation& call, const Scope& scope, const StatusOffer& offer) {
  Engine& engine = call.engine();
  Unit* model = FindReachable(engine, call.UnitAt(kApplyCopy));
  if (model == nullptr) return false;
  ChargeLooks(engine, engine.All<Status>().CountOf(Engine::SlotOf(*model)));
  const uint32_t newest = engine.world.header.serial;
  bool given = false;
  engine.ForEach<Status>(*model, [&](const Status& status) {
    const bool has_time = offer.duration || scope.clip || status.lifetime == Lifetime::kTimed;
    if (status.status != offer.status || status.serial > newest || !has_time) return;
    if (!Spend(engine, *scope.self)) return;
    Scope giving = scope;
    giving.holder = model;
    giving.context = status.context;
    giving.context.source = scope.context.source;
    giving.cause = nullptr;
    StatusOffer copy = offer;
    if (!offer.duration) copy.duration = TimeUntil(engine, status, status.ends);
    if (!call.Has(kApplyStacks)) copy.stacks = status.stacks;
    given = GiveStatus(engine, giving, copy) || given;
  });
  return given;
}

bool Apply(const ActionInvocation& call) {
  Engine& engine = call.engine();
  const Scope& scope = call.scope();
  StatusOffer offer{.status = call.Named<StatusDef>(kApplyStatus),
                    .lifetime = scope.clip ? Lifetime::kWhileOpen : Lifetime::kTimed};
  if (!offer.status) return false;
  if (call.argument(kApplyFor).given) {
    offer.duration = EvaluateDuration(engine, scope, call.argument(kApplyFor).duration);
  }
  if (call.Has(kApplyStacks)) offer.stacks = ToInt32(call.Number(kApplyStacks));
  if (call.Has(kApplyCopy)) return GiveCopies(call, Credited(call, kApplyFrom), offer);
  if (call.Has(kApplyFrom)) return GiveStatus(engine, Credited(call, kApplyFrom), offer);
  return GiveStatus(engine, scope, offer);
}

bool Hit(const ActionInvocation& call) {
  return OpenHitbox(call.engine(), call.scope(), call.action());
}
bool Surround(const ActionInvocation& call) {
  return OpenAura(call.engine(), call.scope(), call.action());
}

void Seek(Pack& pack, const Argument& finds) {
  if (const TagId tag = SoughtBy(finds)) pack.sought_tags[tag.index] = true;
}

void LinkHitbox(Pack& pack, Action& action) {
  action.role = ActionRole::kHitbox;
  Seek(pack, action.arguments[kHitboxFinds]);
  pack.has_bodies = pack.has_bodies || action.arguments[kHitboxHeight].given;
  const ExpressionId circle = action.arguments[kHitboxCircle].expression;
  if (pack.cell_size.raw <= 0 && circle && pack[circle].op == Operator::kNumber) {
    pack.cell_size = ClampToWorld(Fixed{pack[circle].operand} * Fixed::FromInt(4));
  }
}

void LinkAura(Pack& pack, Action& action) {
  action.role = ActionRole::kAura;
  pack.has_auras = true;
  Seek(pack, action.arguments[kAuraFinds]);
}

bool DispelTag(const ActionInvocation& call) {
  std::optional<int32_t> stacks;
  if (call.Has(1)) stacks = ToInt32(call.Number(1));
  if (const TagId tag = call.Named<TagName>(0)) {
    return Dispel(call.engine(), call.unit(), tag, stacks);
  }
  return Dispel(call.engine(), call.unit(), call.Named<StatusDef>(2), stacks);
}

}  // namespace

void AddCombatActions(Vocabulary& words) {
  const Parameter team = Choice("team", {"enemy", "ally", "any"}, "Whom it affects");
  const Parameter where = Optional("where", Kind::kNumber, "A filter; the candidate is other");
  const Parameter status = Required("status", Kind::kStatus, "The status");
  const ActionParameter finds =
      Later(Optional("finds", Kind::kTag, "Only types with this tag, even intangible ones"));
  const ActionParameter from =
      Later(Optional("from", Kind::kUnit, "Who does it; source by default"));
  words.Add(Linked(
      LinkHitbox,
      SendingResults(MakeAction(
          "hitbox", "Runs `do` on each unit that it touches",
          {Optional("circle", Kind::kNumber, "A radius"),
           Optional("box", Kind::kPoint, "[length, width], reaching forward"),
           Optional("cone", Kind::kPoint, "[radius, degrees]"),
           Optional("offset", Kind::kPoint, "From the unit; it turns with its facing"), team, where,
           Optional("order", Kind::kNumber, "Ranks the candidates of one instant, lowest first"),
           Optional("max_hits", Kind::kNumber, "The most units that it hits"),
           Optional("do", Kind::kActions, "Acts on the unit hit; source is the attacker"), finds,
           Later(Optional("height", Kind::kPoint, "[low, high] above the unit; any by default"))},
          Hit, Lasting::kOptional))));
  words.Add(Linked(LinkAura,
                   WithWrittenNames(MakeAction(
                       "aura", "Units in the circle have the status while the clip is open",
                       {status, Required("circle", Kind::kNumber, "A radius"), team, where, finds},
                       Surround, Lasting::kAlways))));
  words.Add(
      MakeAction("damage", "Deals damage from source",
                 {Required("amount", Kind::kNumber, "Before resistances"),
                  Optional("type", Kind::kDamageType, "The only type, or `default`, by default"),
                  Later(Optional("tag", Kind::kTag, "A tag of its own, for caused_by")), from},
                 Damage));
  words.Add(Later(MakeAction(
      "heal", "Gives back what damage takes, from source",
      {Required("amount", Kind::kNumber, "Before hooks and bounds"),
       Optional("type", Kind::kDamageType, "Needed only if types take from different attributes"),
       from},
      HealUnit)));
  words.Add(Later(
      MakeAction("cancel", "In a before_ hook, keeps the event from happening", {}, CancelEvent)));
  words.Add(MakeAction("set_amount", "In a before_ hook, changes the event's amount",
                       {Required("to", Kind::kNumber, "The new amount")}, SetAmount));
  words.Add(
      MakeAction("apply", "Gives a status; on a clip with `for`, while the clip is open",
                 {status, Optional("for", Kind::kDuration, "Instead of the status's own time"),
                  Optional("stacks", Kind::kNumber, "1 by default"), from,
                  Later(Optional("copy", Kind::kUnit, "Gives it as that unit has it"))},
                 Apply, Lasting::kOptional));
  words.Add(MakeAction("dispel", "Ends the statuses with that name or tag",
                       {Optional("tag", Kind::kTag, "A status or a tag"),
                        Optional("stacks", Kind::kNumber, "Takes only this many from each"),
                        Later(Optional("status", Kind::kStatus, "In place of a tag"))},
                       DispelTag));
}

}  // namespace tickgate
