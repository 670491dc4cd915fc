// Actions that move and turn units.
#include <algorithm>

#include "sim/builtins/builtins.h"
#include "sim/rules/motion/flight.h"
#include "sim/rules/motion/following.h"
#include "sim/rules/motion/moves.h"
#include "sim/rules/motion/physique.h"
#include "sim/rules/motion/position.h"
#include "sim/rules/motion/walk.h"
#include "sim/rules/timeline/undo.h"
#include "sim/rules/unit/change.h"
#include "sim/rules/unit/signals.h"
#include "sim/runtime/server_side.h"

namespace tickgate {
namespace {

// None for a value that is neither a point nor a unit, which would otherwise stand for [0, 0].
std::optional<Vec2> PlaceOf(Engine& engine, const Value& value) {
  if (value.kind != Kind::kPoint && engine.Find(value.unit) == nullptr) return std::nullopt;
  return ClampToWorld(ToPoint(engine, value));
}

std::optional<Vec2> PlaceAt(const ActionInvocation& call, size_t parameter) {
  return PlaceOf(call.engine(), call.Evaluate(parameter));
}

bool MoveBy(const ActionInvocation& call) {
  enum : uint8_t { kBy, kTo, kHeight, kSlide };
  if (RefusesDisplacement(call)) return true;
  Engine& engine = call.engine();
  const Scope& scope = call.scope();
  Unit& unit = call.unit();
  const Vec2 here = engine.PositionOf(unit);
  bool has_place = true;
  const Vec2 step = Decide(engine, scope, [&](const Scope& at) {
    if (!call.Has(kTo)) return ClampToWorld(call.In(at).Point(kBy));
    const std::optional<Vec2> to = PlaceAt(call.In(at), kTo);
    has_place = to.has_value();
    return to.value_or(here) - here;
  });
  // Only the server could know that of a server clip, which then moves by nothing.
  if (!has_place && !scope.on_server) return false;
  const ExpressionId written = call.argument(kHeight).expression;
  const Fixed height = written ? DecideNumber(engine, scope, written) : Fixed{};
  if (scope.clip) return StartMove(engine, scope, step, height, call.Flag(kSlide));
  const auto shove = call.Flag(kSlide) ? ShoveAlongWalls : Shove;
  const Vec2 moved =
      height.raw != 0 ? Teleport(engine, unit, here + step) : shove(engine, unit, step);
  RecordMove(engine, scope.run, unit, AsTeleport(unit, moved));
  return true;
}

bool ChaseAfter(const ActionInvocation& call) {
  enum : uint8_t { kTo, kSpeed, kGap };
  Engine& engine = call.engine();
  const Value to = call.Evaluate(kTo);
  Chase chase{.quarry = to.unit,
              .goal = PlaceOf(engine, to).value_or(engine.PositionOf(call.unit()))};
  chase.speed = std::clamp(call.Number(kSpeed), Fixed{}, kWorldEdge);
  chase.gap = std::clamp(call.Number(kGap), Fixed{}, kWorldEdge);
  if (const Unit* quarry = engine.Find(to.unit); quarry != nullptr && !call.Has(kGap)) {
    chase.gap =
        ClampToWorld(engine.pack[quarry->type].radius + engine.pack[call.unit().type].radius);
  }
  return StartChase(engine, call.scope(), chase);
}

bool Attach(const ActionInvocation& call) {
  const Unit* carrier = FindReachable(call.engine(), call.UnitAt(0));
  const Vec2 offset = ClampToWorld(call.Point(1));
  return carrier != nullptr && carrier != &call.unit() &&
         StartAttachment(call.engine(), call.scope(), *carrier, offset);
}

bool TeleportTo(const ActionInvocation& call) {
  enum : uint8_t { kTo, kHeight };
  if (RefusesDisplacement(call)) return true;
  const std::optional<Vec2> to = PlaceAt(call, kTo);
  if (!to) return false;
  const Fixed height = call.Number(kHeight);
  call.Teleport(call.self(), *to);
  if (!call.Has(kHeight)) return true;
  Changing(call.engine(), call.unit());
  Body* body = BodyFor(call.engine(), call.unit());
  if (body != nullptr) SetHeight(call.engine(), call.unit(), *body, height);
  return body != nullptr;
}

void LinkTeleport(Pack& pack, Action& action) {
  pack.has_bodies = pack.has_bodies || action.arguments.back().given;
}

bool WalkToPlace(const ActionInvocation& call) {
  const std::optional<Vec2> to = PlaceAt(call, 0);
  if (to) WalkTo(call.engine(), call.scope(), *to);
  return to.has_value();
}

bool Face(const ActionInvocation& call) {
  const std::optional<Vec2> to = PlaceAt(call, 0);
  if (!to) return false;
  Changing(call.engine(), call.unit());
  TurnTo(call.engine(), call.unit(), *to - call.engine().PositionOf(call.unit()));
  return true;
}

bool SteerBy(const ActionInvocation& call) {
  enum : uint8_t { kDirection, kStrafe };
  const Vec2 facing = call.unit().facing;
  Steer(call.engine(), call.scope(), call.Point(kDirection));
  if (call.Flag(kStrafe)) TurnTo(call.engine(), call.unit(), facing);
  return true;
}

}  // namespace

bool RefusesDisplacement(const ActionInvocation& call) {
  const Scope& scope = call.scope();
  const SignalId before = call.engine().pack.SignalOf(LaterSignal::kBeforeDisplaced);
  return before && scope.holder != scope.self &&
         !Offer(call.engine(), *scope.self, {before, scope.context.source}, CauseOf(scope.context));
}

void AddMotionActions(Vocabulary& words) {
  const Parameter to = Required("to", Kind::kPoint, "A unit or a point");
  words.Add(SendingResults(MakeAction(
      "move", "Moves in a line or an arc; spread over a clip's `for`",
      {Optional("by", Kind::kPoint, "A step, in world axes"),
       Optional("to", Kind::kPoint, "A unit or a point"),
       Optional("height", Kind::kNumber, "Makes it an arc, which clears walls"),
       Later(Optional("slide", Kind::kFlag, "It goes on along a wall instead of stopping"))},
      MoveBy, Lasting::kOptional)));
  words.Add(MakeAction("chase", "Homes on a unit or a point while the clip is open",
                       {to, Required("speed", Kind::kNumber, "How far in a second"),
                        Optional("gap", Kind::kNumber, "How near it comes; touching by default")},
                       ChaseAfter, Lasting::kAlways));
  words.Add(
      MakeAction("attach", "Stays with a unit while the clip is open",
                 {Required("to", Kind::kUnit, "The unit"),
                  Optional("offset", Kind::kPoint, "From that unit; it turns with its facing")},
                 Attach, Lasting::kAlways));
  words.Add(Linked(LinkTeleport,
                   MakeAction("teleport", "Goes there at once",
                              {to, Later(Optional("height", Kind::kNumber,
                                                  "Above the ground; as it was by default"))},
                              TeleportTo)));
  words.Add(
      Linked(GiveRole<ActionRole::kSteer>,
             MakeAction("steer", "Walks that way at the unit's speed",
                        {Optional("direction", Kind::kPoint, "At most 1 long; without it, stops"),
                         Later(Optional("strafe", Kind::kFlag, "It keeps its facing"))},
                        SteerBy)));
  words.Add(Linked([](Pack& pack, Action&) { pack.has_paths = true; },
                   MakeAction("walk_to", "Walks there, round walls", {to}, WalkToPlace)));
  words.Add(MakeAction("face", "Turns toward a unit or a point", {to}, Face));
}

}  // namespace tickgate
