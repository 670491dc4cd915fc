// Where a unit can be hit: its `hurtboxes`, or else its own circle for as far up as it is tall.
#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "sim/rules/motion/flight.h"
#include "sim/runtime/meter.h"

namespace tickgate {

// An upright cylinder that goes with its unit.
struct Hurtbox {
  Vec2 offset;  // In world axes.
  Fixed radius;
  Band band;  // Above the unit's own height.
};

class Hurtboxes {
 public:
  // Those that the unit has now.
  Hurtboxes(Engine& engine, const Unit& unit);

  std::span<const Hurtbox> all() const { return {boxes_.data(), count_}; }
  // How many records it looked through, for whoever pays.
  size_t looks() const { return looks_; }

 private:
  std::array<Hurtbox, kMaxHurtboxes> boxes_;
  size_t count_ = 0;
  size_t looks_ = 0;
};

// The first flick from `since` on at which a hitbox touches any of the victim's hurtboxes. Without
// a `band` above its attacker, it does at any height. `contact(offset, radius, since)` gives the
// first at which it touches a circle in the plane.
template <typename Contact>
Flicks FirstHurt(Engine& engine, const Unit& attacker, const Band* band, const Unit& victim,
                 Flicks since, Contact&& contact) {
  const Rise from = RiseOf(engine, attacker);
  const Rise to = RiseOf(engine, victim);
  const Hurtboxes hurtboxes(engine, victim);
  ChargeLooks(engine, hurtboxes.looks());
  const int64_t steps = band != nullptr && (from.moves() || to.moves()) ? kStepsToFindLevel : 1;
  Charge(engine, std::max<int64_t>(steps * std::ssize(hurtboxes.all()) - 1, 0));
  Flicks first = kForever;
  for (const Hurtbox& box : hurtboxes.all()) {
    const auto in_plane = [&](Flicks time) { return contact(box.offset, box.radius, time); };
    first = std::min(
        first, band == nullptr
                   ? in_plane(since)
                   : FirstLevelContact(from, to, MeetingOf(*band, box.band), since, in_plane));
  }
  return first;
}

}  // namespace tickgate
