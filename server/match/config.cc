#include "server/match/config.h"

#include <string>

namespace tickgate {
namespace {

constexpr Duration kLongestSetting = std::chrono::hours(24 * 365);

bool Within(Duration duration, Duration most) {
  return duration >= Duration::zero() && duration <= most;
}

}  // namespace

std::optional<Error> CheckConfig(const MatchConfig& config) {
  if (config.pack == nullptr) return Error{"a match needs a pack"};
  if (config.setup.seats < 1 || config.setup.seats > kMaxSeats) {
    return Error{"a match has from 1 to " + std::to_string(kMaxSeats) + " players"};
  }
  if (auto error = CheckSetup(*config.pack, config.setup)) return error;
  if (!AreSeatsInOrder(config.bots, config.setup)) {
    return Error{"a match's bots have seats of its own, in order"};
  }
  if (config.frames < 1 || config.frames > FramesThrough(kMaxFlicks, config.setup.hz)) {
    return Error{"a match lasts from one frame to a week"};
  }
  if (!Within(config.spectator_delay, kMaxSpectatorDelay)) {
    return Error{"the spectators' delay is from 0 to 10 minutes"};
  }
  for (const Duration setting :
       {config.wait, config.token_lifetime, config.abandon_after, config.checkpoint_interval}) {
    if (!Within(setting, kLongestSetting)) return Error{"a match's times are from 0 to a year"};
  }
  return std::nullopt;
}

}  // namespace tickgate
