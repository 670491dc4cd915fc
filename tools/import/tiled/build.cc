// Walks a map's layers, and carries each object and tile over as its rule or a guess says.
#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "sim/authoring/text/literals.h"
#include "tools/import/mapping/typed.h"
#include "tools/import/tiled/matcher.h"
#include "tools/import/tiled/notes.h"
#include "tools/import/tiled/placed.h"
#include "tools/import/tiled/tiled.h"
#include "tools/import/tiled/walls.h"

namespace tickgate::importing::tiled {
namespace {

constexpr double kCurveError = 0.5;  // In pixels.

Point ScaleOf(const Grid& grid, const Settings& settings) {
  return settings.scale.value_or(Point{1, 1} * (1 / grid.CellSize().x));
}

Affine ScreenToWorld(const Grid& grid, const Settings& settings) {
  const Affine view = settings.as_drawn ? Affine{} : grid.ground_to_screen().Inverse();
  Point origin = settings.origin_pixels.value_or(Point{});
  if (!settings.origin_pixels) {
    const Figure outline = grid.MapOutline().Moved(view);
    const Point low{std::ranges::min(outline.points, {}, &Point::x).x,
                    std::ranges::min(outline.points, {}, &Point::y).y};
    origin = low + Affine::Scale(settings.origin_share)((outline.Center() - low) * 2);
  }
  const Point scale = ScaleOf(grid, settings);
  return view.Then(Affine::Shift(origin * -1))
      .Then(Affine::Scale({scale.x, settings.y_up ? -scale.y : scale.y}));
}

// `keys` are those of a rule's `wall` or `bound`, filled.
WallStyle StyleOf(Node keys, bool is_tile, bool is_bound) {
  WallStyle style{.is_bound = is_bound};
  // A wall with tags can be cut, and one cut shouldn't take a whole wood.
  style.merges = is_tile && !is_bound && (keys["merge"] ? ReadFlag(keys["merge"]) : !keys["tags"]);
  if (const Node& radius = keys["radius"]) {
    const Result<Fixed> number = ParseNumber(radius.text);
    if (!number.ok() || number->raw < 0)
      Refuse(radius.origin, "expected a size for 'radius', found " + Quote(radius.text));
    style.radius = *number;
  }
  if (const Node& blocks = keys["blocks"]) {
    for (const Node& word : blocks.is_list() ? blocks.items() : std::span(&blocks, 1))
      ReadChoice(word, {"walking", "moves", "sight"});
  }
  for (Node& key : keys.children) {
    if (key && (key.key == "blocks" || key.key == "tags" || (key.key == "brush" && ReadFlag(key))))
      style.keys.Add(std::move(key));
  }
  return style;
}

// What to do for an object, or for each cell that has a tile.
struct Plan {
  struct Wall {
    size_t style = 0;
    Figure figure;
    Origin origin;
  };

  Thing thing;
  std::vector<Wall> walls;
  std::vector<const Node*> places;  // The rule's `unit`s, `spawn`s and `constant`s.
  bool is_expected = false;  // A rule or a name asks for it, so it may well be in a hidden layer.
};

class MapBuilder {
 public:
  MapBuilder(Job& job, const Map& map, const Rules& rules)
      : job_(job),
        map_(map),
        settings_(rules.settings),
        grid_(map),
        to_world_(ScreenToWorld(grid_, settings_)),
        scale_(std::min(ScaleOf(grid_, settings_).x, ScaleOf(grid_, settings_).y)),
        notes_(job),
        matcher_(job, rules),
        walls_(job, kCurveError * scale_),
        placed_(job, matcher_, notes_) {
    guesses_.Set("wall", Node::Map()).Set("spawn", Node::Map());
  }

  Node Build(const std::string& name, bool bare) {
    for (const Layer& layer : map_.layers) AddLayer(layer, {}, {});
    if (!has_walls_ && !map_.layers.empty()) {
      job_.Warn(map_.origin,
                "nothing in the map is a wall; draw shapes, give tiles collision shapes, or say "
                "'wall' of a layer in a mapping");
    }
    if (settings_.bound && !map_.infinite && !has_bound_)
      walls_.Add(walls_.IndexOf({.is_bound = true}), grid_.MapOutline().Moved(to_world_),
                 map_.origin);
    for (const Tileset& tileset : map_.tilesets) {
      if (!tileset.fault.empty())
        job_.Warn(tileset.origin, "the map does without " + tileset.fault);
    }
    notes_.Warn();
    matcher_.Warn();
    Node pack = Node::Map();
    pack.Set("format", Node::Word("1"));
    if (Node walls = walls_.Finish(); !walls.children.empty()) pack.Set("walls", std::move(walls));
    placed_.WriteInto(pack);
    if (!bare) placed_.WriteStarters(name, grid_.CellSize().x * scale_, pack);
    return pack;
  }

 private:
  // What a layer takes from the groups round it.
  struct Surroundings {
    Point offset;
    const Layer* hidden = nullptr;
    const Layer* parallax = nullptr;
  };

  void AddLayer(const Layer& layer, Lineage outer, Surroundings around) {
    around.offset = around.offset + layer.offset;
    if (!layer.visible) around.hidden = &layer;
    if (layer.has_parallax) around.parallax = &layer;
    if (!layer.visible && settings_.keeps_hidden == false) return;
    std::vector<const Layer*> lineage{&layer};
    lineage.insert(lineage.end(), outer.begin(), outer.end());
    for (const Layer& inner : layer.layers) AddLayer(inner, lineage, around);
    AddObjects(lineage, around);
    AddTiles(lineage, around);
    if (layer.form == Layer::Form::kImage && !IsLeftOut(matcher_.Match(Thing(), lineage)))
      notes_.Add(layer.origin, "image layers are left out", layer.name);
  }

  static bool IsLeftOut(const std::optional<Matcher::Entries>& entries) {
    return entries && entries->empty();
  }

  static bool HasShapes(const Cell& cell) {
    const Tile* tile = cell.tileset != nullptr ? cell.tileset->Find(cell.id) : nullptr;
    return tile != nullptr && !tile->shapes.empty();
  }

  void AddObjects(Lineage lineage, const Surroundings& around) {
    const std::vector<Object>& objects = lineage[0]->objects;
    const bool has_shapes = std::ranges::any_of(objects, HasShapes, &Object::cell);
    for (const Object& object : objects) {
      if (!object.visible && settings_.keeps_hidden == false) continue;
      const Plan plan = PlanFor(ThingOf(job_, map_, grid_, lineage, object), lineage, has_shapes);
      NoteSurroundings(plan, around, object.visible ? nullptr : &object);
      Carry(plan, lineage, around.offset);
    }
  }

  void AddTiles(Lineage lineage, const Surroundings& around) {
    std::map<uint32_t, Cell> cells;
    bool has_shapes = false;
    for (const auto& [id, origin] : TilesUsed(job_, *lineage[0]))
      has_shapes |= HasShapes(cells[id] = CellOf(map_.ids, id, origin));
    std::map<uint32_t, Plan> plans;
    for (const auto& [id, cell] : cells) {
      if (cell.tileset == nullptr) continue;
      Plan plan = PlanFor(ThingOf(job_, map_, grid_, lineage, cell), lineage, has_shapes);
      NoteSurroundings(plan, around, nullptr);
      if (!plan.walls.empty() || !plan.places.empty()) plans.emplace(id, std::move(plan));
    }
    for (const Chunk& chunk : lineage[0]->chunks) {
      for (int64_t i = 0; !plans.empty() && i < std::ssize(chunk.tiles); ++i) {
        const auto plan = plans.find(chunk.tiles[i]);
        if (plan == plans.end()) continue;
        const Point anchor = grid_.Anchor(chunk.x + i % chunk.width, chunk.y + i / chunk.width);
        Carry(plan->second, lineage, anchor + around.offset);
      }
    }
  }

  void NoteSurroundings(const Plan& plan, const Surroundings& around, const Labelled* hidden) {
    if (plan.walls.empty() && plan.places.empty()) return;
    if (hidden == nullptr) hidden = around.hidden;
    if (hidden != nullptr && !plan.is_expected && !settings_.keeps_hidden) {
      notes_.Add(hidden->origin,
                 "what is hidden is imported, unless the mapping has 'map: {hidden: skip}'",
                 hidden->name);
    }
    if (around.parallax != nullptr) {
      notes_.Add(around.parallax->origin, "parallax is left out, so these layers stay in one place",
                 around.parallax->name);
    }
  }

  Plan PlanFor(Thing thing, Lineage lineage, bool layer_has_shapes) {
    Plan plan{std::move(thing)};
    const std::optional<Matcher::Entries> entries = matcher_.Match(plan.thing, lineage);
    if (IsLeftOut(entries)) return plan;
    std::vector<const Node*> walls;
    plan.is_expected = entries.has_value();
    if (!entries) FollowGuess(lineage, layer_has_shapes, plan, walls);
    for (const Node* entry : entries.value_or(Matcher::Entries())) {
      for (const Node& part : entry->children) {
        if (part.key == "wall" || part.key == "bound") walls.push_back(&part);
        if (Placed::Takes(part)) plan.places.push_back(&part);
      }
    }
    const bool needs_tile = !entries || std::ranges::any_of(walls, [](const Node* wall) {
      return (*wall)["shape"].text != "outline" && (*wall)["shape"].text != "center";
    });
    if (plan.thing.cell.tileset != nullptr && needs_tile) CheckTile(plan.thing);
    PlanWalls(walls, lineage, plan);
    return plan;
  }

  void FollowGuess(Lineage lineage, bool layer_has_shapes, Plan& plan,
                   std::vector<const Node*>& walls) {
    const Thing& thing = plan.thing;
    const std::string layer = Quote(lineage[0]->name);
    if (thing.object != nullptr && thing.object->form == Object::Form::kText)
      return notes_.Add(thing.origin, "text in " + layer + " is left out", thing.name);
    const Guess guess = GuessAt(thing, lineage, layer_has_shapes);
    plan.is_expected = guess == Guess::kNamedWall;
    if (guess == Guess::kSpawn) plan.places.push_back(&guesses_["spawn"]);
    if (guess == Guess::kWall || guess == Guess::kNamedWall) walls.push_back(&guesses_["wall"]);
    const bool is_picture = thing.cell.tileset != nullptr;
    if (guess == Guess::kUnknown && !thing.kind.empty()) {
      notes_.Add(thing.origin,
                 fmt::format("the class {} has no mapping, so it is left out", Quote(thing.kind)),
                 thing.name);
    } else if (guess == Guess::kUnknown) {
      notes_.Add(thing.origin,
                 fmt::format("{} in {} have no mapping, so they are left out",
                             is_picture ? "tile objects without collision shapes"
                             : thing.outline.kind == Figure::Kind::kPoint ? "points"
                                                                          : "shapes",
                             layer),
                 thing.name);
    } else if (guess == Guess::kWall && !thing.kind.empty()) {
      notes_.Add(thing.origin,
                 fmt::format("the class {} has no mapping, so it gives only its collision shapes",
                             Quote(thing.kind)));
    } else if (guess == Guess::kWall && !is_picture && !thing.name.empty()) {
      notes_.Add(thing.origin, layer + " has no mapping, so its named shapes are taken for walls",
                 thing.name);
    }
    if (guess == Guess::kNothing || guess == Guess::kUnknown || thing.object == nullptr) return;
    for (const Node& property : thing.object->properties.fields()) {
      if (NamesWalls(property.key) || (guess == Guess::kSpawn && property.key == "team")) continue;
      notes_.Add(thing.origin, "without a mapping, properties in " + layer + " are left out",
                 property.key);
    }
  }

  // For a tile whose class, properties or shapes decide what it becomes.
  void CheckTile(const Thing& thing) {
    const Tileset& tileset = *thing.cell.tileset;
    if (!tileset.fault.empty()) {
      Refuse(tileset.origin,
             "the map's collision shapes and classes need the tileset " + tileset.fault);
    }
    const std::string id = std::to_string(thing.cell.id);
    if (thing.tile == nullptr)
      return notes_.Add(thing.origin, Quote(tileset.name) + " no longer has these tiles", id);
    job_.Spend(thing.origin, 0, thing.tile->frames.size() * (1 + thing.parts.size()));
    if (tileset.AnimatesShapes(*thing.tile)) {
      notes_.Add(thing.tile->origin,
                 "walls don't move, so these animated tiles keep their own collision shapes", id);
    }
  }

  void PlanWalls(const std::vector<const Node*>& walls, Lineage lineage, Plan& plan) {
    const Thing& thing = plan.thing;
    const auto add = [&](const Node& pattern, const Labelled& owner, const Thing::Part* part) {
      Node keys = matcher_.Fill(pattern, owner, Matcher::Names(thing, lineage));
      enum Shape : uint8_t { kEither, kCollision, kOutline, kCenter };
      const size_t shape = ReadChoice(keys["shape"], {"either", "collision", "outline", "center"});
      const bool takes_whole = thing.cell.tileset == nullptr || pattern.key == "bound" ||
                               shape >= kOutline || (shape == kEither && thing.parts.empty());
      if (takes_whole != (part == nullptr) && &owner == &thing) return;
      Figure figure = part != nullptr ? part->figure : thing.outline;
      if (shape == kCenter) figure = {.points = {part != nullptr ? figure.Center() : thing.center}};
      has_bound_ |= pattern.key == "bound";
      plan.walls.push_back({walls_.IndexOf(StyleOf(std::move(keys), thing.object == nullptr,
                                                   pattern.key == "bound")),
                            std::move(figure),
                            part != nullptr ? part->shape->origin : thing.origin});
    };
    for (const Node* wall : walls) add(*wall, thing, nullptr);
    for (const Thing::Part& part : thing.parts) {
      const std::optional<Matcher::Entries> own = matcher_.Match(*part.shape, lineage, thing);
      for (const Node* wall : own ? Matcher::Entries() : walls) add(*wall, thing, &part);
      for (const Node* entry : own.value_or(Matcher::Entries())) {
        if (entry->Has("wall")) add((*entry)["wall"], *part.shape, &part);
        if (std::ranges::any_of(entry->children, [](const Node& field) {
              return field.key == "bound" || Placed::Takes(field);
            }))
          notes_.Add(entry->origin, "a tile's collision shape can become only a wall");
      }
    }
  }

  void Carry(const Plan& plan, Lineage lineage, Point offset) {
    const Affine move = Affine::Shift(offset).Then(to_world_);
    for (const Plan::Wall& wall : plan.walls) {
      if (walls_.Add(wall.style, wall.figure.Moved(move), wall.origin)) {
        has_walls_ = true;
      } else {
        notes_.Add(wall.origin, "a point is a wall only if the mapping gives it a 'radius'");
      }
    }
    for (const Node* pattern : plan.places) placed_.Add(*pattern, plan.thing, lineage, move);
  }

  Job& job_;
  const Map& map_;
  const Settings& settings_;
  Grid grid_;
  Affine to_world_;
  double scale_;
  Notes notes_;
  Matcher matcher_;
  Walls walls_;
  Placed placed_;
  Node guesses_ = Node::Map();  // The entries that they stand for.
  bool has_walls_ = false;
  bool has_bound_ = false;
};

}  // namespace

Node BuildPack(Job& job, const Map& map, const Rules& rules, const std::string& name, bool bare) {
  return MapBuilder(job, map, rules).Build(name, bare);
}

}  // namespace tickgate::importing::tiled
