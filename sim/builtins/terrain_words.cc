// The action and the functions that have to do with walls and with seeing.
#include <algorithm>

#include "sim/builtins/builtins.h"
#include "sim/rules/motion/route.h"
#include "sim/rules/terrain/changes.h"
#include "sim/rules/terrain/vision.h"
#include "sim/runtime/meter.h"
#include "sim/runtime/queues.h"

namespace tickgate {
namespace {

bool CutAround(const ActionInvocation& call) {
  enum : uint8_t { kTag, kCircle, kAt, kFor };
  Engine& engine = call.engine();
  const Fixed radius = std::clamp(call.Number(kCircle), Fixed{}, kWorldEdge);
  const Vec2 centre =
      call.Has(kAt) ? ClampToWorld(call.Point(kAt)) : engine.PositionOf(call.unit());
  const Flicks until = call.argument(kFor).given
                           ? engine.now + std::max(EvaluateDuration(engine, call.scope(),
                                                                    call.argument(kFor).duration),
                                                   kOneFlick)
                           : kForever;
  Enqueue(engine, call.unit(), Stage::kMotion);
  return CutWalls(engine, call.unit(), {call.argument(kTag).index}, centre, radius, until) != 0;
}

Value InSight(const FunctionInvocation& call) {
  Engine& engine = call.engine();
  const Value to = call.Evaluate(0);
  const Unit* other = engine.Find(to.unit);
  const Ground ground(engine.indexes.terrain, kSight, {}, Engine::SlotOf(call.unit()),
                      other != nullptr ? Engine::SlotOf(*other) : kNoIndex);
  const bool clear =
      ground.IsClear(engine.PositionOf(call.unit()), ClampToWorld(ToPoint(engine, to)));
  ChargeLooks(engine, call.scope(), ground.looks());
  return Value::Of(clear);
}

Value IsVisible(const FunctionInvocation& call) {
  const Unit* unit = call.UnitOrSelf(0);
  if (unit == nullptr || unit->life != Life::kAlive) return {};
  if (!call.Has(1)) return Value::Of(IsSeenBySelf(call.engine(), call.scope(), *unit));
  return Value::Of(IsSeenByTeam(call.engine(), call.scope(), *unit, ToInt32(call.Number(1))));
}

Value IsReachable(const FunctionInvocation& call) {
  const Vec2 goal = ClampToWorld(call.Point(0));
  const Fixed within = std::clamp(call.Number(1), Fixed{}, kWorldEdge);
  if (!Spend(call.engine(), call.scope())) return {};
  return Value::Of(IsWithin(goal - NearestReachable(call.engine(), call.scope(), goal), within));
}

}  // namespace

void AddTerrainWords(Vocabulary& words) {
  const Parameter to = Required("to", Kind::kPoint, "A unit or a point");
  words.Add(MakeFunction("in_sight", "Whether no wall lies between self and there", {to},
                         Kind::kNumber, InSight, Volatility::kAmbient));
  words.Add(Later(Linked(
      [](Pack& pack, Action&) { pack.has_changing_walls = true; },
      MakeAction("cut", "Takes away the map's walls with a tag; fails if there are none",
                 {Required("tag", Kind::kTag, "A tag of walls"),
                  Optional("circle", Kind::kNumber, "The radius within which it cuts"),
                  Optional("at", Kind::kPoint, "The centre; this unit by default"),
                  Optional("for", Kind::kDuration, "Until they grow back; for good by default")},
                 CutAround))));
  words.Add(Later(MakeFunction("visible", "Whether a team sees the unit",
                               {Required("unit", Kind::kUnit, "The unit"),
                                Optional("team", Kind::kNumber, "self's by default")},
                               Kind::kNumber, IsVisible, Volatility::kAmbient)));
  words.Add(Later(
      Linked([](Pack& pack, Expression&) { pack.has_paths = true; },
             MakeFunction("reachable", "Whether walls let self walk there",
                          {to, Optional("within", Kind::kNumber, "How near will do; 0 by default")},
                          Kind::kNumber, IsReachable, Volatility::kAmbient))));
}

}  // namespace tickgate
