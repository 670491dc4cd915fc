#include "sim/rules/views/abilities.h"

#include <algorithm>

#include "sim/rules/expression/evaluate.h"
#include "sim/rules/gate/blocker.h"
#include "sim/rules/tree/skill.h"
#include "sim/rules/tree/slots.h"
#include "sim/rules/views/footprint.h"
#include "sim/rules/views/views.h"
#include "sim/runtime/probing.h"

namespace tickgate {
namespace {

std::string_view NameOfAim(Aim aim) {
  constexpr std::string_view kAims[] = {"none", "direction", "point", "unit", "vector"};
  static_assert(std::size(kAims) == static_cast<size_t>(Aim::kCount));
  return kAims[static_cast<size_t>(aim)];
}

Fixed NumberOrZero(Engine& engine, const Scope& scope, ExpressionId expression) {
  return expression ? EvaluateNumber(engine, scope, expression) : Fixed{};
}

Fixed RangeOfPress(Engine& engine, const Scope& press, MessageId message) {
  return NumberOrZero(engine, press, AimingOf(engine.pack, message, press.carried->slot).range);
}

void DescribeCast(Engine& engine, const Scope& scope, const Casting& casting, AbilityView& view) {
  const Skill& skill = engine.pack[casting.skill];
  const Scope cast = AtLevel(engine, scope, casting);
  view.skill = skill.name;
  view.level = cast.context.level;
  view.shape = FootprintOf(engine, cast, skill, view.range);
  view.charges = view.max_charges = 1;
  if (casting.free) return;
  view.charges = view.max_charges = ChargesLeft(engine, scope, casting.skill);
  if (const Cooldown* cooldown = FindCooldown(engine, *scope.self, casting.skill)) {
    view.cooldown_left = CooldownLeft(engine, *scope.self, casting.skill);
    view.cooldown = std::max(ToSeconds(cooldown->period), view.cooldown_left);
    view.max_charges = ToInt32(Fixed::FromInt(view.charges) + Fixed::FromInt(cooldown->spent));
  } else {
    view.cooldown = ToSeconds(EvaluateDuration(engine, cast, skill.cooldown));
  }
  for (const Assignment& cost : skill.cost) {
    view.costs.push_back(
        {engine.pack.attributes[cost.name].name, EvaluateNumber(engine, cast, cost.value)});
  }
}

AbilityView AbilityOf(Engine& engine, Unit& unit, MessageId message) {
  const Pack& pack = engine.pack;
  const MessageDef& def = pack[message];
  Probing probing(engine, OutsidersProbe(engine, unit));
  const PressScope press(engine, unit, {.message = message}, &probing.probe());
  const auto row = std::ranges::find(pack.buttons, message, &ButtonBinding::message);
  AbilityView view{.message = message,
                   .button = row != pack.buttons.end() ? row->button : def.name,
                   .slot = def.slot,
                   .stick = def.stick,
                   .has_choices = static_cast<bool>(def.choices),
                   .aim = NameOfAim(press.carried->aim),
                   .range = RangeOfPress(engine, press, message),
                   .blocker = FindBlockReason(engine, unit, message)};
  const Casting casting = CastingOfPress(engine, press, message);
  if (casting.skill) DescribeCast(engine, press, casting, view);
  return view;
}

AbilityView AbilityOf(Engine& engine, Unit& unit, SkillId id) {
  const Skill& skill = engine.pack[id];
  Probing probing(engine, OutsidersProbe(engine, unit));
  const Scope scope = probing.In(ScopeOf(unit));
  AbilityView view{.aim = NameOfAim(skill.aim),
                   .range = NumberOrZero(engine, AtLevel(engine, scope, {id}), skill.range),
                   .blocker = CastBlocker(engine, scope, {id})};
  DescribeCast(engine, scope, {id}, view);
  return view;
}

}  // namespace

std::vector<SlotView> SlotsOf(Engine& engine, Unit& unit) {
  Probing probing(engine, OutsidersProbe(engine, unit));
  std::vector<SlotView> views;
  for (const Slot& slot : engine.Of<Slot>(unit)) {
    const PressScope press(engine, unit, {.message = slot.slot}, &probing.probe());
    views.push_back({.message = slot.slot,
                     .skill = engine.pack[slot.skill].name,
                     .level = press.context.level,
                     .aim = NameOfAim(press.carried->aim),
                     .range = RangeOfPress(engine, press, slot.slot),
                     .cooldown = CooldownLeft(engine, unit, slot.skill),
                     .charges = ChargesLeft(engine, press, slot.skill)});
  }
  std::ranges::sort(views, {}, &SlotView::message);
  return views;
}

std::vector<AbilityView> AbilitiesOf(Engine& engine, Unit& unit) {
  const Pack& pack = engine.pack;
  const UnitType& type = pack[unit.type];
  std::vector<AbilityView> views;
  for (const MessageDef& def : pack.messages) {
    const MessageId message = pack.IdOf(def);
    if (type.has_controls && !Covers(type.controls, message, def)) continue;
    if (def.slot && FindSlot(engine, unit, message) == nullptr) continue;
    views.push_back(AbilityOf(engine, unit, message));
  }
  return views;
}

std::optional<AbilityView> AbilityNamed(Engine& engine, Unit& unit, std::string_view name) {
  if (const MessageId message = FindButton(engine.pack, name)) {
    return AbilityOf(engine, unit, message);
  }
  if (const SkillId skill = engine.pack.Find<Skill>(name)) return AbilityOf(engine, unit, skill);
  return std::nullopt;
}

}  // namespace tickgate
