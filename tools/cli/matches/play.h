// What the commands that run bots share: seating them, playing, and stopping on a signal.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "client_stub/bot/fleet.h"

namespace tickgate {

// Matches on a server, and the bots that play them. It ends those that it created and its bots
// didn't finish.
class BotMatches {
 public:
  // From here on SIGINT and SIGTERM end Play, and not the process.
  BotMatches(const AdminClient& admin, const FleetOptions& options);
  BotMatches(const BotMatches&) = delete;
  BotMatches& operator=(const BotMatches&) = delete;
  ~BotMatches();

  // Creates matches as a matchmaker would, and seats a bot with every token. Given a seed, each
  // takes the next.
  [[nodiscard]] std::optional<Error> Add(uint32_t count, const MatchOrder& order);
  // Seats a bot with each token, in matches that someone else created and will end.
  [[nodiscard]] std::optional<Error> Join(std::span<const ConnectToken> tokens);
  // Plays until the bots are done, or `go_on` says no. That is asked ten times a second.
  void Play(const std::function<bool(const FleetReport&)>& go_on);

  FleetReport Report() const { return fleet_.Report(); }
  void ForgetLatencies() { fleet_.ForgetLatencies(); }

 private:
  const AdminClient& admin_;
  Fleet fleet_;
  bool owns_matches_ = false;
};

}  // namespace tickgate
