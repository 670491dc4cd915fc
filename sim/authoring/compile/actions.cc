// Reads actions by the registry's description of their parameters.
#include <algorithm>

#include <fmt/core.h>

#include "sim/authoring/compile/compiler.h"
#include "sim/pack/names.h"

namespace tickgate::authoring {
namespace {

// `stop` and `resume` refer to a timeline that something else plays.
bool MayDefineTimeline(const ActionDef& spec, const Parameter& parameter) {
  return parameter.kind == Kind::kTimeline && spec.name != "stop" && spec.name != "resume";
}

size_t PositionOf(const ActionDef& spec, std::string_view parameter) {
  return std::ranges::find(spec.parameters, parameter, &Parameter::name) - spec.parameters.begin();
}

// Whether `value` is `{parameter: value, …}`, and not the first parameter alone.
bool NamesParameters(const ActionDef& spec, const Yaml& value) {
  if (!value.is_map()) return false;
  if (spec.parameters.empty()) return true;
  if (TakesWholeValue(spec.parameters[0].kind)) return false;
  return !MayDefineTimeline(spec, spec.parameters[0]) ||
         value.Find(spec.parameters[0].name) != nullptr;
}

// What is written for each parameter. `sound` turns false if some of it fits none.
std::vector<const Yaml*> Distribute(Compiler& c, const ActionDef& spec, const Yaml* value,
                                    bool& sound) {
  std::vector<const Yaml*> written(spec.parameters.size());
  if (value == nullptr || (value->is_null() && value->text.empty())) return written;
  if (NamesParameters(spec, *value)) {
    for (const Yaml::Field& field : value->fields) {
      const size_t position = PositionOf(spec, field.key->text);
      if (position < written.size()) {
        written[position] = Peek(value, field.key->text);
        continue;
      }
      sound = false;
      std::vector<std::string_view> known;
      known.reserve(spec.parameters.size());
      for (const Parameter& parameter : spec.parameters) known.push_back(parameter.name);
      c.FailUnknownKey(*field.key, Quote(spec.name), known);
    }
    sound = sound && !value->reported;
    return written;
  }
  const bool needs_none = std::ranges::none_of(spec.parameters, &Parameter::required);
  const bool is_true = !value->quoted && (value->text == "true" || value->text == "True");
  if (needs_none && (value->is_null() || is_true)) return written;
  if (written.empty()) {
    c.Fail(*value, fmt::format("{} takes no value", Quote(spec.name)));
  } else {
    written[0] = value;
  }
  return written;
}

std::vector<Yaml::Field> AssignedNames(Compiler& c, const Yaml* map) {
  std::vector<Yaml::Field> entries = c.SortedEntries(map);
  if (entries.size() > kMaxAttributesPerUnit) {
    c.Fail(*map, fmt::format("this passes the limit of {} names at once", kMaxAttributesPerUnit));
  }
  return entries;
}

std::vector<Assignment> CompileVariables(Compiler& c, const Yaml* map) {
  std::vector<Assignment> assignments;
  for (const auto [key, value] : AssignedNames(c, map)) {
    assignments.push_back(
        {c.variables.Declare(key->text, key->place), CompileExpression(c, value, Kind::kAny)});
  }
  return assignments;
}

uint32_t CompileName(Compiler& c, const ActionDef& spec, const Parameter& parameter,
                     const Yaml& value) {
  if (MayDefineTimeline(spec, parameter)) return CompileTimelineUse(c, &value).index;
  const std::string_view name = c.Name(&value);
  if (name.empty()) return kNoIndex;
  if (spec.name == "cue") c.mentions().Declare("cue", name);
  if (spec.name == "damage" && parameter.kind == Kind::kTag) return c.tags.Declare(name);
  if (spec.name == "equip" && spec.since != 0 && parameter.kind == Kind::kMessage)
    c.slots.Use(name, value.place);
  if (parameter.kind == Kind::kVariable) return c.variables.Declare(name, value.place);
  // An action that names an event raises it.
  if (parameter.kind == Kind::kEvent) return c.signals.Declare(name, value.place);
  return c.Refer(parameter.kind, name, value.place);
}

Argument CompileArgument(Compiler& c, const ActionDef& spec, const Parameter& parameter,
                         const Yaml& value) {
  Argument argument{.given = true};
  switch (parameter.kind) {
    case Kind::kNumber:
    case Kind::kPoint:
    case Kind::kUnit:
    case Kind::kAny:
    case Kind::kList:
      argument.expression = parameter.name == "where"
                                ? CompileCondition(c, &value)
                                : CompileExpression(c, &value, parameter.kind);
      break;
    case Kind::kFlag:
      argument.index = c.Flag(&value) ? 1 : 0;
      break;
    case Kind::kChoice:
      argument.index = static_cast<uint32_t>(c.Choice(
          &value,
          std::vector<std::string_view>(parameter.choices.begin(), parameter.choices.end())));
      break;
    case Kind::kDuration:
      argument.duration = CompileDuration(c, &value);
      break;
    case Kind::kActions:
      argument.actions = CompileActions(c, &value);
      break;
    case Kind::kAttributes:
      argument.assignments = CompileAttributeAmounts(c, &value);
      break;
    case Kind::kVariables:
      argument.assignments = CompileVariables(c, &value);
      break;
    default:
      if (TakesValue(spec, parameter) && value.is_text() &&
          IsValueOfKind(c, parameter.kind, value.text)) {
        argument.index = kNoIndex;
        argument.expression = CompileExpression(c, &value, parameter.kind);
      } else {
        argument.index = CompileName(c, spec, parameter, value);
      }
  }
  return argument;
}

Argument DefaultDamageType(Compiler& c, const ActionDef& spec, const Yaml& name) {
  const std::vector<DamageType>& types = c.pack.damage_types;
  const auto takes_the_same = [&](const DamageType& type) {
    return type.attribute == types[0].attribute;
  };
  uint32_t index = c.damage_types.size() == 1 ? 0 : c.damage_types.Find("default");
  if (index == kNoIndex && spec.name == "heal" && spec.since != 0 && !types.empty() &&
      std::ranges::all_of(types, takes_the_same)) {
    index = 0;
  }
  if (index != kNoIndex) return {true, c.damage_types.Use(c.damage_types[index], name.place)};
  c.Fail(name,
         c.damage_types.size() == 0
             ? "the pack has no damage type; add one such as 'damage: {default: {attribute: hp}}'"
             : "this needs a 'type', since no damage type is named 'default'");
  return {};
}

// The rules of built-in actions that their parameters can't express.
void CheckCombination(Compiler& c, const ActionDef& spec, const Yaml& name, const Action& action) {
  const auto given = [&](std::string_view parameter) {
    const size_t position = PositionOf(spec, parameter);
    return position < action.arguments.size() && action.arguments[position].given ? 1 : 0;
  };
  if (spec.name == "hitbox" && given("circle") + given("box") + given("cone") != 1) {
    c.Fail(name, "'hitbox' needs exactly one of 'circle', 'box' and 'cone'");
  } else if (spec.name == "move" && given("by") + given("to") != 1 &&
             (given("by") == 1 || given("height") == 0)) {
    c.Fail(name, "'move' needs either 'by' or 'to'");
  } else if (spec.name == "stop" && given("timeline") + given("skill") != 1) {
    c.Fail(name, "'stop' needs either 'timeline' or 'skill'");
  } else if (spec.name == "dispel" && given("tag") + given("status") != 1) {
    c.Fail(name, "'dispel' needs either 'tag' or 'status'");
  } else if (spec.name == "equip" && spec.since != 0 && given("skill") + given("level") == 0) {
    c.Fail(name, "'equip' needs 'skill' or 'level'; to empty a slot, write 'skill: none'");
  }
}

Action CompileArguments(Compiler& c, const ActionDef& spec, const Yaml& name, const Yaml* value) {
  bool sound = true;
  const std::vector<const Yaml*> written = Distribute(c, spec, value, sound);
  Action action{.place = name.place};
  action.arguments.resize(written.size());
  for (size_t i = 0; i < written.size(); ++i) {
    const Parameter& parameter = spec.parameters[i];
    if (written[i] != nullptr) {
      action.arguments[i] = CompileArgument(c, spec, parameter, *written[i]);
    } else if (sound && parameter.kind == Kind::kDamageType) {
      action.arguments[i] = DefaultDamageType(c, spec, name);
    } else if (sound && parameter.required) {
      c.Fail(name, fmt::format("{} needs {}", Quote(spec.name), Quote(parameter.name)));
    }
  }
  if (sound) CheckCombination(c, spec, name, action);
  return action;
}

const ActionDef* ReadBareAction(Compiler& c, const Yaml& name, Action& action) {
  const ActionDef* spec = c.words().FindAction(name.text);
  if (spec != nullptr) {
    action = CompileArguments(c, *spec, name, nullptr);
  } else if (name.text.find(':') != std::string::npos || !PunctuationHint(name.text).empty()) {
    c.Expected(name, "an action");
  } else {
    std::vector<std::string_view> known;
    for (const ActionDef& other : c.words().actions()) known.push_back(other.name);
    c.Fail(name, fmt::format("unknown action {}{}", Quote(name.text),
                             c.report().Suggest(name.text, known)));
  }
  return spec;
}

}  // namespace

std::vector<Assignment> CompileAttributeAmounts(Compiler& c, const Yaml* map) {
  std::vector<Assignment> assignments;
  for (const auto [key, value] : AssignedNames(c, map)) {
    assignments.push_back({c.UseIndex(c.attributes, key), CompileExpression(c, value)});
  }
  return assignments;
}

const ActionDef* ReadAction(Compiler& c, const Record& record, Action& action) {
  if (record.actions().empty()) {
    record.Lacks("an action's name, such as 'cue'");
    return nullptr;
  }
  const auto [name, value] = record.actions().front();
  for (const Yaml::Field& other : std::span(record.actions()).subspan(1)) {
    c.Fail(*other.key, fmt::format("{} can't stand beside {}; for several actions, write a list "
                                   "under 'do'",
                                   Quote(other.key->text), Quote(name->text)));
  }
  const ActionDef* spec = c.words().FindAction(name->text);
  action = CompileArguments(c, *spec, *name, value);
  action.on = CompileExpression(c, record["on"], Kind::kUnit);
  return spec;
}

void RefuseWhileOpen(Compiler& c, const ActionDef& spec, const Action& action) {
  if (spec.name != "spawn" || action.arguments[PositionOf(spec, "while_open")].index == 0) return;
  c.report().Add(action.place, "'while_open' works only on a clip that has 'for' and no 'every'");
}

ActionId AddAction(Compiler& c, const ActionDef& spec, Action action) {
  action.verb = {c.verbs.Declare(spec.name)};
  return Append(c.pack.actions, std::move(action));
}

ActionId CompileInstantAction(Compiler& c, const Yaml& value) {
  Action action;
  const ActionDef* spec = nullptr;
  if (value.is_text()) {
    spec = ReadBareAction(c, value, action);
  } else {
    const Record record(c, value, "action");
    spec = ReadAction(c, record, action);
    action.condition = CompileCondition(c, record["if"]);
  }
  if (spec == nullptr) return {};
  if (spec->lasting == Lasting::kAlways) {
    c.report().Add(action.place,
                   fmt::format("{} works only on a clip that has 'for'", Quote(spec->name)));
  }
  RefuseWhileOpen(c, *spec, action);
  return AddAction(c, *spec, std::move(action));
}

std::vector<ActionId> CompileActions(Compiler& c, const Yaml* list) {
  std::vector<ActionId> actions;
  for (const Yaml* item : Items(list)) actions.push_back(CompileInstantAction(c, *item));
  return actions;
}

}  // namespace tickgate::authoring
