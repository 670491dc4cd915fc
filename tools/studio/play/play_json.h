// A play as the page reads it; page/src/play/routes.ts has the same shapes as types.
#pragma once

#include <cstdint>

#include "tools/studio/play/play.h"
#include "tools/studio/recording/recording_json.h"

namespace tickgate::studio {

// Who the designer is and could have been, and the pack's keys.
Json LineupJson(const Play& play);

// Points are rounded to thousandths, as a client's are. A target that is gone becomes none.
Result<Message> ReadInput(const Simulation& world, const Json& input);

// What the designer's seat can do now with the unit that has the serial `actor`, or else its hero.
Json SeatViewJson(const Play& play, const Recording& recording, uint32_t actor);

}  // namespace tickgate::studio
