#include "sim/rules/schedule.h"

#include <algorithm>
#include <utility>

#include "sim/rules/combat/hitbox.h"
#include "sim/rules/combat/status.h"
#include "sim/rules/gate/gate.h"
#include "sim/rules/machine.h"
#include "sim/rules/timeline/clip.h"
#include "sim/rules/timeline/playback.h"
#include "sim/rules/timeline/tempo.h"
#include "sim/rules/tree/skill.h"
#include "sim/rules/tree/tree.h"
#include "sim/rules/unit/life.h"
#include "sim/rules/unit/live_values.h"
#include "sim/runtime/meter.h"
#include "sim/runtime/queues.h"

namespace tickgate {
namespace {

// When a record next needs its unit, on the clock of `mode`.
struct Alarm {
  Flicks when = kForever;
  UpdateMode mode = UpdateMode::kFixed;
};

// For a reading of the timeline's own clock.
Alarm AlarmOn(Engine& engine, const Unit& unit, TimelineId timeline, Flicks reading) {
  return {WhenOn(engine, unit, timeline, reading), engine.pack[timeline].update};
}

Alarm AlarmOf(Engine&, const Unit&, const Cooldown& cooldown) { return {cooldown.due}; }
Alarm AlarmOf(Engine& engine, const Unit& unit, const Run& run) {
  return run.held != 0 ? Alarm{} : AlarmOn(engine, unit, run.timeline, Later(run.origin, run.next));
}
Alarm AlarmOf(Engine&, const Unit&, const Task& task) {
  return {task.due, task.idling != 0 ? UpdateMode::kUnscaled : UpdateMode::kFixed};
}
Alarm AlarmOf(Engine& engine, const Unit&, const Status& status) {
  return {status.ends, engine.pack[status.status].counted};
}
Alarm AlarmOf(Engine& engine, const Unit& unit, const Machine& machine) {
  if (machine.crossing == kForever) return {};
  const TimelineId timeline = engine.pack[machine.state].timeline;
  return timeline ? AlarmOn(engine, unit, timeline, machine.crossing) : Alarm{machine.crossing};
}
Alarm AlarmOf(Engine&, const Unit&, const WaitingPress& waiting) { return {waiting.deadline}; }

// Runs a unit's first event that is due. If there is none, it leaves the times of the next.
class Turn {
 public:
  Turn(Engine& engine, Unit& unit)
      : engine_(engine),
        unit_(unit),
        pending_(engine.PendingOf(unit)),
        local_(engine.LocalNow(unit)) {}

  bool RunNext() {
    unit_.next_local = unit_.next_unscaled = kForever;
    if (unit_.life >= Life::kDismissed) return false;
    // The one list of what has alarms, in the order in which one unit's ties run.
    return TryEach<Cooldown, Run, Task, Status, Machine, WaitingPress>() || TryPresses() ||
           TryDismissal();
  }

 private:
  // Oldest first within a kind.
  template <typename... Records>
  bool TryEach() {
    const auto runs = [&](auto& record) {
      return Try(record, Rings(AlarmOf(engine_, unit_, record)));
    };
    return (... || (engine_.FindIf<Records>(unit_, runs) != nullptr));
  }

  bool Rings(Alarm alarm) {
    const bool local = alarm.mode == UpdateMode::kFixed;
    if (alarm.when <= (local ? local_ : engine_.now)) return true;
    Flicks& next = local ? unit_.next_local : unit_.next_unscaled;
    next = std::min(next, alarm.when);
    return false;
  }

  // Between a unit's tied presses, what another has begun on it waits, and so do its machines.
  bool MayRun(const Context& context) {
    if (pending_.spared && pending_.turns != 0 && context.source != Engine::HandleOf(unit_)) {
      return false;
    }
    BillSourceOf(engine_, unit_, context);
    return MayWork(engine_, unit_);
  }

  // Each says whether it ran anything. Exits and expiries need no work.
  bool Try(Cooldown& cooldown, bool rings) {
    if (!rings) return false;
    BillOwnerOf(engine_, unit_);
    ReturnCharges(engine_, cooldown);
    return true;
  }

  bool Try(Run& run, bool rings) {
    OpenClip* jumps =
        !rings && run.open_jumps != 0 && run.held == 0 ? NextJumpToTest(engine_, run) : nullptr;
    if (!rings && jumps == nullptr) return false;
    if (!MayRun(run.context)) return rings && TryExit(run);
    rings ? Advance(engine_, run) : TestJumps(engine_, *jumps);
    Charge(engine_, 1);
    return true;
  }

  // For a run that must wait for work, and will catch up then.
  bool TryExit(const Run& run) {
    const Pack& pack = engine_.pack;
    OpenClip* open = FirstOpenClip(engine_, run, [&](const OpenClip& candidate) {
      const Flicks exit = SpanOf(pack, run, pack[candidate.clip]).end;
      return Rings(AlarmOn(engine_, unit_, run.timeline, Later(run.origin, exit)));
    });
    if (open != nullptr) CloseClip(engine_, *open);
    return open != nullptr;
  }

  bool Try(Task& task, bool rings) {
    if (!rings || !MayRun(task.context)) return false;
    AdvanceTask(engine_, task);
    return true;
  }

  bool Try(Status& status, bool rings) {
    if (!rings) return false;
    BillSourceOf(engine_, unit_, status.context);
    ExpireStatus(engine_, status);
    return true;
  }

  bool Try(Machine& machine, bool rings) {
    if ((!rings && !IsEvaluationDue(engine_, machine)) || !MayRun({})) return false;
    EvaluateMachine(engine_, machine);
    return true;
  }

  // It can still start in its last instant, so it expires only when all else is done.
  bool Try(const WaitingPress&, bool rings) {
    if (rings && (pending_.queued & BitOf(Stage::kExpiries)) == 0) {
      Enqueue(engine_, unit_, Stage::kExpiries);
      pending_.retry_presses = true;
    }
    return false;
  }

  bool TryPresses() {
    if (!std::exchange(pending_.retry_presses, false) || !engine_.Has<WaitingPress>(unit_) ||
        unit_.life != Life::kAlive) {
      return false;
    }
    BillOwnerOf(engine_, unit_);
    return RetryWaitingPresses(engine_, unit_);
  }

  bool TryDismissal() {
    if (unit_.life != Life::kDespawned || (pending_.turns != 0 && pending_.despawn_waits) ||
        HasHitsDue(engine_, unit_)) {
      return false;
    }
    BillOwnerOf(engine_, unit_);
    Dismiss(engine_, unit_);
    return true;
  }

  Engine& engine_;
  Unit& unit_;
  Pending& pending_;
  Flicks local_;
};

void TakeTurn(Engine& engine, Unit& unit) {
  Pending& pending = engine.PendingOf(unit);
  // What it does to itself is seen by this turn, and needn't queue it for another.
  const uint32_t unless_queued = ~pending.queued & BitOf(Stage::kEvents);
  pending.queued |= unless_queued;
  pending.had_turn = true;
  BeginTurn(engine, unit);
  for (Turn turn(engine, unit); turn.RunNext();) FollowChanges(engine);
  pending.queued &= ~unless_queued;
  EndTurn(engine, unit);
}

}  // namespace

void RunWaves(Engine& engine) {
  while (IsWaiting(engine, Stage::kEvents)) {
    FollowChanges(engine, Billing::kEachOwner);
    const std::span<Unit* const> units = TakeQueue(engine, Stage::kEvents);
    for (Unit* unit : units) {
      // One that waits at the gate has its events run when its own press has been.
      Pending& pending = engine.PendingOf(*unit);
      pending.in_wave = pending.turns == 0 || unit == engine.instant.addressee;
      pending.events_held = !pending.in_wave;
      if (pending.in_wave) AwaitTurn(engine, *unit);
    }
    for (Unit* unit : units) {
      if (engine.PendingOf(*unit).in_wave) TakeTurn(engine, *unit);
    }
  }
}

void RingAlarms(Engine& engine, Unit& unit) {
  const Flicks local = engine.LocalNow(unit);
  if (unit.next_local > local && unit.next_unscaled > engine.now) return;
  Enqueue(engine, unit, Stage::kEvents);
  // In haste a clock passes several readings in a flick. It is set back to that of the event, so
  // that what follows starts exactly there.
  if (unit.next_local < local && unit.next_local > unit.clock.At(engine.now - kOneFlick) &&
      unit.clock.since < engine.now) {
    unit.clock = {engine.now, unit.next_local, unit.clock.scale};
  }
}

void AwaitTurn(Engine& engine, Unit& unit) {
  Activate(engine, unit);
  ++engine.PendingOf(unit).turns;
}

void BeginTurn(Engine& engine, Unit& unit) {
  Pending& pending = engine.PendingOf(unit);
  TICKGATE_CHECK(pending.turns != 0);
  --pending.turns;
  engine.instant.actor = &unit;
  if (std::exchange(pending.events_held, false)) Enqueue(engine, unit, Stage::kEvents);
}

void EndTurn(Engine& engine, Unit& unit) {
  Pending& pending = engine.PendingOf(unit);
  if (pending.turns == 0 && std::exchange(pending.spared, false)) {
    for (Status& status : engine.Of<Status>(unit)) status.forbids_later = 0;
    Enqueue(engine, unit, Stage::kEvents);
    BillOwnerOf(engine, unit);
    if (std::exchange(pending.interrupted, false)) CancelSkills(engine, unit);
    std::vector<Interruption>& interruptions = engine.instant.interruptions;
    for (size_t i = 0; i < interruptions.size(); ++i) {
      if (interruptions[i].unit == &unit) CancelSkills(engine, unit, interruptions[i].skill);
    }
    std::erase_if(interruptions, [&](const Interruption& done) { return done.unit == &unit; });
  }
  engine.instant.actor = nullptr;
}

bool Spare(Engine& engine, const Unit& unit) {
  Pending& pending = engine.PendingOf(unit);
  if (pending.turns == 0 || engine.instant.actor == &unit) return false;
  pending.spared = true;
  return true;
}

}  // namespace tickgate
