// Forecasts how busy a shard will be once every match that it has accepted is running, so that it
// can refuse the match that would make them all late. Work is counted in seat-ticks a second,
// as they cost at 30 Hz.
#pragma once

#include <algorithm>
#include <cstdint>

#include "proto/instant.h"
#include "sim/model/setup.h"

namespace tickgate {

// What a match asks of its shard. Rules and heartbeats go by time, so a seat's second costs about
// as much as 50 ticks before it has any (docs/performance.md). Past the rates that are measured
// there, each further tick counts in full.
inline int64_t WorkOf(const Setup& setup) {
  constexpr int64_t kTicksAtAnyRate = 50;
  constexpr int64_t kUsualHz = 30;
  constexpr int64_t kHighestMeasuredHz = 128;
  const int64_t seats = setup.seats;
  const int64_t measured = std::min<int64_t>(setup.hz, kHighestMeasuredHz);
  return seats * (measured + kTicksAtAnyRate) * kUsualHz / (kUsualHz + kTicksAtAnyRate) +
         seats * (setup.hz - measured);
}

class LoadGauge {
 public:
  static constexpr Duration kPeriod = std::chrono::seconds(1);

  explicit LoadGauge(Instant now) : period_start_(now), counted_until_(now) {}

  void Accept(int64_t work) { accepted_ += work; }
  void Start(int64_t work, Instant now);
  void End(int64_t work, bool started, Instant now);

  bool SampleIsDue(Instant now) const { return now - period_start_ >= kPeriod; }
  // `cpu` is all that the shard has spent on playing so far.
  void Sample(Duration cpu, Instant now);

  // Shares of one core: in the last period, and with `more` work than has been accepted.
  double load() const { return load_; }
  double Forecast(int64_t more) const;

 private:
  // Until it has measured much, a seat-tick is taken to cost about what the arena's does. A nearly
  // idle shard's own figure is mostly the cost of waking up, which doesn't grow with the work.
  static constexpr double kAssumedSeconds = 10e-6;
  static constexpr double kAssumedSeatTicks = 5000;

  void CountUntil(Instant now);

  int64_t accepted_ = 0;
  int64_t running_ = 0;
  Instant period_start_;
  Instant counted_until_;
  Duration cpu_before_{};
  double seat_ticks_ = 0;  // In this period.

  double load_ = 0;
  double measured_work_ = 0;
  double seconds_per_seat_tick_ = kAssumedSeconds;
};

}  // namespace tickgate
