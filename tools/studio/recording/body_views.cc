#include "tools/studio/recording/body_views.h"

#include "sim/rules/combat/hurtbox.h"
#include "sim/runtime/engine.h"
#include "sim/runtime/kernel.h"

namespace tickgate::studio {

std::vector<Vec2> PathOf(const Simulation& world, const UnitView& unit) {
  Engine* engine = KernelOf(world).engine();
  const Unit* walker = engine != nullptr ? engine->Find(unit.handle) : nullptr;
  if (walker == nullptr || walker->walk.gait != Gait::kGoing) return {};
  std::vector<Vec2> places{walker->walk.waypoint};
  for (const Waypoint& next : engine->Of<Waypoint>(*walker)) places.push_back(next.place);
  return places;
}

std::vector<HurtboxView> HurtboxesOf(const Simulation& world, const UnitView& unit) {
  Engine* engine = KernelOf(world).engine();
  if (engine == nullptr || !world.pack().has_bodies || !unit.tangible) return {};
  const Unit* body = engine->Find(unit.handle);
  if (body == nullptr) return {};
  const Hurtboxes boxes(*engine, *body);
  std::vector<HurtboxView> views;
  for (const Hurtbox& box : boxes.all()) {
    views.push_back({unit.position + box.offset,
                     box.radius,
                     {unit.height + box.band.low, unit.height + box.band.high}});
  }
  return views;
}

}  // namespace tickgate::studio
