// A scenario's or a match's frames, which can be played again from any of them. Frames are first
// added, and then simulated: simulated once, which names their units, writes the logs and leaves
// snapshots to seek by.
#pragma once

#include <chrono>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "proto/replay/records.h"
#include "sim/authoring/scenario/scenario.h"
#include "sim/authoring/scenario/unit_names.h"
#include "sim/model/inspect.h"
#include "sim/simulation.h"
#include "tools/studio/recording/event_log.h"

namespace tickgate::studio {

using Deadline = std::chrono::steady_clock::time_point;

inline constexpr int64_t kMaxRecordingFrames = 5'000'000;
inline constexpr int64_t kMaxScenarioFrames = 100'000;

struct InputTally {
  int64_t inputs = 0;
  int64_t late = 0;
  uint32_t worst = 0;  // In frames.
};

// A frame that has just run.
struct Shot {
  const Frame& frame;
  const Simulation& world;
  const std::vector<Event>& events;
  const std::vector<HitboxView>& hitboxes;
};

class Recording {
 public:
  Recording(std::shared_ptr<const Pack> pack, const Setup& setup, UnitNames names);
  static Result<Recording> OfScenario(const std::shared_ptr<const Pack>& pack, Scenario scenario,
                                      int32_t hz);

  // Takes those of the record's frames that it doesn't have yet.
  void Add(const FramesRecord& record);
  void Add(const Frame& frame);  // The next one.
  void Expect(RecordedDigest digest) { digests_.push_back(digest); }
  void Simulate(Deadline deadline);
  // Why the recording is shorter than what it was made from.
  void Cut(std::string reason) { cut_ = std::move(reason); }

  // Runs the simulated frames in [from, to).
  void Play(int64_t from, int64_t to, const std::function<void(const Shot&)>& show);

  const std::shared_ptr<const Pack>& pack() const { return pack_; }
  const Simulation& world() const { return head_; }
  int64_t added() const { return std::ssize(ends_); }
  int64_t simulated() const { return head_.next_frame().value; }
  const std::string& cut() const { return cut_; }
  // The first frame after which the world was found not to be the recorded one.
  std::optional<FrameNumber> divergence() const { return divergence_; }
  const EventLog& event_log() const { return event_log_; }
  std::string_view NameOf(UnitHandle unit) const { return names_.Of(unit); }
  std::string_view NameOf(Seat seat) const { return names_.Of(head_.HeroOf(seat)); }
  uint32_t LatenessOf(FrameNumber frame, size_t message) const;
  // By second, and then by seat.
  const std::vector<std::vector<InputTally>>& tallies() const { return tallies_; }

 private:
  bool Decode(FrameNumber number, Frame& frame) const;
  void KeepSnapshot();
  void Tally(const Frame& frame);

  std::shared_ptr<const Pack> pack_;
  Simulation head_;    // After the last frame that is simulated.
  Simulation viewer_;  // Wherever Play left it.
  std::vector<uint8_t> encoded_;
  std::vector<size_t> ends_;  // Of each frame in `encoded_`.
  std::map<std::pair<FrameNumber, size_t>, uint32_t> lateness_;
  std::deque<RecordedDigest> digests_;  // Still to be met.
  std::map<int64_t, std::vector<uint8_t>> snapshots_;
  size_t snapshot_bytes_ = 0;
  int64_t snapshot_interval_ = 128;
  UnitNames names_;
  EventLog event_log_;
  std::vector<std::vector<InputTally>> tallies_;
  std::optional<FrameNumber> divergence_;
  std::string cut_;
};

}  // namespace tickgate::studio
