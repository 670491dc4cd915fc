// Tiled's XML as the tree that its JSON would give, so that one reader serves both.
#pragma once

#include "tools/import/common/job.h"

namespace tickgate::importing::tiled {

// The root's `type` is the name of its element: `map`, `tileset`, `template` or `objecttypes`.
Node ParseXml(Job& job, const Source& source);

}  // namespace tickgate::importing::tiled
