#include "proto/link/stream.h"

#include <algorithm>
#include <utility>

#include "proto/codec/byte_codec.h"

namespace tickgate {
namespace {

constexpr size_t kMaxLengthBytes = 5;
constexpr size_t kMaxIslands = 128;
constexpr uint32_t kMaxPatience = 4;
constexpr size_t kIslandsRoom = 192;
// Each is added to a round trip. The first is for packets that overtake each other, and the second
// for a receiver that is slow to answer.
constexpr Duration kReorderMargin = std::chrono::milliseconds(10);
constexpr Duration kTimeoutMargin = std::chrono::milliseconds(60);
constexpr Duration kOverdueMargin = std::chrono::milliseconds(350);

}  // namespace

Bytes StreamLog::Slice(uint64_t from, uint64_t to) const {
  return bytes_.items().subspan(static_cast<size_t>(from - begin_), static_cast<size_t>(to - from));
}

Bytes StreamLog::RecordAt(uint64_t offset) const {
  ByteReader reader(Slice(offset, end()));
  return reader.Raw(reader.Varint32());
}

void StreamLog::Append(Bytes record) {
  size_t length = record.size();
  for (; length >= 0x80; length >>= 7U) bytes_.Push(static_cast<uint8_t>(length | 0x80U));
  bytes_.Push(static_cast<uint8_t>(length));
  bytes_.Append(record);
}

void StreamLog::DropBefore(uint64_t offset) {
  if (offset <= begin_) return;
  bytes_.Pop(static_cast<size_t>(offset - begin_));
  begin_ = offset;
}

void StreamCursor::Acknowledge(uint32_t received, Bytes islands) {
  const uint64_t offset = Widen(received, 32, acknowledged_);
  if (offset < acknowledged_ || offset > sent_) return;
  if (segments_.empty()) arrived_ += offset - acknowledged_;
  auto kept = segments_.begin();
  for (; kept != segments_.end() && kept->from < offset; ++kept) {
    Segment part = *kept;
    part.to = std::min(part.to, offset);
    NoteArrived(part);
    set_aside_ -= part.size();
    kept->from = part.to;
    if (kept->size() > 0) break;
  }
  segments_.erase(segments_.begin(), kept);
  acknowledged_ = offset;
  if (!islands.empty()) NoteIslands(offset, islands);
  probing_ = probing_ && lost_ > 0;
}

void StreamCursor::TrackRiders() {
  if (segments_.empty() && acknowledged_ < sent_) {
    segments_.push_back({acknowledged_, sent_, sent_at_, turn_});
  }
}

void StreamCursor::NoteArrived(Segment& segment) {
  if (segment.state == Segment::State::kArrived) return;
  if (segment.state == Segment::State::kLost) {
    lost_ -= segment.size();
  } else {
    set_aside_ += segment.size();
  }
  segment.state = Segment::State::kArrived;
  arrived_ += segment.size();
  last_arrived_turn_ = std::max(last_arrived_turn_, segment.turn);
}

void StreamCursor::NoteIslands(uint64_t received, Bytes islands) {
  ByteReader reader(islands);
  auto segment = segments_.begin();
  for (uint64_t to = received; !reader.rest().empty() && segment != segments_.end();) {
    const uint64_t from = to + reader.Varint32();
    to = from + reader.Varint32();
    if (!reader.ok() || from == received || to > sent_) return;
    for (; segment != segments_.end() && segment->to <= to; ++segment) {
      if (segment->from >= from) NoteArrived(*segment);
    }
  }
}

Delivery StreamCursor::Review(Instant now, Duration round_trip) {
  now_ = now;
  Delivery delivery{.arrived = std::exchange(arrived_, 0)};
  if (delivery.arrived > 0 || acknowledged_ == sent_) {
    progressed_at_ = now;
    patience_ = 1;
  }
  if (acknowledged_ == sent_) return delivery;
  const uint64_t lost_before = lost_;
  FindLosses(round_trip);
  delivery.lost = lost_ - lost_before;
  delivery.overdue = now - progressed_at_ > round_trip + kOverdueMargin;

  Duration timeout = round_trip + round_trip / 4 + kTimeoutMargin;
  if (segments_.empty() || in_flight() <= kLargestQuietPiece) timeout += kLongestQuiet;
  if (!probing_ && now - std::max(sent_at_, progressed_at_) >= timeout * patience_) {
    Probe();
    delivery.dead = patience_ == kMaxPatience;
    patience_ = std::min(2 * patience_, kMaxPatience);
  }
  return delivery;
}

void StreamCursor::FindLosses(Duration round_trip) {
  const Instant late = now_ - (round_trip + round_trip / 4 + kReorderMargin);
  for (Segment& segment : segments_) {
    if (segment.state != Segment::State::kFlying || segment.turn >= last_arrived_turn_ ||
        segment.sent_at > late) {
      continue;
    }
    segment.state = Segment::State::kLost;
    set_aside_ += segment.size();
    lost_ += segment.size();
  }
}

// The piece that left last is sent again: whichever copy arrives, it left after all the others.
void StreamCursor::Probe() {
  TrackRiders();
  if (lost_ == 0) {
    Segment& last = *std::ranges::max_element(segments_, {}, [](const Segment& segment) {
      return std::pair(segment.state == Segment::State::kFlying, segment.turn);
    });
    if (last.state == Segment::State::kFlying) set_aside_ += last.size();
    last.state = Segment::State::kLost;
    lost_ = last.size();
  }
  probing_ = true;
}

uint64_t StreamCursor::Backlog(uint64_t end) const {
  return lost_ + std::clamp(end, sent_, acknowledged_ + kStreamWindow) - sent_;
}

// The first run of lost bytes, or as much of it as fits, becomes one flying segment.
StreamCursor::Segment StreamCursor::TakeLost(size_t room) {
  const auto first = std::ranges::find(segments_, Segment::State::kLost, &Segment::state);
  Segment taken{first->from, first->from, now_, turn_ + 1};
  auto rest = first;
  for (; rest != segments_.end() && rest->state == Segment::State::kLost; ++rest) {
    taken.to = rest->from = std::min<uint64_t>(rest->to, taken.from + room);
    if (rest->size() > 0) break;
  }
  segments_.insert(segments_.erase(first, rest), taken);
  set_aside_ -= taken.size();
  lost_ -= taken.size();
  return taken;
}

Piece StreamCursor::Take(const StreamLog& log, uint64_t end, size_t room, Allowance allowance) {
  const uint64_t limit = std::clamp(end, sent_, acknowledged_ + kStreamWindow);
  if (room == 0 || limit == acknowledged_) return {};
  uint64_t from = acknowledged_;
  uint64_t to = limit;
  if (allowance.repeats && limit - acknowledged_ <= room) {
    segments_ = std::vector<Segment>();
    set_aside_ = lost_ = 0;
  } else if (lost_ > 0 && (allowance.backlog || probing_)) {
    const Segment again = TakeLost(room);
    from = again.from;
    to = again.to;
  } else if (sent_ < limit && allowance.backlog) {
    TrackRiders();
    to = std::min(sent_ + room, limit);
    segments_.push_back({sent_, to, now_, turn_ + 1});
    // Whatever room the new bytes leave repeats those just before them.
    from = allowance.repeats ? to - room : sent_;
  } else {
    return {};
  }
  ++turn_;
  sent_at_ = now_;
  probing_ = false;
  sent_ = std::max(sent_, to);
  return {static_cast<uint32_t>(from), log.Slice(from, to)};
}

Bytes StreamReceiver::Islands(std::vector<uint8_t>& buffer) const {
  buffer.clear();
  ByteWriter writer(buffer);
  uint64_t last = received_;
  for (const Range& island : islands_) {
    if (buffer.size() + 2 * kMaxLengthBytes > kIslandsRoom) break;
    writer.Varint(island.from - last);
    writer.Varint(island.to - island.from);
    last = island.to;
  }
  return buffer;
}

void StreamReceiver::Accept(const Piece& piece) {
  if (piece.bytes.empty()) return;
  const uint64_t offset = Widen(piece.offset, 32, received_);
  const Range range{std::max(offset, received_), offset + piece.bytes.size()};
  if (range.to <= received_ || range.to > received_ + kStreamWindow ||
      received_ - read_ > max_record_bytes_ + kStreamWindow || !Note(range)) {
    return;
  }
  bytes_.Pop(static_cast<size_t>(read_ - begin_));
  begin_ = read_;
  const auto size = static_cast<size_t>(range.to - begin_);
  if (size > bytes_.size()) bytes_.Extend(size - bytes_.size());
  const Bytes fresh = piece.bytes.last(static_cast<size_t>(range.to - range.from));
  std::copy(fresh.begin(), fresh.end(), &bytes_[static_cast<size_t>(range.from - begin_)]);
}

bool StreamReceiver::Note(Range range) {
  const auto first = std::find_if(islands_.begin(), islands_.end(),
                                  [&](const Range& island) { return island.to >= range.from; });
  auto last = first;
  for (; last != islands_.end() && last->from <= range.to; ++last) {
    range = {std::min(range.from, last->from), std::max(range.to, last->to)};
  }
  const auto place = islands_.erase(first, last);
  if (range.from == received_) {
    received_ = range.to;
    return true;
  }
  if (islands_.size() == kMaxIslands) return false;
  islands_.insert(place, range);
  return true;
}

std::optional<Bytes> StreamReceiver::Next() {
  bytes_.Pop(static_cast<size_t>(read_ - begin_));
  begin_ = read_;
  const Bytes ready = bytes_.items().first(static_cast<size_t>(received_ - read_));
  if (ready.empty()) return std::nullopt;
  ByteReader reader(ready);
  const uint64_t length = reader.Varint();
  broken_ = reader.ok() ? length > max_record_bytes_ : ready.size() >= kMaxLengthBytes;
  if (broken_ || !reader.ok() || length > reader.rest().size()) return std::nullopt;
  const Bytes record = reader.Raw(static_cast<size_t>(length));
  read_ += ready.size() - reader.rest().size();
  return record;
}

void StreamReceiver::Restart(uint64_t offset) {
  *this = StreamReceiver(max_record_bytes_);
  begin_ = read_ = received_ = offset;
}

}  // namespace tickgate
