#include "sim/authoring/compile/terms.h"

#include <algorithm>

#include <fmt/core.h>

#include "sim/pack/names.h"

namespace tickgate::authoring {

std::string_view Noun(Kind kind) {
  switch (kind) {
    case Kind::kPoint:
      return "a point";
    case Kind::kUnit:
      return "a unit";
    case Kind::kSkill:
      return "a skill";
    case Kind::kStatus:
      return "a status";
    case Kind::kUnitType:
      return "a unit type";
    case Kind::kDamageType:
      return "a damage type";
    case Kind::kMessage:
      return "a slot";
    case Kind::kList:
      return "a list";
    default:
      return "a number";
  }
}

bool IsPlace(Kind kind) { return kind == Kind::kPoint || kind == Kind::kUnit; }

bool Fits(Kind kind, Kind wanted) {
  return kind == wanted || kind == Kind::kAny || wanted == Kind::kAny ||
         (wanted == Kind::kPoint && kind == Kind::kUnit) ||
         (wanted == Kind::kSkill && kind == Kind::kMessage);
}

std::optional<Kind> ResultOf(Operator op, Kind left, Kind right) {
  const bool numbers = Fits(left, Kind::kNumber) && Fits(right, Kind::kNumber);
  const bool places = Fits(left, Kind::kPoint) && Fits(right, Kind::kPoint);
  const auto when = [](bool valid, Kind kind) {
    return valid ? std::optional(kind) : std::nullopt;
  };
  const auto is_symbolic = [](Kind kind) { return IsDefinition(kind) || kind == Kind::kList; };
  if ((is_symbolic(left) || is_symbolic(right)) && op != Operator::kAnd && op != Operator::kOr) {
    const bool alike = left == right || left == Kind::kAny || right == Kind::kAny;
    return when(alike && (op == Operator::kEqual || op == Operator::kNotEqual), Kind::kNumber);
  }
  switch (op) {
    case Operator::kAnd:
    case Operator::kOr:
      return when(left != Kind::kPoint && right != Kind::kPoint, Kind::kNumber);
    case Operator::kEqual:
    case Operator::kNotEqual:
      return when(numbers || places, Kind::kNumber);
    case Operator::kAdd:
    case Operator::kSubtract:
      if (numbers && places) return Kind::kAny;
      return when(numbers || places, numbers ? Kind::kNumber : Kind::kPoint);
    case Operator::kMultiply:
      if (IsPlace(left) || IsPlace(right))
        return when(IsPlace(left) != IsPlace(right), Kind::kPoint);
      return left == right ? left : Kind::kAny;
    case Operator::kDivide:
      return when(!IsPlace(right), IsPlace(left) ? Kind::kPoint : left);
    default:
      return when(numbers, Kind::kNumber);
  }
}

Term Make(Compiler& c, Operator op, int64_t operand, Kind kind, std::span<const Term> children) {
  Term term{.kind = kind};
  Expression expression{op, operand};
  for (const Term& child : children) {
    if (!child.id) return {};
    expression.children.push_back(child.id);
    term.depth = std::max(term.depth, child.depth + 1);
    term.size = std::min(term.size + child.size, kMaxExpressionSize + 1);
  }
  term.id = Append(c.pack.expressions, std::move(expression));
  return term;
}

bool IsPoint(std::span<const Term> row) {
  return row.size() == 2 && Fits(row[0].kind, Kind::kNumber) && Fits(row[1].kind, Kind::kNumber);
}

std::optional<Term> MakeList(Compiler& c, std::span<const Term> items) {
  if (c.words().FindFunction("list")->since == 0) return std::nullopt;
  return Make(c, Operator::kCall, c.functions.Declare("list"), Kind::kList, items);
}

std::string TooLarge() {
  return fmt::format(
      "this expression passes the limit of {} levels or {} terms, with the "
      "conditions that it names",
      kMaxExpressionDepth, kMaxExpressionSize);
}

bool IsTooLarge(const Term& term) {
  return term.depth > kMaxExpressionDepth || term.size > kMaxExpressionSize;
}

}  // namespace tickgate::authoring
