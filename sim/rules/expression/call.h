// The calls that actions and functions get. Yours see only their public side; the built-in ones
// also reach the engine and the scope.
#pragma once

#include "sim/rules/expression/evaluate.h"
#include "sim/rules/expression/values.h"

namespace tickgate {

Fixed ReadNamedAttribute(Engine& engine, UnitHandle unit, std::string_view name);

// `Derived` gives each parameter's expression by ExpressionOf, or null.
template <typename Interface, typename Derived>
class Invocation : public Interface {
 public:
  Engine& engine() const { return engine_; }
  const Scope& scope() const { return scope_; }
  Unit& unit() const { return *scope_.self; }

  bool Has(size_t parameter) const final { return Find(parameter) != nullptr; }
  Value Evaluate(size_t parameter) const final {
    const Expression* expression = Find(parameter);
    return expression == nullptr ? Value{} : tickgate::Evaluate(engine_, scope_, *expression);
  }
  Fixed Number(size_t parameter) const final {
    const Expression* expression = Find(parameter);
    return expression == nullptr ? Fixed{} : EvaluateNumber(engine_, scope_, *expression);
  }
  Vec2 Point(size_t parameter) const final { return ToPoint(engine_, Evaluate(parameter)); }

  UnitHandle self() const final { return Engine::HandleOf(unit()); }
  Fixed Attribute(UnitHandle of, std::string_view name) const final {
    return ReadNamedAttribute(engine_, of, name);
  }
  Vec2 Position(UnitHandle of) const final { return ToPoint(engine_, Value::Of(of)); }
  uint64_t Roll(uint64_t bound) const final { return RollFor(engine_, scope_, bound); }

 private:
  friend Derived;

  Invocation(Engine& engine, const Scope& scope) : engine_(engine), scope_(scope) {}
  ~Invocation() = default;

  const Expression* Find(size_t parameter) const {
    return static_cast<const Derived*>(this)->ExpressionOf(parameter);
  }

  Engine& engine_;
  const Scope& scope_;
};

class FunctionInvocation final : public Invocation<FunctionCall, FunctionInvocation> {
 public:
  FunctionInvocation(Engine& engine, const Scope& scope, const Expression& expression)
      : Invocation(engine, scope), expression_(expression) {}

  size_t count() const override { return expression_.children.size(); }
  std::string_view Text(size_t parameter) const override;

  const Expression* ExpressionOf(size_t parameter) const {
    return parameter < count() ? &engine().pack[expression_.children[parameter]] : nullptr;
  }
  // What a name argument names. An expression in its place is evaluated, and may give none.
  template <typename T>
  Id<T> Named(size_t parameter) const {
    const Expression& argument = *ExpressionOf(parameter);
    if (argument.op == Operator::kName) return Id<T>::At(argument.operand);
    return IdIn<T>(engine(), unit(), Evaluate(parameter));
  }
  // The same as a value, so that a slot can be told from its skill.
  Value Naming(size_t parameter, Kind kind) const {
    const Expression& argument = *ExpressionOf(parameter);
    if (argument.op != Operator::kName) return Evaluate(parameter);
    return ValueOf(Definition{kind, static_cast<uint32_t>(argument.operand)});
  }
  // The unit in an argument, or `self` without one. It may be gone; null if it is no unit.
  Unit* UnitOrSelf(size_t parameter) const {
    const Expression* argument = ExpressionOf(parameter);
    if (argument == nullptr) return &unit();
    if (argument->is_other && scope().probe == nullptr) return scope().other;
    return engine().Find(tickgate::Evaluate(engine(), scope(), *argument).unit);
  }

 private:
  const Expression& expression_;
};

class ActionInvocation final : public Invocation<ActionCall, ActionInvocation> {
 public:
  ActionInvocation(Engine& engine, const Scope& scope, const Action& action)
      : Invocation(engine, scope), action_(action) {}

  std::string_view Text(size_t parameter) const override;
  bool Flag(size_t parameter) const override { return Choice(parameter) != 0; }
  size_t Choice(size_t parameter) const override {
    return argument(parameter).given ? argument(parameter).index : 0;
  }
  void SetAttribute(UnitHandle of, std::string_view name, Fixed value) const override;
  void Teleport(UnitHandle of, Vec2 to) const override;
  void RunActions(size_t parameter, UnitHandle on) const override;

  const Action& action() const { return action_; }
  const Argument& argument(size_t parameter) const {
    TICKGATE_CHECK(parameter < action_.arguments.size());
    return action_.arguments[parameter];
  }
  const Expression* ExpressionOf(size_t parameter) const {
    const ExpressionId expression = argument(parameter).expression;
    return expression ? &engine().pack[expression] : nullptr;
  }
  // What a name argument names; none if it is left out, or its expression gives none.
  template <typename T>
  Id<T> Named(size_t parameter) const {
    return {IndexIn(engine(), scope(), argument(parameter), kKindOf<T>)};
  }
  // The same call in another scope.
  ActionInvocation In(const Scope& scope) const { return {engine(), scope, action_}; }

 private:
  const Action& action_;
};

}  // namespace tickgate
