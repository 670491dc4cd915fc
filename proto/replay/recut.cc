#include "proto/replay/recut.h"

#include <algorithm>
#include <deque>
#include <optional>
#include <string>

#include "proto/codec/frame_codec.h"
#include "proto/common/stamps.h"
#include "proto/replay/frame_block.h"
#include "proto/replay/reader.h"

namespace tickgate {
namespace {

// Calls `visit` with each frame up to the end or the first flaw, and gives the end if it is
// reached.
std::optional<EndRecord> VisitFrames(ReplayReader& reader, const auto& visit) {
  reader.Rewind();
  Frame frame;
  for (Result<Record> record = reader.Next(); record.ok(); record = reader.Next()) {
    if (const auto* end = std::get_if<EndRecord>(&*record)) return *end;
    const auto* frames = std::get_if<FramesRecord>(&*record);
    for (int64_t i = 0; frames != nullptr && i < std::ssize(frames->frames); ++i) {
      if (!DecodeFrame(frames->frames[static_cast<size_t>(i)], frames->first + i, frame)) {
        return std::nullopt;
      }
      visit(frame);
    }
  }
  return std::nullopt;
}

// Takes the frames of one rate, and writes those of `setup`'s.
class Cutter {
 public:
  Cutter(int32_t recorded_hz, const Setup& setup, ReplayWriter& writer)
      : recorded_hz_(recorded_hz), hz_(setup.hz), end_(setup.length), block_(writer) {}

  FrameNumber next_frame() const { return next_frame_; }

  void Add(const Frame& frame) {
    Restamp(frame, &Frame::presence);
    Restamp(frame, &Frame::messages);
    const Flicks first = FirstFlickOf(frame.number, recorded_hz_);
    const Flicks last = std::min(LastFlickOf(frame.number, recorded_hz_), end_);
    for (const Effect& effect : frame.effects) {
      if (effect.time >= first && effect.time <= last) At(effect.time).effects.push_back(effect);
    }
    WriteBefore(last == end_ ? FrameAt(end_, hz_) + 1 : FrameAt(last + Flicks{1}, hz_));
    if (last == end_) block_.Flush();
  }

 private:
  template <typename Item>
  void Restamp(const Frame& frame, std::vector<Item> Frame::* items) {
    for (Item item : frame.*items) {
      const Flicks time = StampOf(frame.number, item.early, recorded_hz_);
      if (time > end_) continue;
      item.early = EarlyOf(time, hz_);
      (At(time).*items).push_back(item);
    }
  }

  Frame& At(Flicks time) {
    const auto index = static_cast<size_t>(FrameAt(time, hz_) - next_frame_);
    if (index >= open_.size()) open_.resize(index + 1);
    return open_[index];
  }

  void WriteBefore(FrameNumber frame) {
    for (; next_frame_ < frame; ++next_frame_) {
      if (open_.empty()) open_.emplace_back();
      encoded_.clear();
      EncodeFrame(open_.front(), encoded_);
      open_.pop_front();
      block_.Add({.first = next_frame_, .frames = {encoded_}});
    }
  }

  int32_t recorded_hz_;
  int32_t hz_;
  Flicks end_;
  FrameBlock block_;
  FrameNumber next_frame_;  // The first that isn't written.
  std::deque<Frame> open_;  // From that one on.
  std::vector<uint8_t> encoded_;
};

bool IsRate(int32_t hz) { return hz >= kMinHz && hz <= kMaxHz; }

}  // namespace

Result<std::vector<uint8_t>> RecutReplay(Bytes file, int32_t hz) {
  Result<ReplayReader> reader = ReplayReader::Open(file);
  if (!reader.ok()) return reader.error();
  HeaderRecord header = reader->header();
  const int32_t recorded_hz = header.setup.hz;
  if (!IsRate(hz) || !IsRate(recorded_hz)) {
    return Error{"hz must be from " + std::to_string(kMinHz) + " to " + std::to_string(kMaxHz)};
  }
  if (header.state_dump) return Error{"it is a state dump, which has no frames"};
  if (header.setup.rules == 1) {
    return Error{
        "it was played under version 1 of the rules, where the rate changes results, so "
        "it plays only at its own " +
        std::to_string(recorded_hz) + " Hz"};
  }

  Flicks reached;
  std::optional<EndRecord> end = VisitFrames(
      *reader, [&](const Frame& frame) { reached = LastFlickOf(frame.number, recorded_hz); });
  header.setup.length = std::clamp(header.setup.length, Flicks{}, reached);
  if (end) header.setup.length = std::min(header.setup.length, end->time);
  header.setup.hz = hz;
  header.most_frames = FramesThrough(header.setup.length, hz);

  ReplayWriter writer(Compression::kZstd);
  writer.Write(header);
  Cutter cutter(recorded_hz, header.setup, writer);
  VisitFrames(*reader, [&](const Frame& frame) { cutter.Add(frame); });
  if (end) {
    end->next_frame = cutter.next_frame();
    writer.Write(*end);
  }
  return std::vector(writer.pending().begin(), writer.pending().end());
}

}  // namespace tickgate
