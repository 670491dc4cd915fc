// A recording's logs as the page reads them; page/src/state/log.ts asks for them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "tools/studio/logs/wording.h"
#include "tools/studio/recording/recording_json.h"

namespace tickgate::studio {

struct LogQuery {
  LogKind kind = LogKind::kGate;
  bool only_odd = false;  // Blocked presses and unused triggers, damage, or late inputs.
  bool only_players = false;
  uint32_t unit = 0;  // A serial; 0 for all.
  std::string text;   // Each of its words must be part of a name in the line.
  // The lines to give: from `first` among those that match, or else those round `frame`.
  std::optional<int64_t> first;
  int64_t frame = 0;
  int64_t rows = 0;
};

// How many lines of the whole recording match, and some of them.
Json LogJson(const Recording& recording, const LogQuery& query);

// [frame, seat, frames late] of each input in [from, to).
Json InputsJson(const Recording& recording, int64_t from, int64_t to);

// What ExcerptOf gives.
Json ExcerptJson(const Pack& pack, Heading heading, Place place, std::string_view key);

}  // namespace tickgate::studio
