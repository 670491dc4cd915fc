// What a shard knows of its matches beyond the dispatcher: their cost and their figures. It also
// writes their results, their events and their lines of the log.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <unordered_map>
#include <vector>

#include "server/host/shard/figures.h"
#include "server/host/shard/late_gauge.h"
#include "server/host/shard/load_gauge.h"
#include "server/host/shard/step_watch.h"
#include "server/host/store/match_store.h"
#include "server/host/store/report.h"

namespace tickgate {

class MatchBook final : public MatchObserver, private EventSink {
 public:
  struct Hooks {
    std::function<void()> on_removed;
    // Without it, every step is taken in turn.
    std::function<void(MatchId, const std::function<void()>& step)> step_aside;
  };

  MatchBook(MatchStore& store, Hooks hooks);
  ~MatchBook() override;

  // Before the dispatcher hears of the match. Forget undoes it.
  void Enter(const MatchConfig& config);
  void Forget(MatchId match);
  // For one that was resumed after its start.
  void NoteRunning(MatchId match);
  // The `now` that the dispatcher is about to be given.
  void SetNow(Instant now) { now_ = now; }
  // Just before Dispatcher::FinishStep.
  void OnSteppedAside(MatchId match, Duration cpu);
  // Ends the gauges' period. `cpu` is all that the shard's own thread has spent on playing.
  void Sample(Duration cpu, Instant now);

  MatchReport ReportOf(MatchStatus status) const;

  const LoadGauge& gauge() const { return gauge_; }
  // The matches that share the shard's thread are late.
  bool late() const { return lateness_.late(); }
  // How many of those that are stepped aside can't keep up.
  size_t CountBehind() const;
  const PlayFigures& figures() const { return figures_; }

  void OnStepBegin(MatchId match, Duration lateness) override;
  void OnStepEnd(MatchId match) override;
  bool StepsAside(MatchId match) override;
  bool StepsLightly(MatchId match) override;
  void OnStepAside(MatchId match, Duration lateness, const std::function<void()>& step) override;
  EventSink* EventsOf(MatchId /*match*/) override { return this; }
  void OnLinkSampled(Duration round_trip, double loss) override;
  void OnConnected(MatchId match, Seat seat) override;
  void OnDisconnected(MatchId match, Seat seat, CloseReason reason) override;
  void OnDesync(const DesyncReport& report) override;
  void OnStarted(MatchId match) override;
  void OnEnded(const MatchStatus& status) override;
  void OnRemoved(MatchId match) override;

 private:
  struct Entry {
    StepWatch watch;
    Duration last_step{};
    MatchConfig config;
    bool started = false;
    bool ended = false;
    bool hit_a_limit = false;
    Instant next_warning = Instant::min();
  };

  void OnEvent(const Event& event) override;
  void Release(Entry& entry);

  MatchStore& store_;
  Hooks hooks_;
  std::unordered_map<uint64_t, Entry> entries_;
  std::unordered_map<uint64_t, Instant> behind_until_;
  LoadGauge gauge_;
  LateGauge lateness_;
  PlayFigures figures_;
  Duration cpu_aside_{};
  Instant now_;
  Entry* stepping_ = nullptr;  // Whose events are being told.
  Instant step_began_;
  std::optional<Duration> cpu_before_step_;
};

}  // namespace tickgate
