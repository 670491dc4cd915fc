// The action and the functions that have to do with velocity and height.
#include "sim/builtins/builtins.h"
#include "sim/rules/motion/flight.h"
#include "sim/rules/motion/glide.h"
#include "sim/rules/motion/physique.h"
#include "sim/rules/unit/change.h"

namespace tickgate {
namespace {

bool PushUnit(const ActionInvocation& call) {
  enum : uint8_t { kBy, kUp, kKeep };
  if (RefusesDisplacement(call)) return true;
  Engine& engine = call.engine();
  Unit& unit = call.unit();
  const Vec2 by = call.Point(kBy);
  const Fixed up = call.Number(kUp);
  const Fixed keep = call.Has(kKeep) ? call.Number(kKeep) : kFixedOne;
  Changing(engine, unit);
  Body* body = BodyFor(engine, unit);
  if (body == nullptr) return false;
  if (by != Vec2{} || keep != kFixedOne) {
    SetVelocity(engine, unit, *body, VelocityOf(engine, unit, *body) * keep + by);
  }
  if (up.raw != 0 || keep != kFixedOne) {
    SetClimb(engine, unit, *body, ClimbOf(engine, unit, *body) * keep + up);
  }
  return true;
}

const Body* BodyIn(const FunctionInvocation& call) {
  const Unit* unit = call.UnitOrSelf(0);
  return unit != nullptr ? FindBody(call.engine(), *unit) : nullptr;
}

Value ReadVelocity(const FunctionInvocation& call) {
  const Body* body = BodyIn(call);
  Engine& engine = call.engine();
  return Value::Of(body != nullptr ? VelocityOf(engine, engine.UnitOf(*body), *body) : Vec2{});
}

Value ReadClimb(const FunctionInvocation& call) {
  const Body* body = BodyIn(call);
  Engine& engine = call.engine();
  return Value::Of(body != nullptr ? ClimbOf(engine, engine.UnitOf(*body), *body) : Fixed{});
}

Value ReadHeight(const FunctionInvocation& call) {
  const Unit* unit = call.UnitOrSelf(0);
  return Value::Of(unit != nullptr ? HeightOf(call.engine(), *unit) : Fixed{});
}

Value ReadAirborne(const FunctionInvocation& call) {
  const Unit* unit = call.UnitOrSelf(0);
  return Value::Of(unit != nullptr && IsAirborne(call.engine(), *unit));
}

Value ReadNormal(const FunctionInvocation& call) {
  Engine& engine = call.engine();
  const Unit* stopped = engine.instant.walled;
  const Body* body = FindBody(engine, stopped != nullptr ? *stopped : call.unit());
  return Value::Of(body != nullptr && body->met == engine.now ? body->normal : Vec2{});
}

}  // namespace

void AddBodyWords(Vocabulary& words) {
  const auto add = [&](auto spec) {
    words.Add(Later(Linked([](Pack& pack, auto&) { pack.has_bodies = true; }, std::move(spec))));
  };
  add(MakeAction("push", "Adds to the unit's velocity",
                 {Optional("by", Kind::kPoint, "A velocity in the plane, in world axes"),
                  Optional("up", Kind::kNumber, "A speed upward"),
                  Optional("keep", Kind::kNumber, "The share kept of the old ones; 1 by default")},
                 PushUnit));
  const Parameter unit = Optional("unit", Kind::kUnit, "self by default");
  add(MakeFunction("velocity", "What is left of its pushes in the plane", {unit}, Kind::kPoint,
                   ReadVelocity, Volatility::kAmbient));
  add(MakeFunction("climb", "How fast it flies upward; below 0 as it falls", {unit}, Kind::kNumber,
                   ReadClimb, Volatility::kAmbient));
  add(MakeFunction("height", "How far it is above the ground", {unit}, Kind::kNumber, ReadHeight,
                   Volatility::kAmbient));
  add(MakeFunction("airborne", "Whether it has left the ground and not yet landed", {unit},
                   Kind::kNumber, ReadAirborne, Volatility::kAmbient));
  add(Unsteady(MakeFunction("normal", "With the event `wall`: the way out of the wall, 1 long", {},
                            Kind::kPoint, ReadNormal, Volatility::kAmbient)));
}

}  // namespace tickgate
