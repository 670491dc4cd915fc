#include "sim/rules/unit/retarget.h"

#include "sim/rules/motion/following.h"
#include "sim/rules/timeline/lasting.h"
#include "sim/rules/unit/change.h"
#include "sim/runtime/meter.h"

namespace tickgate {

void Retarget(Engine& engine, Unit& unit, const Unit* target) {
  Changing(engine, unit);
  for (Chase& chase : engine.Of<Chase>(unit)) {
    const Run& run = PlayingOf(engine, chase.clip).run();
    if (run.status != 0 || chase.quarry != run.context.target) continue;
    Charge(engine, 1);
    RedirectChase(engine, chase, target);
  }
  size_t looks = 0;
  const auto turn = [&](Context& context) {
    ++looks;
    const Unit* aimed_at = target != nullptr ? target : engine.Find(context.target);
    if (aimed_at != nullptr) context.aim = engine.PositionOf(*aimed_at);
    context.target = target != nullptr ? Engine::HandleOf(*target) : UnitHandle{};
  };
  turn(unit.context);
  for (Task& task : engine.Of<Task>(unit)) turn(task.context);
  for (Hitbox& hitbox : engine.Of<Hitbox>(unit)) turn(hitbox.context);
  for (Run& run : engine.Of<Run>(unit)) {
    if (run.status == 0) turn(run.context);
  }
  ChargeLooks(engine, looks);
}

}  // namespace tickgate
