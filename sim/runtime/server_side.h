// How a `side: server` clip gets its values. Every peer comes to the same questions in the same
// order. The server answers each by a probe, and notes any answer but zero as an effect; a client
// reads the frame's effects. So both go on alike, and without effects such a clip does nothing.
#pragma once

#include "sim/runtime/meter.h"
#include "sim/runtime/probing.h"
#include "sim/runtime/queues.h"

namespace tickgate {

// It bounds how many effects a frame can have.
inline constexpr int64_t kStepsPerQuestion = 16;

Probe BeginProbe(Engine& engine, const Unit& unit);
Vec2 EndProbe(Engine& engine, const Probe& probe, Vec2 answer);
Vec2 ReadAnswer(Engine& engine);

// `evaluate(scope)` gives a point, or a number in x. It only evaluates expressions.
template <typename Evaluate>
Vec2 AskServer(Engine& engine, const Scope& scope, Evaluate&& evaluate) {
  Charge(engine, kStepsPerQuestion);
  ++engine.instant.questions;
  Activate(engine, *scope.self);
  if (engine.side == Side::kClient) return ReadAnswer(engine);
  Probe probe = BeginProbe(engine, *scope.self);
  Vec2 answer;
  {
    Probing probing(engine, probe);
    answer = evaluate(probing.In(scope));
    probe = probing.probe();
  }
  return EndProbe(engine, probe, answer);
}

// Asks the server if the scope says so, and otherwise evaluates it here.
template <typename Evaluate>
Vec2 Decide(Engine& engine, const Scope& scope, Evaluate&& evaluate) {
  return scope.on_server ? AskServer(engine, scope, evaluate) : evaluate(scope);
}

}  // namespace tickgate
