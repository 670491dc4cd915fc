// How the general bot gets about: by the pack's order to walk, or by a stick along a path of its
// own finding.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "sim/bot/repertoire.h"
#include "sim/bot/turn.h"
#include "sim/navigation/pathfinder.h"

namespace tickgate::bot {

Vec2 Turned(Vec2 way, int64_t degrees);

class Movement {
 public:
  // A busy one only chooses a heading, which Fidget then sends.
  explicit Movement(bool busy) : busy_(busy) {}

  // Each is a turn's one choice.
  void GoTo(Turn& turn, const Repertoire& repertoire, Vec2 goal);
  void Head(Turn& turn, const Repertoire& repertoire, Vec2 way);
  void Wander(Turn& turn, const Repertoire& repertoire);
  // Lets go of the stick, so that something else may move the unit.
  void Yield(Turn& turn, const Repertoire& repertoire);

  // Changes the input whatever the situation. Says whether it could.
  bool Fidget(Turn& turn, const Repertoire& repertoire);

  // The way in which it circles an enemy and goes round what it runs into: 1 or -1.
  int32_t side() const { return side_; }

 private:
  Vec2 NextWaypoint(const Turn& turn, Vec2 goal);
  Vec2 AvoidWalls(const Turn& turn, Vec2 way) const;
  bool Push(Turn& turn, const Repertoire& repertoire, Vec2 way, Fixed slack);
  void Steer(Turn& turn, const Repertoire& repertoire, Vec2 way, Fixed slack);

  bool busy_;
  int32_t side_ = 1;
  int32_t wobble_ = 1;
  Vec2 heading_;
  Vec2 stick_;
  Vec2 last_position_;
  std::optional<Vec2> ordered_;  // Where it last told the unit to walk.
  Flicks order_expires_;

  std::unique_ptr<Pathfinder> pathfinder_;
  MeshRef mesh_;
  uint64_t mesh_signature_ = 0;
  Flicks mesh_kept_until_;
};

}  // namespace tickgate::bot
