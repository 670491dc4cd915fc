// The part of a mapping that is for maps: its `map`, `objects` and `layers`.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tools/import/common/node.h"
#include "tools/import/tiled/figure.h"

namespace tickgate::importing::tiled {

struct Settings {
  std::optional<Point> scale;  // The world's units in a pixel.
  Point origin_share;          // Of the map's size, from its top left corner.
  std::optional<Point> origin_pixels = Point{};
  bool y_up = true;
  bool as_drawn = false;  // On the screen, and not on the ground.
  bool bound = true;
  std::optional<bool> keeps_hidden;
};

struct Rule {
  Origin origin;
  // Each is a map, which may have `where`; its `wall`, `bound`, `unit` and `spawn` are maps too.
  std::vector<Node> entries;
};

struct Rules {
  Rules() = default;
  // `root` is the whole mapping.
  explicit Rules(const Node& root);

  Settings settings;
  std::map<std::string, Rule> objects;
  std::map<std::string, Rule> layers;
};

}  // namespace tickgate::importing::tiled
