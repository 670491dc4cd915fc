#include "client_stub/session/replica.h"

#include "proto/codec/compression.h"
#include "proto/codec/frame_codec.h"

namespace tickgate {

Replica::Replica(const std::shared_ptr<const Pack>& pack, const Setup& setup,
                 const SessionOptions& options, bool seated, SessionListener& listener)
    : listener_(listener),
      viewpoint_{.keep_unseen = options.keep_unseen},
      sight_filter_(viewpoint_, *this),
      confirmed_(pack, setup, Side::kClient),
      checksum_(static_cast<uint32_t>(confirmed_.Checksum())),
      cues_(setup.hz) {
  if (options.interpolate) interpolation_.emplace(viewpoint_);
  if (options.interpolate && options.smooth) smoothing_.emplace();
  if (options.rewind > Duration::zero()) past_.emplace(pack, confirmed_, options.rewind);
  if (options.predict && seated) {
    prediction_.emplace(pack, confirmed_, viewpoint_, cues_,
                        interpolation_ ? &*interpolation_ : nullptr);
  }
  if (options.sync_test_frames > 0) sync_test_.emplace(pack, setup, options.sync_test_frames);
}

Replica::Verdict Replica::Run(const FrameRecord& record) {
  if (!DecodeFrame(record.encoded, next_frame(), frame_)) return Verdict::kNoFrame;
  if (interpolation_ && !prediction_) interpolation_->Remember(confirmed_);
  sight_filter_.Watch(confirmed_, [&](EventSink& sink) { confirmed_.Step(frame_, &sink); });
  if (prediction_) prediction_->Confirm(frame_);
  if (past_) past_->Note(frame_, confirmed_);
  cues_.Expire(next_frame());
  cues_.Report(listener_);
  listener_.OnFrame(frame_, confirmed_);
  if (sync_test_) {
    ++forced_rollbacks_;
    if (const std::optional<Difference> difference = sync_test_->Check(frame_, confirmed_)) {
      listener_.OnSyncTestFailure(frame_.number, *difference);
    }
  }
  checksum_ = static_cast<uint32_t>(confirmed_.Checksum());
  diverged_ = checksum_ != record.checksum;
  return diverged_ ? Verdict::kDiverges : Verdict::kAgrees;
}

void Replica::OnEvent(const Event& event) {
  if (event.kind == EventKind::kCue) cues_.Confirmed(event);
  listener_.OnEvent(event);
}

std::optional<Error> Replica::Restore(Bytes compressed) {
  const std::optional<std::vector<uint8_t>> snapshot = Decompress(compressed);
  if (!snapshot) return Error{"it can't be decompressed"};
  if (auto error = confirmed_.Restore(*snapshot)) return error;
  checksum_ = static_cast<uint32_t>(confirmed_.Checksum());
  diverged_ = false;
  if (prediction_) prediction_->Invalidate();
  if (smoothing_) smoothing_->Forget();
  if (past_) past_->Restart(confirmed_);
  if (sync_test_) sync_test_->Restart(confirmed_);
  cues_.Expire(next_frame());
  return std::nullopt;
}

std::vector<uint8_t> Replica::Snapshot() const {
  std::vector<uint8_t> snapshot;
  confirmed_.Save(Side::kClient, snapshot);
  Compressor compressor;
  const Bytes compressed = compressor.Compress(snapshot);
  return {compressed.begin(), compressed.end()};
}

void Replica::Predict(FrameNumber next, const Outbox& outbox) {
  if (prediction_) prediction_->RunTo(next, outbox);
  cues_.Report(listener_);
}

void Replica::Finish() {
  smoothing_.reset();
  if (prediction_) prediction_->RunTo(next_frame(), Outbox());
  cues_.CancelAll();
  cues_.Report(listener_);
}

void Replica::Interpolate(Instant now, Fixed progress, std::vector<UnitView>& units) {
  viewpoint_.ListUnits(shown(), units);
  if (interpolation_) interpolation_->Blend(shown(), progress, units, &climbs_);
  if (smoothing_) smoothing_->Apply(now, confirmed_, climbs_, units);
}

std::optional<Rewind> Replica::OpenRewind(Duration span) const {
  if (!past_) return std::nullopt;
  return past_->Open(span);
}

}  // namespace tickgate
