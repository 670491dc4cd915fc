#include "sim/rules/timeline/playback.h"

#include <algorithm>
#include <utility>

#include "sim/rules/expression/evaluate.h"
#include "sim/rules/machine.h"
#include "sim/rules/motion/drives.h"
#include "sim/rules/timeline/clip.h"
#include "sim/rules/timeline/timeline.h"
#include "sim/rules/unit/change.h"
#include "sim/runtime/server_side.h"

namespace tickgate {
namespace {

// In OpenClip::changes: it has jumped, and so is left alone for the rest of the instant.
constexpr uint32_t kHasJumped = UINT32_MAX;

const std::vector<Edge>& EdgesOf(const Timeline& timeline, const Run& run) {
  return run.backward != 0 ? timeline.backward : timeline.forward;
}

Flicks NextEventOf(const Pack& pack, const Run& run, const OpenClip& open) {
  return std::min(open.pulse, SpanOf(pack, run, pack[open.clip]).end);
}

void FindNextEvent(Engine& engine, Run& run) {
  const Timeline& timeline = engine.pack[run.timeline];
  const std::vector<Edge>& edges = EdgesOf(timeline, run);
  run.next = run.cursor < edges.size() ? edges[run.cursor].offset : timeline.length;
  if (run.landing != kNoIndex) run.next = std::min(run.next, run.mark);
  for (const OpenClip& open : engine.All<OpenClip>().Of(run.unit)) {
    if (open.run.serial != run.serial) continue;
    run.next = std::min(run.next, NextEventOf(engine.pack, run, open));
  }
}

void EnterClip(Engine& engine, Run& run, ClipId id, Flicks offset) {
  if (engine.pack[id].jumps.empty()) return OpenAndAct(engine, run, id, offset);
  if (run.phase == RunPhase::kSkipping) return;
  OpenClip* open = Open(engine, run, id, offset);
  if (open != nullptr && engine.pack[id].every.count == 0) TestJumps(engine, *open);
}

// Enters the next clip that begins at the mark or covers it.
void Land(Engine& engine, Run& run) {
  const std::vector<ClipId>& order = engine.pack[run.timeline].landing_order;
  while (run.landing < order.size()) {
    const ClipId id = order[run.landing++];
    const Span span = SpanOf(engine.pack, run, engine.pack[id]);
    if (span.start != run.mark && !span.Covers(run.mark)) continue;
    const auto is_it = [&](const OpenClip& open) { return open.clip == id; };
    if (FirstOpenClip(engine, run, is_it) == nullptr) return EnterClip(engine, run, id, run.mark);
  }
  run.landing = kNoIndex;
  OnTimelineJumped(engine, engine.UnitOf(run), run);
}

void EndPass(Engine& engine, Run& run) {
  const Timeline& timeline = engine.pack[run.timeline];
  ++run.pass;
  if (timeline.mode == PlayMode::kOnce || run.phase == RunPhase::kSkipping ||
      (timeline.passes != 0 && run.pass >= timeline.passes)) {
    return EndRun(engine, run, true);
  }
  run.origin = run.origin + timeline.length;
  run.cursor = 0;
  if (timeline.mode == PlayMode::kPingPong) run.backward = run.backward == 0 ? 1 : 0;
}

void RunNextEvent(Engine& engine, Run& run) {
  if (run.phase == RunPhase::kFresh) {
    run.phase = RunPhase::kPlaying;
    EmitLanes(engine, run, EventKind::kEnter);
  }
  const auto is_due = [&](const OpenClip& open) {
    return NextEventOf(engine.pack, run, open) <= run.next;
  };
  if (OpenClip* open = FirstOpenClip(engine, run, is_due)) {
    if (open->pulse > run.next) return CloseClip(engine, *open);
    const bool jumps = !engine.pack[open->clip].jumps.empty();
    Pulse(engine, run, *open);
    if (jumps && run.phase != RunPhase::kSkipping) TestJumps(engine, *open);
    return;
  }
  if (run.landing != kNoIndex) return Land(engine, run);
  const Timeline& timeline = engine.pack[run.timeline];
  const std::vector<Edge>& edges = EdgesOf(timeline, run);
  if (run.cursor >= edges.size()) {
    if (run.next >= timeline.length) EndPass(engine, run);
    return;
  }
  const Edge& edge = edges[run.cursor];
  if (edge.offset > run.next) return;
  ++run.cursor;
  if (edge.clip) return EnterClip(engine, run, edge.clip, edge.offset);
  if (run.phase != RunPhase::kSkipping) OnWindowOpened(engine, engine.UnitOf(run), edge.state);
}

// Null if none is true.
const Jump* FirstTrueJump(Engine& engine, const Run& run, const Clip& clip, uint64_t signalled) {
  Scope scope = ScopeOf(engine, run);
  scope.on_server = clip.on_server;
  const auto choose = [&](const Scope& at) {
    for (uint32_t i = 0; i < clip.jumps.size(); ++i) {
      if (clip.jumps[i].when && (signalled >> i & 1U) == 0) continue;
      Charge(engine, at, 1);
      if (Holds(engine, at, clip.jumps[i].condition)) return Vec2{{i + 1}};
    }
    return Vec2{};
  };
  const int64_t number = Decide(engine, scope, choose).x.raw;
  return number >= 1 && number <= std::ssize(clip.jumps) ? &clip.jumps[number - 1] : nullptr;
}

// `mark` is a time in the timeline.
void JumpTo(Engine& engine, Run& run, Flicks mark, const Clip& from) {
  const Pack& pack = engine.pack;
  const Timeline& timeline = pack[run.timeline];
  Unit& unit = engine.UnitOf(run);
  if (!MayStart(engine, unit, timeline.name, from.place)) return;
  ChargeLooks(engine, timeline.clips.size());
  const Handle<Run> handle = Engine::HandleOf(run);
  const Flicks offset = run.backward != 0 ? timeline.length - mark : mark;
  const auto is_left = [&](const OpenClip& open) {
    return !SpanOf(pack, run, pack[open.clip]).Covers(offset);
  };
  while (OpenClip* open = FirstOpenClip(engine, run, is_left)) {
    CloseClip(engine, *open);
    if (engine.Find(handle) == nullptr) return;
  }
  Changing(engine, unit);
  OnPaceChanging(engine, run);
  const Flicks shift = offset - Playhead(engine, run);
  for (OpenClip& open : engine.Of<OpenClip>(unit)) {
    if (open.run != handle) continue;
    open.origin = std::clamp(open.origin + shift, Flicks{} - kForever, kForever);
    open.pulse = FirstPulseAfter(pack, run, pack[open.clip], offset);
  }
  run.origin = run.origin - shift;
  if (run.held != 0) run.held_at = offset;
  const std::vector<Edge>& edges = EdgesOf(timeline, run);
  run.cursor = static_cast<uint32_t>(std::ranges::upper_bound(edges, offset, {}, &Edge::offset) -
                                     edges.begin());
  run.landing = 0;
  run.mark = run.next = offset;
}

bool IsTestedBetweenEvents(const Clip& clip) {
  return !clip.jumps.empty() && clip.every.count == 0;
}

}  // namespace

void Advance(Engine& engine, Run& run) {
  const Handle<Run> handle = Engine::HandleOf(run);
  RunNextEvent(engine, run);
  if (engine.Find(handle) != nullptr) FindNextEvent(engine, run);
}

OpenClip* NextJumpToTest(Engine& engine, const Run& run) {
  const auto is_marked = [](const OpenClip& open) { return open.signalled != 0; };
  if (OpenClip* marked = FirstOpenClip(engine, run, is_marked)) return marked;
  const Pending& pending = engine.instant.pending[run.unit];
  if (!pending.sampling && pending.changes == 0) return nullptr;
  return FirstOpenClip(engine, run, [&](const OpenClip& open) {
    return IsTestedBetweenEvents(engine.pack[open.clip]) &&
           (open.tested != engine.now || open.changes < pending.changes);
  });
}

void TestJumps(Engine& engine, OpenClip& open) {
  const Clip& clip = engine.pack[open.clip];
  Run& run = engine.Get(open.run);
  Pending& pending = engine.instant.pending[run.unit];
  const Jump* jump = FirstTrueJump(engine, run, clip, std::exchange(open.signalled, 0));
  open.tested = engine.now;
  open.changes = jump != nullptr ? kHasJumped : pending.changes;
  if (clip.length.count == 0) {
    CloseClip(engine, open);
  } else if (jump != nullptr) {
    pending.put_off = true;
  }
  if (jump != nullptr) JumpTo(engine, run, jump->to, clip);
}

Volatility VolatilityOfJumps(Engine& engine, const Unit& unit) {
  Volatility most = Volatility::kConstant;
  for (const OpenClip& open : engine.Of<OpenClip>(unit)) {
    const Clip& clip = engine.pack[open.clip];
    if (!IsTestedBetweenEvents(clip)) continue;
    for (const Jump& jump : clip.jumps) {
      if (!jump.when) most = std::max(most, VolatilityOf(engine.pack, jump.condition));
    }
  }
  return most;
}

}  // namespace tickgate
