#include "sim/navigation/free_place.h"

#include <algorithm>
#include <tuple>

namespace tickgate {
namespace {

constexpr size_t kMostOpened = 4096;
constexpr size_t kMostLeads = 200'000;

Capsule Inflated(const Capsule& piece, Fixed radius) {
  return {piece.from, piece.to, ContactDistance(piece.radius + radius)};
}

Vec2 SideStep(const Capsule& piece) {
  const Vec2 axis = piece.to - piece.from;
  return WithLength({-axis.y, axis.x}, piece.radius);
}

void AddCircleCrossings(Vec2 a, Fixed a_radius, Vec2 b, Fixed b_radius, std::vector<Vec2>& places) {
  const Vec2 way = b - a;
  if (!IsWithin(way, a_radius + b_radius) || IsWithin(way, Abs(a_radius - b_radius))) return;
  const int64_t distance = Length(way).raw;
  const Wide square = Multiply(a_radius.raw, a_radius.raw);
  const int64_t along =
      Divide(square - Multiply(b_radius.raw, b_radius.raw) + Dot(way, way), 2 * distance);
  const Vec2 middle = a + WithLength(way, {along});
  const Vec2 across = WithLength({-way.y, way.x}, {SquareRoot(square - Multiply(along, along))});
  places.insert(places.end(), {middle + across, middle - across});
}

void AddSideCrossings(const Capsule& piece, const Capsule& other, std::vector<Vec2>& places) {
  if (piece.from == piece.to) return;
  for (const Vec2 step : {SideStep(piece), -SideStep(piece)}) {
    Vec2 from = piece.from + step;
    Vec2 to = piece.to + step;
    for (int way = 0; way < 2; ++way, std::swap(from, to)) {
      if (const auto fraction = TouchCapsule(from, to, other)) {
        places.push_back(PointAt(from, to, *fraction));
      }
    }
  }
}

}  // namespace

void AddFeet(const Capsule& piece, Fixed radius, Vec2 point, std::vector<Vec2>& places) {
  const Capsule shape = Inflated(piece, radius);
  const auto add_on_end = [&](Vec2 end) {
    places.push_back(end +
                     WithLength(point != end ? point - end : Vec2{kFixedOne, {}}, shape.radius));
  };
  add_on_end(shape.from);
  if (shape.from == shape.to) return;
  add_on_end(shape.to);
  const Vec2 foot = ClosestOnSegment(shape.from, shape.to, point);
  places.insert(places.end(), {foot + SideStep(shape), foot - SideStep(shape)});
}

void AddNooks(const Capsule& a, const Capsule& b, Fixed radius, std::vector<Vec2>& places) {
  const Capsule first = Inflated(a, radius);
  const Capsule second = Inflated(b, radius);
  AddSideCrossings(first, second, places);
  AddSideCrossings(second, first, places);
  const Vec2 first_ends[] = {a.from, a.to};
  const Vec2 second_ends[] = {b.from, b.to};
  for (const Vec2 one : std::span(first_ends, a.from == a.to ? 1 : 2)) {
    for (const Vec2 other : std::span(second_ends, b.from == b.to ? 1 : 2)) {
      AddCircleCrossings(one, first.radius, other, second.radius, places);
    }
  }
}

bool PlaceFinder::IsFurther(const Lead& a, const Lead& b) {
  return std::tie(b.distance, a.place.y, a.place.x, b.edge) <
         std::tie(a.distance, b.place.y, b.place.x, a.edge);
}

void PlaceFinder::Add(Lead lead) {
  if (lead.place != ClampToWorld(lead.place)) return;
  lead.distance = SquaredDistance(lead.place, centre_);
  leads_.push_back(lead);
  std::ranges::push_heap(leads_, IsFurther);
  ++added_;
}

void PlaceFinder::Open(const Ground& ground, const Capsule& piece) {
  const Fixed radius = ground.radius();
  const Box box = BoundsOf(Inflated(piece, radius + radius + kSearchMargin));
  ground.CountLooks(opened_.size() / 8);
  if (std::ranges::count(opened_, piece) != 0) return;
  places_.clear();
  AddFeet(piece, radius, centre_, places_);
  for (const Capsule& other : opened_) {
    if (box.Overlaps(BoundsOf(other))) AddNooks(piece, other, radius, places_);
  }
  opened_.push_back(piece);
  ground.CountLooks(8 * places_.size());
  for (const Vec2 place : places_) Add({.place = place});
}

bool PlaceFinder::OpenWhatCovers(const Ground& ground, Vec2 place) {
  ground.ListNear(place, {}, near_);
  std::erase_if(near_,
                [&](const Capsule& piece) { return !Overlaps(piece, place, ground.radius()); });
  if (!near_.empty()) {
    // The one that covers it most is the likeliest to cover the rest.
    Open(ground, std::ranges::min(near_, {}, [&](const Capsule& piece) {
           return Length(Outward(piece, place)) - piece.radius;
         }));
    return true;
  }
  const size_t known = edges_.size();
  if (!ground.GatherEnclosing(place, polygons_, edges_)) return false;
  // The order in which polygons were found must not decide ties.
  SortPieces(edges_, known);
  for (size_t i = known; i < edges_.size(); ++i) {
    const Capsule edge = Inflated(edges_[i], ground.radius());
    const Vec2 way = -Outward(edge, centre_);
    const Vec2 nearest = IsWithin(way, edge.radius) ? Vec2{} : way - WithLength(way, edge.radius);
    Add({.place = centre_ + nearest, .edge = static_cast<uint32_t>(i)});
  }
  ground.CountLooks(8 * (edges_.size() - known));
  return true;
}

std::optional<Vec2> PlaceFinder::NearestFree(const Ground& ground, Vec2 point) {
  if (ground.IsFree(point)) return point;
  centre_ = point;
  added_ = 0;
  leads_.clear();
  opened_.clear();
  polygons_.clear();
  edges_.clear();
  Add({.place = point});
  while (!leads_.empty() && opened_.size() < kMostOpened && added_ < kMostLeads) {
    std::ranges::pop_heap(leads_, IsFurther);
    const Lead lead = leads_.back();
    leads_.pop_back();
    if (lead.edge != kNoIndex) {
      Open(ground, edges_[lead.edge]);
    } else if (!OpenWhatCovers(ground, lead.place)) {
      return lead.place;
    }
  }
  return std::nullopt;
}

}  // namespace tickgate
