// Writes a mapping to start from.
#include <algorithm>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "tools/import/mapping/filler.h"
#include "tools/import/syntax/syntax.h"
#include "tools/import/tiled/things.h"
#include "tools/import/tiled/tiled.h"

namespace tickgate::importing::tiled {
namespace {

std::string KeyOf(const std::string& name) { return FlowText(Node::Name(CleanName(name, ""))); }

class Survey {
 public:
  Survey(Job& job, const Map& map) : job_(job), map_(map), grid_(map) {
    for (const Layer& layer : map.layers) AddLayer(layer, {});
  }

  std::string Text() const {
    std::string text = fmt::format(
        "# These are the defaults.\n"
        "map:\n"
        "  scale: 1/{}  # The world's units in a pixel\n"
        "  origin: top_left  # Or center, bottom_left, or a point in pixels\n"
        "  y: up  # Or down, as in Tiled\n"
        "  bound: true  # The edge of a finite map is a wall\n"
        "\n"
        "# Remove a '#' after a colon to take its rule, or write your own: wall, unit, spawn, "
        "bound, or []\n"
        "# to leave it out. An object's own name may stand in place of its class.\n"
        "objects:\n",
        static_cast<int64_t>(grid_.CellSize().x));
    for (const auto& [key, kind] : kinds_) {
      std::vector<std::string> lines;
      ListFields(kind.properties, "", lines);
      text += fmt::format("  # In {}\n", KeyOf(kind.layer));
      for (const std::string& line : lines) text += fmt::format("  #   {}\n", line);
      text += fmt::format("  {}: # {}\n", key,
                          kind.rule.empty() ? UnitRule(kind.properties) : kind.rule);
    }
    return text +
           "\n# For what no rule above applies to. 'wall' makes a wall of every tile.\nlayers:\n" +
           layers_;
  }

 private:
  struct Kind {
    std::string layer;
    std::string rule;  // Empty for a unit.
    Node properties = Node::Map();
  };

  static std::string UnitRule(const Node& properties) {
    std::string values;
    for (const Node& property : properties.fields()) {
      const std::string key = KeyOf(property.key);
      if (!property.is_text() || property.is_name || key == "team" || key != property.key) continue;
      const bool is_plain = std::ranges::all_of(key, IsPathByte);
      values += fmt::format(fmt::runtime(is_plain ? "{0}{1}: ${1}" : "{0}{1}: $({1})"),
                            values.empty() ? "" : ", ", key);
    }
    return values.empty() ? "unit" : "{unit: {set: {" + values + "}}}";
  }

  void AddLayer(const Layer& layer, Lineage outer) {
    std::vector<const Layer*> lineage{&layer};
    lineage.insert(lineage.end(), outer.begin(), outer.end());
    const std::string key = KeyOf(layer.name);
    if (key != KeyOf("") && listed_layers_.insert(key).second) {
      const bool is_wall = NamesWalls(layer.name) || !layer.objects.empty();
      layers_ += fmt::format("  {}: # {}\n", key, is_wall ? "wall" : "[]");
    }
    for (const Layer& inner : layer.layers) AddLayer(inner, lineage);
    for (const Object& object : layer.objects)
      AddThing(ThingOf(job_, map_, grid_, lineage, object), lineage);
    for (const auto& [id, origin] : TilesUsed(job_, layer)) {
      const Cell cell = CellOf(map_.ids, id, origin);
      if (cell.tileset != nullptr) AddThing(ThingOf(job_, map_, grid_, lineage, cell), lineage);
    }
  }

  void AddThing(const Thing& thing, Lineage lineage) {
    const std::string key = KeyOf(thing.kind.empty() ? thing.name : thing.kind);
    if (key == KeyOf("")) return;
    const auto [kind, is_new] = kinds_.try_emplace(key, Kind{lineage[0]->name});
    Inherit(job_, thing.properties, kind->second.properties);
    if (!is_new) return;
    const Guess guess = GuessAt(thing, lineage, false);
    const bool is_unit =
        guess == Guess::kUnknown && thing.object != nullptr &&
        (thing.cell.tileset != nullptr || thing.outline.kind == Figure::Kind::kPoint);
    kind->second.rule = guess == Guess::kSpawn ? "spawn" : is_unit ? "" : "wall";
    if (guess == Guess::kUnknown && !thing.name.empty() &&
        thing.outline.kind == Figure::Kind::kLine)
      kind->second.rule = "{constant: paths.$name}";
  }

  Job& job_;
  const Map& map_;
  Grid grid_;
  std::map<std::string, Kind> kinds_;  // By their keys in the mapping.
  std::set<std::string> listed_layers_;
  std::string layers_;
};

}  // namespace

std::string StarterMapping(Job& job, const Map& map) { return Survey(job, map).Text(); }

}  // namespace tickgate::importing::tiled
