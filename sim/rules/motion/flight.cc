#include "sim/rules/motion/flight.h"

#include <algorithm>

#include "sim/rules/motion/following.h"
#include "sim/rules/motion/glide.h"
#include "sim/rules/motion/moves.h"
#include "sim/rules/motion/physique.h"
#include "sim/rules/motion/position.h"
#include "sim/rules/unit/change.h"

namespace tickgate {
namespace {

int64_t TimeFlown(const Flight& flight, Flicks local) {
  return std::max<int64_t>((local - flight.since).count, 0);
}

Fixed FlightHeight(const Flight& flight, Flicks local) {
  const int64_t time = TimeFlown(flight, local);
  const Fixed mean_climb = flight.climb - Share(flight.gravity, time, 2 * kFlicksPerSecond);
  return std::clamp(flight.height + Share(mean_climb, time, kFlicksPerSecond), {}, kWorldEdge);
}

// How fast it will be falling when it lands.
Fixed FallOf(const Flight& flight) {
  return {SquareRoot(Multiply(flight.climb.raw, flight.climb.raw) +
                     Multiply(2 * flight.gravity.raw, flight.height.raw))};
}

// On its unit's clock.
Flicks LandingOf(const Flight& flight) {
  if (flight.gravity.raw != 0) {
    return Later(flight.since, TimeToGo(flight.climb + FallOf(flight), flight.gravity));
  }
  if (flight.climb.raw >= 0) return kForever;
  return Later(flight.since, TimeToGo(flight.height, -flight.climb));
}

void Launch(Engine& engine, Unit& unit, Body& body, Fixed height, Fixed climb) {
  EndLeg(engine, unit);
  if (height.raw == 0) climb = std::max(climb, {});
  body.flight = {engine.LocalNow(unit), height, ClampToWorld(climb), body.flight.gravity};
}

Fixed PresentHeight(const Engine& engine, const Unit& unit, const Body& body) {
  return FlightHeight(body.flight, engine.LocalNow(unit));
}

Rise OwnRise(Engine& engine, const Unit& unit, const Body& body) {
  const Flight& flight = body.flight;
  Flicks to = EndOfArcs(engine, unit);
  if (IsInFlight(body) && unit.clock.scale.raw != 0 &&
      (flight.climb.raw != 0 || flight.gravity.raw != 0)) {
    to = std::min({to, unit.clock.When(LandingOf(flight)), engine.now + kLongestLeg});
  }
  const auto height_at = [&](Flicks time) {
    return ClampToWorld(FlightHeight(flight, unit.clock.At(time)) + ArcsAt(engine, unit, time));
  };
  const Fixed start = height_at(engine.now);
  if (to == kForever) return Rise::Flat(start, engine.now);
  to = std::clamp(to, engine.now + kOneFlick, engine.now + kLongestLeg);
  const Fixed end = height_at(to);
  const Fixed middle = height_at(Flicks{(engine.now + to).count / 2});
  return {engine.now, to, start, end, ClampToWorld(middle - Share(start + end, 1, 2))};
}

// What is carried has no motion of its own.
Rise CarriedRise(Engine& engine, Unit& unit, Body& body, const Unit& carrier) {
  body.carried = 1;
  SetVelocity(engine, unit, body, {});
  Launch(engine, unit, body, {}, {});
  const Rise rise = RiseOf(engine, carrier);
  return rise.to > engine.now ? rise : Rise::Flat(rise.end, engine.now);
}

// With gravity it falls from where it is let go. Without, it would hang there for good.
void LetGo(Engine& engine, Unit& unit, Body& body) {
  UpdateBody(engine, unit, body);
  body.carried = 0;
  if (body.flight.gravity.raw == 0) return;
  SetHeight(engine, unit, body, body.rise.At(engine.now));
}

}  // namespace

Fixed HeightOf(Engine& engine, const Unit& unit) {
  const Body* body = FindBody(engine, unit);
  if (body == nullptr) return ArcsAt(engine, unit, engine.now);
  if (body->carried != 0) return body->rise.At(engine.now);
  return PresentHeight(engine, unit, *body) + ArcsAt(engine, unit, engine.now);
}

Fixed ClimbOf(const Engine& engine, const Unit& unit, const Body& body) {
  if (!IsInFlight(body)) return {};
  const int64_t time = TimeFlown(body.flight, engine.LocalNow(unit));
  return body.flight.climb - Share(body.flight.gravity, time, kFlicksPerSecond);
}

bool IsAirborne(Engine& engine, const Unit& unit) {
  const Body* body = FindBody(engine, unit);
  return IsInArc(engine, unit) ||
         (body != nullptr && (IsInFlight(*body) || HeightOf(engine, unit).raw > 0));
}

void SetClimb(Engine& engine, Unit& unit, Body& body, Fixed climb) {
  Launch(engine, unit, body, PresentHeight(engine, unit, body), climb);
}

void SetHeight(Engine& engine, Unit& unit, Body& body, Fixed height) {
  Launch(engine, unit, body, std::clamp(height, {}, kWorldEdge), ClimbOf(engine, unit, body));
}

void SetGravity(Engine& engine, Unit& unit, Body& body, Fixed gravity) {
  if (gravity == body.flight.gravity) return;
  SetClimb(engine, unit, body, ClimbOf(engine, unit, body));
  body.flight.gravity = gravity;
}

void EndRise(Engine& engine, Unit& unit, Body& body) {
  EndLeg(engine, unit);
  if (!IsInFlight(body) || engine.LocalNow(unit) < LandingOf(body.flight)) return;
  Changing(engine, unit);
  body.fall = FallOf(body.flight);
  Launch(engine, unit, body, {}, {});
  Land(engine, unit);
}

bool PlanRise(Engine& engine, Unit& unit) {
  const Attachment* attachment = FindAttachment(engine, unit);
  const Unit* carrier = attachment != nullptr ? engine.Find(attachment->carrier) : nullptr;
  const bool is_lifted = carrier != nullptr && FindBody(engine, *carrier) != nullptr;
  Body* body = is_lifted ? BodyFor(engine, unit) : FindBody(engine, unit);
  if (body == nullptr) return false;
  if (carrier == nullptr && body->carried != 0) LetGo(engine, unit, *body);
  const Rise rise = carrier != nullptr ? CarriedRise(engine, unit, *body, *carrier)
                                       : OwnRise(engine, unit, *body);
  const bool stays = !rise.moves() && !body->rise.moves() && rise.start == body->rise.start;
  if (stays || rise == body->rise) return false;
  body->rise = rise;
  return true;
}

Rise RiseOf(Engine& engine, const Unit& unit) {
  const Body* body = FindBody(engine, unit);
  return body != nullptr ? body->rise : Rise{};
}

}  // namespace tickgate
