// What a debugger sees, beyond what a game does. Names point into the pack.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "sim/core/vec.h"
#include "sim/model/event.h"
#include "sim/model/views.h"

namespace tickgate {

struct Inspection : Activity {
  std::vector<Place> nodes;  // Where each line of execution in a tree stands.
};

// A hitbox that looked for victims, where it was when it last did.
struct HitboxView {
  UnitHandle unit;
  std::string_view shape;  // "circle", "box" or "cone".
  Vec2 size;               // As the pack writes it; a circle's radius is in x.
  Vec2 position;
  Vec2 facing;
  std::optional<Vec2> heights{};  // [low, high] above the ground; none for every height.
};

}  // namespace tickgate
