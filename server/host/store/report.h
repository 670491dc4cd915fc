// A match as the admin API shows it, which once it has ended is its stored result.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "proto/bytes.h"
#include "server/match/config.h"
#include "server/match/status.h"

namespace tickgate {

// How the names of a desync's state dumps begin.
std::string DumpsName(MatchId match, const DesyncNote& note);

struct SeatRole {
  std::string hero;
  int32_t team = 0;
  std::string name;
  std::vector<std::pair<std::string, Fixed>> stats;
};

struct MatchReport {
  MatchStatus status;
  std::vector<SeatRole> roles;  // By seat.
  // These are as in its MatchConfig. A report that is made from a replay has no pack.
  uint64_t request = 0;
  std::string name;
  std::shared_ptr<const Labels> labels;
  std::shared_ptr<const Pack> pack;
};

// A seat has the hero that it began with, unless its status names another.
std::vector<SeatRole> RolesOf(const Pack& pack, const Setup& setup,
                              const std::vector<SeatStatus>& seats);

nlohmann::ordered_json SummaryJson(const MatchStatus& status);
std::string MatchJson(const MatchReport& report);
// Whether a file holds the whole of what MatchJson gave for that match, once it had ended.
bool IsResult(Bytes file, MatchId match);
// One line.
std::string JsonLine(const nlohmann::ordered_json& json);

}  // namespace tickgate
