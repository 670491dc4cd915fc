// Lets a benchmark begin in the middle of a long match without waiting for it.
#pragma once

#include <memory>
#include <optional>

#include "server/host/store/resume_files.h"
#include "sim/simulation.h"

namespace tickgate {

// Has bots play the first `seconds` of a match, with no clock, into the files from which the next
// server resumes it. The journal has no frame yet, and no server has it open.
std::optional<Error> GiveHeadStart(const MatchPaths& paths, const std::shared_ptr<const Pack>& pack,
                                   double seconds);

}  // namespace tickgate
