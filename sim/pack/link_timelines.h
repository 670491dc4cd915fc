// Puts each timeline's clips, and the windows of the states that play it, in the order of play.
#pragma once

#include <optional>

#include "sim/pack/pack.h"

namespace tickgate {

std::optional<Error> LinkTimelines(Pack& pack);

}  // namespace tickgate
