#include "sim/pack/link_timelines.h"

#include <algorithm>
#include <string>
#include <tuple>

namespace tickgate {
namespace {

void LinkClips(Pack& pack, Timeline& timeline) {
  timeline.forward.clear();
  timeline.backward.clear();
  timeline.rewindable = false;
  for (uint32_t order = 0; order < timeline.clips.size(); ++order) {
    Clip& clip = pack.clips[timeline.clips[order].index];
    clip.timeline = pack.IdOf(timeline);
    clip.order = order;
    pack.has_server_clips = pack.has_server_clips || clip.on_server;
    for (const Jump& jump : clip.jumps) {
      if (jump.when) pack.heard_signals[jump.when.index] = true;
    }
  }
  timeline.landing_order = timeline.clips;
  std::ranges::sort(timeline.landing_order, {},
                    [&](ClipId id) { return std::tuple(!pack[id].jumps.empty(), pack[id].order); });
  for (const ClipId id : timeline.landing_order) {
    timeline.forward.push_back({pack[id].at, id});
    if (timeline.mode != PlayMode::kPingPong) continue;
    timeline.backward.push_back({timeline.length - pack[id].at - pack[id].length, id});
  }
}

}  // namespace

std::optional<Error> LinkTimelines(Pack& pack) {
  for (Timeline& timeline : pack.timelines) LinkClips(pack, timeline);
  uint64_t work = 0;
  for (const MachineDef& machine : pack.machines) {
    std::vector<Flicks> from_any;
    for (const Transition& transition : machine.any) {
      if (transition.has_window) from_any.push_back(transition.window_start);
    }
    for (const StateId id : machine.states) {
      if (!pack[id].timeline) continue;
      work += from_any.size() + pack[id].transitions.size();
      if (work > kMaxWindows) {
        return Error{"the pack's states with a timeline pass the limit of " +
                     std::to_string(kMaxWindows) +
                     " transitions, counting a window of 'any' once for each"};
      }
      Timeline& timeline = pack.timelines[pack[id].timeline.index];
      std::vector<Flicks> starts = from_any;
      for (const Transition& transition : pack[id].transitions) {
        if (transition.has_window) starts.push_back(transition.window_start);
      }
      for (const Flicks start : starts) {
        const Edge edge{.offset = OffsetAt(timeline, start), .state = id};
        if (edge.offset > timeline.length) continue;
        timeline.forward.push_back(edge);
        if (timeline.mode == PlayMode::kPingPong) timeline.backward.push_back(edge);
      }
    }
  }
  const auto turn = [&](const Edge& edge) {
    if (!edge.clip) return std::tuple(edge.offset, 2, edge.state.index);
    return std::tuple(edge.offset, pack[edge.clip].jumps.empty() ? 0 : 1, pack[edge.clip].order);
  };
  for (Timeline& timeline : pack.timelines) {
    std::ranges::sort(timeline.forward, {}, turn);
    std::ranges::sort(timeline.backward, {}, turn);
  }
  return std::nullopt;
}

}  // namespace tickgate
