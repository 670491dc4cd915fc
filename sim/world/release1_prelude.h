// What the frozen kernel knows by other names than today's code does. The build puts this before
// each of its files, so that none of them need change.
#pragma once

#include <optional>

#include "sim/model/inspect.h"
#include "sim/pack/pack.h"
#include "sim/simulation.h"

namespace tickgate {

// It looks for a record's list of fields inside the record, and these two have theirs outside.
std::optional<Difference> CompareFields(const Pack& pack, const Vec2& ours, const Vec2& theirs);
std::optional<Difference> CompareFields(const Pack& pack, const Rules1Context& ours,
                                        const Rules1Context& theirs);

namespace release1 {

using ActionSpec = ActionDef;
using FunctionSpec = FunctionDef;
using Activity = Inspection;

}  // namespace release1
}  // namespace tickgate
