// Reads what frames a match: input tables, teams and capacities.
#include <algorithm>

#include <fmt/core.h>

#include "sim/authoring/compile/compiler.h"
#include "sim/authoring/text/literals.h"
#include "sim/pack/names.h"

namespace tickgate::authoring {
namespace {

const Yaml& OrEmpty(const Yaml* map) {
  static const Yaml kEmpty;
  return map != nullptr ? *map : kEmpty;
}

// The types with `controls`, or else those that nothing spawns.
std::vector<UnitTypeId> DefaultHeroes(const Compiler& c) {
  const Pack& pack = c.pack;
  std::vector<bool> spawned(c.unit_types.size());
  const auto mark = [&](uint32_t type) {
    if (type < spawned.size()) spawned[type] = true;
  };
  for (const Resident& resident : pack.match.units) mark(resident.type.index);
  for (const Action& action : pack.actions) {
    const ActionDef& spec = *c.words().FindAction(c.verbs[action.verb.index]);
    for (size_t i = 0; i < action.arguments.size(); ++i) {
      const Argument& argument = action.arguments[i];
      if (spec.parameters[i].kind == Kind::kUnitType && argument.given) mark(argument.index);
    }
  }
  const bool any_controls = std::ranges::any_of(pack.unit_types, &UnitType::has_controls);
  std::vector<UnitTypeId> heroes;
  for (size_t i = 0; i < pack.unit_types.size(); ++i) {
    if (any_controls ? pack.unit_types[i].has_controls : !spawned[i]) {
      heroes.push_back(UnitTypeId::At(i));
    }
  }
  return heroes;
}

// Each item is a type, or `types(TAG)` for all that have the tag.
std::vector<UnitTypeId> CompileHeroes(Compiler& c, const Yaml* list) {
  constexpr std::string_view kOpening = "types(";
  std::vector<UnitTypeId> heroes;
  for (const Yaml* item : Items(list)) {
    const std::string_view text = item->text;
    if (!text.starts_with(kOpening) || !text.ends_with(')') ||
        c.unit_types.Find(text) != kNoIndex) {
      heroes.push_back(c.Use<UnitType>(c.unit_types, item));
      continue;
    }
    const std::string_view name = text.substr(kOpening.size(), text.size() - kOpening.size() - 1);
    const TagId tag{c.tags.Use(name, item->place)};
    const size_t before = heroes.size();
    for (uint32_t index = 0; index < c.pack.unit_types.size(); ++index) {
      if (std::ranges::count(TagsOf(c.pack, {Kind::kUnitType, index}), tag) == 0) continue;
      heroes.push_back({c.unit_types.Use(c.unit_types[index], item->place)});
    }
    if (heroes.size() == before && c.tags.Find(name) != kNoIndex) {
      c.Fail(*item, fmt::format("no unit type has the tag {}", Quote(name)));
    }
  }
  return heroes;
}

Team CompileTeam(Compiler& c, const Yaml& map, size_t number) {
  const Record record(c, map, "team");
  Team team;
  team.name = record["name"] != nullptr ? std::string(c.Name(record["name"]))
                                        : "team " + std::to_string(number);
  CompileMeta(c, "team", team.name, &map);
  team.heroes = CompileHeroes(c, record["heroes"]);
  const std::vector<const Yaml*> spawns = Items(record["spawns"]);
  if (!spawns.empty() && spawns[0]->is_text()) {
    team.spawns.push_back(c.Point(record["spawns"]));
  } else {
    for (const Yaml* spawn : spawns) team.spawns.push_back(c.Point(spawn));
  }
  return team;
}

void CompileSpawn(Compiler& c, const Yaml& map) {
  const Record record(c, map, "spawn");
  MatchRules& match = c.pack.match;
  const auto team = static_cast<int32_t>(c.Integer(record["team"], 1, INT32_MAX));
  const Vec2 at = c.Point(record["at"]);
  if (team == 0 || match.teams.empty()) {
    match.spawns.push_back({team, at});
  } else if (team <= std::ssize(match.teams)) {
    match.teams[team - 1].spawns.push_back(at);
  } else {
    record.Refuse("team",
                  fmt::format("is {}, but 'match.teams' lists {}", team, match.teams.size()));
  }
}

std::vector<StartingValue> ReadStartingValues(Compiler& c, const Yaml* map, UnitTypeId type_id) {
  const std::vector<Yaml::Field> entries = c.Entries(map);
  std::vector<StartingValue> values;
  if (type_id.index >= c.pack.unit_types.size()) return values;
  const UnitType& type = c.pack.unit_types[type_id.index];
  for (const auto [key, value] : entries) {
    const AttributeId attribute{c.attributes.Find(key->text)};
    c.mentions().Use("attribute", key->text);
    if (std::ranges::count(type.attributes, attribute, &AttributeDef::name) > 0) {
      values.push_back({attribute, c.Number(value)});
      continue;
    }
    std::vector<std::string_view> known;
    for (const AttributeDef& own : type.attributes) {
      if (own.name.index < c.attributes.size()) known.push_back(c.attributes[own.name.index]);
    }
    c.Fail(*key, fmt::format("{} has no attribute {}{}", Quote(type.name), Quote(key->text),
                             c.report().Suggest(key->text, known)));
  }
  std::ranges::sort(values, {}, &StartingValue::attribute);
  return values;
}

// 0 if it is left out.
Flicks ReadGrid(Compiler& c, const Yaml* value) {
  if (value == nullptr) return {};
  const Flicks grid = c.Time(value, kFinestGrid);
  if (grid < kFinestGrid || grid > kCoarsestGrid) {
    c.Expected(*value, fmt::format("a time from {} to {} s", SecondsText(kFinestGrid),
                                   SecondsText(kCoarsestGrid)));
  }
  return grid;
}

}  // namespace

void CompileInput(Compiler& c, const Yaml* map) {
  const Record record(c, OrEmpty(map), "input");
  Names buttons("button");
  for (const MessageDef& message : c.pack.messages) buttons.Declare(message.name);
  for (const auto [key, value] : c.SortedEntries(record["buttons"])) {
    buttons.Declare(key->text);
    c.mentions().Declare("button", key->text);
    c.pack.buttons.push_back({key->text, c.Use<MessageDef>(c.messages, value)});
  }
  for (const auto [key, value] : c.SortedEntries(record["keys"])) {
    c.UseIndex(buttons, value);
    c.MentionButton(value->text);
    c.pack.keys.push_back({key->text, value->text});
  }
  buttons.ReportUnknown(c.report());
}

Placement ReadPlacement(Compiler& c, const Yaml& map, int32_t default_team) {
  const Record record(c, map, "resident");
  Placement placement{c.Use<UnitType>(c.unit_types, record["type"]),
                      static_cast<int32_t>(c.Integer(record["team"], 0, INT32_MAX, default_team)),
                      c.Point(record["at"])};
  placement.facing = c.Point(record["facing"]);
  placement.values = ReadStartingValues(c, record["set"], placement.type);
  return placement;
}

void CompileMatch(Compiler& c, const Yaml* map) {
  const Record record(c, OrEmpty(map), "match");
  MatchRules& match = c.pack.match;
  for (const Yaml* item : Items(record["teams"])) {
    match.teams.push_back(CompileTeam(c, *item, match.teams.size() + 1));
  }
  for (const Yaml* item : Items(record["spawns"])) CompileSpawn(c, *item);
  for (const Yaml* item : Items(record["units"])) {
    Placement unit = ReadPlacement(c, *item, 0);
    match.units.push_back(
        {unit.type, unit.team, unit.position, unit.facing, std::move(unit.values)});
  }
  if (const uint32_t room = CeilingsFor(c.pack, 0).units; match.units.size() > room) {
    record.Refuse("units", fmt::format("passes the {} of 'limits.units'", room));
  }
  match.resolution = ReadGrid(c, record["resolution"]);
  match.input_grid = ReadGrid(c, record["input_grid"]);
  match.score_to_win = c.Size(record["score_to_win"]);
  match.heroes = CompileHeroes(c, record["heroes"]);
  if (!match.heroes.empty()) return;
  match.heroes = DefaultHeroes(c);
  if (!match.teams.empty()) return;
  for (const UnitTypeId hero : match.heroes) c.unit_types.Use(c.unit_types[hero.index], {});
}

void CompileLimits(Compiler& c, const Yaml* map) {
  const Record record(c, OrEmpty(map), "limits");
  Limits& limits = c.pack.limits;
  limits.units = static_cast<uint32_t>(c.Integer(record["units"], 1, kMaxUnits, kDefaultUnits));
  const uint32_t seats = record["units"] == nullptr ? kDefaultSeats : 0;
  limits.seats = static_cast<uint32_t>(c.Integer(record["seats"], 1, kMaxUnits, seats));
  for (const LimitKey& capacity : kCapacities) {
    const Yaml* given = record[capacity.key];
    const uint32_t not_given = limits.units * capacity.per_unit;
    limits.*capacity.field = static_cast<uint32_t>(c.Integer(given, 1, kMaxCapacity, not_given));
    if (given != nullptr && limits.*capacity.field == not_given && not_given < kMaxCapacity) {
      c.unheld_limits.push_back(given);
    }
  }
}

}  // namespace tickgate::authoring
