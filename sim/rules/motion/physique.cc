#include "sim/rules/motion/physique.h"

#include <algorithm>

#include "sim/rules/expression/evaluate.h"
#include "sim/rules/motion/flight.h"
#include "sim/rules/motion/glide.h"
#include "sim/rules/motion/position.h"
#include "sim/rules/unit/traits.h"

namespace tickgate {
namespace {

// One trait, as the last of its givers states it.
struct Stated {
  ExpressionId expression;
  const Context* context = nullptr;

  void Note(ExpressionId stated, const Giver& giver) {
    if (stated) *this = {stated, giver.context};
  }
  Fixed Read(Engine& engine, Unit& unit, Fixed otherwise = {}) const {
    if (!expression) return otherwise;
    return std::clamp(EvaluateNumber(engine, ScopeOf(unit, *context), expression), {}, kWorldEdge);
  }
};

struct Physique {
  Stated gravity;
  Stated drag;
  Stated mass;
  Stated tall;
};

Physique PhysiqueOf(Engine& engine, const Unit& unit) {
  Physique physique;
  AnyTraits(engine, unit, [&](const Traits& traits, const Giver& giver) {
    physique.gravity.Note(traits.gravity, giver);
    physique.drag.Note(traits.drag, giver);
    physique.mass.Note(traits.mass, giver);
    physique.tall.Note(traits.tall, giver);
    return false;
  });
  return physique;
}

}  // namespace

Body* BodyFor(Engine& engine, Unit& unit) {
  if (Body* body = FindBody(engine, unit)) return body;
  return engine.Add(unit, Body{});
}

void NoteBodyTraits(Engine& engine, Unit& unit, const Traits& traits) {
  // Gravity and drag need no record until there is a push.
  if (traits.mass || traits.tall || !traits.hurtboxes.empty()) BodyFor(engine, unit);
  if (!traits.hurtboxes.empty()) Reshape(engine, unit);
}

void Reshape(Engine& engine, Unit& unit) {
  EndLeg(engine, unit);
  engine.PendingOf(unit).displaced = true;
}

void UpdateBody(Engine& engine, Unit& unit, Body& body) {
  const Physique physique = PhysiqueOf(engine, unit);
  // What has no effect is left unread, so that it costs nothing and rolls nothing.
  if (IsGliding(body)) SetDrag(engine, unit, body, physique.drag.Read(engine, unit));
  if (IsInFlight(body) || body.carried != 0) {
    SetGravity(engine, unit, body, physique.gravity.Read(engine, unit));
  }
  const Fixed mass = physique.mass.Read(engine, unit);
  const Fixed tall = physique.tall.Read(engine, unit, kWorldEdge);
  if (mass == body.mass && tall == body.tall) return;
  Reshape(engine, unit);
  body.mass = mass;
  body.tall = tall;
}

Volatility VolatilityOfBody(Engine& engine, const Unit& unit) {
  const Body* body = FindBody(engine, unit);
  if (body == nullptr) return Volatility::kConstant;
  const Physique physique = PhysiqueOf(engine, unit);
  const auto of = [&](const Stated& stated, bool matters) {
    return matters ? VolatilityOf(engine.pack, stated.expression) : Volatility::kConstant;
  };
  return std::max({of(physique.drag, IsGliding(*body)), of(physique.gravity, IsInFlight(*body)),
                   of(physique.mass, true), of(physique.tall, true)});
}

}  // namespace tickgate
