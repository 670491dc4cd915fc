// How much one end may have on its way: a window that follows the path's queue, after LEDBAT
// (RFC 6817), with the slow start and pacing of RFC 9002. See docs/netcode.md.
#pragma once

#include <cstdint>

#include "proto/instant.h"
#include "proto/link/packet.h"
#include "proto/link/stream.h"

namespace tickgate {

class CongestionControl {
 public:
  // In bytes of streams. Repeats don't count: they stop altogether when a queue builds.
  uint64_t window() const { return static_cast<uint64_t>(window_); }
  // Whether the path has room for bytes that may be on their way already.
  bool repeats() const { return now_ >= repeats_from_; }
  // Whether it has room for packets that hold nothing else.
  bool extra_copies() const { return now_ >= extra_copies_from_; }
  // Whether a stream's acknowledgements have stopped.
  bool overdue() const { return overdue_; }
  // Whether the queue is so long that even the headers of small packets are worth saving.
  bool jammed() const { return queue_ >= 2 * kTargetQueue; }
  // When more may leave. Never, while the window is full.
  Instant ready(uint64_t in_flight) const;

  // `queue` is from a QueueGauge.
  void Update(const Delivery& delivery, Duration round_trip, Duration queue, Instant now);
  // A packet has raised the bytes in flight from `before` to `after`.
  void NoteSent(uint64_t before, uint64_t after, Instant now);

 private:
  static constexpr Duration kTargetQueue = std::chrono::milliseconds(60);
  static constexpr double kPacket = kPacketRoom;

  void NoteLost(double bytes, Instant now);
  void NoteArrived(double bytes, Instant now);

  double window_ = 10 * kPacket;
  double slow_start_limit_ = kStreamWindow;
  double recovery_floor_ = 0;
  Duration round_trip_{};
  Duration queue_{};
  Instant now_;
  Instant repeats_from_ = Instant::min();
  Instant extra_copies_from_ = Instant::min();
  Instant recovering_until_ = Instant::min();
  Instant in_use_until_ = Instant::min();
  Instant paced_until_ = Instant::min();
  bool overdue_ = false;
};

}  // namespace tickgate
