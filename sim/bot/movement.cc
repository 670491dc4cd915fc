#include "sim/bot/movement.h"

#include <algorithm>
#include <utility>

#include "sim/bot/scene.h"
#include "sim/runtime/kernel.h"

namespace tickgate::bot {
namespace {

constexpr int64_t kOrderMs = 3000;
constexpr int64_t kMeshMs = 2000;
// A thumb doesn't follow a smaller correction, in a fight and on a path.
constexpr Fixed kLooseStick{Fixed::kOne / 4};
constexpr Fixed kTightStick{Fixed::kOne / 8};

// A stick has 8 bits an axis.
Vec2 AsStick(Vec2 way) {
  constexpr int64_t kStep = Fixed::kOne / 125;
  return {{way.x.raw / kStep * kStep}, {way.y.raw / kStep * kStep}};
}

Fixed Radii(const Turn& turn, int32_t count) {
  return std::max(turn.unit.radius * Fixed::FromInt(count), kFixedOne);
}

}  // namespace

Vec2 Turned(Vec2 way, int64_t degrees) {
  return degrees == 0 ? way : Rotate(way, FromDegrees({degrees * Fixed::kOne}));
}

void Movement::GoTo(Turn& turn, const Repertoire& repertoire, Vec2 goal) {
  const Vec2 here = turn.unit.position;
  if (!repertoire.walk_to || busy_) {
    const Vec2 waypoint = NextWaypoint(turn, goal);
    const Vec2 way = WithLength(waypoint - here, kFixedOne);
    if (waypoint == goal) return Head(turn, repertoire, way);
    return Steer(turn, repertoire, way, kTightStick);
  }
  const bool moving = std::exchange(last_position_, here) != here;
  const Fixed distance = Roughly(goal - here);
  if (ordered_ && Roughly(goal - *ordered_) <= Share(distance, 1, 4) + turn.unit.radius &&
      turn.now < order_expires_ && (moving || distance <= Radii(turn, 3))) {
    return;
  }
  Yield(turn, repertoire);
  if (!turn.Send({.name = repertoire.walk_to, .aim = goal})) return;
  ordered_ = goal;
  order_expires_ = turn.After(kOrderMs);
}

void Movement::Head(Turn& turn, const Repertoire& repertoire, Vec2 way) {
  if (turn.Between(0, 7) == 0) side_ = -side_;
  Steer(turn, repertoire, AvoidWalls(turn, way), kLooseStick);
}

void Movement::Wander(Turn& turn, const Repertoire& repertoire) {
  const bool turns = heading_ == Vec2{} || turn.Between(0, 3) == 0;
  Head(turn, repertoire, turns ? Turned({kFixedOne, {}}, turn.Between(0, 359)) : heading_);
}

void Movement::Yield(Turn& turn, const Repertoire& repertoire) {
  ordered_.reset();
  if (stick_ != Vec2{} && !busy_ && turn.Send({.name = repertoire.steer})) stick_ = {};
}

bool Movement::Fidget(Turn& turn, const Repertoire& repertoire) {
  if (heading_ == Vec2{}) heading_ = turn.unit.facing;
  wobble_ = -wobble_;
  const int64_t degrees = turn.Between(2, 12) * wobble_;
  return Push(turn, repertoire, Turned(heading_, degrees), {}) ||
         Push(turn, repertoire, Turned(heading_, degrees + 5), {});
}

// One that was pushing and hasn't moved has met a body, or has had its walk ended.
void Movement::Steer(Turn& turn, const Repertoire& repertoire, Vec2 way, Fixed slack) {
  const Vec2 here = turn.unit.position;
  const bool stuck = std::exchange(last_position_, here) == here && stick_ != Vec2{};
  heading_ = stuck && turn.Between(0, 3) == 0 ? Turned(way, 60 * side_) : way;
  if (busy_) return;
  if (stuck && turn.unit.tangible) stick_ = {};
  Push(turn, repertoire, heading_, slack);
}

bool Movement::Push(Turn& turn, const Repertoire& repertoire, Vec2 way, Fixed slack) {
  const Vec2 wanted = AsStick(way);
  ordered_.reset();
  if (repertoire.steer) {
    if (IsWithin(wanted - stick_, slack) || !turn.Send({.name = repertoire.steer, .aim = wanted})) {
      return false;
    }
    stick_ = wanted;
    return true;
  }
  const Vec2 stride = wanted * std::max(repertoire.reach, Radii(turn, 6));
  return repertoire.walk_to &&
         turn.Send({.name = repertoire.walk_to, .aim = turn.unit.position + stride});
}

Vec2 Movement::AvoidWalls(const Turn& turn, Vec2 way) const {
  const UnitView& unit = turn.unit;
  if (turn.pack[unit.type].flies) return way;
  for (const int32_t degrees : {0, 45, -45, 90, -90, 135, -135}) {
    const Vec2 turned = Turned(way, degrees * side_);
    const Vec2 ahead = unit.position + turned * Radii(turn, 4);
    if (turn.simulation.IsClear(unit, ahead, unit.radius, Passage::kWalk)) return turned;
  }
  return -way;
}

// The goal itself if the way is clear, or if it knows none.
Vec2 Movement::NextWaypoint(const Turn& turn, Vec2 goal) {
  const UnitView& unit = turn.unit;
  const Terrain& terrain = KernelOf(turn.simulation).terrain();
  const Ground ground(terrain, kWalking, unit.radius, unit.handle.slot);
  if (turn.pack[unit.type].flies || ground.IsClear(unit.position, ClampToWorld(goal))) return goal;
  if (mesh_ == nullptr || mesh_signature_ != terrain.signature()) {
    if (turn.now < mesh_kept_until_) return goal;
    mesh_ = BuildMesh(Ground(ground), {.shared = mesh_});
    mesh_signature_ = terrain.signature();
    mesh_kept_until_ = turn.After(kMeshMs);
  }
  if (pathfinder_ == nullptr) pathfinder_ = std::make_unique<Pathfinder>();
  // It will have passed those that are at hand before it thinks again.
  for (const Vec2 place : pathfinder_->Find(ground, mesh_, unit.position, ClampToWorld(goal))) {
    if (!IsWithin(place - unit.position, Radii(turn, 2))) return place;
  }
  return goal;
}

}  // namespace tickgate::bot
