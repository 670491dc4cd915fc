// A stream of records that arrive once and in order, over packets that don't. While the path has
// room, a packet repeats what is unacknowledged, so a loss costs no round trip. Otherwise a piece
// is sent again only when the receiver's reports show that it was lost.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "proto/bytes.h"
#include "proto/common/queue.h"
#include "proto/instant.h"

namespace tickgate {

// No more than this is sent beyond what has been acknowledged.
inline constexpr uint64_t kStreamWindow = uint64_t{128} << 10U;

// On the fastest path, a backlog leaves in bursts of this many packets, this far apart.
inline constexpr int kBurstPackets = 8;
inline constexpr Duration kBurstInterval = std::chrono::milliseconds(10);

// A piece larger than this is acknowledged at once. A smaller one may wait for the longest quiet.
inline constexpr size_t kLargestQuietPiece = 256;
inline constexpr Duration kLongestQuiet = std::chrono::milliseconds(125);

// What the path has room for in the next packet.
struct Allowance {
  bool backlog = true;  // Bytes that are new, or were lost.
  bool repeats = true;  // Bytes that may well be on their way.
};

// What has become of a stream's bytes since the last review.
struct Delivery {
  uint64_t arrived = 0;
  uint64_t lost = 0;
  bool overdue = false;  // Nothing has been acknowledged for longer than random loss explains.
  bool dead = false;     // Several probes in a row have had no answer.

  Delivery operator+(const Delivery& other) const {
    return {arrived + other.arrived, lost + other.lost, overdue || other.overdue,
            dead || other.dead};
  }
};

struct Piece {
  uint32_t offset = 0;  // The low bits of its place in the stream.
  Bytes bytes;
};

// The part of a stream that is still held. Each record has its length before it.
class StreamLog {
 public:
  explicit StreamLog(uint64_t begin = 0) : begin_(begin) {}

  uint64_t begin() const { return begin_; }
  uint64_t end() const { return begin_ + bytes_.size(); }
  Bytes Slice(uint64_t from, uint64_t to) const;
  Bytes RecordAt(uint64_t offset) const;

  void Append(Bytes record);
  void DropBefore(uint64_t offset);
  void ReleaseIfEmpty() { bytes_.ReleaseIfEmpty(); }
  void PrefetchEnds(size_t bytes) const { bytes_.PrefetchEnds(bytes); }

 private:
  Queue<uint8_t> bytes_;
  uint64_t begin_;
};

// One receiver's progress through a log, which many may share.
class StreamCursor {
 public:
  explicit StreamCursor(uint64_t offset = 0) : acknowledged_(offset), sent_(offset) {}

  uint64_t acknowledged() const { return acknowledged_; }
  uint64_t sent() const { return sent_; }
  // Sent, and not yet known to have arrived or to be lost.
  uint64_t in_flight() const { return sent_ - acknowledged_ - set_aside_; }
  // Whether a piece is due even if the path has no room, to find out what became of the others.
  bool probing() const { return probing_; }

  // `islands` are from StreamReceiver::Islands. A claim to more than was sent is ignored.
  void Acknowledge(uint32_t received, Bytes islands = {});
  // Finds what was lost. Pieces count as sent at the time of the last review.
  Delivery Review(Instant now, Duration round_trip);
  // How many bytes before `end` are due, other than by riding along.
  uint64_t Backlog(uint64_t end) const;
  // What the next packet should carry of the log before `end`.
  Piece Take(const StreamLog& log, uint64_t end, size_t room, Allowance allowance = {});

 private:
  struct Segment {
    enum class State : uint8_t { kFlying, kLost, kArrived };

    uint64_t from = 0;
    uint64_t to = 0;
    Instant sent_at;
    uint64_t turn = 0;  // Counts the pieces sent.
    State state = State::kFlying;

    uint64_t size() const { return to - from; }
  };

  void TrackRiders();
  void NoteArrived(Segment& segment);
  void NoteIslands(uint64_t received, Bytes islands);
  void FindLosses(Duration round_trip);
  void Probe();
  Segment TakeLost(size_t room);

  uint64_t acknowledged_;
  uint64_t sent_;
  // All from `acknowledged_` to `sent_`, in order. It stays empty while that rides on every packet.
  std::vector<Segment> segments_;
  uint64_t set_aside_ = 0;  // The bytes of the segments that aren't flying,
  uint64_t lost_ = 0;       // and of those among them that are lost.
  uint64_t arrived_ = 0;    // Since the last review.
  uint64_t turn_ = 0;
  uint64_t last_arrived_turn_ = 0;
  Instant now_;
  Instant sent_at_;
  Instant progressed_at_;
  uint32_t patience_ = 1;  // Doubles while the receiver makes no progress.
  bool probing_ = false;
};

// A stream with one receiver.
class StreamSender {
 public:
  uint64_t end() const { return log_.end(); }
  uint64_t acknowledged() const { return cursor_.acknowledged(); }
  uint64_t sent() const { return cursor_.sent(); }
  uint64_t unacknowledged() const { return end() - acknowledged(); }
  uint64_t in_flight() const { return cursor_.in_flight(); }
  bool probing() const { return cursor_.probing(); }
  bool HasBacklog() const { return cursor_.Backlog(end()) > 0; }

  void Append(Bytes record) { log_.Append(record); }
  void Acknowledge(uint32_t received, Bytes islands = {}) {
    cursor_.Acknowledge(received, islands);
    log_.DropBefore(cursor_.acknowledged());
  }
  Delivery Review(Instant now, Duration round_trip) { return cursor_.Review(now, round_trip); }
  void ReleaseIfEmpty() { log_.ReleaseIfEmpty(); }
  Piece Take(size_t room, Allowance allowance = {}) {
    return cursor_.Take(log_, end(), room, allowance);
  }

 private:
  StreamLog log_;
  StreamCursor cursor_;
};

// Holds no more than one record and one window, whatever it is given.
class StreamReceiver {
 public:
  explicit StreamReceiver(size_t max_record_bytes) : max_record_bytes_(max_record_bytes) {}

  // Everything before this has come.
  uint64_t received() const { return received_; }
  // The sender announced a record over the limit. Nothing more will come out.
  bool broken() const { return broken_; }

  bool has_gap() const { return !islands_.empty(); }
  // What has come beyond a gap, as on the wire. The result points into `buffer`.
  Bytes Islands(std::vector<uint8_t>& buffer) const;

  void Accept(const Piece& piece);
  // The next whole record, valid until any other call that isn't const.
  std::optional<Bytes> Next();
  // Forgets everything, and goes on from a record that begins at `offset`.
  void Restart(uint64_t offset);
  void PrefetchBuffers() const { bytes_.PrefetchEnds(); }

 private:
  struct Range {
    uint64_t from = 0;
    uint64_t to = 0;
  };

  bool Note(Range range);

  size_t max_record_bytes_;
  Queue<uint8_t> bytes_;  // From `begin_`, with gaps after `received_`.
  uint64_t begin_ = 0;
  uint64_t read_ = 0;
  uint64_t received_ = 0;
  std::vector<Range> islands_;  // What has come beyond a gap, in order.
  bool broken_ = false;
};

}  // namespace tickgate
