// A pack's names and what its definitions inherit, as page/src/api.ts has them.
#pragma once

#include <optional>
#include <span>

#include "sim/authoring/names/index.h"
#include "sim/authoring/names/written_out.h"
#include "tools/studio/recording/recording_json.h"

namespace tickgate::studio {

// Null if there is no index.
Json NamesJson(const std::optional<NameIndex>& index);
Json PartsJson(std::span<const WrittenOutPart> parts);

}  // namespace tickgate::studio
