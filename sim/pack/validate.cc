#include "sim/pack/validate.h"

#include <algorithm>
#include <string>

#include "sim/pack/names.h"
#include "sim/pack/ranges.h"

namespace tickgate {
namespace {

// Each says what is wrong with one record, or gives null.
using Fault = const char*;

bool AreAssignments(const std::vector<Assignment>& rows, size_t names) {
  return rows.size() <= kMaxAttributesPerUnit &&
         std::ranges::all_of(rows,
                             [&](const Assignment& row) { return row.name < names && row.value; });
}

Fault CheckCall(const Pack& pack, const Expression& call) {
  if (static_cast<uint64_t>(call.operand) >= pack.function_specs.size())
    return "an unknown function";
  const FunctionDef& spec = pack.function_specs[call.operand];
  const std::vector<Parameter>& parameters = spec.parameters;
  const size_t given = call.children.size();
  if (given > parameters.size() && (!spec.repeats_last || parameters.empty()))
    return "too many arguments";
  if (given < parameters.size() && parameters[given].required) return "too few arguments";
  for (size_t i = 0; i < given; ++i) {
    const Parameter& parameter = parameters[std::min(i, parameters.size() - 1)];
    const Expression& child = pack[call.children[i]];
    if (child.op != Operator::kName && TakesValue(spec, parameter)) continue;
    if (IsName(parameter.kind) &&
        (child.op != Operator::kName || !NameAt(pack, parameter, child.operand))) {
      return "an argument that names nothing";
    }
  }
  return nullptr;
}

Fault Check(const Pack& pack, const Expression& expression) {
  const auto has = [&](size_t children, size_t operands = SIZE_MAX) -> Fault {
    if (expression.children.size() != children) return "the wrong number of operands";
    const bool known = operands == SIZE_MAX || static_cast<uint64_t>(expression.operand) < operands;
    return known ? nullptr : "an unknown name";
  };
  for (const ExpressionId child : expression.children) {
    if (child >= pack.IdOf(expression)) return "an operand that comes after it";
  }
  switch (expression.op) {
    case Operator::kNumber:
    case Operator::kName:
    case Operator::kSelf:
      return has(0);
    case Operator::kAttribute:
      return has(1, pack.attributes.size());
    case Operator::kVariable:
      return has(0, pack.variables.size());
    case Operator::kMemory:
      return has(1, pack.variables.size());
    case Operator::kField:
      return has(1, pack.value_names.size());
    case Operator::kDefinition:
      return NameOf(pack, Definition::In(expression.operand)) ? has(0) : "an unknown name";
    case Operator::kCondition:
      return has(1, pack.conditions.size());
    case Operator::kCall:
      return CheckCall(pack, expression);
    case Operator::kNot:
    case Operator::kNegate:
      return has(1);
    default:
      return has(2);
  }
}

Fault Check(const Pack& pack, const Action& action) {
  if (!action.verb) return "no verb";
  const ActionDef& spec = pack.verb_specs[action.verb.index];
  const std::vector<Parameter>& parameters = spec.parameters;
  if (action.arguments.size() != parameters.size()) return "the wrong number of arguments";
  for (size_t i = 0; i < parameters.size(); ++i) {
    const Argument& argument = action.arguments[i];
    const Kind kind = parameters[i].kind;
    if (parameters[i].required && !argument.given) return "a missing argument";
    if (IsExpression(kind) && argument.given != static_cast<bool>(argument.expression)) {
      return "a missing expression";
    }
    if (IsName(kind) && argument.expression) {
      if (!argument.given || argument.index != kNoIndex || !TakesValue(spec, parameters[i])) {
        return "an expression in place of a name";
      }
    } else if (IsName(kind) && argument.given && !NameAt(pack, parameters[i], argument.index)) {
      return "an argument that names nothing";
    }
    const size_t names = kind == Kind::kVariables ? pack.variables.size() : pack.attributes.size();
    if (!AreAssignments(argument.assignments, names)) return "bad assignments, or more than 256";
  }
  return nullptr;
}

Fault Check(const Pack&, const Wall& wall) {
  if (!IsInWorld(wall.from) || !IsInWorld(wall.to) || !IsSize(wall.radius) ||
      !std::ranges::all_of(wall.polygon, IsInWorld)) {
    return "a bad size";
  }
  const size_t corners = wall.polygon.size();
  const bool shaped = corners == 0 ? !wall.bound : corners >= 3 && corners <= kMaxCornersPerWall;
  return shaped && wall.passes <= kAllBlocking ? nullptr : "a bad shape";
}

size_t CornersOf(const std::vector<Wall>& walls) {
  size_t corners = 0;
  for (const Wall& wall : walls) corners += PlacedObstacle{&wall}.pieces();
  return corners;
}

Fault Check(const Pack& pack, const Traits& traits) {
  for (const Wall& wall : traits.walls) {
    if (Check(pack, wall) != nullptr || wall.bound) return "a bad wall";
  }
  if (CornersOf(traits.walls) > kMaxCornersPerTrait) return "too many walls";
  if (traits.hurtboxes.size() > kMaxHurtboxes) return "too many hurtboxes";
  for (const HurtboxDef& box : traits.hurtboxes) {
    if (box.name >= pack.texts.size() || !IsSize(box.circle) || !IsInWorld(box.offset) ||
        !IsInWorld(box.height) || box.height.x > box.height.y) {
      return "a bad hurtbox";
    }
  }
  const bool whole =
      std::ranges::all_of(traits.modifiers,
                          [](const ModifierDef& def) { return def.attribute && def.value; }) &&
      std::ranges::all_of(traits.hooks,
                          [](const Hook& hook) { return static_cast<bool>(hook.when); });
  return whole ? nullptr : "an incomplete modifier or hook";
}

Fault Check(const Pack& pack, const Clip& clip) {
  if (clip.jumps.size() > kMaxJumpsPerClip) return "too many jumps";
  if (!clip.jumps.empty() && (clip.action || clip.traits)) return "two jobs";
  if (clip.traits && (clip.action || clip.every.count != 0)) return "two jobs";
  if (clip.every.count != 0 && clip.every < kShortestPeriod) return "too short a period";
  if (clip.on_server && clip.action) {
    const bool always = pack.verb_specs[pack[clip.action].verb.index].lasting == Lasting::kAlways;
    if (always) return "an action that the server can't run alone";
  }
  return nullptr;
}

Fault Check(const Pack& pack, const Timeline& timeline) {
  if (timeline.mode != PlayMode::kOnce && timeline.length < kShortestPeriod)
    return "too short a loop";
  for (const ClipId id : timeline.clips) {
    if (pack[id].at + pack[id].length > timeline.length) return "a clip past its end";
    for (const Jump& jump : pack[id].jumps) {
      if (jump.to > timeline.length) return "a jump past its end";
    }
  }
  return nullptr;
}

Fault Check(const Pack& pack, const Node& node) {
  for (const NodeId child : node.children) {
    if (child >= pack.IdOf(node)) return "a child that comes after it";
  }
  const auto needs = [](bool whole) -> Fault { return whole ? nullptr : "a missing part"; };
  switch (node.kind) {
    case NodeKind::kInvert:
    case NodeKind::kRepeat:
    case NodeKind::kGuard:
      return needs(node.children.size() == 1);
    case NodeKind::kPlay:
      return needs(static_cast<bool>(node.timeline));
    case NodeKind::kAction:
      return needs(static_cast<bool>(node.action));
    default:
      return nullptr;
  }
}

Fault Check(const Pack& pack, const Skill& skill) {
  if (!AreAssignments(skill.values, pack.value_names.size())) return "bad values";
  return AreAssignments(skill.cost, pack.attributes.size()) ? nullptr : "a bad cost";
}

Fault CheckSlots(const Pack& pack, const std::vector<SlotDef>& slots) {
  if (slots.size() > kMaxRecordsPerUnit) return "too many slots";
  for (const SlotDef& slot : slots) {
    if (!slot.slot || !pack[slot.slot].slot || !slot.skill || slot.level < kSkillsOwnLevel) {
      return "a bad slot";
    }
  }
  return nullptr;
}

Fault Check(const Pack& pack, const StatusDef& status) {
  return status.traits ? CheckSlots(pack, status.slots) : "no traits";
}

Fault CheckTransitions(const std::vector<Transition>& transitions) {
  const bool whole = std::ranges::all_of(
      transitions, [](const Transition& transition) { return static_cast<bool>(transition.to); });
  return whole ? nullptr : "a transition to nowhere";
}

Fault Check(const Pack&, const State& state) { return CheckTransitions(state.transitions); }

Fault Check(const Pack&, const MachineDef& machine) {
  return machine.start ? CheckTransitions(machine.any) : "no start";
}

Fault Check(const Pack&, const MessageDef& message) {
  const bool whole = std::ranges::all_of(
      message.sequence, [](const SequenceStep& step) { return static_cast<bool>(step.press); });
  return whole ? nullptr : "a step without a press";
}

Fault Check(const Pack& pack, const UnitType& type) {
  if (const Fault fault = CheckSlots(pack, type.slots)) return fault;
  if (type.attributes.size() > kMaxAttributesPerUnit) return "too many attributes";
  if (type.machines.size() > kMaxMachinesPerUnit) return "too many machines";
  if (!IsSize(type.radius)) return "a bad radius";
  for (size_t i = 0; i < type.attributes.size(); ++i) {
    const AttributeId name = type.attributes[i].name;
    if (!name || (i > 0 && type.attributes[i - 1].name >= name)) return "attributes out of order";
  }
  for (const MachineId machine : type.machines) {
    if (std::ranges::count(type.machines, machine) > 1) return "the same machine twice";
  }
  return nullptr;
}

Fault Check(const Pack&, const ButtonBinding& button) {
  return button.message ? nullptr : "no message";
}

Fault CheckWhole(const Pack& pack) {
  if (pack.tags.size() < std::size(kBuiltinTags) ||
      pack.signals.size() < std::size(kBuiltinSignals)) {
    return "it lacks the built-in names";
  }
  if (pack.walls.size() > kMaxWalls || CornersOf(pack.walls) > kMaxCorners) {
    return "it has too many walls";
  }
  bool fits = pack.limits.units >= 1 && pack.limits.units <= kMaxUnits;
  ForEachField(pack.limits, [&](size_t, uint32_t limit) { fits = fits && limit <= kMaxCapacity; });
  if (!fits) return "its limits are out of range";
  for (const Flicks grid : {pack.match.resolution, pack.match.input_grid}) {
    if (grid.count != 0 && (grid < kFinestGrid || grid > kCoarsestGrid)) {
      return "its resolution or its input grid is out of range";
    }
  }
  const std::vector<Stat>& stats = pack.match.stats;
  if (stats.size() > kMaxStats ||
      std::ranges::any_of(stats, [](const Stat& stat) { return !stat.value; })) {
    return "it has too many stats, or one without a value";
  }
  for (const Team& team : pack.match.teams) {
    if (!std::ranges::all_of(team.spawns, IsInWorld)) return "a spawn is outside the world";
  }
  return nullptr;
}

// Children come first, so one pass finds every depth and size.
Fault CheckNesting(const Pack& pack) {
  std::vector<uint32_t> depths(pack.expressions.size(), 1);
  std::vector<uint32_t> sizes(pack.expressions.size(), 1);
  for (size_t i = 0; i < pack.expressions.size(); ++i) {
    for (const ExpressionId child : pack.expressions[i].children) {
      depths[i] = std::max(depths[i], depths[child.index] + 1);
      sizes[i] += sizes[child.index];
      if (depths[i] > kMaxExpressionDepth || sizes[i] > kMaxExpressionSize)
        return "an expression is too large";
    }
  }
  depths.assign(pack.nodes.size(), 1);
  std::vector<bool> owned(pack.nodes.size());
  for (size_t i = 0; i < pack.nodes.size(); ++i) {
    for (const NodeId child : pack.nodes[i].children) {
      depths[i] = std::max(depths[i], depths[child.index] + 1);
      if (depths[i] > kMaxTreeDepth) return "a tree is too deep";
      if (owned[child.index]) return "a tree node has two parents";
      owned[child.index] = true;
    }
  }
  owned.assign(pack.clips.size(), false);
  for (const Timeline& timeline : pack.timelines) {
    for (const ClipId clip : timeline.clips) {
      if (owned[clip.index]) return "a clip is in two timelines";
      owned[clip.index] = true;
    }
  }
  return std::ranges::count(owned, false) == 0 ? nullptr : "a clip is in no timeline";
}

}  // namespace

std::optional<Error> Validate(const Pack& pack) {
  std::string problem;
  const auto table_name = [](size_t position) {
    return std::string(FieldName(FieldList<Pack>::kNames, position));
  };
  ForEachField(pack, [&](size_t position, const auto& table) {
    if (problem.empty() && !IsInRange(pack, table)) {
      problem = "its " + table_name(position) + " hold a value out of range";
    }
  });
  ForEachField(pack, [&](size_t position, const auto& table) {
    if constexpr (requires { Check(pack, table[0]); }) {
      for (size_t i = 0; i < table.size() && problem.empty(); ++i) {
        if (const Fault fault = Check(pack, table[i])) {
          problem = table_name(position) + "[" + std::to_string(i) + "] has " + fault;
        }
      }
    }
  });
  for (const auto check : {CheckWhole, CheckNesting}) {
    if (const Fault fault = problem.empty() ? check(pack) : nullptr) problem = fault;
  }
  if (problem.empty()) return std::nullopt;
  return Error{"the pack is not valid: " + problem};
}

}  // namespace tickgate
