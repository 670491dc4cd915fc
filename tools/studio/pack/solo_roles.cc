#include "tools/studio/pack/solo_roles.h"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include <nlohmann/json.hpp>

#include "sim/core/decimal.h"

namespace tickgate::studio {
namespace {

// This leaves a plain unit room for a machine's parameters.
constexpr size_t kMostPlainAttributes = kMaxAttributesPerUnit / 2;

AttributeId HealthOf(const Pack& pack) {
  return pack.damage_types.empty() ? pack.Find<AttributeName>("hp")
                                   : pack.damage_types[0].attribute;
}

Fixed StartOf(const UnitType& type, AttributeId attribute) {
  const auto found = std::ranges::find(type.attributes, attribute, &AttributeDef::name);
  return found != type.attributes.end() ? found->value : Fixed{};
}

// A type may begin with none, and be filled up as a round begins.
Fixed FullHealthOf(const Pack& pack, const UnitType& type) {
  const auto health = std::ranges::find(type.attributes, HealthOf(pack), &AttributeDef::name);
  if (health == type.attributes.end()) return {};
  if (health->value.raw > 0 || !health->max.given) return health->value;
  return health->max.attribute ? StartOf(type, health->max.attribute) : health->max.value;
}

bool CanBeHit(const Pack& pack, const UnitType& type) {
  return !type.intangible && FullHealthOf(pack, type).raw > 0;
}

// Greater for one that a player would have, and that does nothing unasked.
int LikenessToHero(const Pack& pack, const UnitType& type) {
  const auto lists_it = [&](const auto& side) { return Contains(side.heroes, pack.IdOf(type)); };
  // Unless the pack states the match's own list, that has every type with controls.
  return (std::ranges::any_of(pack.match.teams, lists_it) ? 4 : 0) +
         (lists_it(pack.match) ? 2 : 0) + (type.tree ? 0 : 1);
}

// A cost that has to be worked out counts as paid by any amount.
bool CanPay(const Pack& pack, const UnitType& type, const Skill& skill) {
  return std::ranges::all_of(skill.cost, [&](const Assignment& cost) {
    const Expression& amount = pack[cost.value];
    return StartOf(type, {cost.name}).raw >= (amount.op == Operator::kNumber ? amount.operand : 1);
  });
}

const SlotDef* SlotWith(const UnitType& type, SkillId skill) {
  const auto slot = std::ranges::find(type.slots, skill, &SlotDef::skill);
  return skill && slot != type.slots.end() ? &*slot : nullptr;
}

bool Controls(const Pack& pack, const UnitType& type, const MessageDef& message) {
  const MessageId id = pack.IdOf(message);
  if (message.slot && std::ranges::count(type.slots, id, &SlotDef::slot) == 0) return false;
  return type.has_controls ? Covers(type.controls, id, message) : message.slot;
}

// Whether the definition is the type's own.
bool Uses(const Pack& pack, const UnitType& type, Heading star) {
  if (star.section == "units") return type.name == star.name;
  if (star.section == "machines") return Contains(type.machines, pack.Find<MachineDef>(star.name));
  if (star.section == "messages") {
    const MessageId message = pack.Find<MessageDef>(star.name);
    return message && Controls(pack, type, pack[message]);
  }
  const SkillId skill = star.section == "skills" ? pack.Find<Skill>(star.name) : SkillId{};
  if (!skill) return false;
  const auto casts_it = [&](ActionId id) {
    const Argument& named = pack[id].arguments[0];
    return named.index == skill.index && !named.expression;
  };
  return SlotWith(type, skill) != nullptr ||
         std::ranges::any_of(pack.messages, [&](const MessageDef& message) {
           return std::ranges::any_of(message.casts, casts_it) && Controls(pack, type, message);
         });
}

// The type that is most like a hero, of those that can be hit.
const UnitType* FindHero(const Pack& pack, const Skill* skill) {
  const auto merit = [&](const UnitType& type) {
    return std::tuple(CanBeHit(pack, type), skill == nullptr || CanPay(pack, type, *skill),
                      LikenessToHero(pack, type), type.attributes.size());
  };
  const auto best = std::ranges::max_element(pack.unit_types, {}, merit);
  return best != pack.unit_types.end() && CanBeHit(pack, *best) ? &*best : nullptr;
}

// The hero's, and then every other at the most that any type begins with.
Json PlainAttributes(const Pack& pack, const UnitType* hero) {
  std::map<AttributeId, Fixed> most;
  for (const UnitType& type : pack.unit_types) {
    for (const AttributeDef& one : type.attributes) {
      Fixed& value = most.try_emplace(one.name, one.value).first->second;
      value = std::max(value, one.value);
    }
  }
  Json attributes = Json::object();
  const auto add = [&](AttributeId id, Fixed value) {
    if (attributes.size() < kMostPlainAttributes)
      attributes.emplace(pack[id].name, ToDecimal(value));
  };
  if (hero != nullptr) {
    add(HealthOf(pack), FullHealthOf(pack, *hero));
    for (const AttributeDef& one : hero->attributes) add(one.name, one.value);
  }
  for (const auto& [id, value] : most) add(id, value);
  return attributes;
}

}  // namespace

Json SoloRolesJson(const Pack& pack, Heading star) {
  const SkillId skill = star.section == "skills" ? pack.Find<Skill>(star.name) : SkillId{};
  const UnitType* hero = FindHero(pack, skill ? &pack[skill] : nullptr);
  const UnitType* actor = nullptr;
  Json types = Json::array();
  for (const UnitType& type : pack.unit_types) {
    const bool uses = Uses(pack, type, star);
    if (uses && (actor == nullptr || LikenessToHero(pack, type) > LikenessToHero(pack, *actor))) {
      actor = &type;
    }
    Json machines = Json::array();
    for (const MachineId machine : type.machines) machines.push_back(pack[machine].name);
    const SlotDef* slot = SlotWith(type, skill);
    types.push_back({{"name", type.name},
                     {"radius", ToDecimal(type.radius)},
                     {"canBeHit", CanBeHit(pack, type)},
                     {"machines", std::move(machines)},
                     {"pays", !skill || CanPay(pack, type, pack[skill])},
                     {"unlearned", slot != nullptr && slot->level == 0}});
  }
  if (actor == nullptr && star.section != "machines") actor = hero;
  const AttributeId health = HealthOf(pack);
  return {{"actor", actor != nullptr ? actor->name : ""},
          {"dummy", hero != nullptr ? hero->name : ""},
          {"types", std::move(types)},
          {"health", health ? pack[health].name : "hp"},
          {"attributes", PlainAttributes(pack, hero)},
          {"needsSight", pack.has_sight}};
}

}  // namespace tickgate::studio
