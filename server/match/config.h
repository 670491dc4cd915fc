// What a match is made from.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "proto/common/stamps.h"
#include "proto/instant.h"
#include "proto/protocol.h"
#include "sim/core/result.h"
#include "sim/model/setup.h"

namespace tickgate {

inline constexpr uint32_t kMaxSpectators = 256;
inline constexpr Duration kMaxSpectatorDelay = std::chrono::minutes(10);

struct Labels;

struct MatchConfig {
  MatchId id;  // Chosen by the host.
  std::shared_ptr<const Pack> pack;
  Setup setup;
  int64_t frames = 0;  // It ends after this many, unless it is decided first. See SetLength.

  // It starts when every seat is filled, or after this long.
  Duration wait = std::chrono::seconds(30);
  // A token must first be used within this long of being issued. After that it lasts the match.
  Duration token_lifetime = std::chrono::minutes(10);
  // How far spectators are kept behind. The match holds that much of its past in memory.
  Duration spectator_delay{};
  // A running or paused match ends when no player has been there for this long.
  Duration abandon_after = std::chrono::minutes(2);
  // In match time. It bounds how many frames resuming has to simulate.
  Duration checkpoint_interval = std::chrono::seconds(10);
  // For the host, to know the request that made the match when it comes again.
  uint64_t request = 0;
  // For the host too: what its backend wants back with the result. It may be null.
  std::shared_ptr<const Labels> labels{};
  // The seats that the server's own bots play. A match that is resumed has them from its journal.
  std::vector<Seat> bots{};
};

// Why a match can't be made from the config, if it can't.
std::optional<Error> CheckConfig(const MatchConfig& config);

inline bool AreSeatsInOrder(const std::vector<Seat>& seats, const Setup& setup) {
  return seats.empty() || (seats.back().index < setup.seats &&
                           std::ranges::adjacent_find(seats, std::greater_equal()) == seats.end());
}

// Makes the match last exactly that long, at the rate that its setup has.
inline void SetLength(MatchConfig& config, Duration length) {
  config.setup.length = ToFlicks(length);
  config.frames = FramesThrough(config.setup.length, config.setup.hz);
}

}  // namespace tickgate
