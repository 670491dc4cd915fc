// Numbers as people read them.
#pragma once

#include <string>

#include "sim/core/fixed.h"

namespace tickgate {

// Exact, and without trailing zeros.
std::string ToDecimal(Fixed value);

}  // namespace tickgate
