#include "proto/replay/recording.h"

#include "proto/codec/frame_codec.h"
#include "proto/pack_codec.h"
#include "proto/replay/compact.h"
#include "proto/replay/recorder.h"

namespace tickgate {

ReplayRecording::ReplayRecording(const Simulation& world)
    : recorder_(std::make_unique<Recorder>()) {
  const Setup& setup = world.setup();
  const std::vector<uint8_t> pack = EncodePack(world.pack());
  recorder_->writer().Write(HeaderRecord{
      .pack = pack, .setup = setup, .most_frames = FrameAt(setup.length, setup.hz).value + 1});
}

ReplayRecording::~ReplayRecording() = default;

void ReplayRecording::Append(const Frame& frame, const Simulation& world) {
  encoded_.clear();
  EncodeFrame(frame, encoded_);
  recorder_->Append(encoded_, {}, world);
}

Result<std::vector<uint8_t>> ReplayRecording::Save(const Simulation& world,
                                                   EndReason reason) const {
  const Bytes so_far = recorder_->writer().pending();
  Recorder ending(so_far.size());
  ending.Finish(reason, world);
  std::vector<uint8_t> journal(so_far.begin(), so_far.end());
  journal.insert(journal.end(), ending.writer().pending().begin(), ending.writer().pending().end());

  std::vector<uint8_t> replay;
  const std::optional<Error> error = CompactReplay(journal, [&](Bytes piece) {
    replay.insert(replay.end(), piece.begin(), piece.end());
    return std::optional<Error>();
  });
  if (error) return *error;
  return replay;
}

}  // namespace tickgate
