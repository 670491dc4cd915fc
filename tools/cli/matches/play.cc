#include "tools/cli/matches/play.h"

#include <map>

#include "server/host/common/hex_text.h"
#include "tools/cli/common/signals.h"
#include "tools/io/files.h"

namespace tickgate {

BotMatches::BotMatches(const AdminClient& admin, const FleetOptions& options)
    : admin_(admin), fleet_(options) {
  RaiseFileLimit();
  CatchInterrupts();
}

BotMatches::~BotMatches() {
  if (!owns_matches_) return;
  for (const FleetReport::Match& match : fleet_.Report().matches) {
    if (!match.checksum && !admin_.Call("DELETE", "/v1/matches/" + match.id).ok()) break;
  }
}

std::optional<Error> BotMatches::Add(uint32_t count, const MatchOrder& order) {
  owns_matches_ = true;
  for (uint32_t made = 0; made < count && !Interrupted(); ++made) {
    MatchOrder own = order;
    if (own.seed) *own.seed += made;
    const Result<CreatedMatch> match = admin_.CreateMatch(own);
    if (!match.ok()) return Error{"can't create a match: " + match.error().message};
    if (auto error = fleet_.Join(*match)) return error;
    fleet_.Play({});
  }
  return std::nullopt;
}

std::optional<Error> BotMatches::Join(std::span<const ConnectToken> tokens) {
  std::map<std::string, CreatedMatch> matches;
  for (const ConnectToken& token : tokens) matches[MatchName(token.match)].tokens.push_back(token);
  for (auto& [id, match] : matches) {
    match.id = id;
    if (auto error = fleet_.Join(match)) return error;
  }
  return std::nullopt;
}

void BotMatches::Play(const std::function<bool(const FleetReport&)>& go_on) {
  while (!Interrupted() && fleet_.Play(std::chrono::milliseconds(100))) {
    if (!go_on(fleet_.Report())) return;
  }
}

}  // namespace tickgate
