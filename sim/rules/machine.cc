#include "sim/rules/machine.h"

#include <algorithm>

#include "sim/rules/expression/evaluate.h"
#include "sim/rules/timeline/tempo.h"
#include "sim/rules/timeline/timeline.h"
#include "sim/rules/tree/skill.h"
#include "sim/rules/unit/change.h"
#include "sim/rules/unit/traits.h"
#include "sim/runtime/meter.h"
#include "sim/runtime/probing.h"
#include "sim/runtime/witness.h"

namespace tickgate {
namespace {

constexpr Flicks kWholePass{kFlicksPerSecond};

Flicks Now(Engine& engine, const Machine& machine) {
  const Unit& unit = engine.UnitOf(machine);
  const TimelineId timeline = engine.pack[machine.state].timeline;
  return timeline ? TimeOn(engine, unit, timeline) : engine.LocalNow(unit);
}

// Its bit in Pending::machines_due.
uint32_t BitOf(Engine& engine, const Machine& machine) {
  const std::vector<MachineId>& machines = engine.pack[engine.UnitOf(machine).type].machines;
  return 1U << (std::ranges::find(machines, machine.machine) - machines.begin());
}

// Its bit in Machine::visited. A machine's states are numbered in a row.
uint64_t BitOf(const Pack& pack, const Machine& machine, StateId state) {
  return uint64_t{1} << ((state.index - pack[machine.machine].start.index) % 64);
}

// The first moment from `from` on at which the transition's exit time comes. A state without a
// timeline counts as a second long.
Flicks NextExit(Engine& engine, const Machine& machine, const Transition& transition, Flicks from) {
  const TimelineId id = engine.pack[machine.state].timeline;
  const Flicks offset = id ? OffsetAt(engine.pack[id], transition.exit_time) : transition.exit_time;
  const Flicks first = Later(machine.entered, offset);
  if (first >= from) return first;
  if (!id || engine.pack[id].mode == PlayMode::kOnce || transition.exit_time >= kWholePass) {
    return kForever;
  }
  const int64_t period = engine.pack[id].length.count;
  const int64_t past = (from - first).count % period;
  return past == 0 ? from : Later(from, {period - past});
}

void PlanCrossing(Engine& engine, Machine& machine, Flicks from) {
  machine.crossing = kForever;
  for (const auto* list :
       {&engine.pack[machine.machine].any, &engine.pack[machine.state].transitions}) {
    for (const Transition& transition : *list) {
      if (!transition.has_exit_time) continue;
      machine.crossing = std::min(machine.crossing, NextExit(engine, machine, transition, from));
    }
  }
}

bool IsInWindow(Engine& engine, const Machine& machine, const Transition& transition) {
  const TimelineId id = engine.pack[machine.state].timeline;
  if (!id) return machine.completed == Now(engine, machine);
  const Timeline& timeline = engine.pack[id];
  const auto covers = [&](Flicks offset) {
    return OffsetAt(timeline, transition.window_start) <= offset &&
           offset <= OffsetAt(timeline, transition.window_end);
  };
  if (machine.completed != kForever) {
    return machine.completed == Now(engine, machine) && covers(timeline.length);
  }
  const Run* run = FindRun(engine, engine.UnitOf(machine), id);
  if (run == nullptr) return false;
  // The start of a later pass is also the end of the one before.
  const Flicks playhead = Playhead(engine, *run);
  return covers(playhead) || (playhead.count == 0 && run->pass > 0 && covers(timeline.length));
}

Trigger* FindTrigger(Engine& engine, const Machine& machine, TriggerId id) {
  return engine.FindIf<Trigger>(engine.UnitOf(machine), [&](const Trigger& trigger) {
    return trigger.trigger == id && trigger.machine == machine.machine;
  });
}

template <typename Test>
void ClearTriggers(Engine& engine, const Machine& machine, TriggerEnd end, Test&& test) {
  const Unit& unit = engine.UnitOf(machine);
  engine.RemoveIf<Trigger>(unit, [&](const Trigger& trigger) {
    if (trigger.machine != machine.machine || !test(trigger)) return false;
    Witness* witness = engine.audience.witness;
    if (witness != nullptr && Awaits(engine.pack, engine.pack[machine.machine], trigger.trigger)) {
      witness->OnTriggerCleared(Engine::HandleOf(unit), trigger.trigger, end);
    }
    return true;
  });
}

bool IsExitTime(Engine& engine, const Machine& machine, const Transition& transition) {
  return machine.crossing <= Now(engine, machine) &&
         NextExit(engine, machine, transition, machine.crossing) == machine.crossing;
}

bool IsOpen(Engine& engine, const Machine& machine, const Transition& transition) {
  if (transition.complete && machine.completed == kForever) return false;
  for (const TriggerId trigger : transition.triggers) {
    if (FindTrigger(engine, machine, trigger) == nullptr) return false;
  }
  if (transition.has_window && !IsInWindow(engine, machine, transition)) return false;
  if (transition.has_exit_time && !IsExitTime(engine, machine, transition)) return false;
  Unit& unit = engine.UnitOf(machine);
  return !transition.condition ||
         (Spend(engine, unit) && Holds(engine, ScopeOf(unit), transition.condition));
}

// All that keeps the transition shut, found without leaving a mark.
uint8_t UnmetOf(Engine& engine, const Machine& machine, const Transition& transition) {
  uint8_t unmet = 0;
  for (const TriggerId trigger : transition.triggers) {
    if (FindTrigger(engine, machine, trigger) == nullptr) unmet |= Attempt::kOtherTrigger;
  }
  if (transition.complete && machine.completed == kForever) unmet |= Attempt::kComplete;
  if (transition.has_window && !IsInWindow(engine, machine, transition)) unmet |= Attempt::kWindow;
  if (transition.has_exit_time && !IsExitTime(engine, machine, transition)) {
    unmet |= Attempt::kExitTime;
  }
  Unit& unit = engine.UnitOf(machine);
  Probing probing(engine, RehearsalProbe(unit));
  if (!Holds(engine, probing.In(ScopeOf(unit)), transition.condition)) unmet |= Attempt::kCondition;
  return unmet;
}

// Tells the witness how near each of the machine's triggers is to being used.
void TellOfAttempts(Engine& engine, const Machine& machine, const Transition* taken) {
  const Unit& unit = engine.UnitOf(machine);
  const MachineDef& definition = engine.pack[machine.machine];
  for (const Trigger& set : engine.Of<Trigger>(unit)) {
    if (set.machine != machine.machine || !Awaits(engine.pack, definition, set.trigger)) continue;
    const auto tell = [&](const Transition* transition, uint8_t unmet) {
      engine.audience.witness->OnTriggerTried(Engine::HandleOf(unit), set.trigger,
                                              {machine.machine, machine.state, transition, taken,
                                               unmet, StateProgress(engine, machine)});
    };
    tell(nullptr, 0);
    for (const auto* list : {&definition.any, &engine.pack[machine.state].transitions}) {
      for (const Transition& one : *list) {
        if (list == &definition.any && one.to == machine.state && !one.reenter) continue;
        if (Contains(one.triggers, set.trigger)) tell(&one, UnmetOf(engine, machine, one));
      }
    }
  }
}

const Transition* ChooseTransition(Engine& engine, const Machine& machine) {
  const MachineDef& definition = engine.pack[machine.machine];
  if (definition.has_buffer) {
    const Flicks now = engine.LocalNow(engine.UnitOf(machine));
    ClearTriggers(engine, machine, TriggerEnd::kBuffer,
                  [&](const Trigger& trigger) { return trigger.until < now; });
  }
  for (const bool from_any : {!definition.any_last, definition.any_last}) {
    const std::vector<Transition>& transitions =
        from_any ? definition.any : engine.pack[machine.state].transitions;
    ChargeLooks(engine, transitions.size());
    for (const Transition& transition : transitions) {
      if (from_any && transition.to == machine.state && !transition.reenter) continue;
      if (IsOpen(engine, machine, transition)) return &transition;
    }
  }
  return nullptr;
}

void EnterState(Engine& engine, Machine& machine, StateId id) {
  Unit& unit = engine.UnitOf(machine);
  const State& state = engine.pack[id];
  Changing(engine, unit);
  machine.state = id;
  machine.entered = Now(engine, machine);
  machine.completed = state.timeline ? kForever : machine.entered;
  if (std::exchange(machine.changed, engine.now) != engine.now) machine.visited = 0;
  machine.visited |= BitOf(engine.pack, machine, id);
  PlanCrossing(engine, machine, machine.entered);
  engine.Emit(unit, {.kind = EventKind::kState,
                     .name = state.name,
                     .by = engine.pack[machine.machine].name,
                     .place = state.place});
  if (state.interrupt) CancelSkills(engine, unit);
  if (state.timeline) Play(engine, unit, state.timeline, unit.context);
  GiveTraits(engine, unit, state.traits, machine.serial, unit.context);
}

void Take(Engine& engine, Machine& machine, const Transition& transition) {
  Unit& unit = engine.UnitOf(machine);
  const State& old = engine.pack[machine.state];
  const bool keeps = engine.pack[machine.machine].trigger_life == TriggerLife::kUntilUsed;
  Charge(engine, 1);
  ClearTriggers(engine, machine, TriggerEnd::kStateChanged, [&](const Trigger& trigger) {
    return !keeps || Contains(transition.triggers, trigger.trigger);
  });
  engine.ForEach<Run>(unit, [&](Run& run) {
    if (run.timeline == old.timeline && run.status == 0) StopRun(engine, run, StopMode::kCancel);
  });
  TakeTraits(engine, unit, old.traits, machine.serial, unit.context);
  EnterState(engine, machine, transition.to);
}

// Takes the transition, if there is one and it may be taken. Says whether it did.
bool Conclude(Engine& engine, Machine& machine, const Transition* transition) {
  const MachineDef& definition = engine.pack[machine.machine];
  const bool takes = transition != nullptr &&
                     MayStart(engine, engine.UnitOf(machine), definition.name, transition->place);
  if (engine.audience.witness != nullptr) {
    TellOfAttempts(engine, machine, takes ? transition : nullptr);
  }
  if (takes) {
    Take(engine, machine, *transition);
    return true;
  }
  if (definition.trigger_life == TriggerLife::kOneEvaluation) {
    ClearTriggers(engine, machine, TriggerEnd::kOneEvaluation, [](const Trigger&) { return true; });
  }
  return false;
}

void Request(Engine& engine, const Machine& machine) {
  Unit& unit = engine.UnitOf(machine);
  Enqueue(engine, unit, Stage::kEvents);
  engine.PendingOf(unit).machines_due |= BitOf(engine, machine);
}

}  // namespace

void StartMachine(Engine& engine, Unit& unit, MachineId machine) {
  const StateId start = engine.pack[machine].start;
  Machine* record = engine.Add(unit, Machine{.machine = machine, .state = start});
  if (record != nullptr) EnterState(engine, *record, start);
}

void EvaluateMachine(Engine& engine, Machine& machine) {
  engine.PendingOf(engine.UnitOf(machine)).machines_due &= ~BitOf(engine, machine);
  if (Conclude(engine, machine, ChooseTransition(engine, machine))) return;
  const Flicks now = Now(engine, machine);
  if (machine.crossing <= now) PlanCrossing(engine, machine, now + kOneFlick);
}

void RequestEvaluation(Engine& engine, Unit& unit) {
  for (const Machine& machine : engine.Of<Machine>(unit)) Request(engine, machine);
}

bool IsEvaluationDue(Engine& engine, const Machine& machine) {
  const uint32_t due = engine.PendingOf(engine.UnitOf(machine)).machines_due;
  return due != 0 && (due & BitOf(engine, machine)) != 0;
}

void NoticeTransitions(Engine& engine, Unit& unit) {
  BillOwnerOf(engine, unit);
  if (unit.life != Life::kAlive || !MayWork(engine, unit)) return;
  for (Machine& machine : engine.Of<Machine>(unit)) {
    const Transition* transition = ChooseTransition(engine, machine);
    if (transition != nullptr && machine.changed == engine.now &&
        (machine.visited & BitOf(engine.pack, machine, transition->to)) != 0) {
      engine.PendingOf(unit).put_off = true;
      continue;
    }
    // What a transition began comes first. It changed the unit, so the others get their turn.
    if (Conclude(engine, machine, transition)) return;
  }
}

Volatility VolatilityOfMachines(Engine& engine, const Unit& unit) {
  Volatility most = Volatility::kConstant;
  for (const Machine& machine : engine.Of<Machine>(unit)) {
    most = std::max(
        {most, engine.pack[machine.machine].volatility, engine.pack[machine.state].volatility});
  }
  return most;
}

void SetTrigger(Engine& engine, Unit& unit, TriggerId id) {
  Changing(engine, unit);
  for (const Machine& machine : engine.Of<Machine>(unit)) {
    Trigger* trigger = FindTrigger(engine, machine, id);
    if (trigger == nullptr) {
      trigger = engine.Add(unit, Trigger{.trigger = id, .machine = machine.machine});
    }
    if (trigger == nullptr) continue;
    trigger->until = engine.LocalNow(unit) + engine.pack[machine.machine].buffer;
  }
}

void OnTimelineStarted(Engine& engine, const Unit& unit, TimelineId timeline) {
  for (Machine& machine : engine.Of<Machine>(unit)) {
    if (engine.pack[machine.state].timeline == timeline) machine.completed = kForever;
  }
}

void OnTimelineCompleted(Engine& engine, const Unit& unit, TimelineId timeline) {
  for (Machine& machine : engine.Of<Machine>(unit)) {
    if (engine.pack[machine.state].timeline != timeline) continue;
    machine.completed = Now(engine, machine);
    Request(engine, machine);
  }
}

void OnTimelineJumped(Engine& engine, const Unit& unit, const Run& run) {
  for (const Machine& machine : engine.Of<Machine>(unit)) {
    const State& state = engine.pack[machine.state];
    if (state.timeline != run.timeline) continue;
    const auto landed_in = [&](const Transition& transition) {
      return transition.has_window && IsInWindow(engine, machine, transition);
    };
    if (std::ranges::any_of(state.transitions, landed_in) ||
        std::ranges::any_of(engine.pack[machine.machine].any, landed_in)) {
      Request(engine, machine);
    }
  }
}

void OnWindowOpened(Engine& engine, const Unit& unit, StateId state) {
  for (const Machine& machine : engine.Of<Machine>(unit)) {
    if (machine.state == state) Request(engine, machine);
  }
}

const Machine* FirstMachine(Engine& engine, const Unit& unit) {
  return engine.First<Machine>(unit);
}

Fixed StateProgress(Engine& engine, const Machine& machine) {
  const TimelineId id = engine.pack[machine.state].timeline;
  if (!id) return kFixedOne;
  const Timeline& timeline = engine.pack[id];
  if (machine.completed != kForever) {
    return Share(kFixedOne, timeline.mode == PlayMode::kOnce ? 1 : std::max(timeline.passes, 1U),
                 1);
  }
  const Run* run = FindRun(engine, engine.UnitOf(machine), id);
  if (run == nullptr) return {};
  return Share(kFixedOne, run->pass, 1) +
         Share(kFixedOne, Playhead(engine, *run).count, timeline.length.count);
}

}  // namespace tickgate
