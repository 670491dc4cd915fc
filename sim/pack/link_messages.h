// Works out what the gate must know of each message: what it casts, whether it is a stick, and the
// sequences that it is a step of.
#pragma once

#include "sim/pack/pack.h"

namespace tickgate {

// Comes after the pack's expressions and actions are linked.
void LinkMessages(Pack& pack);

}  // namespace tickgate
