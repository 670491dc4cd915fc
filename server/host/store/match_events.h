// The events that the feed and the webhook tell of a match. See docs/openapi.yaml.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "server/host/store/event_feed.h"
#include "server/match/config.h"

namespace tickgate {

// For any kind but kEnded. A player's coming has a seat, and its going a reason too.
FeedEvent DescribeEvent(FeedEvent::Kind kind, const MatchConfig& config, Seat seat = {},
                        std::string_view reason = {});
// `result` is as MatchJson gave it.
FeedEvent DescribeEnding(MatchId match, std::string_view result);
// What DescribeEnding was given.
std::string ResultIn(const FeedEvent& ending);
// A `left` for each player that the match's events so far leave connected.
std::vector<FeedEvent> DescribeRestart(const MatchConfig& config, std::span<const FeedEvent> life);

}  // namespace tickgate
