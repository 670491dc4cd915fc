#include <algorithm>

#include "client_stub/session/core.h"
#include "proto/codec/frame_codec.h"
#include "proto/common/stamps.h"

namespace tickgate {
namespace {

// A client that is far behind catches up over several calls, so that its game keeps drawing.
constexpr int kMostFramesPerAdvance = 256;
// Covers the grain of timers at both ends.
constexpr Duration kLeastMargin = std::chrono::milliseconds(3);
// When frames stop coming, neither inputs nor prediction run on further than this.
constexpr int64_t kMostSecondsAhead = 2;
// The time left for an input that is lost, before the match's last frame.
constexpr Duration kTimeToSpare = std::chrono::milliseconds(300);

Fixed Progress(Duration part, Duration whole) {
  return Share(kFixedOne, std::clamp(part, Duration::zero(), whole).count(), whole.count());
}

}  // namespace

void Session::Core::RunFrames(Instant now) {
  for (int run = 0; !replica_->diverged(); ++run) {
    if (run == kMostFramesPerAdvance) {
      work_due_ = now;
      return;
    }
    const std::optional<Bytes> record = uplink_->frames().Next();
    if (!record) break;
    if (std::exchange(streamed_, streamed_ + 1) < replica_->next_frame()) continue;
    if (replica_->next_frame().value >= frames_) return Violated("a frame past the end", now);
    last_frame_at_ = now;
    const Replica::Verdict verdict = replica_->Run(ReadFrameRecord(*record));
    if (verdict == Replica::Verdict::kNoFrame) return Violated("a damaged frame", now);
    for (const Presence& presence : replica_->frame().presence) {
      if (presence.seat == seat_ && presence.present) held_.Returned(replica_->frame().number);
    }
    if (verdict == Replica::Verdict::kDiverges) {
      ++stats_.desyncs;
      ReportDivergence();
      listener_.OnDesync(replica_->next_frame());
    }
  }
  if (uplink_->frames().broken()) Violated("a frame over the limit", now);
}

void Session::Core::ReportDivergence() {
  std::vector<uint8_t> record =
      EncodeNotice(Divergence{replica_->next_frame(), replica_->Snapshot()});
  if (record.size() > kMaxDivergenceBytes) {
    record = EncodeNotice(Divergence{replica_->next_frame()});
  }
  uplink_->control().Append(record);
  uplink_->SendSoon();
}

void Session::Core::ReportReceipts() {
  while (const std::optional<Receipt> receipt = outbox_.NextReceipt()) {
    ++(receipt->applied() ? stats_.inputs_applied : stats_.inputs_refused);
    stats_.inputs_late += receipt->late() ? 1 : 0;
    held_.Settle(*receipt);
    listener_.OnReceipt(*receipt);
  }
  if (joined_) outbox_.Forget(replica_->next_frame());
}

void Session::Core::PressAgain(Instant now) {
  while (const std::optional<Message> press = held_.Dropped()) {
    if (!Hold(*press, now)) return;
  }
}

bool Session::Core::SawEverything() const {
  return end_ && stage_ == Stage::kInStep && replica_->next_frame() == end_->next_frame &&
         !replica_->diverged() && outbox_.next_receipt() >= final_input_;
}

void Session::Core::Predict(Instant now) {
  FrameNumber next = replica_->next_frame();
  if (replica_->predicts() && timetable_.phase != Phase::kWaiting) {
    // It never goes back: when the input delay shrinks, it waits.
    next = std::max(next, replica_->shown().next_frame());
    if (clock_runs()) {
      const FrameNumber frame = ClockFrame(now);
      next = std::max(next, frame + 1);
      const Duration left = DurationOf(frame.value, hz()) - InputTime(now);
      if (left >= Duration::zero()) {
        work_due_ = std::min(work_due_, now + clock_.ToLocal(left) + std::chrono::microseconds(1));
      }
    }
    next = std::min({next, replica_->next_frame() + kMostSecondsAhead * hz() + 1,
                     end_ ? end_->next_frame : FrameNumber{frames_}});
  }
  replica_->Predict(next, outbox_);
}

Duration Session::Core::SafetyMargin() const {
  return kLeastMargin + clock_.spread() / 4 + uplink_->repeat_time();
}

Duration Session::Core::InputTime(Instant now) const {
  return clock_.ArrivalOf(now) + SafetyMargin() - timetable_.origin;
}

FrameNumber Session::Core::ClockFrame(Instant now) const {
  const FrameNumber next = replica_->next_frame();
  if (!clock_runs() || uplink_ == nullptr) return next;
  const FrameNumber frame{FramesIn(InputTime(now) - Duration(1), hz()) + 1};
  return std::clamp(frame, next, next + kMostSecondsAhead * hz());
}

FrameNumber Session::Core::InputFrame(Instant now) const {
  return joined_ ? std::max(ClockFrame(now), outbox_.last_asked()) : FrameNumber{};
}

bool Session::Core::InputCanLand(Instant now) const {
  if (!seat() || closure_ || end_) return false;
  return InputFrame(now).value + FramesIn(clock_.round_trip() + kTimeToSpare, hz()) + 1 < frames_;
}

std::optional<InputNumber> Session::Core::Send(Message message, Instant now) {
  if (!seat() || closure_ || end_ || outbox_.full()) return std::nullopt;
  const FrameNumber frame = InputFrame(now);
  message.seat = seat_;
  message.early = EarlyOnGrid(clock_runs() ? ToFlicks(InputTime(now)) : Flicks{}, frame, hz());
  ++stats_.inputs_sent;
  held_.Forget(message);
  work_due_ = std::min(work_due_, now);
  return outbox_.Add({frame, Quantise(message)});
}

std::optional<InputNumber> Session::Core::Hold(const Message& message, Instant now) {
  // Even a release that can't be sent means that the button must not be pressed again.
  held_.Forget(message);
  const std::optional<InputNumber> input = Send(message, now);
  if (input) held_.Hold(message, *input);
  return input;
}

bool Session::Core::WatchTeam(int32_t team) {
  if (!joined_ || seat_) return false;
  replica_->WatchTeam(team);
  return true;
}

Fixed Session::Core::PictureProgress(Instant now) const {
  const Duration tick = DurationOf(1, hz());
  if (!replica_->predicts()) return Progress(now - last_frame_at_, tick);
  if (!clock_runs() || closure_) return kFixedOne;
  const FrameNumber before = replica_->shown().next_frame() - 2;
  return Progress(InputTime(now) - DurationOf(before.value, hz()), tick);
}

void Session::Core::Interpolate(Instant now, std::vector<UnitView>& units) const {
  units.clear();
  if (joined_) replica_->Interpolate(now, PictureProgress(now), units);
}

Flicks Session::Core::PictureLag(Instant now) const {
  return joined_ && options_.interpolate ? LagAt(PictureProgress(now), hz()) : Flicks{};
}

SessionStats Session::Core::stats() const {
  SessionStats stats = stats_;
  stats.round_trip = clock_.round_trip();
  if (replica_ != nullptr) stats.rollbacks = replica_->rollbacks();
  if (uplink_ != nullptr) {
    stats.input_delay = clock_.round_trip() / 2 + clock_.spread() + SafetyMargin();
    stats.loss = uplink_->loss();
  }
  return stats;
}

}  // namespace tickgate
