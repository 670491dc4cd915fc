// Actions on attributes, variables, units' lives and the score.
#include <array>

#include "sim/builtins/builtins.h"
#include "sim/rules/actions.h"
#include "sim/rules/combat/score.h"
#include "sim/rules/timeline/lasting.h"
#include "sim/rules/timeline/undo.h"
#include "sim/rules/unit/change.h"
#include "sim/rules/unit/life.h"
#include "sim/rules/unit/ownership.h"
#include "sim/rules/unit/variables.h"
#include "sim/runtime/meter.h"
#include "sim/runtime/probing.h"

namespace tickgate {
namespace {

// The values of some assignments, all read before any is made.
class Amounts {
 public:
  Amounts(const ActionInvocation& call, size_t parameter)
      : rows_(call.argument(parameter).assignments) {
    ChargeLooks(call.engine(), rows_.size());
    for (size_t i = 0; i < rows_.size(); ++i) {
      values_[i] = DecideNumber(call.engine(), call.scope(), rows_[i].value).raw;
    }
  }

  template <typename Visit>
  void ForEach(Visit&& visit) const {
    for (size_t i = 0; i < rows_.size(); ++i) visit(AttributeId{rows_[i].name}, Fixed{values_[i]});
  }

  void SetOn(Engine& engine, Unit& unit, Handle<Run> run) const {
    ForEach([&](AttributeId attribute, Fixed value) {
      RecordChange(engine, run, unit, attribute, value - ReadBase(engine, unit, attribute));
      WriteBase(engine, unit, attribute, value);
    });
    ForEach([&](AttributeId attribute, Fixed value) {
      KeepInBounds(engine, unit, attribute);
      // Rewinding undoes only what the bounds let through.
      RecordChange(engine, run, unit, attribute, ReadBase(engine, unit, attribute) - value);
    });
  }

 private:
  const std::vector<Assignment>& rows_;
  std::array<int64_t, kMaxAttributesPerUnit> values_;
};

// Its arguments are read only for a listener, and so by a probe.
bool Cue(const ActionInvocation& call) {
  enum : uint8_t { kName, kAt, kTarget, kAmount };
  Engine& engine = call.engine();
  if (engine.audience.events == nullptr) return true;
  Probing probing(engine, OutsidersProbe(engine, call.unit()));
  const Scope scope = probing.In(call.scope());
  const ActionInvocation reading = call.In(scope);
  Event event = engine.EventOf(&call.unit(),
                               {.kind = EventKind::kCue,
                                .other = reading.UnitAt(kTarget),
                                .name = call.Text(kName),
                                .amount = reading.Number(kAmount),
                                .place = call.action().place},
                               scope.context.skill);
  event.point = call.Has(kAt) ? ClampToWorld(reading.Point(kAt)) : event.position;
  if (const Run* run = engine.Find(scope.run)) {
    event.timeline = engine.pack[run->timeline].name;
    event.render = engine.pack[run->timeline].update == UpdateMode::kRender;
  }
  engine.audience.events->OnEvent(event);
  return true;
}

bool Set(const ActionInvocation& call) {
  Amounts(call, 0).SetOn(call.engine(), call.unit(), call.scope().run);
  return true;
}

bool Add(const ActionInvocation& call) {
  Engine& engine = call.engine();
  const Scope& scope = call.scope();
  Unit& unit = call.unit();
  Amounts(call, 0).ForEach([&](AttributeId attribute, Fixed amount) {
    if (scope.clip) {
      Changing(engine, unit);
      StartLasting(engine, scope, Spread{.attribute = attribute, .total = amount});
    } else {
      RecordChange(engine, scope.run, unit, attribute, AddToBase(engine, unit, attribute, amount));
    }
  });
  return true;
}

// `write(name, value)` says whether there was room.
template <typename Write>
bool Assign(const ActionInvocation& call, Write&& write) {
  Engine& engine = call.engine();
  bool fitted = true;
  for (const Assignment& row : call.argument(0).assignments) {
    Charge(engine, 1);
    const ListFrame frame(engine);
    fitted = write({row.name}, Evaluate(engine, call.scope(), engine.pack[row.value])) && fitted;
  }
  return fitted;
}

bool Let(const ActionInvocation& call) {
  return Assign(call, [&](VariableId name, const Value& value) {
    return LetVariable(call.engine(), call.scope(), name, value);
  });
}

bool Remember(const ActionInvocation& call) {
  return Assign(call, [&](VariableId name, const Value& value) {
    return RememberVariable(call.engine(), call.unit(), name, value);
  });
}

enum SpawnParameter : uint8_t {
  kSpawnType,
  kSpawnAt,
  kSpawnFacing,
  kSpawnTeam,
  kSpawnSet,
  kSpawnDo,
  kSpawnCopy,
  kSpawnHero,
  kSpawnAs,
  kSpawnWhileOpen
};

void LinkSpawn(Pack& pack, Action& action) {
  pack.has_handovers = pack.has_handovers || action.arguments[kSpawnHero].given;
  const Argument& while_open = action.arguments[kSpawnWhileOpen];
  action.may_last = while_open.given && while_open.index != 0;
}

// A copy of what no skill made, such as a hero, keeps the skill and the level that it inherited.
void TakeAfter(Engine& engine, const Unit& model, Unit& unit) {
  CopyBases(engine, model, unit);
  CopyMemory(engine, model, unit);
  if (!model.context.skill) return;
  unit.context.skill = model.context.skill;
  unit.context.status = model.context.status;
  unit.context.level = model.context.level;
}

bool Spawn(const ActionInvocation& call) {
  Engine& engine = call.engine();
  const Unit& spawner = call.unit();
  Placement placement{.type = call.Named<UnitType>(kSpawnType)};
  const Seat seat = call.Flag(kSpawnHero) ? spawner.seat : Seat{};
  if (!placement.type || (call.Flag(kSpawnHero) && !seat)) return false;
  if (seat && !MayChangeHero(engine, seat)) {
    ReportCutoff(engine, spawner, "hero", call.action().place);
    return false;
  }
  const Unit* model = FindReachable(engine, call.UnitAt(kSpawnCopy));
  placement.position =
      call.Has(kSpawnAt) ? ClampToWorld(call.Point(kSpawnAt)) : engine.PositionOf(spawner);
  Vec2 facing = WithLength(ClampToWorld(call.Point(kSpawnFacing)), kFixedOne);
  if (facing == Vec2{}) facing = spawner.facing;
  placement.team = call.Has(kSpawnTeam) ? ToInt32(call.Number(kSpawnTeam)) : spawner.team;
  const Amounts amounts(call, kSpawnSet);
  Unit* unit = AddSpawnedUnit(engine, call.scope(), placement, facing, seat);
  if (unit == nullptr) return false;
  if (seat) MakeHero(engine, *unit, seat);
  const Context inherited = unit->context;
  if (model != nullptr) TakeAfter(engine, *model, *unit);
  const UnitHandle handle = Engine::HandleOf(*unit);
  if (const Argument& as = call.argument(kSpawnAs); as.given) {
    LetVariable(engine, call.scope(), {as.index}, Value::Of(handle));
  }
  const bool stays = !call.scope().clip ||
                     StartLasting(engine, call.scope(), ClipHold{.spawned = handle}) != nullptr;
  amounts.SetOn(engine, *unit, {});
  StartUnit(engine, *unit, seat, model);
  RunActions(engine, ScopeOf(*unit, model != nullptr ? inherited : unit->context),
             call.argument(kSpawnDo).actions);
  if (!stays) Despawn(engine, *unit);
  return stays;
}

}  // namespace

void AddStateActions(Vocabulary& words) {
  words.Add(MakeAction(
      "cue", "Tells the presentation layer; changes nothing",
      {Required("name", Kind::kText, "Any text"),
       Later(Optional("at", Kind::kPoint, "A point for the game; the unit's place by default")),
       Later(Optional("target", Kind::kUnit, "A unit for the game")),
       Later(Optional("amount", Kind::kNumber, "A number for the game"))},
      Cue));
  words.Add(SendingResults(
      MakeAction("set", "Sets base values, all at once",
                 {Required("attributes", Kind::kAttributes, "Attribute: value")}, Set)));
  words.Add(SendingResults(MakeAction(
      "add", "Adds to base values; spread evenly over a clip's `for`",
      {Required("attributes", Kind::kAttributes, "Attribute: amount")}, Add, Lasting::kOptional)));
  const Parameter variables = Required("variables", Kind::kVariables, "Variable: value");
  words.Add(
      MakeAction("let", "Sets variables of this cast, status or spawned unit", {variables}, Let));
  words.Add(
      MakeAction("remember", "Sets variables on the unit's blackboard", {variables}, Remember));
  words.Add(MakeAction("do", "Runs actions in order",
                       {Required("actions", Kind::kActions, "One action or a list")},
                       [](const ActionInvocation& call) {
                         return RunActions(call.engine(), call.scope(), call.argument(0).actions);
                       }));
  words.Add(Linked(
      LinkSpawn,
      MakeAction(
          "spawn", "Makes a unit",
          {Required("type", Kind::kUnitType, "Its type"),
           Optional("at", Kind::kPoint, "Where; at this unit by default"),
           Optional("facing", Kind::kPoint, "A direction; this unit's by default"),
           Optional("team", Kind::kNumber, "This unit's by default"),
           Optional("set", Kind::kAttributes, "Its first values, as this unit reads them"),
           Optional("do", Kind::kActions, "Actions that it runs first"),
           Later(Optional("copy", Kind::kUnit,
                          "Takes its values, slots, variables, skill and level")),
           Later(Optional("hero", Kind::kFlag, "true makes it the hero of this unit's seat")),
           Later(Optional("as", Kind::kVariable, "A variable of this cast, to hold it")),
           Later(Optional("while_open", Kind::kFlag, "true despawns it when its clip closes"))},
          Spawn)));
  words.Add(MakeAction("despawn", "Removes the unit once what is due for it has run", {},
                       [](const ActionInvocation& call) {
                         Despawn(call.engine(), call.unit());
                         return true;
                       }));
  words.Add(MakeAction("score", "Adds to the score of the unit's team",
                       {Required("points", Kind::kNumber, "How many")},
                       [](const ActionInvocation& call) {
                         AddScore(call.engine(), call.unit(), call.Number(0));
                         return true;
                       }));
  words.Add(MakeAction("win", "Ends the match, won by the unit's team", {},
                       [](const ActionInvocation& call) {
                         ClaimWin(call.engine(), call.unit());
                         return true;
                       }));
}

}  // namespace tickgate
