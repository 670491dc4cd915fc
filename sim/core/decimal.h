// Numbers as people read them.
#pragma once

#include <string>

#include "sim/core/fixed.h"

namespace tickgate {

// The shortest decimal whose nearest number is `value`.
std::string ToDecimal(Fixed value);

}  // namespace tickgate
