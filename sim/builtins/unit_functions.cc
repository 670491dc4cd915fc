// Functions that ask what a unit is, and where. One that is gone is as it last was, with no traits.
#include <algorithm>

#include "sim/builtins/builtins.h"
#include "sim/rules/combat/applications.h"
#include "sim/rules/combat/score.h"
#include "sim/rules/unit/ownership.h"
#include "sim/rules/unit/traits.h"

namespace tickgate {
namespace {

// A field of the unit in the first argument; zero if that is no unit.
template <auto kField>
Value FieldOf(const FunctionInvocation& call) {
  const Unit* unit = call.UnitOrSelf(0);
  return Value::Of(unit != nullptr ? unit->*kField : Unit{}.*kField);
}

Value Position(const FunctionInvocation& call) {
  const Unit* unit = call.UnitOrSelf(0);
  return Value::Of(unit != nullptr ? call.engine().PositionOf(*unit) : Vec2{});
}

Value Travelled(const FunctionInvocation& call) {
  const Unit* unit = call.UnitOrSelf(0);
  if (unit == nullptr) return {};
  return Value::Of(unit->travelled + Length(call.engine().PositionOf(*unit) - unit->leg.start));
}

Value Exists(const FunctionInvocation& call) {
  const Unit* unit = call.UnitOrSelf(0);
  return Value::Of(unit != nullptr && unit->life == Life::kAlive);
}

Value TeamOf(const FunctionInvocation& call) {
  const Unit* unit = call.UnitOrSelf(0);
  return Value::Of(Fixed::FromInt(unit != nullptr ? unit->team : 0));
}

template <bool kAllied>
Value IsOnTeam(const FunctionInvocation& call) {
  const Unit* unit = call.UnitOrSelf(0);
  return Value::Of(unit != nullptr && (unit->team == call.unit().team) == kAllied);
}

void LinkEnemy(Pack& pack, Expression& call) {
  call.needs_enemy = !call.children.empty() && pack[call.children[0]].is_other;
}

Value IsOfType(const FunctionInvocation& call) {
  const Unit* unit = call.UnitOrSelf(1);
  return Value::Of(unit != nullptr && unit->type == call.Named<UnitType>(0));
}

// A slot has its own tags, and those of the skill in it.
Value IsTagged(const FunctionInvocation& call) {
  Engine& engine = call.engine();
  const TagId tag = call.Named<TagName>(0);
  const Value subject = call.Has(1) ? call.Evaluate(1) : Value::Of(call.self());
  if (const Unit* unit = engine.Find(subject.unit)) return Value::Of(HasTag(engine, *unit, tag));
  const auto has_it = [&](const Value& value) {
    return std::ranges::count(TagsOf(engine.pack, DefinitionIn(value)), tag) != 0;
  };
  return Value::Of(has_it(subject) || has_it(ValueOf(IdIn<Skill>(engine, call.unit(), subject))));
}

Value TypeOf(const FunctionInvocation& call) {
  const Unit* unit = call.UnitOrSelf(0);
  return unit != nullptr ? ValueOf(unit->type) : Value{};
}

Value TargetOf(const FunctionInvocation& call) {
  const Unit* unit = call.UnitOrSelf(0);
  return Value::Of(unit != nullptr ? unit->context.target : UnitHandle{});
}

Value SeatOf(const FunctionInvocation& call) {
  const Unit* unit = call.UnitOrSelf(0);
  return Value::Of(NumberOf(unit != nullptr ? unit->seat : Seat{}));
}

// Those of the named status on the unit or, without arguments, the scope's own.
template <typename Visit>
void ForEachStatusMeant(const FunctionInvocation& call, Visit&& visit) {
  const Unit* unit = call.Has(0) ? call.UnitOrSelf(1) : call.scope().holder;
  if (unit == nullptr) return;
  const StatusId named = call.Has(0) ? call.Named<StatusDef>(0) : StatusId{};
  for (const Status& status : call.engine().Of<Status>(*unit)) {
    if (call.Has(0) ? status.status == named : status.context.board == call.scope().context.board) {
      visit(status);
    }
  }
}

Value Stacks(const FunctionInvocation& call) {
  Fixed stacks;
  ForEachStatusMeant(
      call, [&](const Status& status) { stacks = stacks + Fixed::FromInt(status.stacks); });
  return Value::Of(stacks);
}

Value SecondsRemaining(const FunctionInvocation& call) {
  Engine& engine = call.engine();
  Flicks longest;
  ForEachStatusMeant(call, [&](const Status& status) {
    const Flicks left = TimeUntil(engine, status, LastEndOf(engine, status));
    if (left != kForever) longest = std::max(longest, left);
  });
  return Value::Of(ToSeconds(longest));
}

Value OwnScore(const FunctionInvocation& call) {
  const int32_t team = call.Has(0) ? ToInt32(call.Number(0)) : call.unit().team;
  return Value::Of(ScoreOf(call.engine().world, team));
}

}  // namespace

void AddUnitFunctions(Vocabulary& words) {
  using enum Volatility;
  const Parameter unit = Optional("unit", Kind::kUnit, "self by default");
  const auto of_unit = [&](const char* name, const char* help, Kind result, FunctionBody run,
                           Volatility volatility) {
    return MakeFunction(name, help, {unit}, result, run, volatility);
  };
  words.Add(of_unit("owner", "The first in the line of units that spawned it", Kind::kUnit,
                    FieldOf<&Unit::owner>, kAmbient));
  words.Add(of_unit("position", "Where it is", Kind::kPoint, Position, kAmbient));
  words.Add(
      of_unit("facing", "Its heading, 1 long", Kind::kPoint, FieldOf<&Unit::facing>, kAmbient));
  words.Add(of_unit("origin", "Where it spawned", Kind::kPoint, FieldOf<&Unit::origin>, kConstant));
  words.Add(
      Linked([](Pack& pack, Expression&) { pack.has_odometers = true; },
             of_unit("travelled", "How far it has moved", Kind::kNumber, Travelled, kAmbient)));
  words.Add(of_unit("exists", "Whether it exists", Kind::kNumber, Exists, kOwn));
  words.Add(of_unit("team", "Its team", Kind::kNumber, TeamOf, kOwn));
  words.Add(Later(
      of_unit("seat", "The seat that it obeys, from 1; 0 for none", Kind::kNumber, SeatOf, kOwn)));
  words.Add(Later(of_unit("type", "Its type", Kind::kUnitType, TypeOf, kConstant)));
  words.Add(Later(of_unit("target_of", "The target that it was spawned with", Kind::kUnit, TargetOf,
                          kAmbient)));
  words.Add(Linked(LinkEnemy, of_unit("enemy", "Whether its team differs from self's",
                                      Kind::kNumber, IsOnTeam<false>, kOwn)));
  words.Add(of_unit("ally", "Whether its team is self's", Kind::kNumber, IsOnTeam<true>, kOwn));
  words.Add(MakeFunction("is", "Whether the unit is of that type",
                         {Required("type", Kind::kUnitType, "A unit type"), unit}, Kind::kNumber,
                         IsOfType, kConstant));
  words.Add(MakeFunction(
      "has", "Whether the unit has that tag or status",
      {Required("tag", Kind::kTag, "A tag or a status"),
       Optional("unit", Kind::kAny, "self by default; or a skill, status, type or slot")},
      Kind::kNumber, IsTagged, kOwn));
  words.Add(MakeFunction("stacks", "The unit's stacks of a status",
                         {Optional("status", Kind::kStatus, "This status by default"), unit},
                         Kind::kNumber, Stacks, kOwn));
  words.Add(Later(MakeFunction("remaining", "Seconds until a status runs out; 0 if it has no time",
                               {Optional("status", Kind::kStatus, "This status by default"), unit},
                               Kind::kNumber, SecondsRemaining, kAmbient)));
  words.Add(MakeFunction("score", "A team's score",
                         {Optional("team", Kind::kNumber, "self's by default")}, Kind::kNumber,
                         OwnScore, kAmbient));
}

}  // namespace tickgate
