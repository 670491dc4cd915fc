// Who can play a definition by itself, and on whom. Only the compiled pack knows, since units
// inherit their attributes, slots and machines. page/src/pack/solo.ts sets the stage from this.
#pragma once

#include "tools/studio/film/film_json.h"
#include "tools/studio/logs/wording.h"

namespace tickgate::studio {

Json CastingJson(const Pack& pack, Heading star);

}  // namespace tickgate::studio
