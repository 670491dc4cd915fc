// A table's `30%` is 0.3, while a modifier's `percent` counts in hundredths. Together they would
// give a hundredth of what was meant.
#pragma once

#include "sim/authoring/reuse/conditions.h"
#include "sim/authoring/reuse/constants.h"

namespace tickgate::authoring {

// Reports a `percent` that draws on such a cell, unless it also has the number 100.
void CheckPercent(const Written& percent, Constants& constants, const Macros& macros,
                  Workspace& work);

}  // namespace tickgate::authoring
