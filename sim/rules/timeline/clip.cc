#include "sim/rules/timeline/clip.h"

#include "sim/rules/actions.h"
#include "sim/rules/expression/evaluate.h"
#include "sim/rules/timeline/lasting.h"
#include "sim/rules/unit/traits.h"
#include "sim/runtime/meter.h"

namespace tickgate {
namespace {

void EmitClip(Engine& engine, const Unit& unit, const Clip& clip, EventKind kind) {
  if (engine.audience.events == nullptr) return;
  engine.Emit(unit, {.kind = kind,
                     .name = clip.name,
                     .timeline = engine.pack[clip.timeline].name,
                     .place = clip.place});
}

// For a server clip this is a question even without a condition, so that with no answer it is no.
bool Allows(Engine& engine, const Run& run, const Clip& clip, ExpressionId condition) {
  if (!clip.on_server && !condition) return true;
  Scope scope = ScopeOf(engine, run);
  scope.on_server = clip.on_server;
  return DecideCondition(engine, scope, condition);
}

void Act(Engine& engine, const Run& run, const OpenClip& open) {
  const Pack& pack = engine.pack;
  const Clip& clip = pack[open.clip];
  if (!clip.action) {
    return GiveTraits(engine, engine.UnitOf(run), clip.traits, open.serial, run.context);
  }
  const Action& action = pack[clip.action];
  Scope scope = ScopeOf(engine, run);
  if (Lasts(pack, clip)) scope.clip = Engine::HandleOf(open);
  scope.on_server = clip.on_server && pack.verb_specs[action.verb.index].sends_results;
  RunAction(engine, scope, action);
}

}  // namespace

Flicks FirstPulseAfter(const Pack& pack, const Run& run, const Clip& clip, Flicks offset) {
  if (clip.every.count == 0) return kForever;
  const Flicks start = SpanOf(pack, run, clip).start;
  return start + NextMultiple(std::max(offset - start, Flicks{}), clip.every);
}

Scope ScopeOf(Engine& engine, const Run& run) {
  Scope scope = ScopeOf(engine.UnitOf(run), run.context);
  scope.run = Engine::HandleOf(run);
  if (const Task* task = engine.Find(run.task)) {
    scope.task = run.task;
    scope.priority = task->priority;
  }
  return scope;
}

OpenClip* Open(Engine& engine, Run& run, ClipId id, Flicks offset) {
  const Clip& clip = engine.pack[id];
  if (!Allows(engine, run, clip, clip.condition)) return nullptr;
  const Unit& unit = engine.UnitOf(run);
  OpenClip* open =
      engine.Add(unit, OpenClip{.clip = id,
                                .run = Engine::HandleOf(run),
                                .pulse = FirstPulseAfter(engine.pack, run, clip, offset),
                                .origin = offset});
  if (open == nullptr) return nullptr;
  if (!clip.jumps.empty()) ++run.open_jumps;
  EmitClip(engine, unit, clip, EventKind::kEnter);
  return open;
}

void OpenAndAct(Engine& engine, Run& run, ClipId id, Flicks offset) {
  OpenClip* open = Open(engine, run, id, offset);
  if (open == nullptr) return;
  const Clip& clip = engine.pack[id];
  const Handle<OpenClip> handle = Engine::HandleOf(*open);
  if (clip.every.count == 0) Act(engine, run, *open);
  if (clip.length.count == 0 && engine.Find(handle) != nullptr) CloseClip(engine, *open);
}

void Pulse(Engine& engine, Run& run, OpenClip& open) {
  const Clip& clip = engine.pack[open.clip];
  open.pulse = clip.every.count > 0 ? open.pulse + clip.every : kForever;
  if (clip.action && Allows(engine, run, clip, {})) Act(engine, run, open);
}

void CloseClip(Engine& engine, OpenClip& open) {
  Unit& unit = engine.UnitOf(open);
  const Clip& clip = engine.pack[open.clip];
  Run& run = engine.Get(open.run);
  const Context context = run.context;
  const Handle<OpenClip> handle = Engine::HandleOf(open);
  const bool lasts = Lasts(engine.pack, clip);
  if (!clip.jumps.empty()) --run.open_jumps;
  if (lasts) EndLasting(engine, open);
  engine.Remove(open);
  EmitClip(engine, unit, clip, EventKind::kExit);
  // These run hooks, which must find the clip closed.
  if (lasts) ReleaseHolds(engine, unit, handle);
  TakeTraits(engine, unit, clip.traits, handle.serial, context);
}

void CloseClips(Engine& engine, const Run& run) {
  while (OpenClip* open = FirstOpenClip(engine, run, [](const OpenClip&) { return true; })) {
    CloseClip(engine, *open);
  }
}

void EmitLanes(Engine& engine, const Run& run, EventKind kind) {
  const Timeline& timeline = engine.pack[run.timeline];
  ChargeLooks(engine, timeline.lanes.size());
  if (engine.audience.events == nullptr) return;
  const auto emit = [&](const Lane& lane) {
    engine.Emit(engine.UnitOf(run), {.kind = kind,
                                     .name = lane.name,
                                     .timeline = timeline.name,
                                     .part = lane.is_group ? Part::kGroup : Part::kTrack});
  };
  const Lane* group = nullptr;  // One whose exit waits for its tracks'.
  for (const Lane& lane : timeline.lanes) {
    if (group != nullptr && (lane.is_group || !lane.in_group)) {
      emit(*group);
      group = nullptr;
    }
    if (kind == EventKind::kExit && lane.is_group) {
      group = &lane;
    } else {
      emit(lane);
    }
  }
  if (group != nullptr) emit(*group);
}

}  // namespace tickgate
