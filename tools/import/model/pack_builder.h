// Turns a model into the tree of a pack.
#pragma once

#include "tools/import/common/job.h"
#include "tools/import/mapping/mapping.h"
#include "tools/import/model/model.h"

namespace tickgate::importing {

// Unless it is `bare`, the pack also has a unit and messages, with which a scenario can try it.
Node BuildPack(Job& job, const Model& model, const Mapping& mapping, bool bare);

}  // namespace tickgate::importing
