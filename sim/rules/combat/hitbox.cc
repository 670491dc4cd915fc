#include "sim/rules/combat/hitbox.h"

#include <algorithm>

#include "sim/rules/combat/filter.h"
#include "sim/rules/combat/hurtbox.h"
#include "sim/rules/expression/evaluate.h"
#include "sim/rules/motion/flight.h"
#include "sim/rules/motion/space.h"
#include "sim/rules/timeline/lasting.h"
#include "sim/rules/unit/traits.h"
#include "sim/runtime/server_side.h"

namespace tickgate {
namespace {

const std::vector<Argument>& ArgumentsOf(const Engine& engine, const Hitbox& hitbox) {
  return engine.pack[hitbox.action].arguments;
}

Shape ShapeOf(const Engine& engine, const Hitbox& hitbox) {
  const std::vector<Argument>& arguments = ArgumentsOf(engine, hitbox);
  Shape shape{Shape::Form::kCircle, hitbox.size.x, hitbox.size.y};
  if (arguments[kHitboxCone].given) shape.form = Shape::Form::kCone;
  if (arguments[kHitboxBox].given) shape.form = Shape::Form::kBox;
  return shape;
}

void ReadShape(Engine& engine, const Scope& scope, Hitbox& hitbox) {
  const std::vector<Argument>& arguments = ArgumentsOf(engine, hitbox);
  const auto number = [&](size_t parameter) {
    return DecideNumber(engine, scope, arguments[parameter].expression);
  };
  const auto point = [&](size_t parameter) {
    return ClampToWorld(Decide(engine, scope, [&](const Scope& at) {
      return ToPoint(engine, Evaluate(engine, at, engine.pack[arguments[parameter].expression]));
    }));
  };
  Vec2 size;
  if (arguments[kHitboxBox].given || arguments[kHitboxCone].given) {
    size = point(arguments[kHitboxBox].given ? kHitboxBox : kHitboxCone);
  } else if (arguments[kHitboxCircle].given) {
    size.x = ClampToWorld(number(kHitboxCircle));
  }
  hitbox.size = {std::max(size.x, {}), std::max(size.y, {})};
  hitbox.facing = scope.self->facing;
  if (arguments[kHitboxOffset].given) hitbox.offset = Rotate(point(kHitboxOffset), hitbox.facing);
  if (arguments[kHitboxHeight].given) {
    const Vec2 band = point(kHitboxHeight);
    hitbox.band = {std::min(band.x, band.y), std::max(band.x, band.y)};
  }
  hitbox.max_hits = arguments[kHitboxMaxHits].given ? number(kHitboxMaxHits).ToInt() : INT32_MAX;
  hitbox.since = hitbox.due = engine.now;
}

bool HasFixedShape(const Engine& engine, const Hitbox& hitbox) {
  const std::vector<Argument>& arguments = ArgumentsOf(engine, hitbox);
  return std::ranges::all_of(std::array{kHitboxCircle, kHitboxBox, kHitboxCone, kHitboxOffset,
                                        kHitboxMaxHits, kHitboxHeight},
                             [&](size_t parameter) {
                               return VolatilityOf(engine.pack, arguments[parameter].expression) ==
                                      Volatility::kConstant;
                             });
}

// One that has closed stays where it was.
Leg LegOf(Engine& engine, const Hitbox& hitbox) {
  return hitbox.clip ? engine.UnitOf(hitbox).leg : Leg::Still(hitbox.position, engine.now);
}

Box BoxOf(Engine& engine, const Hitbox& hitbox) {
  const Box box =
      BoxOf(LegOf(engine, hitbox), ShapeOf(engine, hitbox).reach() + engine.pack.hurtbox_reach);
  return {box.low + hitbox.offset, box.high + hitbox.offset};
}

bool IsTarget(Engine& engine, const Hitbox& hitbox, const Unit& attacker, const Unit& other) {
  const std::vector<Argument>& arguments = ArgumentsOf(engine, hitbox);
  const TagId sought = SoughtBy(arguments[kHitboxFinds]);
  return (sought ? IsFound(engine, other, sought) : other.tangible != 0) && &other != &attacker &&
         Admits(FilterOf(arguments[kHitboxTeam], TeamFilter::kEnemy), attacker, other);
}

// With a circle that lies at `offset` from the victim.
Flicks ContactInPlane(Engine& engine, const Hitbox& hitbox, const Unit& victim, Vec2 offset,
                      Fixed radius, Flicks since) {
  const Shape shape = ShapeOf(engine, hitbox);
  const auto in_its_axes = [&](Vec2 apart) {
    apart = apart + offset - hitbox.offset;
    if (shape.form == Shape::Form::kCircle) return apart;
    return Rotate(apart, {hitbox.facing.x, -hitbox.facing.y});
  };
  const auto touch = [&](Vec2 from, Vec2 to) {
    return TouchShape(in_its_axes(from), in_its_axes(to), radius, shape);
  };
  if (hitbox.clip) return FirstContact(engine.UnitOf(hitbox).leg, victim.leg, since, touch);
  const Vec2 apart = engine.PositionOf(victim) - hitbox.position;
  return since <= engine.now && touch(apart, apart) ? engine.now : kForever;
}

// It may be past, for a victim that has been within it since then.
Flicks ContactOf(Engine& engine, const Hitbox& hitbox, const Unit& victim) {
  const auto contact = [&](Vec2 offset, Fixed radius, Flicks since) {
    return ContactInPlane(engine, hitbox, victim, offset, radius, since);
  };
  if (!engine.pack.has_bodies) return contact({}, engine.pack[victim.type].radius, hitbox.since);
  const Band* band = ArgumentsOf(engine, hitbox)[kHitboxHeight].given ? &hitbox.band : nullptr;
  return FirstHurt(engine, engine.UnitOf(hitbox), band, victim, hitbox.since, contact);
}

// Marks or unmarks the units that it has touched, and forgets those that are gone.
void MarkTouched(Engine& engine, Hitbox& hitbox, bool mark) {
  for (Touched& touched : engine.Of<Touched>(engine.UnitOf(hitbox))) {
    if (touched.hitbox != hitbox.serial) continue;
    if (const Unit* victim = FindReachable(engine, touched.victim)) {
      engine.PendingOf(*victim).marked = mark;
    } else {
      ForgetTouch(engine, hitbox, touched);
    }
  }
}

// Until it is next swept, which is no later than `due`.
void StopWatching(Engine& engine, Hitbox& hitbox, Flicks due) {
  engine.indexes.hitboxes.Remove(Engine::SlotOf(hitbox));
  hitbox.watching = 0;
  hitbox.due = due;
}

// Notes each unit that it has newly touched by now, and when it may touch the next.
void Sweep(Engine& engine, Hitbox& hitbox) {
  Unit& attacker = engine.UnitOf(hitbox);
  hitbox.swept = 1;
  if (!MayWork(engine, attacker)) return StopWatching(engine, hitbox, engine.next_sample);
  hitbox.due = kForever;
  if (hitbox.clip && std::exchange(hitbox.watching, 1) == 0) IndexHitbox(engine, hitbox);
  Found victims(engine);
  MarkTouched(engine, hitbox, true);
  const size_t boxes = ForEachBody(engine, BoxOf(engine, hitbox), [&](Unit& other) {
    if (!IsTarget(engine, hitbox, attacker, other) || engine.PendingOf(other).marked) return;
    Charge(engine, 1);
    const Flicks time = ContactOf(engine, hitbox, other);
    if (time <= engine.now) return victims.Add(other);
    hitbox.due = std::min(hitbox.due, time);
  });
  MarkTouched(engine, hitbox, false);
  ChargeBoxes(engine, boxes);
  ChargeLooks(engine, engine.All<Touched>().CountOf(hitbox.unit));
  if (victims.size() != 0 && hitbox.clip) hitbox.position = engine.PositionOf(attacker);
  victims.ForEach([&](const Unit& victim) {
    const Touched touched{.hitbox = hitbox.serial,
                          .judgement = Judgement::kPending,
                          .victim = Engine::HandleOf(victim)};
    if (engine.Add(attacker, touched) != nullptr) ++hitbox.touches;
  });
}

void Reread(Engine& engine, Hitbox& hitbox) {
  for (Touched& touched : engine.Of<Touched>(engine.UnitOf(hitbox))) {
    if (touched.hitbox == hitbox.serial && touched.judgement == Judgement::kRefused) {
      ForgetTouch(engine, hitbox, touched);
    }
  }
  Scope scope = PlayingOf(engine, hitbox.clip).scope();
  scope.on_server = hitbox.on_server != 0;
  ReadShape(engine, scope, hitbox);
  StopWatching(engine, hitbox, engine.now);
}

bool HasTouched(Engine& engine, const Hitbox& hitbox, const Unit& victim) {
  return engine.FindIf<Touched>(engine.UnitOf(hitbox), [&](const Touched& touched) {
    return touched.hitbox == hitbox.serial && touched.victim.serial == victim.serial;
  }) != nullptr;
}

bool IsDue(const Engine& engine, const Hitbox& hitbox) {
  return hitbox.due <= engine.now || hitbox.touches != 0 || hitbox.stale != 0;
}

}  // namespace

bool OpenHitbox(Engine& engine, const Scope& scope, const Action& action) {
  Unit& unit = *scope.self;
  Hitbox opened{.action = engine.pack.IdOf(action),
                .on_server = scope.on_server ? 1U : 0U,
                .holder = Engine::HandleOf(*scope.holder),
                .context = scope.context,
                .position = engine.PositionOf(unit)};
  ReadShape(engine, scope, opened);
  const Hitbox* hitbox =
      scope.clip ? StartLasting(engine, scope, opened) : engine.Add(unit, opened);
  if (hitbox == nullptr) return false;
  Enqueue(engine, unit, Stage::kHits);
  return true;
}

void CloseHitbox(Engine& engine, Hitbox& hitbox) {
  if (hitbox.swept != 0 && hitbox.touches == 0) return RemoveHitbox(engine, hitbox);
  // However briefly it was open, it looks once.
  if (hitbox.swept == 0) hitbox.position = engine.PositionOf(engine.UnitOf(hitbox));
  StopWatching(engine, hitbox, hitbox.swept == 0 ? engine.now : kForever);
  hitbox.clip = {};
  hitbox.stale = 0;
}

void RemoveHitbox(Engine& engine, Hitbox& hitbox) {
  engine.indexes.hitboxes.Remove(Engine::SlotOf(hitbox));
  if (engine.audience.hitboxes != nullptr) {
    engine.audience.hitboxes->push_back(ViewOf(engine, hitbox));
  }
  for (Touched& touched : engine.Of<Touched>(engine.UnitOf(hitbox))) {
    if (touched.hitbox == hitbox.serial) ForgetTouch(engine, hitbox, touched);
  }
  engine.Remove(hitbox);
}

void IndexHitbox(Engine& engine, const Hitbox& hitbox) {
  engine.indexes.hitboxes.Place(Engine::SlotOf(hitbox), BoxOf(engine, hitbox));
}

void RereadHitboxes(Engine& engine, Unit& unit) {
  for (Hitbox& hitbox : engine.Of<Hitbox>(unit)) {
    if (!hitbox.clip) continue;
    if (hitbox.facing == unit.facing && hitbox.refusals == 0 && HasFixedShape(engine, hitbox)) {
      continue;
    }
    hitbox.stale = 1;
    Enqueue(engine, unit, Stage::kHits);
  }
}

bool HasHitboxToSample(Engine& engine, const Unit& unit) {
  return engine.FindIf<Hitbox>(unit, [&](const Hitbox& hitbox) {
    return hitbox.refusals != 0 || !HasFixedShape(engine, hitbox);
  }) != nullptr;
}

void PredictHits(Engine& engine, Unit& unit) {
  for (Hitbox& hitbox : engine.Of<Hitbox>(unit)) {
    if (!hitbox.clip) continue;
    StopWatching(engine, hitbox, engine.now);
    Enqueue(engine, unit, Stage::kHits);
  }
  if (unit.tangible == 0 && !engine.pack[unit.type].sought) return;
  size_t boxes = 0;
  size_t looks = 0;
  engine.indexes.hitboxes.Search(
      BoxOf(unit.leg, engine.pack[unit.type].radius), [&](uint32_t slot) {
        Hitbox& hitbox = engine.All<Hitbox>()[slot];
        Unit& attacker = engine.UnitOf(hitbox);
        ++boxes;
        if (hitbox.due <= engine.now || !IsTarget(engine, hitbox, attacker, unit)) return;
        Charge(engine, 1);
        const Flicks time = ContactOf(engine, hitbox, unit);
        if (time >= hitbox.due) return;
        looks += engine.All<Touched>().CountOf(hitbox.unit);
        if (HasTouched(engine, hitbox, unit)) return;
        hitbox.due = time;
        if (time > engine.now) return Hasten(engine, attacker, time);
        Enqueue(engine, attacker, Stage::kHits);
      });
  ChargeBoxes(engine, boxes);
  ChargeLooks(engine, looks);
}

void NoteTouchesReached(Engine& engine, Unit& unit) {
  for (Hitbox& hitbox : engine.Of<Hitbox>(unit)) {
    if (hitbox.due > engine.now) continue;
    BillSourceOf(engine, unit, hitbox.context);
    Sweep(engine, hitbox);
  }
  if (HasHitsDue(engine, unit)) Enqueue(engine, unit, Stage::kHits);
}

void NoteTouches(Engine& engine, Hitbox& hitbox) {
  if (std::exchange(hitbox.stale, 0) != 0) {
    Charge(engine, 1);
    Reread(engine, hitbox);
  }
  if (hitbox.due <= engine.now) Sweep(engine, hitbox);
}

bool HasHitsDue(Engine& engine, const Unit& unit) {
  return engine.FindIf<Hitbox>(unit, [&](const Hitbox& hitbox) { return IsDue(engine, hitbox); }) !=
         nullptr;
}

void ForgetTouch(Engine& engine, Hitbox& hitbox, Touched& touched) {
  if (touched.judgement == Judgement::kHit) --engine.indexes.remembered_hits;
  if (touched.judgement == Judgement::kRefused) --hitbox.refusals;
  if (touched.judgement == Judgement::kPending) --hitbox.touches;
  engine.Remove(touched);
}

HitboxView ViewOf(Engine& engine, const Hitbox& hitbox) {
  constexpr std::string_view kForms[] = {"circle", "box", "cone"};
  const Unit& unit = engine.UnitOf(hitbox);
  HitboxView view{Engine::HandleOf(unit), kForms[static_cast<size_t>(ShapeOf(engine, hitbox).form)],
                  hitbox.size, LegOf(engine, hitbox).At(engine.now) + hitbox.offset, hitbox.facing};
  if (ArgumentsOf(engine, hitbox)[kHitboxHeight].given) {
    const Fixed height = HeightOf(engine, unit);
    view.heights = Vec2{hitbox.band.low + height, hitbox.band.high + height};
  }
  return view;
}

}  // namespace tickgate
