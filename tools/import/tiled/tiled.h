// Turns Tiled's maps into a pack's walls, placed units and spawns.
#pragma once

#include <cstdint>
#include <string>

#include "tools/import/common/job.h"
#include "tools/import/tiled/rules.h"

namespace tickgate::importing::tiled {

enum class FileKind : uint8_t { kOther, kMap, kTileset, kTemplate, kProject, kWorld };

// XML or JSON, told by its content.
Node Parse(Job& job, const Source& source);
FileKind KindOf(const Node& root);

struct Map;

// Unless it is `bare`, the pack also defines the types that it places, and a walker called `name`.
Node BuildPack(Job& job, const Map& map, const Rules& rules, const std::string& name, bool bare);

// A mapping that changes nothing yet, and lists the map's settings, layers, classes and properties.
std::string StarterMapping(Job& job, const Map& map);

}  // namespace tickgate::importing::tiled
