// What a shard knows of its matches beyond the dispatcher: their cost, their desyncs and the
// results of those that are gone. It also writes their lines of the log.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "server/host/histogram.h"
#include "server/host/load_gauge.h"
#include "server/host/match_store.h"

namespace tickgate {

struct DesyncNote {
  Seat seat;
  FrameNumber frame;
  std::optional<Difference> difference;
  std::string dumps;  // How the names of its state dumps begin.
};

struct MatchReport {
  MatchStatus status;
  std::vector<DesyncNote> desyncs;
};

// What a match asks of its shard, in seat-ticks a second.
inline int64_t WorkOf(const Setup& setup) { return int64_t{setup.seats} * setup.hz; }

class MatchBook final : public MatchObserver {
 public:
  MatchBook(MatchStore& store, std::function<void()> on_removed);
  ~MatchBook() override;

  // Before the dispatcher hears of the match. Forget undoes it, if the dispatcher refuses.
  void Enter(const MatchConfig& config);
  void Forget(MatchId match);
  // The `now` that the dispatcher is about to be given.
  void SetNow(Instant now) { now_ = now; }

  std::vector<DesyncNote> DesyncsOf(MatchId match) const;
  // Of one of the last matches to have ended.
  std::optional<MatchReport> ResultOf(MatchId match) const;

  LoadGauge& gauge() { return gauge_; }
  const Histogram& lateness() const { return lateness_; }
  const Histogram& step_time() const { return step_time_; }

  void OnStepBegin(MatchId match, Duration lateness) override;
  void OnStepEnd(MatchId match) override;
  void OnConnected(MatchId match, Seat seat) override;
  void OnDisconnected(MatchId match, Seat seat, CloseReason reason) override;
  void OnDesync(const DesyncReport& report) override;
  void OnStarted(MatchId match) override;
  void OnEnded(const MatchStatus& status) override;
  void OnRemoved(MatchId match) override;

 private:
  struct Entry {
    MatchConfig config;
    bool started = false;
    bool ended = false;
    bool recorded = false;  // Its journal is whole, and waits to be archived.
    std::vector<DesyncNote> desyncs;
  };

  void Release(Entry& entry);

  MatchStore& store_;
  std::function<void()> on_removed_;
  std::map<MatchId, Entry> entries_;
  std::deque<MatchReport> results_;
  LoadGauge gauge_;
  Histogram lateness_;
  Histogram step_time_;
  Instant now_;
  Instant step_began_;
};

}  // namespace tickgate
