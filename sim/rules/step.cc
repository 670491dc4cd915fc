#include "sim/rules/step.h"

#include <algorithm>

#include "sim/rules/combat/aura.h"
#include "sim/rules/combat/hitbox.h"
#include "sim/rules/combat/hits.h"
#include "sim/rules/combat/score.h"
#include "sim/rules/gate/arrivals.h"
#include "sim/rules/gate/gate.h"
#include "sim/rules/machine.h"
#include "sim/rules/motion/legs.h"
#include "sim/rules/motion/position.h"
#include "sim/rules/motion/space.h"
#include "sim/rules/schedule.h"
#include "sim/rules/terrain/changes.h"
#include "sim/rules/timeline/playback.h"
#include "sim/rules/tree/tree.h"
#include "sim/rules/unit/attributes.h"
#include "sim/rules/unit/life.h"
#include "sim/rules/unit/live_values.h"
#include "sim/rules/unit/variables.h"
#include "sim/runtime/queues.h"

namespace tickgate {
namespace {

constexpr uint32_t kContactStages =
    BitOf(Stage::kMotion) | BitOf(Stage::kHits) | BitOf(Stage::kSignals);
// These wait until nothing else is due.
constexpr uint32_t kLastStages = BitOf(Stage::kAuras) | BitOf(Stage::kExpiries);

void BeginSample(Engine& engine, Unit& unit) {
  Enqueue(engine, unit,
          BitOf(Stage::kEvents) | BitOf(Stage::kMachines) | BitOf(Stage::kMotion) |
              BitOf(Stage::kConditions));
  if (engine.Has<Aura>(unit)) Enqueue(engine, unit, Stage::kAuras);
  if (engine.Has<Barrier>(unit)) engine.instant.builders.push_back(&unit);
  Pending& pending = engine.PendingOf(unit);
  pending.sampling = pending.retry_presses = true;
  unit.sampled = 0;
  if (engine.pack.has_live_values) MarkStale(engine, unit);
  RereadHitboxes(engine, unit);
}

// What motion has brought about by now is noted before anything can change it.
void WakeDueUnits(Engine& engine) {
  Agenda& agenda = engine.indexes.agenda;
  Found due(engine);
  while (agenda.first_time() <= engine.now) {
    Unit& unit = engine.All<Unit>()[agenda.first_slot()];
    TICKGATE_CHECK(unit.life == Life::kAlive && unit.due == agenda.first_time());
    due.Add(unit);
    agenda.Set(agenda.first_slot(), kForever);
  }
  engine.SortByLot(due.units());
  for (size_t i = 0; i < due.size(); ++i) {
    Activate(engine, due[i]);
    RingAlarms(engine, due[i]);
  }
  for (size_t i = 0; i < due.size(); ++i) {
    if (engine.Has<Hitbox>(due[i])) NoteTouchesReached(engine, due[i]);
  }
  for (size_t i = 0; i < due.size(); ++i) {
    Unit& unit = due[i];
    if (std::min(unit.leg.to, unit.contact) <= engine.now) ReachEndOrContact(engine, unit);
    if (engine.IsSample() && unit.sampled != 0) BeginSample(engine, unit);
  }
}

void NoticeMachines(Engine& engine) {
  while (IsWaiting(engine, Stage::kMachines)) {
    for (Unit* unit : TakeQueue(engine, Stage::kMachines)) NoticeTransitions(engine, *unit);
    RunDueEvents(engine);
  }
}

void ResolveContacts(Engine& engine) {
  while ((engine.instant.waiting_stages & kContactStages) != 0) {
    PlanMotion(engine);
    if (IsWaiting(engine, Stage::kHits)) RunHitRound(engine);
    if (IsWaiting(engine, Stage::kSignals)) RaiseMotionSignals(engine);
    RunDueEvents(engine);
  }
}

void RunStages(Engine& engine) {
  const Instant& instant = engine.instant;
  while (instant.waiting_stages != 0 || HasArrivals(engine)) {
    RunDueEvents(engine);
    ApplyTerrainChanges(engine);
    NoticeMachines(engine);
    if (HasArrivals(engine)) RunGate(engine);
    ResolveContacts(engine);
    if (IsWaiting(engine, Stage::kConditions)) {
      for (Unit* unit : TakeQueue(engine, Stage::kConditions)) NoticeTreeConditions(engine, *unit);
      RunDueEvents(engine);
    }
    NoticeMachines(engine);
    if ((instant.waiting_stages & ~kLastStages) != 0 || HasArrivals(engine)) continue;
    if (IsWaiting(engine, Stage::kAuras)) {
      UpdateAuras(engine);
    } else if (IsWaiting(engine, Stage::kExpiries)) {
      for (Unit* unit : TakeQueue(engine, Stage::kExpiries)) ExpireWaitingPresses(engine, *unit);
    }
  }
}

// Whether anything that the unit waits on can change without a change to the unit itself.
bool NeedsSampling(Engine& engine, const Unit& unit) {
  const Volatility enough = engine.Has<Spread>(unit) ? Volatility::kOwn : Volatility::kAmbient;
  if (VolatilityOfMotion(engine, unit) >= enough || HasHitboxToSample(engine, unit)) return true;
  if (engine.Has<Barrier>(unit) && HasWallsToCarry(engine, unit)) return true;
  if (VolatilityOfLiveValues(engine, unit) >= enough) return true;
  // The rest can have changed only in a turn.
  return engine.PendingOf(unit).had_turn &&
         (engine.Has<WaitingPress>(unit) || engine.Has<Aura>(unit) ||
          std::max({VolatilityOfMachines(engine, unit), VolatilityOfTrees(engine, unit),
                    VolatilityOfJumps(engine, unit)}) >= enough);
}

void PutToSleep(Engine& engine, Unit& unit) {
  const Pending& pending = engine.PendingOf(unit);
  TICKGATE_CHECK(unit.life == Life::kAlive && pending.turns == 0 && !pending.needs_leg);
  if (pending.bounds_moved) KeepInBounds(engine, unit);
  if (pending.had_turn && engine.Has<Variable>(unit)) CollectVariables(engine, unit);
  if (unit.sampled == 0 && (pending.put_off || NeedsSampling(engine, unit))) unit.sampled = 1;
  unit.due = std::min(std::min(unit.clock.When(unit.next_local), unit.next_unscaled),
                      std::min(unit.leg.to, unit.contact));
  if (unit.sampled != 0) unit.due = std::min(unit.due, engine.next_sample);
  for (const Hitbox& hitbox : engine.Of<Hitbox>(unit)) unit.due = std::min(unit.due, hitbox.due);
}

void EndInstant(Engine& engine) {
  Instant& instant = engine.instant;
  if (!instant.claims.empty()) DecideMatch(engine);
  for (Unit* unit : instant.active) {
    unit->life == Life::kDismissed ? ClearAway(engine, *unit) : PutToSleep(engine, *unit);
    engine.indexes.agenda.Set(Engine::SlotOf(*unit), unit->due);
    engine.PendingOf(*unit) = {};
  }
  instant.active.clear();
  instant.stale.clear();
  instant.items.clear();
  instant.questions = 0;
  instant.payer = nullptr;
  TICKGATE_CHECK(instant.IsBlank());
  if (engine.indexes.gone_units >= engine.world.header.sweep_at) SweepUpGoneUnits(engine);
}

void RunInstant(Engine& engine, Flicks time, std::span<const SeatInput> inputs) {
  engine.AdvanceTo(time);
  if (engine.world.header.stage == MatchStage::kPlaced) {
    engine.world.header.stage = MatchStage::kRunning;
    StartPlacedUnits(engine);
    ApplyTerrainChanges(engine);
  }
  if (engine.indexes.agenda.first_time() <= time) WakeDueUnits(engine);
  if (engine.indexes.regrowth.first_time() <= time) RegrowWalls(engine);
  AdmitInputs(engine, inputs);
  RunStages(engine);
  EndInstant(engine);
}

}  // namespace

bool RunUntil(Engine& engine, Flicks end, std::span<const SeatInput> inputs) {
  const MatchStage& stage = engine.world.header.stage;
  bool ran = false;
  for (; stage <= MatchStage::kRunning; ran = true) {
    Flicks time =
        std::min(engine.indexes.agenda.first_time(), engine.indexes.regrowth.first_time());
    time = std::min(time, NextWaitingInput(engine));
    if (!inputs.empty()) time = std::min(time, inputs.front().due);
    time = stage == MatchStage::kPlaced ? Flicks{} : std::max(time, engine.now + kOneFlick);
    if (time > end) {
      if (end > engine.now) engine.AdvanceTo(end);
      break;
    }
    size_t count = 0;
    while (count < inputs.size() && inputs[count].due <= time) ++count;
    RunInstant(engine, time, inputs.first(count));
    inputs = inputs.subspan(count);
  }
  return ran;
}

void RebuildIndexes(Engine& engine) {
  Indexes& indexes = engine.indexes;
  indexes.agenda.Clear();
  for (BoxIndex* index :
       {&indexes.standing, &indexes.moving, &indexes.ghosts, &indexes.hitboxes, &indexes.eyes}) {
    index->Clear();
  }
  RebuildTerrain(engine);
  indexes.gone_units = 0;
  indexes.remembered_hits = 0;
  for (const Unit& unit : engine.All<Unit>().Of(0)) {
    if (unit.life == Life::kGone) {
      ++indexes.gone_units;
      continue;
    }
    indexes.agenda.Set(Engine::SlotOf(unit), unit.due);
    IndexBody(engine, unit);
    for (const Hitbox& hitbox : engine.Of<Hitbox>(unit)) {
      if (hitbox.watching != 0) IndexHitbox(engine, hitbox);
    }
    for (const Touched& touched : engine.Of<Touched>(unit)) {
      if (touched.judgement == Judgement::kHit) ++indexes.remembered_hits;
    }
  }
}

}  // namespace tickgate
