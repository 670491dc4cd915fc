// What compilers without a 128-bit type use. Tests hold them equal to the native versions.
#pragma once

#include <cstdint>

#include "sim/core/wide.h"

namespace tickgate {

Wide PortableMultiply(int64_t a, int64_t b);
int64_t PortableDivide(Wide dividend, int64_t divisor);

}  // namespace tickgate
