#include "sim/rules/gate/sequence.h"

#include "sim/rules/expression/evaluate.h"
#include "sim/rules/gate/blocker.h"
#include "sim/runtime/meter.h"

namespace tickgate {
namespace {

bool CanTakeOver(Engine& engine, Unit& unit, Press press, MessageId message) {
  press.message = message;
  const MessageDef& definition = engine.pack[message];
  const PressScope scope(engine, unit, press);
  return Holds(engine, scope, definition.condition) &&
         (definition.may_wait() || !FindBlocker(engine, scope, message));
}

SequenceProgress* FindProgress(Engine& engine, const Unit& unit, MessageId message, uint32_t step) {
  return engine.FindIf<SequenceProgress>(unit, [&](const SequenceProgress& progress) {
    return progress.message == message && progress.step == step;
  });
}

void NoteStep(Engine& engine, const Unit& unit, const SequenceUse& use, Flicks began) {
  SequenceProgress* progress = FindProgress(engine, unit, use.message, use.step);
  if (progress == nullptr) {
    progress = engine.Add(unit, SequenceProgress{.message = use.message, .step = use.step});
  }
  if (progress != nullptr) progress->since = began;
}

}  // namespace

MessageId FollowSequences(Engine& engine, Unit& unit, const Press& press) {
  const Flicks now = engine.LocalNow(unit);
  MessageId completed;
  for (const SequenceUse& use : engine.pack[press.message].steps) {
    if (!Spend(engine, unit)) break;
    const MessageDef& message = engine.pack[use.message];
    Flicks began = now;
    if (use.step > 0) {
      const SequenceProgress* before = FindProgress(engine, unit, use.message, use.step - 1);
      if (before == nullptr || now - before->since > message.within) continue;
      began = before->since;
    }
    if (!Holds(engine, PressScope(engine, unit, press), message.sequence[use.step].condition))
      continue;
    if (use.step + 1 < message.sequence.size()) {
      if (use.message != completed) NoteStep(engine, unit, use, began);
    } else if (!completed && CanTakeOver(engine, unit, press, use.message)) {
      completed = use.message;
      engine.RemoveIf<SequenceProgress>(
          unit, [&](const SequenceProgress& progress) { return progress.message == completed; });
    }
  }
  return completed ? completed : press.message;
}

}  // namespace tickgate
