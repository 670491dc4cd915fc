#include "client_stub/session/server_clock.h"

#include "proto/codec/byte_codec.h"

namespace tickgate {
namespace {

using std::chrono::microseconds;

constexpr Duration kPeriod = std::chrono::seconds(1);
// A sample older than this says nothing of the path as it is now.
constexpr Duration kSampleLifetime = std::chrono::seconds(3);
// Nor does one from behind a queue that has since shrunk by this much.
constexpr Duration kDrainedQueue = std::chrono::milliseconds(100);
constexpr size_t kFewestDrifts = 3;
constexpr double kLargestDrift = 0.05;

Duration Scaled(Duration span, double factor) {
  return Duration(static_cast<int64_t>(static_cast<double>(span.count()) * factor));
}

template <typename T, size_t kSize>
T Ranked(std::array<T, kSize>& values, size_t count, size_t rank) {
  std::nth_element(values.data(), values.data() + rank, values.data() + count);
  return values[rank];
}

}  // namespace

void ServerClock::Restart(Instant now) {
  base_ = now;
  steered_base_ = {};
  period_ = {now};
  last_midpoint_.reset();
  departures_ = {};
  sample_count_ = 0;
  gauge_ = {};
  usual_up_ = slow_up_ = round_trip_;
}

Duration ServerClock::Steered(Instant now) const {
  return steered_base_ + (now - base_) + Scaled(now - base_, drift_);
}

Duration ServerClock::ToLocal(Duration span) const { return Scaled(span, 1 / (1 + drift_)); }

void ServerClock::NoteSent(uint64_t sequence, Instant now) {
  departures_[sequence % departures_.size()] = {static_cast<uint16_t>(sequence), true, now};
}

void ServerClock::NoteReceived(const ServerPacket& packet, Instant now) {
  const int64_t expected = std::max<int64_t>(0, (Steered(now) + usual_up_) / microseconds(1));
  const Duration sent_back =
      microseconds(Widen(packet.clock_us, 32, static_cast<uint64_t>(expected)));
  const Duration down = Steered(now) - sent_back;
  period_.down = std::min(period_.down, down);

  Departure& departure = departures_[packet.echo % departures_.size()];
  if (departure.awaited && departure.sequence == packet.echo) {
    departure.awaited = false;
    const Duration up = sent_back - packet.held * kHeldUnit - Steered(departure.when);
    const Duration round_trip = std::max(up + down, Duration::zero());
    round_trip_ +=
        (round_trip - round_trip_) / static_cast<int64_t>(std::min<size_t>(sample_count_ + 1, 8));
    gauge_.Add(round_trip, now);
    period_.up = std::min(period_.up, up);
    AddSample(up, now);
  }
  if (now - period_.began >= kPeriod) EndPeriod(now);
}

void ServerClock::AddSample(Duration up, Instant now) {
  samples_[sample_count_++ % samples_.size()] = {now, up, gauge_.queue()};
  std::array<Duration, std::tuple_size_v<decltype(samples_)>> recent;
  size_t count = 0;
  for (size_t i = 0; i < std::min(sample_count_, samples_.size()); ++i) {
    const bool drained = samples_[i].queue > gauge_.queue() + kDrainedQueue;
    if (now - samples_[i].when <= kSampleLifetime && !drained) recent[count++] = samples_[i].up;
  }
  usual_up_ = Ranked(recent, count, count / 2);
  // Not the very slowest, so that one stray packet doesn't delay three seconds of inputs.
  slow_up_ = Ranked(recent, count, count - 1 - (count + 10) / 20);
}

void ServerClock::EndPeriod(Instant now) {
  const Period period = std::exchange(period_, {now});
  const std::optional<Duration> last = std::exchange(last_midpoint_, std::nullopt);
  if (period.up == Duration::max() || now - period.began > 2 * kPeriod) return;
  last_midpoint_ = (period.up - period.down) / 2;
  if (!last) return;
  const std::chrono::duration<double> moved = *last_midpoint_ - *last;
  drifts_[drift_count_++ % drifts_.size()] = drift_ + moved / (now - period.began);
  if (drift_count_ < kFewestDrifts) return;

  // The median, since a path that changes one way moves the midpoint too, but only once.
  auto drifts = drifts_;
  const size_t count = std::min(drift_count_, drifts.size());
  steered_base_ = Steered(now);
  base_ = now;
  drift_ = std::clamp(Ranked(drifts, count, count / 2), -kLargestDrift, kLargestDrift);
}

}  // namespace tickgate
