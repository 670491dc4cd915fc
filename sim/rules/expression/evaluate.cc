#include "sim/rules/expression/evaluate.h"

#include <algorithm>

#include "sim/core/snap.h"
#include "sim/rules/expression/call.h"
#include "sim/rules/expression/values.h"
#include "sim/rules/tree/skill.h"
#include "sim/rules/unit/attributes.h"
#include "sim/rules/unit/variables.h"
#include "sim/runtime/server_side.h"

namespace tickgate {
namespace {

constexpr Fixed Truth(bool truth) { return truth ? kFixedOne : Fixed{}; }

Fixed Calculate(Operator op, Fixed a, Fixed b) {
  switch (op) {
    case Operator::kAdd:
      return a + b;
    case Operator::kSubtract:
      return a - b;
    case Operator::kMultiply:
      return a * b;
    case Operator::kDivide:
      return a / b;
    case Operator::kRemainder:
      return {b.raw == 0 || b.raw == -1 ? 0 : a.raw % b.raw};
    case Operator::kLess:
      return Truth(a < b);
    case Operator::kLessOrEqual:
      return Truth(a <= b);
    case Operator::kGreater:
      return Truth(a > b);
    default:
      return Truth(a >= b);
  }
}

Value Calculate(Engine& engine, Operator op, const Value& a, const Value& b) {
  if (a.kind == Kind::kNumber && b.kind == Kind::kNumber) {
    return Value::Of(Calculate(op, a.point.x, b.point.x));
  }
  // A number scales both axes, and adds to neither.
  const bool scales = op == Operator::kMultiply || op == Operator::kDivide;
  const auto axes = [&](const Value& value) {
    return scales && value.kind == Kind::kNumber ? Vec2{value.point.x, value.point.x}
                                                 : ToPoint(engine, value);
  };
  const Vec2 first = axes(a);
  const Vec2 second = axes(b);
  return Value::Of(Vec2{Calculate(op, first.x, second.x), Calculate(op, first.y, second.y)});
}

Value EvaluateCondition(Engine& engine, const Scope& scope, const Expression& expression) {
  const Expression& body = engine.pack[expression.children[0]];
  if (scope.probe != nullptr || scope.other != nullptr || scope.item != nullptr || !body.steady) {
    return Evaluate(engine, scope, body);
  }
  CachedCondition& cached = engine.conditions[expression.operand];
  if (cached.revision != engine.revision || cached.unit != scope.self) {
    const Value value = Evaluate(engine, scope, body);
    if (value.kind == Kind::kList) return value;
    cached = {engine.revision, scope.self, value};
  }
  return cached.value;
}

// A type has the value that its units begin with.
Fixed AttributeOf(Engine& engine, const Value& value, AttributeId attribute) {
  if (value.kind == Kind::kUnitType) {
    return FirstValueOf(engine.pack, {DefinitionIn(value).index}, attribute);
  }
  const Unit* unit = engine.Find(value.unit);
  return unit != nullptr ? ReadAttribute(engine, *unit, attribute) : Fixed{};
}

// A skill's value is worked out for the scope's unit, at the level that this has the skill.
Value FieldOf(Engine& engine, const Scope& scope, const Value& value, FieldId name) {
  const Pack& pack = engine.pack;
  const SkillId skill = IdIn<Skill>(engine, *scope.self, value);
  if (!skill) return Value::Of(AttributeOf(engine, value, pack.value_attributes[name.index]));
  const std::vector<Assignment>& rows = pack[skill].values;
  const auto row = std::ranges::find(rows, name.index, &Assignment::name);
  if (row == rows.end()) return {};
  const Expression& body = pack[row->value];
  if (body.op == Operator::kNumber) return Value::Of(Fixed{body.operand});
  // One value may read another, or itself.
  if (!Spend(engine, scope) || !MayNest(engine, scope, pack[name].name, pack[skill].place)) {
    return {};
  }
  const Nesting nesting(engine, Nesting::kExpression / 2);
  if (scope.context.skill == skill) return Evaluate(engine, scope, body);
  return Evaluate(engine, AtLevel(engine, scope, {skill}), body);
}

// Most operands are literals or the unit's own attributes, which need no recursion.
inline Fixed Operand(Engine& engine, const Scope& scope, const Expression& expression) {
  if (expression.op == Operator::kNumber) return {expression.operand};
  if (expression.op == Operator::kAttribute &&
      engine.pack[expression.children[0]].op == Operator::kSelf) {
    return ReadAttribute(engine, *scope.self, AttributeId::At(expression.operand));
  }
  return EvaluateNumber(engine, scope, expression);
}

}  // namespace

Fixed EvaluateNumber(Engine& engine, const Scope& scope, const Expression& expression) {
  if (expression.counts_as_step) Charge(engine, scope, 1);
  const auto child = [&](size_t i) -> const Expression& {
    return engine.pack[expression.children[i]];
  };
  const auto number = [&](size_t i) { return Operand(engine, scope, child(i)); };
  switch (expression.op) {
    case Operator::kNumber:
      return {expression.operand};
    case Operator::kAttribute: {
      const auto attribute = AttributeId::At(expression.operand);
      if (child(0).op == Operator::kSelf) return ReadAttribute(engine, *scope.self, attribute);
      return AttributeOf(engine, Evaluate(engine, scope, child(0)), attribute);
    }
    case Operator::kNot:
      return Truth(number(0).raw == 0);
    case Operator::kAnd:
      return Truth(number(0).raw != 0 && number(1).raw != 0);
    case Operator::kOr:
      return Truth(number(0).raw != 0 || number(1).raw != 0);
    case Operator::kEqual:
    case Operator::kNotEqual: {
      const Value first = Evaluate(engine, scope, child(0));
      const Value second = Evaluate(engine, scope, child(1));
      return Truth(AreEqual(engine, first, second) == (expression.op == Operator::kEqual));
    }
    case Operator::kRemainder:
    case Operator::kLess:
    case Operator::kLessOrEqual:
    case Operator::kGreater:
    case Operator::kGreaterOrEqual: {
      const Fixed first = number(0);
      return Calculate(expression.op, first, number(1));
    }
    case Operator::kName:
    case Operator::kCount:
      return {};
    default:
      return ToNumber(engine, Evaluate(engine, scope, expression));
  }
}

Value Evaluate(Engine& engine, const Scope& scope, const Expression& expression) {
  if (expression.counts_as_step) Charge(engine, scope, 1);
  const auto value = [&](size_t i) {
    return Evaluate(engine, scope, engine.pack[expression.children[i]]);
  };
  switch (expression.op) {
    case Operator::kSelf:
      return Value::Of(Engine::HandleOf(*scope.self));
    case Operator::kVariable:
      if (const Onlooker* bot = OnlookerOf(scope)) return bot->Read(engine, scope, expression);
      return ReadVariable(engine, scope, VariableId::At(expression.operand));
    case Operator::kMemory:
      if (const Onlooker* bot = OnlookerOf(scope)) return bot->Read(engine, scope, expression);
      return ReadMemory(engine, scope, value(0).unit, VariableId::At(expression.operand));
    case Operator::kField:
      return FieldOf(engine, scope, value(0), FieldId::At(expression.operand));
    case Operator::kDefinition:
      return ValueOf(Definition::In(expression.operand));
    case Operator::kCondition:
      return EvaluateCondition(engine, scope, expression);
    case Operator::kCall:
      if (const Onlooker* bot = OnlookerOf(scope)) return bot->Read(engine, scope, expression);
      return engine.pack.function_specs[expression.operand].run(
          FunctionInvocation(engine, scope, expression));
    case Operator::kPoint: {
      const Fixed x = EvaluateNumber(engine, scope, expression.children[0]);
      return Value::Of(Vec2{x, EvaluateNumber(engine, scope, expression.children[1])});
    }
    case Operator::kNegate:
      return Calculate(engine, Operator::kSubtract, Value{}, value(0));
    case Operator::kAdd:
    case Operator::kSubtract:
    case Operator::kMultiply:
    case Operator::kDivide: {
      const Value first = value(0);
      return Calculate(engine, expression.op, first, value(1));
    }
    default:
      return Value::Of(EvaluateNumber(engine, scope, expression));
  }
}

Fixed DecideNumber(Engine& engine, const Scope& scope, ExpressionId expression) {
  const auto evaluate = [&](const Scope& at) {
    return Vec2{EvaluateNumber(engine, at, expression)};
  };
  return Decide(engine, scope, evaluate).x;
}

bool DecideCondition(Engine& engine, const Scope& scope, ExpressionId condition) {
  const auto evaluate = [&](const Scope& at) {
    return Vec2{{Holds(engine, at, condition) ? 1 : 0}};
  };
  return Decide(engine, scope, evaluate).x.raw != 0;
}

Flicks EvaluateDuration(Engine& engine, const Scope& scope, const Timespan& duration) {
  if (!duration.seconds) return duration.literal;
  return FlicksFromSeconds(EvaluateNumber(engine, scope, duration.seconds));
}

uint64_t RollFor(const Engine& engine, const Scope& scope, uint64_t bound) {
  if (scope.probe != nullptr) return scope.probe->dice.Below(bound);
  TICKGATE_CHECK(engine.instant.payer != nullptr);
  Random dice{scope.self->dice};
  const uint64_t roll = dice.Below(bound);
  scope.self->dice = dice.state;
  return roll;
}

bool AreEqual(Engine& engine, const Value& a, const Value& b) {
  if (a.kind == Kind::kUnit && b.kind == Kind::kUnit) return a.unit == b.unit;
  if (a.kind == Kind::kNumber || b.kind == Kind::kNumber) {
    return ToNumber(engine, a) == ToNumber(engine, b);
  }
  if (a.kind == Kind::kList && b.kind == Kind::kList) {
    const Items ours(engine, a);
    const Items theirs(engine, b);
    bool equal = ours.size() == theirs.size();
    for (size_t i = 0; equal && i < ours.size(); ++i) equal = AreEqual(engine, ours[i], theirs[i]);
    return equal;
  }
  if (a.kind > Kind::kUnit || b.kind > Kind::kUnit) return a.kind == b.kind && a.point == b.point;
  const Vec2 first = ToPoint(engine, a);
  return first == ToPoint(engine, b);
}

Fixed ToNumber(Engine& engine, const Value& value) {
  if (value.kind == Kind::kNumber) return value.point.x;
  if (value.kind == Kind::kPoint) return Truth(value.point != Vec2{});
  if (value.kind != Kind::kUnit) {
    return Truth(value.kind != Kind::kList || Items(engine, value).size() != 0);
  }
  const Unit* unit = engine.Find(value.unit);
  return Truth(unit != nullptr && unit->life == Life::kAlive);
}

Vec2 ToPoint(Engine& engine, const Value& value) {
  if (value.kind == Kind::kPoint) return value.point;
  const Unit* unit = engine.Find(value.unit);
  return unit != nullptr ? engine.PositionOf(*unit) : Vec2{};
}

int32_t ToInt32(Fixed number) {
  return static_cast<int32_t>(std::clamp<int64_t>(number.ToInt(), -INT32_MAX, INT32_MAX));
}

}  // namespace tickgate
