// The action that fills slots, and the functions that ask what is in them.
#include <algorithm>

#include "sim/builtins/builtins.h"
#include "sim/rules/tree/skill.h"
#include "sim/rules/tree/slots.h"
#include "sim/runtime/meter.h"

namespace tickgate {
namespace {

bool EquipSkill(const ActionInvocation& call) {
  enum : uint8_t { kSlot, kSkill, kLevel };
  Engine& engine = call.engine();
  const MessageId slot = call.Named<MessageDef>(kSlot);
  if (!slot || !engine.pack[slot].slot) return false;
  SlotDef wanted = OwnContentOf(engine, call.unit(), slot);
  if (call.argument(kSkill).given) {
    wanted.skill = call.Named<Skill>(kSkill);
  } else if (!wanted.skill) {
    return false;
  }
  if (call.Has(kLevel)) wanted.level = std::max(ToInt32(call.Number(kLevel)), 0);
  if (!wanted.skill) wanted.level = kSkillsOwnLevel;
  return Equip(engine, call.unit(), wanted);
}

// The slot that the first argument names or is in, on the unit in the second.
const Slot* SlotNamedBy(const FunctionInvocation& call, Kind kind) {
  const Value named = call.Naming(0, kind);
  const Unit* unit = call.UnitOrSelf(1);
  if (unit == nullptr) return nullptr;
  Engine& engine = call.engine();
  ChargeLooks(engine, call.scope(), engine.All<Slot>().CountOf(Engine::SlotOf(*unit)));
  return FindSlot(engine, *unit, named);
}

Value SkillInSlot(const FunctionInvocation& call) {
  const Slot* slot = SlotNamedBy(call, Kind::kMessage);
  return slot != nullptr ? ValueOf(slot->skill) : Value{};
}

Value SlotOfSkill(const FunctionInvocation& call) {
  const Slot* slot = SlotNamedBy(call, Kind::kSkill);
  return slot != nullptr ? ValueOf(slot->slot) : Value{};
}

// Gives `read(scope)` at the unit's level of the skill, whose expressions may themselves ask this.
template <typename Read>
Value ReadAtLevel(const FunctionInvocation& call, Unit& unit, const Casting& casting, Read&& read) {
  Engine& engine = call.engine();
  const Skill& skill = engine.pack[casting.skill];
  if (!Spend(engine, call.scope()) || !MayNest(engine, call.scope(), skill.name, skill.place)) {
    return {};
  }
  const Nesting nesting(engine, Nesting::kExpression);
  Scope scope = ScopeOf(unit);
  scope.probe = call.scope().probe;
  return Value::Of(read(AtLevel(engine, scope, casting)));
}

Value LevelOfSkill(const FunctionInvocation& call) {
  const Slot* slot = SlotNamedBy(call, Kind::kSkill);
  if (slot == nullptr) return {};
  return ReadAtLevel(call, call.engine().UnitOf(*slot), CastingOf(*slot),
                     [](const Scope& scope) { return Fixed::FromInt(scope.context.level); });
}

Value RangeOfSkill(const FunctionInvocation& call) {
  Engine& engine = call.engine();
  const SkillId skill = call.Named<Skill>(0);
  if (!skill || !engine.pack[skill].range) return {};
  return ReadAtLevel(call, call.unit(), {skill}, [&](const Scope& scope) {
    return EvaluateNumber(engine, scope, engine.pack[skill].range);
  });
}

}  // namespace

void AddSlotWords(Vocabulary& words) {
  using enum Volatility;
  const Parameter slot = Required("slot", Kind::kMessage, "A slot");
  const Parameter skill = Required("skill", Kind::kSkill, "A skill, or a slot");
  const Parameter unit = Optional("unit", Kind::kUnit, "self by default");
  words.Add(Later(MakeAction(
      "equip", "Puts a skill in a slot, or changes its level",
      {slot, Optional("skill", Kind::kSkill, "none empties it; the one that is there by default"),
       Optional("level", Kind::kNumber, "As it was by default; at 0 it does nothing")},
      EquipSkill)));
  words.Add(Later(MakeFunction("skill_in", "The skill that the unit has in the slot", {slot, unit},
                               Kind::kSkill, SkillInSlot, kOwn)));
  words.Add(Later(MakeFunction("slot_of", "The unit's first slot that holds the skill",
                               {skill, unit}, Kind::kMessage, SlotOfSkill, kOwn)));
  words.Add(Later(MakeFunction("level_of", "Its level in the unit's slot; 0 if it is in none",
                               {skill, unit}, Kind::kNumber, LevelOfSkill, kOwn)));
  words.Add(Later(
      MakeFunction("range", "The skill's range", {skill}, Kind::kNumber, RangeOfSkill, kAmbient)));
}

}  // namespace tickgate
