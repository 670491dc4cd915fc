#include "server/match/history.h"

#include <algorithm>

#include "proto/codec/byte_codec.h"
#include "proto/codec/frame_codec.h"
#include "sim/core/check.h"

namespace tickgate {
namespace {

constexpr int64_t kKeyframeSeconds = 4;
// Longer than a connection can be silent, so a desync that is noticed can still be explained.
constexpr int64_t kReachSeconds = 4;
constexpr uint64_t kMostKeptForSlowClients = 2 * kStreamWindow;

}  // namespace

int64_t SpectatorDelayFrames(const MatchConfig& config) {
  if (config.spectator_delay == Duration::zero()) return 0;
  return FramesIn(config.spectator_delay - Duration(1), config.setup.hz) + 1;
}

History::History(const MatchConfig& config, const Simulation& live)
    : config_(config),
      live_(live),
      keyframe_interval_(kKeyframeSeconds * config.setup.hz),
      reach_(kReachSeconds * config.setup.hz + SpectatorDelayFrames(config)) {}

uint64_t History::OffsetOf(FrameNumber frame) const {
  TICKGATE_CHECK(Reaches(frame));
  return frame == next() ? log_.end() : offsets_[static_cast<size_t>(frame - first_)];
}

std::optional<uint32_t> History::ChecksumAt(FrameNumber frame) const {
  if (frame <= first_ || frame > next()) return std::nullopt;
  return ReadFrameRecord(log_.RecordAt(OffsetOf(frame - 1))).checksum;
}

bool History::HasSnapshotAt(FrameNumber frame) const {
  return frame >= keyframes_[0].frame && frame <= next();
}

std::vector<uint8_t> History::SnapshotAt(FrameNumber frame) const {
  std::vector<uint8_t> snapshot;
  if (!HasSnapshotAt(frame)) return snapshot;
  if (frame == next()) {
    live_.Save(Side::kClient, snapshot);
    return snapshot;
  }
  const Keyframe& keyframe =
      keyframes_[static_cast<size_t>((frame - keyframes_[0].frame) / keyframe_interval_)];
  Simulation past(config_.pack, config_.setup, Side::kClient);
  const std::optional<std::vector<uint8_t>> start = Decompress(keyframe.compressed);
  if (!start || past.Restore(*start)) return snapshot;
  for (Frame again; past.next_frame() < frame; past.Step(again)) {
    const FrameNumber number = past.next_frame();
    TICKGATE_CHECK(
        DecodeFrame(ReadFrameRecord(log_.RecordAt(OffsetOf(number))).encoded, number, again));
  }
  past.Save(Side::kClient, snapshot);
  return snapshot;
}

void History::PrefetchBuffers() const {
  constexpr size_t kBusyFrameBytes = 192;
  log_.PrefetchEnds(kBusyFrameBytes);
  offsets_.PrefetchEnds();
  keyframes_.PrefetchEnds();
}

void History::Begin(std::vector<uint8_t>& scratch, Compressor& compressor) {
  first_ = live_.next_frame();
  TakeKeyframe(scratch, compressor);
}

void History::Append(const FrameRecord& record, bool news, std::vector<uint8_t>& scratch,
                     Compressor& compressor) {
  scratch.clear();
  ByteWriter writer(scratch);
  WriteFrameRecord(record, writer);
  offsets_.Push(log_.end());
  log_.Append(scratch);
  if (news) news_end_ = log_.end();
  if (next() - keyframes_.items().back().frame == keyframe_interval_)
    TakeKeyframe(scratch, compressor);
}

void History::TakeKeyframe(std::vector<uint8_t>& scratch, Compressor& compressor) {
  live_.Save(Side::kClient, scratch);
  const Bytes compressed = compressor.Compress(scratch);
  // The oldest makes way, and its memory is used again, once the next reaches far enough back.
  std::vector<uint8_t> bytes;
  if (keyframes_.size() > 1 && next() - keyframes_[1].frame >= reach_) {
    bytes.swap(keyframes_[0].compressed);
    keyframes_.Pop();
  }
  bytes.clear();
  if (bytes.capacity() < compressed.size()) bytes.reserve(compressed.size() * 5 / 4);
  bytes.assign(compressed.begin(), compressed.end());
  keyframes_.Push({next(), std::move(bytes)});
}

void History::Trim(uint64_t wanted) {
  const uint64_t needed = OffsetOf(keyframes_[0].frame);
  const uint64_t kept =
      std::clamp(wanted, needed - std::min(needed, kMostKeptForSlowClients), needed);
  while (first_ < next() && OffsetOf(first_ + 1) <= kept) {
    offsets_.Pop();
    ++first_;
  }
  log_.DropBefore(OffsetOf(first_));
}

}  // namespace tickgate
