// What a Tiled map holds, with its tilesets and templates, whichever form it was saved in. Lengths
// are in pixels, and y points down.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tools/import/common/job.h"
#include "tools/import/tiled/figure.h"
#include "tools/import/tiled/properties.h"

namespace tickgate::importing::tiled {

// What objects, tiles, tilesets and layers all have.
struct Labelled {
  Origin origin;
  std::string name;
  std::string kind;  // Its class.
  Node properties = Node::Map();
};

struct Tileset;

// A use of a tile.
struct Cell {
  const Tileset* tileset = nullptr;  // Null for none.
  uint32_t id = 0;
  bool mirrored_x = false;
  bool mirrored_y = false;
  bool diagonal = false;  // On a hexagonal map, turned by 60 degrees.
  bool turned_120 = false;
};

struct Object : Labelled {
  enum class Form : uint8_t { kRectangle, kEllipse, kCapsule, kPoint, kPolygon, kPolyline, kText };

  // From its position, before it is turned.
  Figure Shape() const;

  std::string id;
  Form form = Form::kRectangle;
  Point position;
  Point size;
  double rotation = 0;
  bool visible = true;
  std::vector<Point> points;
  Cell cell;
};

struct Tile : Labelled {
  Point size;
  std::vector<Object> shapes;  // From the collision editor.
  std::vector<uint32_t> frames;
};

struct Tileset : Labelled {
  // Null if it has no such tile.
  const Tile* Find(uint32_t id) const;
  // Whether a frame of its animation has collision shapes other than its own.
  bool AnimatesShapes(const Tile& tile) const;

  std::string fault;  // Why its file can't be read, if it can't.
  Point offset;
  std::optional<Point> isometric_grid;  // The cell in which its collision shapes are drawn.
  std::optional<Point> alignment;       // Of its objects, as shares of their size.
  bool fills_cell = false;
  bool keeps_aspect = false;
  std::map<uint32_t, Tile> tiles;
  Tile plain;  // Stands for those below `count` that `tiles` lacks.
  uint32_t count = 0;
};

struct Chunk {
  Origin origin;
  int64_t x = 0;
  int64_t y = 0;
  int64_t width = 0;
  std::vector<uint32_t> tiles;  // Global ids, with their flags, row by row.
};

struct Layer : Labelled {
  enum class Form : uint8_t { kTiles, kObjects, kImage, kGroup };

  Form form = Form::kGroup;
  Point offset;
  bool visible = true;
  bool has_parallax = false;
  std::vector<Chunk> chunks;
  std::vector<Object> objects;
  std::vector<Layer> layers;
};

enum class Orientation : uint8_t { kOrthogonal, kIsometric, kStaggered, kHexagonal, kOblique };

// Tilesets by their first global id.
using TileIds = std::map<uint32_t, const Tileset*>;
// Refuses an id that is in none of them.
Cell CellOf(const TileIds& ids, uint32_t global_id, Origin origin);

struct Map {
  explicit Map(Job& job) : classes(job) {}
  Map(const Map&) = delete;
  Map& operator=(const Map&) = delete;

  Origin origin;
  Orientation orientation = Orientation::kOrthogonal;
  bool infinite = false;
  Point size;  // In tiles.
  Point tile_size;
  Point skew;
  double hexagon_side = 0;
  bool staggers_columns = false;
  bool staggers_even = false;
  std::deque<Tileset> tilesets;  // Its templates' too.
  TileIds ids;
  std::vector<Layer> layers;
  Classes classes;
};

// `root` is of the first of the job's sources.
void ReadMap(Job& job, const Node& root, Map& map);

}  // namespace tickgate::importing::tiled
