// Recordings as the page reads them; page/src/api.ts has the same shapes as types.
#pragma once

#include <cstdint>

#include <nlohmann/json_fwd.hpp>

#include "tools/studio/recording/recording.h"
#include "tools/studio/recording/replay_feed.h"

namespace tickgate::studio {

using Json = nlohmann::json;

// Its length so far, its starts and its seats. `feed` is null for a scenario.
Json SummaryJson(const Recording& recording, const ReplayFeed* feed);

// The walls as the recording begins.
Json MapJson(const Recording& recording);

// The world after each frame in [from, to), with the attributes of the unit that has `serial`, and
// what `team` doesn't see. A shot has its terrain only if that isn't the one before's or,
// for the first, the map's.
Json ShotsJson(Recording& recording, int64_t from, int64_t to, uint32_t serial, int32_t team);

// The first frame in which each timeline or tree node runs, among those before `to`.
Json FirstRunsJson(Recording& recording, int64_t to);

}  // namespace tickgate::studio
