// What the list of replays says of each.
#pragma once

#include <filesystem>

#include "tools/studio/recording/recording_json.h"

namespace tickgate::studio {

// When the file was last written, in milliseconds since 1970; null if there is none.
Json WrittenJson(const std::filesystem::path& path);

// Its seats, its length, its end and its scores. It simulates only from the last snapshot on.
Result<Json> SynopsisJson(const std::filesystem::path& path, const Registry& registry);

}  // namespace tickgate::studio
