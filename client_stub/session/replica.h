// The client's copy of the match: the confirmed world, and all that is derived from it for show.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "client_stub/session/cue_book.h"
#include "client_stub/session/interpolation.h"
#include "client_stub/session/prediction.h"
#include "client_stub/session/session.h"
#include "client_stub/session/smoothing.h"
#include "client_stub/session/sync_test.h"
#include "proto/wire/records.h"

namespace tickgate {

class Replica final : private EventSink {
 public:
  enum class Verdict : uint8_t { kAgrees, kDiverges, kNoFrame };

  // `setup` fits the pack. `listener` outlives it.
  Replica(const std::shared_ptr<const Pack>& pack, const Setup& setup,
          const SessionOptions& options, bool seated, SessionListener& listener);

  const Simulation& confirmed() const { return confirmed_; }
  const Simulation& shown() const { return prediction_ ? prediction_->world() : confirmed_; }
  FrameNumber next_frame() const { return confirmed_.next_frame(); }
  // The one that Run ran last.
  const Frame& frame() const { return frame_; }
  uint32_t checksum() const { return checksum_; }
  bool diverged() const { return diverged_; }
  bool predicts() const { return prediction_.has_value(); }
  uint64_t rollbacks() const {
    return forced_rollbacks_ + (prediction_ ? prediction_->rollbacks() : 0);
  }

  int32_t team() const { return viewpoint_.team; }
  void WatchTeam(int32_t team) { viewpoint_.team = team; }

  // Runs the next frame, and checks the result against the server's.
  Verdict Run(const FrameRecord& record);
  [[nodiscard]] std::optional<Error> Restore(Bytes compressed);
  // The confirmed world, compressed.
  std::vector<uint8_t> Snapshot() const;

  // Brings the predicted world, if there is one, to just before `next`.
  void Predict(FrameNumber next, const Outbox& outbox);
  // Nothing more will be confirmed.
  void Finish();
  void Interpolate(Instant now, Fixed progress, std::vector<UnitView>& units);
  std::optional<Rewind> OpenRewind(Duration span) const;

 private:
  void OnEvent(const Event& event) override;

  SessionListener& listener_;
  Viewpoint viewpoint_;
  SightFilter sight_filter_;
  Simulation confirmed_;
  uint32_t checksum_;
  bool diverged_ = false;
  Frame frame_;
  CueBook cues_;
  std::optional<Interpolation> interpolation_;
  std::optional<Smoothing> smoothing_;
  std::vector<Fixed> climbs_;  // Scratch.
  std::optional<RecentPast> past_;
  std::optional<Prediction> prediction_;
  std::optional<SyncTest> sync_test_;
  uint64_t forced_rollbacks_ = 0;
};

}  // namespace tickgate
