#include "tools/studio/routes/held_recordings.h"

#include <algorithm>
#include <utility>

namespace tickgate::studio {
namespace {

constexpr size_t kMaxHeldRecordings = 8;

}  // namespace

Json Advance(uint64_t number, HeldRecording& held) {
  const Deadline deadline = std::chrono::steady_clock::now() + kWorkSlice;
  if (held.feed) held.feed->Feed(held.recording, deadline);
  held.recording.Simulate(deadline);
  Json summary = SummaryJson(held.recording, held.feed ? &*held.feed : nullptr);
  summary["recording"] = number;
  return summary;
}

Json Hold(Studio& studio, Recording recording, std::optional<ReplayFeed> feed) {
  if (studio.recordings.size() == kMaxHeldRecordings) {
    studio.recordings.erase(std::ranges::min_element(
        studio.recordings, {}, [](const auto& entry) { return entry.second.last_used; }));
  }
  const uint64_t number = ++studio.uses;
  HeldRecording held{std::move(recording), std::move(feed), number};
  return Advance(number, studio.recordings.emplace(number, std::move(held)).first->second);
}

HeldRecording& HeldRecordingOf(Studio& studio, const Json& request) {
  const auto found = studio.recordings.find(Whole(request.at("recording"), 0, INT64_MAX));
  if (found == studio.recordings.end()) throw Forgotten();
  found->second.last_used = ++studio.uses;
  return found->second;
}

}  // namespace tickgate::studio
