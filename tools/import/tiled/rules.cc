#include "tools/import/tiled/rules.h"

#include <algorithm>
#include <utility>

#include "tools/import/common/numbers.h"
#include "tools/import/mapping/typed.h"

namespace tickgate::importing::tiled {
namespace {

// One number for both axes, or a pair.
Point ReadPair(const Node& value) {
  if (value.is_text()) return Point{1, 1} * Calculate(value.text, value.origin, "a number");
  if (value.items().size() != 2) Refuse(value.origin, "expected a pair of numbers, like [3, 4]");
  return {Calculate(value.items()[0].text, value.origin, "a number"),
          Calculate(value.items()[1].text, value.origin, "a number")};
}

Settings ReadSettings(const Node& map) {
  CheckMap(map, "the settings of a map, such as 'scale: 1/32'");
  CheckKeys(map, "'map'", {"scale", "origin", "y", "view", "bound", "hidden"});
  Settings settings;
  if (const Node& scale = map["scale"]) {
    settings.scale = ReadPair(scale);
    const auto [least, most] = std::minmax(settings.scale->x, settings.scale->y);
    if (least < 1e-6 || most > 1e6) Refuse(scale.origin, "'scale' is from 0.000001 to 1000000");
  }
  if (const Node& origin = map["origin"]; origin.is_list()) {
    settings.origin_pixels = ReadPair(origin);
  } else if (const size_t corner = ReadChoice(origin, {"top_left", "center", "bottom_left"})) {
    settings.origin_share = corner == 1 ? Point{0.5, 0.5} : Point{0, 1};
    settings.origin_pixels.reset();
  }
  settings.y_up = ReadChoice(map["y"], {"up", "down"}) == 0;
  settings.as_drawn = ReadChoice(map["view"], {"ground", "screen"}) == 1;
  if (map["bound"]) settings.bound = ReadFlag(map["bound"]);
  if (map["hidden"]) settings.keeps_hidden = ReadChoice(map["hidden"], {"keep", "skip"}) == 0;
  return settings;
}

// Spells out `wall`, `{wall: true}` and `{unit: tower}`.
Node ReadEntry(const Node& written) {
  Node entry = written.is_map() ? written : Node::Map(written.origin);
  if (!written.is_map()) {
    if (!written) Refuse(written.origin, "expected a rule such as {unit: tower}, or [] for none");
    ReadChoice(written, {"wall", "bound", "unit", "spawn"});
    entry.Set(written.text, Node::Map(written.origin));
  }
  CheckKeys(entry, "a rule", {"where", "wall", "bound", "unit", "spawn", "constant"});
  CheckMap(entry["where"], "a map of properties to the values that they must have");
  for (Node& part : entry.children) {
    if (part.key == "constant" && !part.is_text())
      Refuse(part.origin, "expected the path of a constant, such as lanes.$name");
    if (part.key == "where" || part.key == "constant" || part.key.starts_with("x-")) continue;
    const bool is_bare = !part || (part.is_text() && part.text == "true");
    if (!is_bare && part.key == "unit" && part.is_text()) {
      part.Set("type", Node(part));
    } else if (!is_bare) {
      CheckMap(part, "the keys of " + Quote(part.key) + ", or {} for none");
    }
    part.shape = Node::Shape::kMap;
    part.text.clear();
  }
  CheckKeys(entry["wall"], "a wall", {"blocks", "brush", "tags", "radius", "shape", "merge"});
  CheckKeys(entry["bound"], "a bound", {"blocks", "tags"});
  CheckKeys(entry["unit"], "a unit", {"type", "team", "at", "facing", "set"});
  CheckMap(entry["unit"]["set"], "a map of attributes to their values, such as {hp: $hp}");
  CheckKeys(entry["spawn"], "a spawn", {"team", "at"});
  return entry;
}

std::map<std::string, Rule> ReadRules(const Node& section) {
  CheckMap(section, "a map of names and classes to what they become");
  std::map<std::string, Rule> rules;
  for (const Node& field : section.fields()) {
    if (!field) continue;
    Rule& rule = rules[field.key] = {field.origin};
    for (const Node& entry : field.is_list() ? field.items() : std::span(&field, 1))
      rule.entries.push_back(ReadEntry(entry));
  }
  return rules;
}

}  // namespace

Rules::Rules(const Node& root)
    : settings(ReadSettings(root["map"])),
      objects(ReadRules(root["objects"])),
      layers(ReadRules(root["layers"])) {}

}  // namespace tickgate::importing::tiled
