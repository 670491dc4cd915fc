#include "sim/rules/timeline/timeline.h"

#include <algorithm>

#include "sim/rules/machine.h"
#include "sim/rules/motion/drives.h"
#include "sim/rules/motion/following.h"
#include "sim/rules/motion/moves.h"
#include "sim/rules/timeline/clip.h"
#include "sim/rules/timeline/playback.h"
#include "sim/rules/timeline/tempo.h"
#include "sim/rules/timeline/undo.h"
#include "sim/rules/tree/tree.h"
#include "sim/rules/unit/change.h"
#include "sim/runtime/meter.h"

namespace tickgate {
namespace {

void Hold(Engine& engine, Run& run) {
  OnPaceChanging(engine, run);
  run.held_at = Playhead(engine, run);
  run.held = 1;
}

// Moves the playhead by hand, from one event to the next, to the end of the pass.
void Skip(Engine& engine, Run& run) {
  const Handle<Run> handle = Engine::HandleOf(run);
  Unit& unit = engine.UnitOf(run);
  Hold(engine, run);
  if (run.phase == RunPhase::kFresh) EmitLanes(engine, run, EventKind::kEnter);
  run.phase = RunPhase::kSkipping;
  while (engine.Find(handle) != nullptr) {
    if (!Spend(engine, unit)) return EndRun(engine, run, false);
    const Flicks skipped = run.next - std::exchange(run.held_at, run.next);
    StoreSpreads(engine, unit);
    SkipMoves(engine, run);
    SkipChases(engine, run, skipped);
    Advance(engine, run);
  }
}

void RestAtStart(Engine& engine, Unit& unit, const Run& stopped) {
  if (unit.life >= Life::kDismissed || FindRun(engine, unit, stopped.timeline) != nullptr) return;
  engine.Add(unit, Run{.timeline = stopped.timeline,
                       .status = stopped.status,
                       .phase = RunPhase::kResting,
                       .held = 1,
                       .context = stopped.context});
}

}  // namespace

Run* Play(Engine& engine, Unit& unit, TimelineId timeline, Context context, uint32_t status) {
  const Timeline& definition = engine.pack[timeline];
  if (!MayStart(engine, unit, definition.name, definition.place)) return nullptr;
  const auto is_earlier_play = [&](const Run& run) {
    return run.timeline == timeline && run.status == 0 && run.phase != RunPhase::kEnding;
  };
  while (Run* earlier = status == 0 ? engine.FindIf<Run>(unit, is_earlier_play) : nullptr) {
    EndRun(engine, *earlier, false);
  }
  if (definition.speed) ReadSpeed(engine, unit, timeline, context);
  Changing(engine, unit);
  if (status == 0) OnTimelineStarted(engine, unit, timeline);
  return engine.Add(unit, Run{.timeline = timeline,
                              .status = status,
                              .origin = TimeOn(engine, unit, timeline),
                              .context = context});
}

void Stop(Engine& engine, Unit& unit, TimelineId timeline, StopMode mode) {
  engine.ForEach<Run>(unit, [&](Run& run) {
    if (run.timeline == timeline) StopRun(engine, run, mode);
  });
}

void Resume(Engine& engine, Unit& unit, TimelineId timeline) {
  engine.ForEach<Run>(unit, [&](Run& run) {
    if (run.timeline != timeline || run.held == 0 || run.phase > RunPhase::kResting) return;
    Changing(engine, unit);
    if (run.phase == RunPhase::kResting) {
      const Run resting = run;
      engine.Remove(run);
      Play(engine, unit, timeline, resting.context, resting.status);
    } else {
      OnPaceChanging(engine, run);
      run.origin = TimeOn(engine, unit, timeline) - run.held_at;
      run.held = 0;
    }
  });
}

void StopRun(Engine& engine, Run& run, StopMode mode) {
  Unit& unit = engine.UnitOf(run);
  const bool running = run.phase == RunPhase::kFresh || run.phase == RunPhase::kPlaying;
  if (run.phase == RunPhase::kEnding || (!running && mode != StopMode::kCancel)) return;
  Changing(engine, unit);
  const Run stopped = run;
  switch (mode) {
    case StopMode::kCancel:
      return EndRun(engine, run, false);
    case StopMode::kHold:
      return Hold(engine, run);
    case StopMode::kSkip:
      return Skip(engine, run);
    case StopMode::kSkipRewind:
      Skip(engine, run);
      return RestAtStart(engine, unit, stopped);
    case StopMode::kRewind:
      Hold(engine, run);
      run.phase = RunPhase::kEnding;
      CloseClips(engine, run);
      UndoChanges(engine, run);
      run.phase = stopped.phase;
      EndRun(engine, run, false);
      return RestAtStart(engine, unit, stopped);
  }
}

void EndRun(Engine& engine, Run& run, bool completed) {
  Unit& unit = engine.UnitOf(run);
  const bool entered = run.phase == RunPhase::kPlaying || run.phase == RunPhase::kSkipping;
  Changing(engine, unit);
  // From here on, nothing that a closing clip's hooks do can touch the run.
  run.phase = RunPhase::kEnding;
  CloseClips(engine, run);
  if (entered) EmitLanes(engine, run, EventKind::kExit);
  KeepChanges(engine, run);
  const Run ended = run;
  engine.Remove(run);
  if (Task* task = engine.Find(ended.task)) ResumeTask(engine, *task, completed);
  if (completed && ended.status == 0) OnTimelineCompleted(engine, unit, ended.timeline);
}

Run* FindRun(Engine& engine, const Unit& unit, TimelineId timeline) {
  return engine.FindIf<Run>(unit, [&](const Run& run) {
    return run.timeline == timeline && run.phase != RunPhase::kEnding;
  });
}

Flicks Playhead(Engine& engine, const Run& run) {
  if (run.held != 0) return run.held_at;
  const Flicks now = TimeOn(engine, engine.UnitOf(run), run.timeline);
  return std::clamp(now - run.origin, Flicks{}, run.next);
}

}  // namespace tickgate
