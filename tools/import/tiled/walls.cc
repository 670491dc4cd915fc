#include "tools/import/tiled/walls.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "sim/core/decimal.h"
#include "sim/pack/pack.h"
#include "tools/import/syntax/syntax.h"

namespace tickgate::importing::tiled {
namespace {

constexpr size_t kMostHeldCorners = size_t{1} << 22U;

bool IsUpright(Vec2 from, Vec2 to) { return from.x == to.x || from.y == to.y; }

Block BlockBetween(Vec2 a, Vec2 b, Origin origin) {
  return {
      origin, {std::min(a.x, b.x), std::min(a.y, b.y)}, {std::max(a.x, b.x), std::max(a.y, b.y)}};
}

}  // namespace

Vec2 ToWorld(Point point, Origin origin) {
  const auto round = [&](double number) {
    if (!(std::abs(number) <= static_cast<double>(kWorldEdge.ToInt()))) {
      Refuse(origin, fmt::format("at this scale, this is past the world's edge, at ±{}",
                                 kWorldEdge.ToInt()));
    }
    // In two steps, so that a corner of two tiles comes out the same by either's arithmetic.
    const int64_t fine = std::llround(number * 1000 * Fixed::kOne);
    return Fixed{(fine + (fine < 0 ? -500 : 500)) / 1000};
  };
  return {round(point.x), round(point.y)};
}

Node PointNode(Vec2 point) {
  Node list = Node::List();
  list.Add(Node::Word(ToDecimal(point.x))).Add(Node::Word(ToDecimal(point.y)));
  return list;
}

size_t Walls::IndexOf(const WallStyle& style) {
  const auto [entry, is_new] =
      indices_.try_emplace(fmt::format("{} {} {} {}", FlowText(style.keys), style.radius.raw,
                                       style.is_bound, style.merges),
                           batches_.size());
  if (is_new) batches_.push_back({style});
  return entry->second;
}

bool Walls::Add(size_t style, const Figure& figure, Origin origin) {
  Batch& batch = batches_[style];
  const auto in_world = [&](const std::vector<Point>& points) {
    job_.Spend(origin, 1, 3 * points.size());
    Ring ring;
    ring.reserve(points.size());
    for (const Point point : points) ring.push_back(ToWorld(point, origin));
    return ring;
  };
  const Ring corners = in_world(figure.points);
  if (figure.kind == Figure::Kind::kRound) {
    const Point radii = figure.Radii();
    const Fixed radius = ToWorld({(radii.x + radii.y) / 2, 0}, origin).x;
    if (radii.x - radii.y > std::min(2 * error_, radii.x / 8) || batch.style.is_bound) {
      AddPolygon(batch, in_world(figure.Corners(error_)), origin);
    } else {
      WriteCapsule(batch.style, corners[0], corners[1], radius, origin);
    }
  } else if (figure.kind == Figure::Kind::kPolygon || batch.style.is_bound) {
    AddPolygon(batch, corners, origin);
  } else if (figure.kind == Figure::Kind::kLine) {
    AddLine(batch, corners, origin);
  } else if (batch.style.radius > Fixed{}) {
    WriteCapsule(batch.style, corners[0], corners[0], {}, origin);
  } else {
    return false;
  }
  return true;
}

void Walls::AddPolygon(Batch& batch, const Ring& corners, Origin origin) {
  Ring ring = Tidied(corners);
  if (ring.empty()) {
    if (batch.style.is_bound) Refuse(origin, "a bound must have an area");
    return AddLine(batch, corners, origin);
  }
  if (ring.size() > kMaxCornersPerWall) {
    Refuse(origin, fmt::format("this polygon passes the limit of {} corners", kMaxCornersPerWall));
  }
  // Brush keeps its tiles' sides, by which a whole bush becomes one polygon.
  if (batch.style.merges && !batch.style.keys.Has("brush") && ring.size() == 4 &&
      IsUpright(ring[0], ring[1]) && IsUpright(ring[1], ring[2]) && IsUpright(ring[2], ring[3]) &&
      IsUpright(ring[3], ring[0])) {
    return Hold(batch, BlockBetween(ring[0], ring[2], origin));
  }
  const Flaw flaw = FindFlaw(job_, origin, ring);
  const bool crosses = flaw.kind == Flaw::Kind::kCrosses;
  if (crosses || (flaw.kind == Flaw::Kind::kTouches && batch.style.is_bound)) {
    Refuse(origin, fmt::format("this polygon {} itself, on a side that ends at {} in the world; "
                               "move its corners in Tiled",
                               crosses ? "crosses" : "touches", FlowText(PointNode(flaw.near))));
  }
  if (flaw.kind == Flaw::Kind::kTouches) {
    for (const Ring& slice : Sliced(job_, origin, ring)) AddPolygon(batch, slice, origin);
  } else if (batch.style.merges) {
    CountHeld(ring.size(), origin);
    batch.pieces.push_back({origin, std::move(ring)});
  } else {
    WritePolygon(batch.style, ring, origin);
  }
}

void Walls::AddLine(Batch& batch, const Ring& corners, Origin origin) {
  for (size_t i = 1; i < corners.size(); ++i) {
    const Vec2 from = corners[i - 1];
    const Vec2 to = corners[i];
    if (from == to) continue;
    if (batch.style.merges && IsUpright(from, to)) {
      Hold(batch, BlockBetween(from, to, origin));
    } else {
      WriteCapsule(batch.style, from, to, {}, origin);
    }
  }
}

// A row of tiles comes in order, so a solid one takes no more memory than one tile.
void Walls::Hold(Batch& batch, const Block& block) {
  Block* last = batch.blocks.empty() ? nullptr : &batch.blocks.back();
  if (last != nullptr && last->high == Vec2{block.low.x, block.high.y} &&
      last->low.y == block.low.y) {
    last->high = block.high;
    return;
  }
  CountHeld(4, block.origin);
  batch.blocks.push_back(block);
}

void Walls::CountHeld(size_t corners, Origin origin) {
  held_corners_ += corners;
  if (held_corners_ <= kMostHeldCorners) return;
  Refuse(origin, fmt::format("before they are merged, the tiles pass the limit of {} corners",
                             kMostHeldCorners));
}

void Walls::WriteCapsule(const WallStyle& style, Vec2 from, Vec2 to, Fixed radius, Origin origin) {
  Node wall = Node::Map(origin);
  wall.Set("from", PointNode(from));
  if (to != from) wall.Set("to", PointNode(to));
  Write(style, std::move(wall), radius, 1);
}

void Walls::WritePolygon(const WallStyle& style, const Ring& ring, Origin origin) {
  Node corners = Node::List();
  for (const Vec2 corner : ring) corners.Add(PointNode(corner));
  Node wall = Node::Map(origin);
  wall.Set(style.is_bound ? "bound" : "polygon", std::move(corners));
  Write(style, std::move(wall), {}, ring.size());
}

void Walls::Write(const WallStyle& style, Node wall, Fixed radius, size_t corners) {
  corners_ += corners;
  if (list_.children.size() == kMaxWalls || corners_ > kMaxCorners) {
    Refuse(wall.origin,
           corners_ > kMaxCorners
               ? fmt::format("the map's walls pass the limit of {} corners", kMaxCorners)
               : fmt::format("the map passes the limit of {} walls", kMaxWalls));
  }
  radius = radius + style.radius;
  if (radius > kWorldEdge)
    Refuse(wall.origin, "this wall's radius passes the limit of the world's size");
  if (radius > Fixed{}) wall.Set("radius", Node::Word(ToDecimal(radius)));
  for (const Node& key : style.keys.children) wall.Add(job_.Copy(key));
  list_.Add(std::move(wall));
}

Node Walls::Finish() {
  for (Batch& batch : batches_) {
    for (const auto& [origin, low, high] : Joined(std::move(batch.blocks))) {
      if (IsUpright(low, high)) {
        WriteCapsule(batch.style, low, high, {}, origin);
      } else {
        WritePolygon(batch.style, {low, {high.x, low.y}, high, {low.x, high.y}}, origin);
      }
    }
    for (const Piece& piece : Joined(job_, std::move(batch.pieces)))
      WritePolygon(batch.style, piece.ring, piece.origin);
  }
  list_.block = true;
  return std::move(list_);
}

}  // namespace tickgate::importing::tiled
