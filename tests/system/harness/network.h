// Packets in flight between one server and its clients, delayed, lost and repeated by a seed.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "proto/bytes.h"
#include "proto/instant.h"
#include "server/match/peer.h"
#include "sim/core/random.h"

namespace tickgate::testing {

// One way of a client's path.
struct Path {
  Duration delay = std::chrono::milliseconds(5);
  Duration jitter{};  // Either way from `delay`, for each packet, so they overtake each other.
  int loss_percent = 0;
  int repeat_percent = 0;
  int damage_percent = 0;
};

struct Datagram {
  bool to_server = false;
  PeerAddress client;
  std::vector<uint8_t> bytes;
};

class Network {
 public:
  explicit Network(uint64_t seed) : random_{seed} {}

  Instant next_arrival() const { return flying_.empty() ? kNoDeadline : flying_.begin()->first; }

  void Send(const Datagram& datagram, const Path& path, Instant now) {
    for (int copies = Chance(path.repeat_percent) ? 2 : 1; copies > 0; --copies) {
      if (Chance(path.loss_percent)) continue;
      const auto spread = static_cast<uint64_t>(2 * path.jitter.count() + 1);
      const Duration delay = path.delay - path.jitter + Duration(random_.Below(spread));
      std::vector<uint8_t>& bytes = flying_.emplace(now + delay, datagram)->second.bytes;
      if (Chance(path.damage_percent)) {
        const uint64_t bit = random_.Below(8 * bytes.size());
        bytes[bit / 8] ^= 1U << (bit % 8);
      }
    }
  }

  Datagram TakeNext() { return std::move(flying_.extract(flying_.begin()).mapped()); }

 private:
  bool Chance(int percent) { return static_cast<int>(random_.Below(100)) < percent; }

  Random random_;
  std::multimap<Instant, Datagram> flying_;
};

}  // namespace tickgate::testing
