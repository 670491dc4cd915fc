#include "tools/import/tiled/things.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <set>
#include <utility>

#include <absl/strings/ascii.h>

namespace tickgate::importing::tiled {
namespace {

constexpr double kSnap = 0.5;  // In pixels.

// A box that was drawn by hand to fill its tile misses the edges by a little, which would keep it
// from merging with its neighbours.
void SnapToEdges(Point size, Figure& box) {
  const auto snap = [](double& place, double far) {
    if (std::abs(place) <= kSnap) place = 0;
    if (std::abs(place - far) <= kSnap) place = far;
  };
  for (Point& corner : box.points) {
    snap(corner.x, size.x);
    snap(corner.y, size.y);
  }
}

void AddTile(Job& job, const Affine& placement, Thing& thing) {
  for (const Object& shape : thing.tile->shapes) {
    job.Spend(thing.origin, 2 + shape.points.size());
    if (shape.form == Object::Form::kText) continue;
    Figure figure = shape.Shape().Moved(PlaceInTile(*thing.cell.tileset, *thing.tile, shape));
    if (shape.form == Object::Form::kRectangle && shape.rotation == 0 &&
        std::min(shape.size.x, shape.size.y) > 4 * kSnap) {
      SnapToEdges(thing.tile->size, figure);
    }
    thing.parts.push_back({&shape, figure.Moved(placement)});
  }
}

// What was set on anything wins over a class's defaults.
void InheritAll(Job& job, const Map& map, Lineage lineage, Thing& thing) {
  std::vector<const Labelled*> givers{thing.object, thing.tile, thing.cell.tileset};
  std::erase(givers, nullptr);
  givers.insert(givers.end(), lineage.begin(), lineage.end());
  job.Spend(thing.origin, 1, givers.size());
  for (const Labelled* giver : givers) {
    if (thing.kind.empty() && giver != thing.cell.tileset) thing.kind = giver->kind;
    Inherit(job, giver->properties, thing.properties);
  }
  job.Spend(thing.origin, 0, thing.kind.size());
  for (const Labelled* giver : givers)
    Inherit(job, map.classes.Defaults(giver->kind), thing.properties);
}

// "Spawn Point 2" is "spawnpoint", and "WallsLayer" is "wall".
std::string WordOf(std::string_view name) {
  constexpr size_t kLongest = 64;
  std::string word = absl::AsciiStrToLower(std::string(name.substr(0, kLongest)));
  std::erase_if(word,
                [](char byte) { return std::string_view(" _-0123456789").find(byte) != kNowhere; });
  if (word.ends_with("layer")) word.resize(word.size() - std::string_view("layer").size());
  if (word.ends_with('s')) word.pop_back();
  return word;
}

bool NamesSpawn(std::string_view name) {
  static const std::set<std::string> kWords{"player",     "playerspawn", "playerstart", "spawn",
                                            "spawnpoint", "start",       "startpoint"};
  return kWords.contains(WordOf(name));
}

// Whether a layer with this name is likely to mark places, and not to block them.
bool NamesPlaces(std::string_view name) {
  static const std::set<std::string> kWords{
      "area", "camera", "door",   "enemie", "entitie", "event", "exit",     "item", "lane",
      "npc",  "path",   "portal", "region", "trigger", "warp",  "waypoint", "zone"};
  return kWords.contains(WordOf(name));
}

// By a flag such as `collides`.
std::optional<bool> SaysSolid(const Node& properties) {
  for (const Node& property : properties.fields()) {
    const std::string value = absl::AsciiStrToLower(property.text);
    if (NamesWalls(property.key) &&
        (value == "true" || value == "false" || value == "1" || value == "0"))
      return value == "true" || value == "1";
  }
  return std::nullopt;
}

}  // namespace

bool NamesWalls(std::string_view name) {
  static const std::set<std::string> kWords{"blocked",   "collidable", "collide", "collider",
                                            "collision", "obstacle",   "solid",   "wall"};
  return kWords.contains(WordOf(name));
}

Thing ThingOf(Job& job, const Map& map, const Grid& grid, Lineage lineage, const Object& object) {
  Thing thing;
  thing.origin = object.origin;
  thing.name = object.name;
  thing.object = &object;
  thing.cell = object.cell;
  thing.position = grid.ground_to_screen()(object.position);
  thing.heading = grid.Heading(object.cell, object.rotation);
  if (const Tileset* tileset = object.cell.tileset) {
    thing.tile = tileset->Find(object.cell.id);
    const Tile& tile = thing.tile != nullptr ? *thing.tile : tileset->plain;
    const Affine placement = grid.PlaceTileObject(object, tile);
    thing.outline = Figure::Box(tile.size).Moved(placement);
    if (thing.tile != nullptr) AddTile(job, placement, thing);
  } else {
    thing.outline = object.Shape().Moved(grid.PlaceObject(object));
  }
  // An isometric picture rises from the ground, so its middle is not over where it stands.
  const bool stands = object.cell.tileset != nullptr && map.orientation == Orientation::kIsometric;
  thing.center = stands ? thing.position : thing.outline.Center();
  InheritAll(job, map, lineage, thing);
  return thing;
}

Thing ThingOf(Job& job, const Map& map, const Grid& grid, Lineage lineage, const Cell& cell) {
  Thing thing;
  thing.origin = lineage[0]->origin;
  thing.cell = cell;
  thing.tile = cell.tileset->Find(cell.id);
  thing.outline = grid.CellOutline();
  thing.center = thing.position = thing.outline.Center();
  thing.heading = grid.Heading(cell, 0);
  if (thing.tile != nullptr) AddTile(job, grid.PlaceTile(cell, *thing.tile), thing);
  InheritAll(job, map, lineage, thing);
  return thing;
}

Guess GuessAt(const Thing& thing, Lineage lineage, bool layer_has_shapes) {
  const auto is_in = [&](bool (*names)(std::string_view)) {
    return std::ranges::any_of(
        lineage, [&](const Layer* layer) { return names(layer->name) || names(layer->kind); });
  };
  const bool is_object = thing.object != nullptr;
  const bool is_picture = thing.cell.tileset != nullptr;
  const std::string& label = thing.kind.empty() ? thing.name : thing.kind;
  if (is_object && (label.empty() ? is_in(NamesSpawn) : NamesSpawn(label))) return Guess::kSpawn;
  if (!is_picture && thing.outline.kind == Figure::Kind::kPoint) return Guess::kUnknown;
  const bool is_classed =
      is_object ? !thing.kind.empty() : thing.tile != nullptr && !thing.tile->kind.empty();
  const Guess no_wall = is_classed ? Guess::kUnknown : Guess::kNothing;
  if (const std::optional<bool> solid = SaysSolid(thing.properties))
    return *solid ? Guess::kNamedWall : no_wall;
  // Where some tiles have shapes, the others were left without on purpose.
  if (is_in(NamesWalls) ? !(is_picture && layer_has_shapes && thing.parts.empty())
                        : NamesWalls(thing.kind)) {
    return Guess::kNamedWall;
  }
  if (!thing.parts.empty()) return Guess::kWall;
  if (!is_object) return no_wall;
  return is_picture || is_classed || is_in(NamesSpawn) || is_in(NamesPlaces) ? Guess::kUnknown
                                                                             : Guess::kWall;
}

std::map<uint32_t, Origin> TilesUsed(Job& job, const Layer& layer) {
  constexpr size_t kCostOfTile = 16;  // Each gets a Thing.
  std::map<uint32_t, Origin> used;
  for (const Chunk& chunk : layer.chunks) {
    uint32_t last = 0;
    for (const uint32_t id : chunk.tiles) {
      if (id == 0 || id == std::exchange(last, id)) continue;
      if (used.try_emplace(id, chunk.origin).second) job.Spend(chunk.origin, kCostOfTile);
    }
  }
  return used;
}

}  // namespace tickgate::importing::tiled
