#include "tools/studio/recording/recording.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "proto/codec/frame_codec.h"
#include "sim/authoring/scenario/trace.h"
#include "sim/runtime/kernel.h"

namespace tickgate::studio {
namespace {

constexpr size_t kMaxSnapshotBytes = size_t{128} << 20U;
constexpr size_t kMaxEncodedBytes = size_t{1} << 30U;

struct EventList final : EventSink {
  void OnEvent(const Event& event) override { events.push_back(event); }

  std::vector<Event> events;
};

}  // namespace

// As the server's, the simulations also show the hitboxes of `side: server` clips.
Recording::Recording(std::shared_ptr<const Pack> pack, const Setup& setup, UnitNames names)
    : pack_(std::move(pack)),
      head_(pack_, setup, Side::kServer),
      viewer_(pack_, setup, Side::kServer),
      names_(std::move(names)) {}

Result<Recording> Recording::OfScenario(const std::shared_ptr<const Pack>& pack, Scenario scenario,
                                        int32_t hz) {
  const Flicks longest{kMaxScenarioFrames / hz * kFlicksPerSecond};
  const bool too_long = scenario.until > longest;
  scenario.until = std::min(scenario.until, longest);
  std::optional<Recording> recording;
  const Result<Ending> ending = RunScenario(
      pack, scenario, hz, [](const TraceLine&) {},
      [&](const Frame& frame, const Simulation& world) {
        if (!recording) recording.emplace(pack, world.setup(), UnitNames(scenario.unit_names));
        recording->Add(frame);
      });
  if (!ending.ok()) return ending.error();
  if (too_long) recording->Cut(fmt::format("a preview stops at {} frames", kMaxScenarioFrames));
  return std::move(*recording);
}

void Recording::Add(const FramesRecord& record) {
  const FrameNumber known{added()};
  for (int64_t i = known - record.first; i >= 0 && i < std::ssize(record.frames); ++i) {
    if (added() == kMaxRecordingFrames || encoded_.size() > kMaxEncodedBytes) {
      Cut(fmt::format("the studio shows at most {} frames, or 1 GiB of them", kMaxRecordingFrames));
      return;
    }
    encoded_.insert(encoded_.end(), record.frames[i].begin(), record.frames[i].end());
    ends_.push_back(encoded_.size());
  }
  for (const RecordedDigest& digest : record.digests) {
    if (digest.next_frame > known) Expect(digest);
  }
  for (const LateInput& input : record.late) {
    lateness_[{input.frame, input.message}] = input.frames_late;
  }
}

void Recording::Add(const Frame& frame) {
  EncodeFrame(frame, encoded_);
  ends_.push_back(encoded_.size());
}

bool Recording::Decode(FrameNumber number, Frame& frame) const {
  const size_t start = number.value == 0 ? 0 : ends_[number.value - 1];
  return DecodeFrame(Bytes(encoded_).subspan(start, ends_[number.value] - start), number, frame);
}

void Recording::Simulate(Deadline deadline) {
  Frame frame;
  while (true) {
    for (; !digests_.empty() && digests_[0].next_frame <= head_.next_frame();
         digests_.pop_front()) {
      if (!divergence_ && digests_[0].next_frame == head_.next_frame() &&
          digests_[0].value != head_.Digest()) {
        divergence_ = std::max(head_.next_frame() - 1, FrameNumber{});
      }
    }
    if (simulated() == added()) return;
    if (simulated() % snapshot_interval_ == 0) KeepSnapshot();
    if (!Decode(head_.next_frame(), frame)) {
      Cut(fmt::format("frame {} is malformed", simulated()));
      ends_.resize(simulated());
      return;
    }
    event_log_.Record(head_, frame, names_, [&](size_t i) { return LatenessOf(frame.number, i); });
    Tally(frame);
    if (simulated() < added() && std::chrono::steady_clock::now() > deadline) return;
  }
}

void Recording::KeepSnapshot() {
  std::vector<uint8_t>& snapshot = snapshots_[simulated()];
  head_.Save(Side::kServer, snapshot);
  snapshot_bytes_ += snapshot.size();
  if (snapshot_bytes_ <= kMaxSnapshotBytes) return;
  snapshot_interval_ *= 2;
  std::erase_if(snapshots_, [&](const auto& kept) { return kept.first % snapshot_interval_ != 0; });
  snapshot_bytes_ = 0;
  for (const auto& [frame, bytes] : snapshots_) snapshot_bytes_ += bytes.size();
}

void Recording::Tally(const Frame& frame) {
  const Setup& setup = head_.setup();
  tallies_.resize(frame.number.value / setup.hz + 1);
  std::vector<InputTally>& second = tallies_.back();
  for (size_t i = 0; i < frame.messages.size(); ++i) {
    const Seat seat = frame.messages[i].seat;
    if (seat.index >= setup.seats) continue;
    second.resize(setup.seats);
    const uint32_t lateness = LatenessOf(frame.number, i);
    ++second[seat.index].inputs;
    second[seat.index].late += lateness > 0 ? 1 : 0;
    second[seat.index].worst = std::max(second[seat.index].worst, lateness);
  }
}

void Recording::Play(int64_t from, int64_t to, const std::function<void(const Shot&)>& show) {
  from = std::max<int64_t>(from, 0);
  to = std::min(to, simulated());
  if (from >= to) return;
  const auto& [nearest, snapshot] = *std::prev(snapshots_.upper_bound(from));
  if (viewer_.next_frame().value > from || viewer_.next_frame().value < nearest) {
    TICKGATE_CHECK(!viewer_.Restore(snapshot));
  }
  Frame frame;
  EventList heard;
  std::vector<HitboxView> hitboxes;
  while (viewer_.next_frame().value < to) {
    TICKGATE_CHECK(Decode(viewer_.next_frame(), frame));
    heard.events.clear();
    hitboxes.clear();
    KernelOf(viewer_).WatchHitboxes(&hitboxes);
    viewer_.Step(frame, &heard);
    KernelOf(viewer_).WatchHitboxes(nullptr);
    if (frame.number.value >= from) show({frame, viewer_, heard.events, hitboxes});
  }
}

uint32_t Recording::LatenessOf(FrameNumber frame, size_t message) const {
  const auto found = lateness_.find({frame, message});
  return found != lateness_.end() ? found->second : 0;
}

}  // namespace tickgate::studio
