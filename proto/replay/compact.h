// Turns a finished match's journal into the replay that is kept: the same frames, digests and
// snapshots in compressed blocks, without what only resuming needed.
#pragma once

#include <functional>
#include <optional>

#include "proto/bytes.h"
#include "sim/core/result.h"

namespace tickgate {

// Gives `store` the replay piece by piece. Fails unless `journal` is whole, or when `store` does.
std::optional<Error> CompactReplay(Bytes journal,
                                   const std::function<std::optional<Error>(Bytes)>& store);

}  // namespace tickgate
