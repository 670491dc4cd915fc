#include "sim/authoring/compile/compiler.h"

#include <algorithm>
#include <map>
#include <tuple>

#include <fmt/core.h>

#include "sim/pack/names.h"

namespace tickgate::authoring {
namespace {

// One top-level map of definitions, sorted by name.
struct Section {
  std::string_view key;
  std::vector<Yaml::Field> entries;
};

Section Declare(Compiler& c, const Record& top, std::string_view key, Names& names) {
  Section section{key, c.SortedEntries(top[key])};
  for (const Yaml::Field& entry : section.entries) names.Declare(entry.key->text, entry.key->place);
  return section;
}

void DeclareMessageTags(Compiler& c, const Section& messages) {
  c.message_tags.Declare("all");
  c.messages_and_tags.Declare("all");
  for (const Yaml::Field& message : messages.entries) {
    c.messages_and_tags.Declare(message.key->text);
    for (const Yaml* tag : Items(Peek(message.value, "tags"))) {
      c.message_tags.Declare(tag->text);
      c.messages_and_tags.Declare(tag->text);
    }
  }
}

// What skills and messages add to names that others may use before those are compiled.
void DeclareSkillsAndSlots(Compiler& c, const Section& skills, const Section& messages) {
  for (const Yaml::Field& skill : skills.entries) {
    for (const Yaml* tag : Items(Peek(skill.value, "tags"))) {
      c.message_tags.Declare(tag->text);
      c.messages_and_tags.Declare(tag->text);
    }
    for (const Yaml::Field& value : c.SortedEntries(Peek(skill.value, "values"))) {
      c.value_names.Declare(value.key->text, value.key->place);
    }
  }
  for (const Yaml::Field& message : messages.entries) {
    if (c.Flag(Peek(message.value, "slot"))) c.slots.Declare(message.key->text);
  }
}

void DeclareAttributes(Compiler& c, const Section& units, const Section& machines) {
  std::map<std::string_view, Place> names;
  const auto declare = [&](const Yaml& key) {
    names.emplace(key.text, key.place);
    c.mentions().Declare("attribute", key.text);
  };
  for (const Yaml::Field& unit : units.entries) {
    for (const Yaml::Field& field : c.Entries(Peek(unit.value, "attributes"))) {
      declare(*field.key);
    }
  }
  for (const Yaml::Field& machine : machines.entries) {
    for (const Yaml::Field& field : c.Entries(Peek(machine.value, "parameters"))) {
      if (field.value->text != "trigger") declare(*field.key);
    }
  }
  for (const auto& [name, place] : names) c.attributes.Declare(name, place);
}

template <typename T, typename Compile>
void Define(Compiler& c, const Section& section, std::vector<T>& table, Compile compile) {
  for (size_t i = 0; i < section.entries.size(); ++i) {
    const auto [key, value] = section.entries[i];
    c.owner = fmt::format("{}.{}", section.key, key->text);
    c.owned_timelines = 0;
    c.report().SetSubject(key->place);
    T record;
    if constexpr (std::is_same_v<T, StatusDef> || std::is_same_v<T, Skill>) {
      record = compile(c, *value, key->text);
    } else {
      record = compile(c, *value);
    }
    c.report().SetSubject({});
    record.name = key->text;
    if constexpr (requires { record.place; }) record.place = key->place;
    if (table.size() <= i) table.resize(i + 1);
    table[i] = std::move(record);
  }
}

void CompileStats(Compiler& c, const Yaml* map) {
  for (const auto [key, value] : c.SortedEntries(map)) {
    c.pack.match.stats.push_back({key->text, CompileExpression(c, value)});
  }
  if (c.pack.match.stats.size() > kMaxStats) {
    c.Fail(*map, fmt::format("this passes the limit of {} stats", kMaxStats));
  }
}

// Of a section's definitions, and of the `parts` that each has under the key `within`.
void CompileSectionsMeta(Compiler& c, const Section& section, std::string_view kind,
                         std::string_view within = {}, std::string_view parts = {}) {
  for (const auto [key, value] : section.entries) {
    CompileMeta(c, kind, key->text, value);
    const Yaml* map = within.empty() ? nullptr : Peek(value, within);
    if (map == nullptr) continue;
    for (const auto [part, body] : map->fields) {
      CompileMeta(c, parts, key->text + "." + part->text, body);
    }
  }
}

// What a list of all with a tag holds is in use.
void UseListedNames(Compiler& c) {
  for (const auto& [kind, tag] : c.listed) {
    Names& names = c.NamesOf(kind);
    for (uint32_t index = 0; index < names.size(); ++index) {
      if (!tag || std::ranges::count(TagsOf(c.pack, {kind, index}), tag) != 0) {
        if (names.Find(names[index]) != kNoIndex) names.Use(names[index], {});
      }
    }
  }
}

void FillNameTables(Compiler& c) {
  Pack& pack = c.pack;
  pack.texts = c.texts.Table<tickgate::Name>();
  pack.attributes = c.attributes.Table<AttributeName>();
  pack.tags = c.tags.Table<TagName>();
  pack.triggers = c.triggers.Table<TriggerName>();
  pack.signals = c.signals.Table<SignalName>();
  pack.variables = c.variables.Table<VariableName>();
  pack.verbs = c.verbs.Table<VerbName>();
  pack.functions = c.functions.Table<tickgate::Name>();
  pack.conditions = c.conditions.Table<tickgate::Name>();
  pack.value_names = c.value_names.Table<ValueName>();
}

}  // namespace

Names& Compiler::NamesOf(Kind kind) {
  if (kind == Kind::kSkill) return skills;
  if (kind == Kind::kStatus) return statuses;
  if (kind == Kind::kUnitType) return unit_types;
  return kind == Kind::kDamageType ? damage_types : messages;
}

void Compiler::MentionButton(std::string_view name) {
  if (!mentions().enabled()) return;
  const bool is_button = std::ranges::count(pack.buttons, name, &ButtonBinding::button) > 0;
  mentions().Use(is_button ? "button" : "message", name);
}

uint32_t Compiler::Refer(Kind kind, std::string_view name, Place place) {
  if (IsDefinition(kind)) return NamesOf(kind).Use(name, place);
  switch (kind) {
    case Kind::kTimeline:
      return timelines.Use(name, place);
    case Kind::kEvent:
      return signals.Use(name, place);
    case Kind::kTag:
      return tags.Use(name, place);
    case Kind::kTrigger:
      return triggers.Declare(name, place);
    case Kind::kState:
      states.Use(name, place);
      mentions().Match("state", name);
      return texts.Declare(name);
    default:
      return texts.Declare(name);
  }
}

void CompilePack(Compiler& c, const Record& top) {
  for (const char* tag : kBuiltinTags) c.tags.Declare(tag);
  for (const char* signal : kBuiltinSignals) c.signals.Declare(signal);
  for (const char* tag : kBuiltinTags) c.mentions().Reserve("tag", tag);
  for (const char* signal : kBuiltinSignals) c.mentions().Reserve("event", signal);
  for (const char* signal : kLaterSignals) c.mentions().Reserve("event", signal);
  const Section conditions = Declare(c, top, "conditions", c.conditions);
  const Section damage = Declare(c, top, "damage", c.damage_types);
  const Section timelines = Declare(c, top, "timelines", c.timelines);
  const Section skills = Declare(c, top, "skills", c.skills);
  const Section statuses = Declare(c, top, "statuses", c.statuses);
  const Section machines = Declare(c, top, "machines", c.machines);
  const Section messages = Declare(c, top, "messages", c.messages);
  const Section units = Declare(c, top, "units", c.unit_types);
  DeclareMessageTags(c, messages);
  DeclareSkillsAndSlots(c, skills, messages);
  DeclareAttributes(c, units, machines);

  for (const auto [key, value] : conditions.entries) {
    const std::string& name = key->text;
    if (name == "self" || name == "var") {
      c.Fail(*key, fmt::format("{} already has a meaning in expressions", Quote(name)));
    }
    c.named_conditions.push_back({value});
  }
  CompileNamedConditions(c);

  Pack& pack = c.pack;
  pack.timelines.resize(timelines.entries.size());
  pack.statuses.resize(statuses.entries.size());
  Define(c, damage, pack.damage_types, CompileDamageType);
  Define(c, timelines, pack.timelines, CompileTimeline);
  Define(c, skills, pack.skills, CompileSkill);
  Define(c, statuses, pack.statuses, CompileStatus);
  Define(c, machines, pack.machines, CompileMachine);
  Define(c, messages, pack.messages, CompileMessage);
  Define(c, units, pack.unit_types, CompileUnit);
  CompileInput(c, top["input"]);
  pack.walls = CompileMapWalls(c, top["walls"]);
  CompileLimits(c, top["limits"]);
  CompileMatch(c, top["match"]);
  CompileStats(c, Peek(top["match"], "stats"));
  CompileSectionsMeta(c, damage, "damage");
  CompileSectionsMeta(c, timelines, "timeline");
  CompileSectionsMeta(c, skills, "skill");
  CompileSectionsMeta(c, statuses, "status");
  CompileSectionsMeta(c, machines, "machine", "states", "state");
  CompileSectionsMeta(c, messages, "message");
  CompileSectionsMeta(c, units, "unit", "attributes", "attribute");
  CompileMeta(c, "match", "", top["match"]);
  std::ranges::stable_sort(
      pack.meta, {}, [](const Meta& meta) { return std::tie(meta.kind, meta.name, meta.key); });
  for (const char* signal : kLaterSignals) {
    if (c.signals.IsUsed(signal)) c.signals.Declare(signal);
  }
  UseListedNames(c);
  FillNameTables(c);
}

void ReportUnknownNames(Compiler& c) {
  for (const Names* names :
       {&c.attributes, &c.damage_types, &c.machines, &c.messages, &c.messages_and_tags, &c.skills,
        &c.statuses, &c.timelines, &c.unit_types, &c.states, &c.tags, &c.signals, &c.variables,
        &c.slots, &c.value_names}) {
    names->ReportUnknown(c.report());
  }
}

void ReportUnusedNames(const Compiler& c, size_t files, Report& warnings) {
  for (const Names* names :
       {&c.attributes, &c.conditions, &c.damage_types, &c.machines, &c.skills, &c.statuses,
        &c.timelines, &c.unit_types, &c.signals, &c.variables, &c.value_names}) {
    names->ReportUnused(files, warnings);
  }
  for (const Yaml* limit : c.unheld_limits) {
    warnings.Add(limit->place,
                 "this limit isn't held, since a pack stores 'not given' as this multiple of "
                 "'units'; write one more or one less");
  }
  for (const Yaml* max : c.valueless) {
    warnings.Add(max->place,
                 fmt::format("with no 'value', this starts at 0 and not at {}", Quote(max->text)));
  }
  for (const Yaml* mark : c.unused_marks) {
    if (mark->place.file < files)
      warnings.Add(mark->place, "no jump goes to the mark " + Quote(mark->text));
  }
}

}  // namespace tickgate::authoring
