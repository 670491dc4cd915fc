#include "sim/pack/release.h"

#include <algorithm>
#include <type_traits>

#include "sim/pack/names.h"

namespace tickgate {
namespace {

template <typename T>
bool IsStated(const T& value) {
  if constexpr (HasFields<T>) {
    bool any = false;
    ForEachField(value, [&](size_t, const auto& field) { any = any || IsStated(field); });
    return any;
  } else if constexpr (requires { value.empty(); }) {
    return !value.empty();
  } else {
    return value != T{};
  }
}

// In release 1, a record that has a place ends with it.
template <typename Record>
bool HasLaterField(const Record& record) {
  bool past_place = false;
  bool any = false;
  ForEachField(record, [&]<typename T>(size_t, const T& field) {
    any = any || (past_place && IsStated(field));
    past_place = past_place || std::is_same_v<T, Place>;
  });
  return any;
}

// In release 1, every wall is a capsule that stops everything.
bool IsLaterWall(const Wall& wall) {
  constexpr size_t kFieldsOfCapsule = 3;
  bool any = false;
  ForEachField(wall, [&](size_t position, const auto& field) {
    any = any || (position >= kFieldsOfCapsule && IsStated(field));
  });
  return any;
}

bool IsLaterExpression(const Pack& pack, const Expression& expression) {
  if (expression.op != Operator::kCall) return expression.op > Operator::kSelf;
  const FunctionDef& spec = pack.function_specs[expression.operand];
  for (size_t i = 0; i < std::min(expression.children.size(), spec.parameters.size()); ++i) {
    const bool named = pack[expression.children[i]].op == Operator::kName;
    if (IsName(spec.parameters[i].kind) && !named) return true;
  }
  return spec.since > 1;
}

bool IsLaterAction(const Pack& pack, const Action& action) {
  const ActionDef& spec = pack.verb_specs[action.verb.index];
  for (size_t i = 0; i < spec.parameters.size(); ++i) {
    const Parameter& parameter = spec.parameters[i];
    const Argument& argument = action.arguments[i];
    if (spec.IsLater(i) && argument.given) return true;
    if (IsName(parameter.kind) && argument.expression) return true;
  }
  return spec.since > 1;
}

}  // namespace

uint32_t ReleaseOf(const Pack& pack) {
  bool later = false;
  const auto note = [&](const auto& table, auto&& test) {
    later = later || std::ranges::any_of(table, test);
  };
  ForEachField(pack, [&](size_t, const auto& table) {
    if constexpr (requires { table[0].place; }) {
      note(table, [](const auto& record) { return HasLaterField(record); });
    }
  });
  note(pack.expressions, [&](const Expression& term) { return IsLaterExpression(pack, term); });
  note(pack.actions, [&](const Action& action) { return IsLaterAction(pack, action); });
  note(pack.messages, [](const MessageDef& message) { return message.aim > Aim::kUnit; });
  note(pack.damage_types,
       [](const DamageType& type) { return !type.tags.empty() || type.unblockable; });
  note(pack.walls, IsLaterWall);
  note(pack.match.units,
       [](const Resident& unit) { return IsStated(unit.facing) || !unit.values.empty(); });
  note(pack.later_signals, [](SignalId signal) { return static_cast<bool>(signal); });
  later = later || !pack.meta.empty();
  return later || !pack.match.stats.empty() || !pack.match.spawns.empty() ? 2 : 1;
}

size_t StoredArguments(const Pack& pack, const Action& action) {
  size_t count = action.arguments.size();
  if (action.verb.index >= pack.verb_specs.size()) return count;
  const ActionDef& spec = pack.verb_specs[action.verb.index];
  while (count > 0 && count <= spec.parameters.size() && spec.IsLater(count - 1) &&
         !action.arguments[count - 1].given) {
    --count;
  }
  return count;
}

}  // namespace tickgate
