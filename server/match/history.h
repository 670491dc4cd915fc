// A match's recent past: the stream of its frames, encoded once for every client, and a compressed
// world every few seconds, from which any world since can be made again.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "proto/codec/compression.h"
#include "proto/common/queue.h"
#include "proto/link/stream.h"
#include "proto/wire/records.h"
#include "server/match/config.h"
#include "sim/simulation.h"

namespace tickgate {

class History {
 public:
  // Both outlive it. `live` is the simulation whose frames it is given.
  History(const MatchConfig& config, const Simulation& live);

  const StreamLog& log() const { return log_; }
  // Whether the stream holds everything from that frame on. It does for the next frame.
  bool Reaches(FrameNumber frame) const { return frame >= first_ && frame <= next(); }
  uint64_t OffsetOf(FrameNumber frame) const;
  // The stream has only empty frames from this offset on.
  uint64_t news_end() const { return news_end_; }
  // The low half of the checksum as that frame begins.
  std::optional<uint32_t> ChecksumAt(FrameNumber frame) const;
  // A client's snapshot as that frame begins. Empty if it is too long ago.
  std::vector<uint8_t> SnapshotAt(FrameNumber frame) const;
  bool HasSnapshotAt(FrameNumber frame) const;

  void PrefetchBuffers() const;
  // Starts from the live world as it is now. These two borrow their thread's buffers.
  void Begin(std::vector<uint8_t>& scratch, Compressor& compressor);
  // The live world has just run this frame. It is `news` unless it is empty and settled no input.
  void Append(const FrameRecord& record, bool news, std::vector<uint8_t>& scratch,
              Compressor& compressor);
  // Forgets the frames before the oldest world. Within a limit, it keeps those from `wanted` on for
  // a slow client.
  void Trim(uint64_t wanted);

 private:
  struct Keyframe {
    FrameNumber frame;
    std::vector<uint8_t> compressed;
  };

  FrameNumber next() const { return first_ + static_cast<int64_t>(offsets_.size()); }
  void TakeKeyframe(std::vector<uint8_t>& scratch, Compressor& compressor);

  const MatchConfig& config_;
  const Simulation& live_;
  int64_t keyframe_interval_;
  int64_t reach_;  // How many frames back a snapshot can always be made.
  StreamLog log_;
  uint64_t news_end_ = 0;
  FrameNumber first_;
  Queue<uint64_t> offsets_;  // Of each frame from `first_` on.
  Queue<Keyframe> keyframes_;
};

// Spectators see no frame that is fewer than this many behind.
int64_t SpectatorDelayFrames(const MatchConfig& config);

}  // namespace tickgate
