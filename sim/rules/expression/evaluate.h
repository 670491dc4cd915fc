// Evaluates compiled expressions, left to right. Any value can stand for any other kind: a unit is
// its position, or whether it exists; what makes no sense is zero. Evaluating changes nothing but
// rolls and the meter, and a probe has its own of those.
#pragma once

#include "sim/runtime/engine.h"

namespace tickgate {

Value Evaluate(Engine& engine, const Scope& scope, const Expression& expression);
Fixed EvaluateNumber(Engine& engine, const Scope& scope, const Expression& expression);

inline Fixed EvaluateNumber(Engine& engine, const Scope& scope, ExpressionId expression) {
  return EvaluateNumber(engine, scope, engine.pack[expression]);
}

// A condition that is left out holds.
inline bool Holds(Engine& engine, const Scope& scope, ExpressionId condition) {
  return !condition || EvaluateNumber(engine, scope, condition).raw != 0;
}

// As the server finds them, if the scope is on the server's side.
Fixed DecideNumber(Engine& engine, const Scope& scope, ExpressionId expression);
bool DecideCondition(Engine& engine, const Scope& scope, ExpressionId condition);

Flicks EvaluateDuration(Engine& engine, const Scope& scope, const Timespan& duration);

// From the stream of the scope's unit.
uint64_t RollFor(const Engine& engine, const Scope& scope, uint64_t bound);

// The unit, if actions can still reach it.
inline Unit* FindReachable(Engine& engine, UnitHandle handle) {
  Unit* unit = engine.Find(handle);
  return unit != nullptr && unit->life != Life::kGone ? unit : nullptr;
}

bool AreEqual(Engine& engine, const Value& a, const Value& b);
Fixed ToNumber(Engine& engine, const Value& value);
Vec2 ToPoint(Engine& engine, const Value& value);

// Rounds toward zero, and saturates.
int32_t ToInt32(Fixed number);

}  // namespace tickgate
