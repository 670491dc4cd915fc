#include "server/host/match_book.h"

#include <utility>

#include "server/host/log.h"
#include "server/host/match_name.h"

namespace tickgate {
namespace {

using Clock = std::chrono::steady_clock;

constexpr size_t kKeptResults = 1000;
// A client can claim a desync at will, so only a match's first few reach the disk and the log.
constexpr size_t kKeptDesyncs = 8;

std::string Who(Seat seat) { return seat ? fmt::format("seat {}", seat.index) : "a spectator"; }

std::string Describe(const std::optional<Difference>& difference) {
  if (!difference) return "the states couldn't be compared";
  const std::string owner =
      difference->unit ? fmt::format("unit {} ({})", difference->unit.serial, difference->unit_type)
                       : "the world";
  return fmt::format("{} has {} = {} on the server and {} on the client", owner, difference->field,
                     difference->ours, difference->theirs);
}

}  // namespace

MatchBook::MatchBook(MatchStore& store, std::function<void()> on_removed)
    : store_(store), on_removed_(std::move(on_removed)), gauge_(Clock::now()) {}

MatchBook::~MatchBook() {
  for (const auto& [match, entry] : entries_) {
    if (entry.recorded) store_.Archive(match);
  }
}

void MatchBook::Enter(const MatchConfig& config) {
  TICKGATE_CHECK(entries_.emplace(config.id, Entry{config}).second);
  gauge_.Accept(WorkOf(config.setup));
}

void MatchBook::Forget(MatchId match) {
  Release(entries_.at(match));
  entries_.erase(match);
}

void MatchBook::Release(Entry& entry) {
  if (std::exchange(entry.ended, true)) return;
  gauge_.End(WorkOf(entry.config.setup), entry.started, Clock::now());
}

std::vector<DesyncNote> MatchBook::DesyncsOf(MatchId match) const {
  return entries_.at(match).desyncs;
}

std::optional<MatchReport> MatchBook::ResultOf(MatchId match) const {
  for (const MatchReport& result : results_) {
    if (result.status.id == match) return result;
  }
  return std::nullopt;
}

void MatchBook::OnStepBegin(MatchId /*match*/, Duration lateness) {
  step_began_ = Clock::now();
  // The matches that were stepped before it in this turn made it later still.
  lateness_.Add(lateness + (step_began_ - now_));
}

void MatchBook::OnStepEnd(MatchId /*match*/) { step_time_.Add(Clock::now() - step_began_); }

void MatchBook::OnConnected(MatchId match, Seat seat) {
  Log(LogLevel::kDebug, "match {}: {} connected", MatchName(match), Who(seat));
}

void MatchBook::OnDisconnected(MatchId match, Seat seat, CloseReason reason) {
  Log(LogLevel::kDebug, "match {}: {} disconnected: {}", MatchName(match), Who(seat),
      NameOf(reason));
}

void MatchBook::OnDesync(const DesyncReport& report) {
  Entry& entry = entries_.at(report.match);
  if (entry.desyncs.size() == kKeptDesyncs) return;
  entry.desyncs.push_back(
      {report.seat, report.frame, report.difference, store_.SaveDesync(entry.config, report)});
  Log(LogLevel::kWarning, "match {}: {} is out of step at frame {}: {}; see {}.*.tgs",
      MatchName(report.match), Who(report.seat), report.frame.value, Describe(report.difference),
      entry.desyncs.back().dumps);
}

void MatchBook::OnStarted(MatchId match) {
  Entry& entry = entries_.at(match);
  if (entry.ended || std::exchange(entry.started, true)) return;
  gauge_.Start(WorkOf(entry.config.setup), Clock::now());
  Log(LogLevel::kDebug, "match {} is running", MatchName(match));
}

void MatchBook::OnEnded(const MatchStatus& status) {
  Entry& entry = entries_.at(status.id);
  Release(entry);
  entry.recorded = status.recoverable;
  if (results_.size() == kKeptResults) results_.pop_front();
  results_.push_back({status, entry.desyncs});
  for (SeatStatus& seat : results_.back().status.seats) seat.connected = false;
  results_.back().status.spectators = 0;
  Log(LogLevel::kInfo, "match {} ended after {} frames: {}", MatchName(status.id),
      status.next_frame.value, NameOf(*status.end_reason));
}

void MatchBook::OnRemoved(MatchId match) {
  if (entries_.at(match).recorded) store_.Archive(match);
  Forget(match);
  on_removed_();
}

}  // namespace tickgate
