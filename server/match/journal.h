// What a match must have written down to be replayed, and to go on after its server is killed.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "proto/bytes.h"
#include "proto/common/late_input.h"
#include "proto/protocol.h"
#include "sim/simulation.h"

namespace tickgate {

struct SealedFrame {
  const Frame& frame;
  Bytes encoded;  // As EncodeFrame gives it.
  // The inputs that were refused, so that none is applied twice after a restart. Nearly always
  // empty, and no secret. Resuming needs them; a replay doesn't.
  Bytes notes;
  const Simulation& simulation;  // After the frame.
  uint64_t checksum = 0;         // Of `simulation`.
  std::span<const LateInput> late;
};

// Spans are valid during the call. A method returns false while anything that the journal has been
// given isn't written. The match plays on, and is reported as unrecoverable for that long.
class Journal {
 public:
  virtual ~Journal() = default;

  // Called for every frame. It may wait in memory until Flush, which comes before anyone hears of
  // the frame, and before a checkpoint.
  virtual void Append(const SealedFrame& sealed) = 0;
  virtual bool Flush() = 0;
  // All that resuming needs of the frames before `next_frame`. It replaces the last checkpoint, and
  // holds no secret.
  virtual void SaveCheckpoint(FrameNumber next_frame, Bytes checkpoint) = 0;
  // Who may connect, whether the match is paused, and the admin's messages. It replaces what was
  // saved before. It holds the tokens' secrets, so it belongs outside the replay, readable by the
  // owner only.
  virtual bool SaveAdmissions(Bytes admissions) = 0;
  // The last call, unless the server stops first.
  virtual void Finish(EndReason reason, const Simulation& simulation) = 0;
};

// What a journal was given, read back.
struct SavedMatch {
  struct Entry {
    std::vector<uint8_t> encoded;
    std::vector<uint8_t> notes;
    std::vector<LateInput> late;
  };

  std::vector<uint8_t> admissions;
  std::vector<uint8_t> checkpoint;  // Empty to start from frame 0.
  std::vector<Entry> frames;        // All of them from the checkpoint's `next_frame` on.
  std::optional<EndReason> end;     // If the journal was finished.
};

}  // namespace tickgate
