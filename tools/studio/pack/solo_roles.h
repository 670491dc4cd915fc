// Who can play a definition by itself, and on whom. Only the compiled pack knows, since units
// inherit their attributes, slots and machines. page/src/pack/solo.ts sets the stage from this.
#pragma once

#include "tools/studio/logs/wording.h"
#include "tools/studio/recording/recording_json.h"

namespace tickgate::studio {

Json SoloRolesJson(const Pack& pack, Heading star);

}  // namespace tickgate::studio
