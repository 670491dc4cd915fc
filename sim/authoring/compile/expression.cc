// Compiles a value that is an expression, a duration or a named condition.
#include <algorithm>
#include <vector>

#include <fmt/core.h>

#include "sim/authoring/compile/parser.h"
#include "sim/authoring/text/literals.h"

namespace tickgate::authoring {
namespace {

Term CompileTerm(Compiler& c, const Yaml& value, bool steady, Kind wanted = Kind::kAny);

Term CompileAs(Compiler& c, const Yaml& value, Kind wanted, bool steady) {
  const Term term = CompileTerm(c, value, steady, wanted);
  if (Fits(term.kind, wanted)) return term;
  const bool may_be_levels =
      wanted == Kind::kNumber && term.kind == Kind::kPoint && value.is_list();
  c.Fail(value,
         fmt::format(
             "expected {}, but this gives {}{}", Noun(wanted), Noun(term.kind),
             may_be_levels
                 ? "; a list of two is a point, so for two levels of a constant repeat the last"
                 : ""));
  return {};
}

Term Checked(Compiler& c, const Yaml& value, const Term& term) {
  if (!IsTooLarge(term)) return term;
  c.Fail(value, TooLarge());
  return {};
}

Term CompileRow(Compiler& c, const Yaml& row, bool steady, Kind wanted) {
  std::vector<Term> items;
  items.reserve(row.items.size());
  for (const Yaml* item : row.items) items.push_back(CompileTerm(c, *item, steady));
  if (wanted == Kind::kAny && IsPoint(items)) {
    return Checked(c, row, Make(c, Operator::kPoint, 0, Kind::kPoint, items));
  }
  const std::optional<Term> list = MakeList(c, items);
  if (!list) c.Expected(row, "a point like [3, 4]");
  return Checked(c, row, list.value_or(Term{}));
}

Term CompileTerm(Compiler& c, const Yaml& value, bool steady, Kind wanted) {
  if (value.reported) return {};
  if (value.is_text()) return Parser(c, value, steady, wanted).ParseWhole();
  if (value.is_list() && (wanted == Kind::kAny || wanted == Kind::kList)) {
    return CompileRow(c, value, steady, wanted);
  }
  if (!value.is_list()) {
    c.Expected(value, "a value or an expression");
    return {};
  }
  if (!c.IsPair(&value, "a point like [3, 4]")) return {};
  if (value.items[0]->is_list() || value.items[1]->is_list()) {
    c.Fail(value, "a point's items are numbers, not lists");
    return {};
  }
  const Term axes[] = {CompileAs(c, *value.items[0], Kind::kNumber, steady),
                       CompileAs(c, *value.items[1], Kind::kNumber, steady)};
  return Checked(c, value, Make(c, Operator::kPoint, 0, Kind::kPoint, axes));
}

}  // namespace

Term ConditionTerm(Compiler& c, uint32_t index) {
  using Phase = NamedCondition::Phase;
  NamedCondition& condition = c.named_conditions[index];
  if (condition.phase == Phase::kCompiling) {
    c.Fail(*condition.text, fmt::format("{} depends on itself", Quote(c.conditions[index])));
  } else if (condition.phase == Phase::kWaiting) {
    condition.phase = Phase::kCompiling;
    const Term body = CompileTerm(c, *condition.text, true);
    condition.term = Make(c, Operator::kCondition, index, body.kind, {&body, 1});
    if (IsTooLarge(condition.term)) {
      c.Fail(*condition.text, TooLarge());
      condition.term = {};
    }
    condition.phase = Phase::kDone;
  }
  return condition.term;
}

ExpressionId CompileExpression(Compiler& c, const Yaml* value, Kind wanted) {
  return value != nullptr ? CompileAs(c, *value, wanted, false).id : ExpressionId{};
}

ExpressionId CompileCondition(Compiler& c, const Yaml* value) {
  if (value == nullptr) return {};
  const Term term = CompileTerm(c, *value, false, Kind::kNumber);
  if (term.kind == Kind::kPoint) c.Fail(*value, "expected a condition, but this gives a point");
  return term.id;
}

Timespan CompileDuration(Compiler& c, const Yaml* value) {
  if (value == nullptr) return {};
  std::string dotted = value->text;
  std::ranges::replace(dotted, ',', '.');
  if (!value->is_text() || IsLiteral(dotted)) return {.literal = c.Time(value)};
  return {.seconds = CompileExpression(c, value)};
}

void CompileNamedConditions(Compiler& c) {
  for (uint32_t index = 0; index < c.named_conditions.size(); ++index) ConditionTerm(c, index);
}

}  // namespace tickgate::authoring
