#include "server/match/desync_case.h"

namespace tickgate {
namespace {

constexpr Duration kPatience = std::chrono::seconds(5);

// A client's world may have grown apart from ours, but not without bound.
size_t LargestCredible(size_t ours) { return 4 * ours + kMaxDivergenceBytes; }

std::optional<Difference> Compare(const MatchConfig& config, const DesyncReport& report) {
  Simulation ours(config.pack, config.setup, Side::kClient);
  Simulation theirs(config.pack, config.setup, Side::kClient);
  if (ours.Restore(report.server_state) || theirs.Restore(report.client_state)) return std::nullopt;
  return ours.Compare(theirs);
}

}  // namespace

void DesyncCase::Open(FrameNumber frame, Instant now) {
  if (last_ == frame) return;
  Close();
  last_ = frame;
  deadline_ = now + kPatience;
  if (seat_) {
    std::vector<uint64_t>& counts = ledger_.ChangeDesyncs().counts;
    if (counts.size() <= seat_.index) counts.resize(seat_.index + 1);
    ++counts[seat_.index];
  }
  ++workspace_.counters.desyncs;
  report_ = std::make_unique<DesyncReport>(DesyncReport{
      {seat_, frame, std::nullopt}, ledger_.config().id, ledger_.history().SnapshotAt(frame)});
}

void DesyncCase::Examine(const Divergence& divergence) {
  if (report_ == nullptr || report_->frame != divergence.frame) return;
  if (auto theirs =
          Decompress(divergence.snapshot, LargestCredible(report_->server_state.size()))) {
    report_->client_state = std::move(*theirs);
    report_->difference = Compare(ledger_.config(), *report_);
  }
  Close();
}

void DesyncCase::Close() {
  if (report_ == nullptr) return;
  report_->kept = ledger_.desyncs().notes.size() < kKeptDesyncs;
  if (report_->kept) ledger_.ChangeDesyncs().notes.push_back(*report_);
  workspace_.observer.OnDesync(*report_);
  report_.reset();
}

}  // namespace tickgate
