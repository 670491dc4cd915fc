#include "sim/rules/gate/gate.h"

#include <utility>

#include "sim/rules/actions.h"
#include "sim/rules/gate/blocker.h"
#include "sim/rules/gate/diagnosis.h"
#include "sim/rules/gate/sequence.h"
#include "sim/rules/machine.h"
#include "sim/rules/motion/walk.h"
#include "sim/rules/schedule.h"
#include "sim/rules/tree/skill.h"
#include "sim/rules/tree/tree.h"
#include "sim/rules/unit/change.h"
#include "sim/rules/unit/variables.h"
#include "sim/runtime/meter.h"
#include "sim/runtime/probing.h"

namespace tickgate {
namespace {

void Report(Engine& engine, Unit& unit, const Press& press, Verdict verdict,
            const Blocker& blocker) {
  if (engine.audience.events == nullptr) return;
  const MessageDef& message = engine.pack[press.message];
  SkillId skill;
  if (message.slot || !message.casts.empty()) {
    Probing probing(engine, RehearsalProbe(unit));
    skill = CastingOfPress(engine, PressScope(engine, unit, press, &probing.probe()), press.message)
                .skill;
  }
  if (blocker && engine.audience.witness != nullptr) {
    engine.audience.witness->OnBlocked(Diagnose(engine, unit, press, blocker));
  }
  ReportVerdict(engine, unit, message.name, verdict, blocker, skill);
}

bool IsEmpty(const MessageSet& set) { return set.messages.empty() && set.tags.empty(); }

WaitingPress* FindWaiting(Engine& engine, const Unit& unit, MessageId message) {
  return engine.FindIf<WaitingPress>(
      unit, [&](const WaitingPress& waiting) { return waiting.press.message == message; });
}

// The line names what still blocks the press or, if that has only just ended, the message itself.
void Withdraw(Engine& engine, WaitingPress& waiting, Reason reason) {
  Unit& unit = engine.UnitOf(waiting);
  if (engine.audience.events != nullptr) {
    const MessageDef& message = engine.pack[waiting.press.message];
    Probing probing(engine, RehearsalProbe(unit));
    Blocker blocker = FindBlocker(engine, PressScope(engine, unit, waiting.press, &probing.probe()),
                                  waiting.press.message);
    if (!blocker) blocker = {.by = message.name, .place = message.place};
    blocker.behind = std::exchange(blocker.reason, reason);
    Report(engine, unit, waiting.press, Verdict::kDrop, blocker);
  }
  engine.Remove(waiting);
  Enqueue(engine, unit, Stage::kEvents);
}

// Notes the press's lock, and that its button is held: both or, if there is no room, neither.
bool NoteLockAndButton(Engine& engine, Unit& unit, const Press& press) {
  const MessageDef& message = engine.pack[press.message];
  const auto is_its = [&](const Lock& lock) { return lock.message == press.message; };
  Lock* lock = nullptr;
  if (!IsEmpty(message.lock) && engine.FindIf<Lock>(unit, is_its) == nullptr) {
    lock = engine.Add(unit, Lock{.message = press.message});
    if (lock == nullptr) return false;
  }
  if (!message.tracked || press.release != 0) return true;
  Changing(engine, unit);
  HeldButton* button = FindButton(engine, unit, press.message);
  if (button == nullptr) button = engine.Add(unit, HeldButton{.message = press.message});
  if (button != nullptr) button->since = engine.LocalNow(unit);
  if (button == nullptr && lock != nullptr) engine.Remove(*lock);
  return button != nullptr;
}

// A second point and a choice become variables of the press, and so pass to all that it starts.
void AddCarried(Engine& engine, Scope& scope) {
  const Pack& pack = engine.pack;
  const Carried& carried = *scope.carried;
  const bool has_end = carried.aim == Aim::kVector && pack.aim_end_variable;
  const bool has_choice = IsDefinition(carried.choice.kind) && pack.choice_variable;
  if (has_end || has_choice) scope.context.board = engine.NewSerial();
  if (has_end) LetVariable(engine, scope, pack.aim_end_variable, Value::Of(carried.aim_end));
  if (has_choice) LetVariable(engine, scope, pack.choice_variable, carried.choice);
}

void Execute(Engine& engine, Scope& scope, const Press& press) {
  Unit& unit = *scope.self;
  const MessageDef& message = engine.pack[press.message];
  if (!NoteLockAndButton(engine, unit, press)) {
    return Report(engine, unit, press, Verdict::kDrop,
                  {Reason::kFull, message.name, message.place});
  }
  Report(engine, unit, press, Verdict::kExecute, {});
  const Casting casting =
      scope.carried->slot != nullptr ? CastingOf(*scope.carried->slot) : Casting{};
  if (message.interrupt) CancelSkills(engine, unit);
  AddCarried(engine, scope);
  if (casting.skill && Spend(engine, unit)) Cast(engine, scope, casting);
  RunActions(engine, scope, message.actions);
  if (engine.Has<WaitingPress>(unit)) Changing(engine, unit);
  if (MayHaveNews(engine, unit)) RequestEvaluation(engine, unit);
}

void Defer(Engine& engine, Unit& unit, const Press& press, Blocker blocker) {
  const MessageDef& message = engine.pack[press.message];
  const bool timed = message.deferral == Deferral::kTimed && !message.stick;
  const Flicks deadline = timed ? engine.LocalNow(unit) + message.wait : kForever;
  const bool waits =
      engine.Add(unit, WaitingPress{.press = press, .deadline = deadline}) != nullptr;
  if (!waits) blocker.reason = Reason::kFull;
  Report(engine, unit, press, waits ? Verdict::kDefer : Verdict::kDrop, blocker);
  Enqueue(engine, unit, Stage::kEvents);
}

void Unlock(Engine& engine, Unit& unit, const MessageDef& message) {
  if (message.unlock.empty()) return;
  Changing(engine, unit);
  engine.RemoveIf<Lock>(unit,
                        [&](const Lock& lock) { return Contains(message.unlock, lock.message); });
}

void HandlePress(Engine& engine, Unit& unit, const Press& press, Handle<Task> task) {
  const MessageDef& message = engine.pack[press.message];
  if (WaitingPress* older = FindWaiting(engine, unit, press.message)) {
    Withdraw(engine, *older, Reason::kReplaced);
  }
  Unlock(engine, unit, message);
  const bool only_unlocks = !message.unlock.empty() && message.actions.empty() &&
                            !message.interrupt && IsEmpty(message.lock);
  const bool has_work = MayWork(engine, unit);
  PressScope scope(engine, unit, press);
  scope.task = task;
  Blocker blocker;
  if (!only_unlocks) {
    blocker = has_work ? FindBlocker(engine, scope, press.message)
                       : Blocker{Reason::kFull, "work", message.place};
  }
  if (!blocker) {
    Execute(engine, scope, press);
  } else if (message.stick || (has_work && message.may_wait())) {
    Defer(engine, unit, press, blocker);
  } else {
    Report(engine, unit, press, Verdict::kDrop, blocker);
  }
  Charge(engine, 1);
}

void Release(Engine& engine, Unit& unit, const Press& press) {
  const MessageDef& message = engine.pack[press.message];
  if (WaitingPress* waiting = FindWaiting(engine, unit, press.message)) {
    if (!message.release.empty() || message.deferral == Deferral::kHeld) {
      Withdraw(engine, *waiting, Reason::kReleased);
    } else {
      waiting->press.release = 1;
    }
  }
  HeldButton* button = FindButton(engine, unit, press.message);
  if (button == nullptr) return;
  // What follows from the release can still ask how long the button was held.
  Changing(engine, unit);
  button->releasing = 1;
  const ReleaseAllowance allowance(engine);
  ResumeTreesWaitingFor(engine, unit, press.message);
  if (!message.release.empty()) {
    PressScope scope(engine, unit, press);
    AddCarried(engine, scope);
    RunActions(engine, scope, message.release);
  }
  if (!message.release.empty()) RequestEvaluation(engine, unit);
  RunDueEvents(engine);
  engine.Remove(*button);
}

Press Renamed(Press press, MessageId message) {
  press.message = message;
  return press;
}

}  // namespace

Press MakePress(const Pack& pack, const Message& message) {
  const MessageDef& def = pack[message.name];
  const auto carries = [&](Aim aim) { return def.slot || def.aim == aim; };
  Press press{.message = message.name, .release = message.release ? 1U : 0U};
  if (def.aim == Aim::kDirection) press.aim = ClampStick(message.aim);
  if (carries(Aim::kPoint) || carries(Aim::kVector)) press.aim = ClampToWorld(message.aim);
  if (carries(Aim::kVector)) press.aim_end = ClampToWorld(message.aim_end);
  if (carries(Aim::kUnit)) press.target = message.target;
  if (def.choices) press.choice = message.choice;
  return press;
}

void HandleMessage(Engine& engine, const AddressedPress& addressed) {
  Unit& unit = *addressed.unit;
  const Press& press = addressed.press;
  const auto begin = [&] {
    engine.instant.actor = engine.instant.addressee = &unit;
    BillOwnerOf(engine, *addressed.payer);
    return unit.life < Life::kDismissed;
  };
  Activate(engine, unit);
  const std::vector<SequenceUse>& steps = engine.pack[press.message].steps;
  if (press.release != 0) {
    if (begin()) Release(engine, unit, press);
    // The button may have been pressed as the last step of a sequence.
    for (const SequenceUse& use : steps) {
      if (use.step + 1 != engine.pack[use.message].sequence.size() || !begin()) continue;
      Release(engine, unit, Renamed(press, use.message));
    }
  } else if (begin()) {
    const MessageId message = steps.empty() ? press.message : FollowSequences(engine, unit, press);
    HandlePress(engine, unit, Renamed(press, message), addressed.task);
  } else {
    Report(engine, unit, press, Verdict::kDrop,
           {Reason::kState, "despawned", engine.pack[unit.type].place});
  }
  RunDueEvents(engine);
  engine.instant.actor = engine.instant.addressee = nullptr;
}

bool RetryWaitingPresses(Engine& engine, Unit& unit) {
  const Pack& pack = engine.pack;
  const Flicks now = engine.LocalNow(unit);
  WaitingPress* first = nullptr;
  for (WaitingPress& waiting : engine.Of<WaitingPress>(unit)) {
    const MessageId message = waiting.press.message;
    if (waiting.deadline < now ||
        (first != nullptr && pack[message].priority <= pack[first->press.message].priority) ||
        !Spend(engine, unit)) {
      continue;
    }
    if (!FindBlocker(engine, PressScope(engine, unit, waiting.press), message)) first = &waiting;
  }
  if (first == nullptr) return false;
  const Press press = first->press;
  engine.Remove(*first);
  PressScope scope(engine, unit, press);
  Execute(engine, scope, press);
  return true;
}

void ExpireWaitingPresses(Engine& engine, Unit& unit) {
  for (WaitingPress& waiting : engine.Of<WaitingPress>(unit)) {
    if (waiting.deadline <= engine.LocalNow(unit)) Withdraw(engine, waiting, Reason::kExpired);
  }
}

void ReleaseEverything(Engine& engine, Unit& unit) {
  for (WaitingPress& waiting : engine.Of<WaitingPress>(unit)) {
    Withdraw(engine, waiting, Reason::kReleased);
  }
  engine.ForEach<HeldButton>(unit, [&](const HeldButton& button) {
    HandleMessage(engine, {&unit, &unit, {.message = button.message, .release = 1}});
  });
}

HeldButton* FindButton(Engine& engine, const Unit& unit, MessageId message) {
  return engine.FindIf<HeldButton>(
      unit, [&](const HeldButton& button) { return button.message == message; });
}

bool IsHeld(Engine& engine, const Unit& unit, MessageId message) {
  const HeldButton* button = FindButton(engine, unit, message);
  return button != nullptr && button->releasing == 0;
}

}  // namespace tickgate
