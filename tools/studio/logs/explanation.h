// Says in a sentence why a press was blocked or what became of a trigger, and where in the pack
// the cause is written.
#pragma once

#include <string>
#include <string_view>

#include "tools/studio/logs/wording.h"
#include "tools/studio/recording/event_log.h"

namespace tickgate::studio {

struct Explanation {
  std::string text;
  Heading heading;  // Empty if only the place is known.
  Place place;
  std::string_view key;  // The field of what is at `place` that says it, if one does.
};

// For a verdict other than `execute`. `values` are its entry's.
Explanation ExplainBlock(const Pack& pack, const Saying& saying, Vec2 values);

// `set` is the frame on which it was set.
Explanation ExplainTrigger(const Pack& pack, const TriggerStory& story, int64_t set, int32_t hz);

}  // namespace tickgate::studio
