// What a replay holds: a header, then frames in order with snapshots among them, then an end. The
// same file is the journal of a running match, with as yet no end. A state dump is a
// header and one snapshot. The spans point into memory that the reader or the caller owns.
#pragma once

#include <cstdint>
#include <variant>
#include <vector>

#include "proto/bytes.h"
#include "proto/common/late_input.h"
#include "proto/protocol.h"
#include "sim/core/time.h"
#include "sim/model/setup.h"

namespace tickgate {

struct HeaderRecord {
  MatchId match;
  bool state_dump = false;
  Bytes pack;  // As EncodePack gives it.
  Setup setup;
  int64_t most_frames = 0;  // Unless it ends early.
};

struct RecordedDigest {
  FrameNumber next_frame;
  uint64_t value = 0;

  bool operator==(const RecordedDigest&) const = default;
};

inline constexpr size_t kMaxFramesPerRecord = 65'536;

// One or more consecutive frames.
struct FramesRecord {
  FrameNumber first;
  std::vector<Bytes> frames;            // As EncodeFrame gives them.
  std::vector<RecordedDigest> digests;  // After some of these frames, in order.
  Bytes notes;                          // In a journal, the match's own about its one frame.
  std::vector<LateInput> late;
};

// A cache for seeking. A build that can't restore it simulates the frames instead.
struct SnapshotRecord {
  FrameNumber next_frame;
  uint64_t digest = 0;
  Bytes state;  // As Simulation::Save gives it to a client.
};

struct EndRecord {
  FrameNumber next_frame;
  uint64_t digest = 0;
  EndReason reason = EndReason::kTimeUp;
  Flicks time;  // Which may lie within the last frame. It means nothing under rules 1.
};

// Any but the header.
using Record = std::variant<FramesRecord, SnapshotRecord, EndRecord>;

}  // namespace tickgate
