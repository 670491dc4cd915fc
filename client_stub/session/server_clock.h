// Works out, from the packets that go both ways, what the server's clock will read when a packet
// sent now arrives. It follows a clock that runs at another rate, and a path that changes.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "proto/instant.h"
#include "proto/link/packet.h"
#include "proto/link/queue_gauge.h"

namespace tickgate {

class ServerClock {
 public:
  // For a new connection, whose clock starts again. The difference in rate is kept.
  void Restart(Instant now);

  void NoteSent(uint64_t sequence, Instant now);
  void NoteReceived(const ServerPacket& packet, Instant now);

  Duration round_trip() const { return round_trip_; }
  // How much of the latest round trips was spent in queues.
  Duration queue() const { return gauge_.queue(); }
  // How much longer than usual the slower packets take to the server.
  Duration spread() const { return slow_up_ - usual_up_; }
  // When nearly every packet sent now will have arrived, by the server's clock.
  Duration ArrivalOf(Instant now) const { return Steered(now) + slow_up_; }
  // A span of the server's time, in ours.
  Duration ToLocal(Duration span) const;

 private:
  struct Departure {
    uint16_t sequence = 0;
    bool awaited = false;
    Instant when;
  };

  // One packet's time on the way up, plus the unknown offset between the clocks.
  struct Sample {
    Instant when;
    Duration up{};
    Duration queue{};
  };

  // The quickest trips of one second. Their midpoint moves only if the clocks drift apart.
  struct Period {
    Instant began;
    Duration up = Duration::max();
    Duration down = Duration::max();
  };

  // Our time since the connection began, at the server's rate.
  Duration Steered(Instant now) const;
  void AddSample(Duration up, Instant now);
  void EndPeriod(Instant now);

  Instant base_;
  Duration steered_base_{};
  double drift_ = 0;
  std::array<double, 9> drifts_{};
  size_t drift_count_ = 0;
  Period period_;
  std::optional<Duration> last_midpoint_;

  std::array<Departure, 1024> departures_{};
  std::array<Sample, 64> samples_{};
  size_t sample_count_ = 0;
  Duration usual_up_{};
  Duration slow_up_{};
  Duration round_trip_{};
  QueueGauge gauge_;
};

}  // namespace tickgate
