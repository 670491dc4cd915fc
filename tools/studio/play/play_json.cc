#include "tools/studio/play/play_json.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "sim/pack/pack.h"

namespace tickgate::studio {
namespace {

double Decimal(Fixed number) { return static_cast<double>(number.raw) / Fixed::kOne; }

Vec2 ReadPoint(const Json& input, const char* key) {
  if (!input.contains(key)) return {};
  const auto axis = [&](size_t index) {
    const double edge = Decimal(kWorldEdge);
    const double value = std::clamp(input.at(key).at(index).get<double>(), -edge, edge);
    return Fixed{std::llround(value * 1000) * (Fixed::kOne / 1000)};
  };
  return {axis(0), axis(1)};
}

std::optional<UnitView> UnitWithSerial(const Simulation& world, uint32_t serial) {
  if (serial == 0) return std::nullopt;
  std::vector<UnitView> units;
  world.ListUnits(units);
  const auto found =
      std::ranges::find(units, serial, [](const UnitView& unit) { return unit.handle.serial; });
  return found != units.end() ? std::optional(*found) : std::nullopt;
}

Json HeroesJson(const Pack& pack, const std::vector<UnitTypeId>& heroes) {
  Json names = Json::array();
  for (const UnitTypeId hero : heroes) names.push_back(pack[hero].name);
  return names;
}

Json MetaJson(const Pack& pack, std::string_view kind, std::string_view name) {
  return Json::parse(FindMeta(pack, kind, name).value_or("{}"));
}

Json AbilityJson(const Simulation& world, UnitHandle unit, const AbilityView& ability) {
  const Pack& pack = world.pack();
  const std::string& name = pack[ability.message].name;
  Json json = {{"name", name},
               {"skill", ability.skill},
               {"level", ability.level},
               {"stick", ability.stick},
               {"aim", ability.aim},
               {"range", Decimal(ability.range)},
               {"cooldown", Decimal(ability.cooldown)},
               {"left", Decimal(ability.cooldown_left)},
               {"charges", ability.charges},
               {"mostCharges", ability.max_charges},
               {"blocker", NameOf(ability.blocker)},
               {"meta", MetaJson(pack, "skill", ability.skill)}};
  json["meta"].update(MetaJson(pack, "message", name));
  json["costs"] = Json::array();
  for (const auto& [attribute, value] : ability.costs) {
    json["costs"].push_back({{"name", attribute}, {"value", Decimal(value)}});
  }
  if (ability.has_choices) json["choices"] = world.Choices(unit, ability.message);
  return json;
}

}  // namespace

Json LineupJson(const Play& play) {
  const Pack& pack = play.world().pack();
  const Setup& setup = play.world().setup();
  const Placement& own = setup.units[kDesignersSeat.index];
  const std::vector<Team>& teams = pack.match.teams;
  Json json = {{"hero", pack[own.type].name},
               {"team", own.team},
               {"seats", setup.seats},
               {"meta", MetaJson(pack, "match", "")}};
  json["heroes"] = HeroesJson(pack, teams.empty() ? pack.match.heroes : teams[own.team - 1].heroes);
  for (const char* key : {"teams", "keys"}) json[key] = Json::array();
  for (size_t i = 0; i < teams.size(); ++i) {
    if (teams[i].heroes.empty()) continue;
    json["teams"].push_back({{"team", i + 1}, {"name", teams[i].name}});
  }
  for (const auto& [key, button] : pack.keys) {
    json["keys"].push_back({{"key", key}, {"message", NameOf(pack, FindButton(pack, button))}});
  }
  return json;
}

Result<Message> ReadInput(const Simulation& world, const Json& input) {
  const std::string name = input.at("name");
  Message message{.name = world.pack().Find<MessageDef>(name),
                  .release = input.value("release", false),
                  .aim = ReadPoint(input, "aim"),
                  .aim_end = ReadPoint(input, "aimEnd")};
  if (!message.name) return Error{"the pack has no message " + name};
  if (const auto target = UnitWithSerial(world, input.value("target", 0U))) {
    message.target = target->handle;
  }
  const auto actor = UnitWithSerial(world, input.value("actor", 0U));
  if (actor && actor->handle != world.HeroOf(kDesignersSeat)) message.unit = actor->handle;
  if (input.contains("choice")) {
    message.choice = FindChoice(world.pack(), input.at("choice").get<std::string>());
  }
  return message;
}

Json SeatViewJson(const Play& play, const Recording& recording, uint32_t actor) {
  const Simulation& world = recording.world();
  const std::optional<UnitView> chosen = UnitWithSerial(world, actor);
  const UnitHandle unit =
      chosen && chosen->seat == kDesignersSeat ? chosen->handle : world.HeroOf(kDesignersSeat);
  Json json = {{"actor", unit.serial}, {"over", play.over()}, {"decided", world.decided()}};
  json["winner"] = world.outcome().winner.value_or(0);
  for (const char* key : {"abilities", "attributes", "dropped"}) json[key] = Json::array();
  const std::vector<AbilityView> abilities = world.Abilities(unit);
  for (const AbilityView& ability : abilities) {
    json["abilities"].push_back(AbilityJson(world, unit, ability));
  }
  // What a sequence of other presses casts is seldom among the unit's `controls`.
  for (const SlotView& slot : world.Slots(unit)) {
    const MessageDef& def = world.pack()[slot.message];
    if (def.sequence.empty() ||
        std::ranges::count(abilities, slot.message, &AbilityView::message)) {
      continue;
    }
    if (const std::optional<AbilityView> ability = world.FindAbility(unit, def.name)) {
      json["abilities"].push_back(AbilityJson(world, unit, *ability));
    }
  }
  for (const auto& [name, value] : world.Attributes(unit)) {
    json["attributes"].push_back({{"name", name}, {"value", Decimal(value)}});
  }
  for (const Event& event : play.dropped()) {
    if (event.unit != unit || event.reason == Reason::kReplaced) continue;
    const Reason reason = event.blocker != Reason::kNone ? event.blocker : event.reason;
    json["dropped"].push_back({{"name", event.name}, {"reason", NameOf(reason)}, {"by", event.by}});
  }
  return json;
}

}  // namespace tickgate::studio
