// The bodies of the admin API's requests and responses. See docs/server.md.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "server/host/match_book.h"

namespace tickgate {

// The match that a request asks for, with a random id. An error names the bad field.
Result<MatchConfig> ParseMatchRequest(std::string_view body, std::shared_ptr<const Pack> pack);

std::string CreatedJson(const MatchStatus& status, std::span<const std::string> tokens);
std::string MatchJson(const MatchReport& report);
std::string ListJson(std::span<const MatchStatus> statuses);
// An object of one string.
std::string FieldJson(std::string_view name, std::string_view text);

}  // namespace tickgate
