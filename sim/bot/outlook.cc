#include "sim/bot/outlook.h"

#include <algorithm>
#include <utility>

#include "sim/rules/expression/call.h"
#include "sim/rules/expression/values.h"
#include "sim/rules/terrain/vision.h"
#include "sim/rules/unit/variables.h"
#include "sim/runtime/meter.h"

namespace tickgate::bot {
namespace {

Id<Name> FindFunction(const Pack& pack, std::string_view name) {
  const auto found = std::ranges::find(pack.functions, name, &Name::name);
  return found != pack.functions.end() ? Id<Name>::At(found - pack.functions.begin()) : Id<Name>{};
}

bool IsHidden(Engine& engine, const Scope& scope, const Value& value) {
  if (value.kind != Kind::kUnit) return false;
  const Unit* unit = FindReachable(engine, value.unit);
  return unit == nullptr || !IsSeenBySelf(engine, scope, *unit);
}

// A unit that is unseen or gone becomes none, and a list loses it.
Value Screen(Engine& engine, const Scope& scope, const Value& value) {
  if (value.kind != Kind::kList) {
    return IsHidden(engine, scope, value) ? Value::Of(UnitHandle{}) : value;
  }
  const Items items(engine, value);
  ListBuilder seen(engine, scope);
  for (size_t i = 0; i < items.size(); ++i) {
    if (!IsHidden(engine, scope, items[i])) seen.Add(items[i]);
  }
  return seen.Finish();
}

}  // namespace

Outlook::Outlook(const Pack& pack)
    : other_(FindFunction(pack, "other")), visible_(FindFunction(pack, "visible")) {}

Value Outlook::Read(Engine& engine, const Scope& scope, const Expression& expression) const {
  if (expression.op == Operator::kCall) return Call(engine, scope, expression);
  const auto name = VariableId::At(expression.operand);
  if (expression.op == Operator::kVariable)
    return Screen(engine, scope, Recall(engine, scope, name));
  const UnitHandle holder = Evaluate(engine, scope, engine.pack[expression.children[0]]).unit;
  return Screen(engine, scope, ReadMemory(engine, scope, holder, name));
}

Value Outlook::Call(Engine& engine, const Scope& scope, const Expression& call) const {
  const FunctionInvocation invocation(engine, scope, call);
  const auto function = Id<Name>::At(call.operand);
  // No player knows what another team sees.
  if (function == visible_ && invocation.Has(1) &&
      ToInt32(invocation.Number(1)) != scope.self->team) {
    return {};
  }
  const Value value = engine.pack.function_specs[call.operand].run(invocation);
  // Vision is dear, so of a filter's candidates only those that pass are asked about.
  return function == other_ ? value : Screen(engine, scope, value);
}

Value Outlook::Recall(Engine& engine, const Scope& scope, VariableId name) const {
  const auto found = notes_.find(name);
  if (found == notes_.end()) return ReadVariable(engine, scope, name);
  const Note& note = found->second;
  if (note.value.kind != Kind::kList) return note.value;
  if (!Spend(engine, scope)) return {};
  ListBuilder list(engine, scope);
  for (const Value& item : note.items) list.Add(item);
  return list.Finish();
}

void Outlook::Let(Engine& engine, VariableId name, const Value& value) {
  Note& note = notes_[name];
  note.value = value;
  note.items.clear();
  if (value.kind != Kind::kList) return;
  const Items items(engine, value);
  for (size_t i = 0; i < items.size(); ++i) note.items.push_back(items[i]);
}

void Outlook::Keep(const Pack& pack, Archive& archive) {
  const auto is_item = [&](const Value& value) {
    return value.kind <= Kind::kUnit || NameOf(pack, DefinitionIn(value));
  };
  std::vector<std::pair<VariableId, Note>> notes(notes_.begin(), notes_.end());
  archive.KeepLength(notes);
  for (auto& [name, note] : notes) {
    archive.Keep(name, note.value);
    archive.KeepLength(note.items);
    for (Value& item : note.items) archive.Keep(item);
    archive.Require((note.value.kind == Kind::kList || is_item(note.value)) &&
                    std::ranges::all_of(note.items, is_item));
  }
  if (archive.restoring()) notes_ = {notes.begin(), notes.end()};
}

}  // namespace tickgate::bot
