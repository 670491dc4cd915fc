#include "sim/rules/combat/hurtbox.h"

#include <algorithm>

#include "sim/rules/motion/physique.h"
#include "sim/rules/unit/traits.h"

namespace tickgate {

Hurtboxes::Hurtboxes(Engine& engine, const Unit& unit) {
  const Body* body = FindBody(engine, unit);
  const Hurtbox whole{
      {}, engine.pack[unit.type].radius, {{}, body != nullptr ? body->tall : kWorldEdge}};
  // Of each name, the last giver's.
  std::array<const HurtboxDef*, kMaxHurtboxes> named{};
  size_t names = 0;
  const auto note = [&](const Traits& traits, const Giver&) {
    looks_ += 1 + traits.hurtboxes.size();
    for (const HurtboxDef& def : traits.hurtboxes) {
      size_t i = 0;
      while (i < names && named[i]->name != def.name) ++i;
      if (i == named.size()) continue;
      named[i] = &def;
      names = std::max(names, i + 1);
    }
    return false;
  };
  if (body != nullptr && engine.pack.has_hurtboxes) AnyTraits(engine, unit, note);
  if (names == 0) boxes_[count_++] = whole;
  for (const HurtboxDef* def : std::span(named).first(names)) {
    if (def->absent) continue;
    boxes_[count_++] = {Rotate(def->offset, unit.facing),
                        def->has_circle ? def->circle : whole.radius,
                        def->has_height ? Band{def->height.x, def->height.y} : whole.band};
  }
}

}  // namespace tickgate
