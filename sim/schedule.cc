#include "sim/schedule.h"

#include <algorithm>
#include <tuple>

#include "sim/combat/status.h"
#include "sim/gate/gate.h"
#include "sim/machine/machine.h"
#include "sim/space/motion.h"
#include "sim/timeline/playback.h"
#include "sim/tree/skill.h"
#include "sim/tree/tree.h"
#include "sim/unit/clock.h"
#include "sim/unit/unit.h"

namespace tickgate {
namespace {

// Keeps the first of the earliest events that it is offered.
class EventFinder {
 public:
  EventFinder(Engine& engine, const Unit& unit)
      : engine_(engine),
        clock_(unit.clock),
        present_(LocalNow(engine, unit)),
        horizon_(ReadClock(unit.clock, engine.frame_time)) {}

  void Offer(UpdateMode mode, Time when, Chore chore, uint32_t slot) {
    if (when > (mode == UpdateMode::kFixed ? horizon_ : engine_.frame_time)) return;
    Due due{engine_.now, present_, chore, slot};
    if (mode == UpdateMode::kFixed && when > present_) {
      due.time = std::max(WhenClockReads(clock_, when), engine_.now);
      due.local = when;
    } else if (mode != UpdateMode::kFixed && when > engine_.now) {
      due.time = when;
      due.local = ReadClock(clock_, when);
    }
    if (std::tie(due.time, due.local) < std::tie(best_.time, best_.local)) best_ = due;
  }
  void OfferNow(Chore chore, uint32_t slot) { Offer(UpdateMode::kFixed, present_, chore, slot); }

  const Due& best() const { return best_; }

 private:
  Engine& engine_;
  const Clock& clock_;
  Time present_;
  Time horizon_;
  Due best_;
};

Due FindNextEvent(Engine& engine, const Unit& unit) {
  const Progress& progress = engine.ProgressOf(unit);
  if (progress.gone) return {};
  World& world = engine.world;
  const uint32_t slot = engine.SlotOf(unit);
  EventFinder finder(engine, unit);
  for (const Cooldown& cooldown : world.cooldowns.Of(slot)) {
    finder.Offer(UpdateMode::kFixed, cooldown.due, Chore::kCooldown,
                 world.cooldowns.SlotOf(cooldown));
  }
  for (const Run& run : world.timelines.Of(slot)) {
    if (run.held != 0) continue;
    finder.Offer(engine.pack[run.timeline].update, run.origin + engine.ToTime(run.next),
                 Chore::kTimeline, world.timelines.SlotOf(run));
    if (const OpenClip* clip = run.watchers != 0 ? NextJumpToTest(engine, run) : nullptr) {
      finder.Offer(UpdateMode::kUnscaled, clip->signalled != 0 ? engine.now : engine.frame_time,
                   Chore::kJump, world.clips.SlotOf(*clip));
    }
  }
  for (const Task& task : world.trees.Of(slot)) {
    finder.Offer(UpdateMode::kFixed, task.due, Chore::kTree, world.trees.SlotOf(task));
  }
  for (const Status& status : world.statuses.Of(slot)) {
    if (status.tenure != Tenure::kTimed) continue;
    finder.Offer(engine.pack[status.status].update, status.ends, Chore::kStatus,
                 world.statuses.SlotOf(status));
  }
  for (const Machine& machine : world.machines.Of(slot)) {
    if (progress.machines_due != 0 && (progress.machines_due & BitOf(engine, machine)) != 0) {
      finder.OfferNow(Chore::kMachine, world.machines.SlotOf(machine));
    } else if (machine.crossing != kNever) {
      finder.Offer(UpdateModeOf(engine.pack, machine), machine.crossing, Chore::kMachine,
                   world.machines.SlotOf(machine));
    }
  }
  if (progress.retry_due && world.presses.CountOf(slot) != 0) finder.OfferNow(Chore::kRetry, 0);
  if (unit.despawned != 0) finder.OfferNow(Chore::kLeave, 0);
  return finder.best();
}

uint32_t Earlier(Engine& engine, uint32_t a, uint32_t b) {
  if (a == kNoIndex || b == kNoIndex) return std::min(a, b);
  const Time time_a = engine.progress[a].due.time;
  const Time time_b = engine.progress[b].due.time;
  if (time_a != time_b) return time_a < time_b ? a : b;
  return engine.world.units[a].serial < engine.world.units[b].serial ? a : b;
}

void Enqueue(Engine& engine, uint32_t slot, const Due& due) {
  Progress& progress = engine.progress[slot];
  const bool moved = progress.queued ? due.time != progress.due.time : due.chore != Chore::kNone;
  progress.due = due;
  progress.queued = due.chore != Chore::kNone;
  if (!moved) return;
  size_t node = engine.earliest.size() / 2 + slot;
  engine.earliest[node] = progress.queued ? slot : kNoIndex;
  for (node /= 2; node > 0; node /= 2) {
    engine.earliest[node] =
        Earlier(engine, engine.earliest[2 * node], engine.earliest[2 * node + 1]);
  }
}

// Says whether it may have changed anything that an expression can see.
bool RunEvent(Engine& engine, Unit& unit, const Due& due) {
  World& world = engine.world;
  switch (due.chore) {
    case Chore::kCooldown:
      ReturnCharge(engine, world.cooldowns[due.slot]);
      break;
    case Chore::kTimeline:
      return Advance(engine, world.timelines[due.slot]);
    case Chore::kJump:
      return TestJumps(engine, world.clips[due.slot]);
    case Chore::kTree:
      AdvanceTask(engine, world.trees[due.slot]);
      break;
    case Chore::kStatus:
      ExpireStatus(engine, world.statuses[due.slot]);
      break;
    case Chore::kMachine:
      EvaluateMachine(engine, world.machines[due.slot]);
      break;
    case Chore::kRetry:
      engine.ProgressOf(unit).retry_due = false;
      return RetryWaitingPresses(engine, unit);
    case Chore::kLeave:
      Dismiss(engine, unit);
      break;
    case Chore::kNone:
      break;
  }
  return true;
}

}  // namespace

void Touch(Engine& engine, Unit& unit) {
  if (engine.aside) return;
  Settle(engine, unit);
  engine.ProgressOf(unit).retry_due = true;
  Wake(engine, unit);
  ++engine.revision;
}

void WakeUnitsWithEvents(Engine& engine) {
  const Pack& pack = engine.pack;
  World& world = engine.world;
  const auto wake_by = [&](const auto& record, UpdateMode mode, Time when) {
    const Unit& unit = engine.UnitOf(record);
    const Time end =
        mode == UpdateMode::kFixed ? ReadClock(unit.clock, engine.frame_time) : engine.frame_time;
    if (when <= end) Wake(engine, unit);
  };
  world.cooldowns.ForAll(
      [&](const Cooldown& cooldown) { wake_by(cooldown, UpdateMode::kFixed, cooldown.due); });
  world.trees.ForAll([&](const Task& task) { wake_by(task, UpdateMode::kFixed, task.due); });
  world.timelines.ForAll([&](const Run& run) {
    if (run.held != 0) return;
    wake_by(run, pack[run.timeline].update,
            run.watchers != 0 ? Time{} : run.origin + engine.ToTime(run.next));
  });
  world.statuses.ForAll([&](const Status& status) {
    if (status.tenure == Tenure::kTimed) wake_by(status, pack[status.status].update, status.ends);
  });
  world.machines.ForAll([&](const Machine& machine) {
    if (machine.crossing != kNever) wake_by(machine, UpdateModeOf(pack, machine), machine.crossing);
  });
}

void RunDueEvents(Engine& engine) {
  while (true) {
    for (const uint32_t slot : engine.woken) {
      engine.progress[slot].woken = false;
      Enqueue(engine, slot,
              engine.starved ? Due{} : FindNextEvent(engine, engine.world.units[slot]));
    }
    engine.woken.clear();
    const uint32_t slot = engine.earliest[1];
    if (slot == kNoIndex) return;
    Unit& unit = engine.world.units[slot];
    Wake(engine, unit);
    if (!engine.Spend(unit)) continue;
    const Due due = engine.progress[slot].due;
    if (due.time != engine.now) ++engine.revision;
    engine.now = due.time;
    SettleTo(engine, unit, due.local);
    if (RunEvent(engine, unit, due)) Touch(engine, unit);
  }
}

}  // namespace tickgate
