// Simulates a recorded match again, and holds the world to every digest that was recorded. A replay
// that plays to its end without an error is verified. A state dump plays as a match of no frames
// that begins where the dump was taken.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>

#include "proto/replay/reader.h"
#include "sim/registry.h"
#include "sim/simulation.h"

namespace tickgate {

class ReplayPlayer {
 public:
  // `file` is as for ReplayReader::Open.
  static Result<ReplayPlayer> Open(Bytes file, const Registry& registry);

  // Runs one frame. False at the end, and when the replay fails.
  bool Step(EventSink* events = nullptr);
  // Goes to where `next_frame` is about to run, in either direction, from the nearest snapshot.
  // False if the replay ends or fails before that.
  bool Seek(FrameNumber next_frame);

  const HeaderRecord& header() const { return reader_.header(); }
  const Simulation& simulation() const { return simulation_; }
  // The one that Step ran last.
  const Frame& frame() const { return frame_; }
  // Once Step has returned false, one of these is set, unless this is a state dump.
  const std::optional<EndRecord>& end() const { return end_; }
  const std::optional<Error>& error() const { return error_; }

 private:
  ReplayPlayer(ReplayReader reader, std::shared_ptr<const Pack> pack);

  bool ReadFrames();
  bool RestoreSnapshot(FrameNumber limit);
  bool Expect(uint64_t digest);
  bool Fail(Error error);

  ReplayReader reader_;
  std::shared_ptr<const Pack> pack_;
  Simulation simulation_;
  FramesRecord block_;
  size_t frames_run_ = 0;  // Of the block's.
  size_t digests_checked_ = 0;
  Frame frame_;
  std::optional<EndRecord> end_;
  std::optional<Error> error_;
};

}  // namespace tickgate
