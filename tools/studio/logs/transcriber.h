// Writes a compiled definition out again, in the keys of a pack.
#pragma once

#include "tools/studio/logs/piece.h"
#include "tools/studio/logs/wording.h"

namespace tickgate::studio {

// Empty if there is no such definition.
Piece Transcribe(const Pack& pack, Heading heading);

// The first definition that holds the place; empty if none does.
Heading FindHolder(const Pack& pack, Place place);

}  // namespace tickgate::studio
