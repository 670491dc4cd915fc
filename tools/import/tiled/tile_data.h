// A tile layer's data, in each of Tiled's encodings and compressions.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "tools/import/common/node.h"

namespace tickgate::importing::tiled {

// `data` is of `layer`, or of a chunk of it. Gives `count` global ids, or none if the data is
// blank. Nothing is unpacked past that many.
std::vector<uint32_t> DecodeTiles(const Node& layer, const Node& data, size_t count);

}  // namespace tickgate::importing::tiled
