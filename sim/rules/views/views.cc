#include "sim/rules/views/views.h"

#include <algorithm>

#include "sim/rules/combat/applications.h"
#include "sim/rules/expression/evaluate.h"
#include "sim/rules/expression/values.h"
#include "sim/rules/gate/blocker.h"
#include "sim/rules/machine.h"
#include "sim/rules/motion/flight.h"
#include "sim/rules/motion/physique.h"
#include "sim/rules/terrain/vision.h"
#include "sim/rules/timeline/tempo.h"
#include "sim/rules/timeline/timeline.h"
#include "sim/rules/unit/traits.h"
#include "sim/runtime/meter.h"
#include "sim/runtime/probing.h"

namespace tickgate {
namespace {

Vec2 VelocityOf(const Leg& leg) {
  if (!leg.moves() || leg.to <= leg.from) return {};
  return Share(leg.end - leg.start, kFlicksPerSecond, (leg.to - leg.from).count);
}

// The world's own figure is kept up only while the unit walks.
Fixed WalkingSpeedOf(Engine& engine, Unit& unit) {
  const ExpressionId written = engine.pack[unit.type].speed;
  if (!written) return {};
  if (unit.walk.gait != Gait::kStill) return unit.walk.speed * unit.clock.scale;
  Probing probing(engine, OutsidersProbe(engine, unit));
  const Scope scope = probing.In(ScopeOf(unit));
  return std::clamp(EvaluateNumber(engine, scope, written), {}, kWorldEdge) * unit.clock.scale;
}

// How far a unit's clocks have run in the last while. What came before a change of pace is unknown.
class Lately {
 public:
  Lately(Engine& engine, const Unit& unit, Flicks ago) : engine_(engine), unit_(unit), ago_(ago) {}

  Flicks On(UpdateMode mode) const {
    return mode == UpdateMode::kFixed ? RunOn(unit_.clock, engine_.now, ago_) : ago_;
  }
  Flicks On(const Run& run) const {
    if (run.held != 0) return {};
    const UpdateMode mode = engine_.pack[run.timeline].update;
    const Tempo* tempo = FindTempo(engine_, unit_, run.timeline);
    if (tempo == nullptr) return On(mode);
    return RunOn(tempo->clock, engine_.ClockNow(unit_, mode), On(mode));
  }

 private:
  static Flicks RunOn(const Clock& clock, Flicks now, Flicks span) {
    return clock.At(now) - clock.At(std::max(now - span, clock.since));
  }

  Engine& engine_;
  const Unit& unit_;
  Flicks ago_;
};

Flicks EarlierPlayhead(Engine& engine, const Run& run, Flicks played) {
  const Timeline& timeline = engine.pack[run.timeline];
  Flicks offset = Playhead(engine, run) - played;
  if (offset.count < 0 && run.pass > 0) {
    offset = timeline.mode == PlayMode::kLoop ? offset + timeline.length : Flicks{} - offset;
  }
  offset = std::clamp(offset, Flicks{}, timeline.length);
  return run.backward != 0 ? timeline.length - offset : offset;
}

Fixed EarlierProgress(Engine& engine, const Machine& machine, const Lately& lately) {
  const Fixed progress = StateProgress(engine, machine);
  const TimelineId id = engine.pack[machine.state].timeline;
  if (!id || machine.completed != kForever) return progress;
  const Run* run = FindRun(engine, engine.UnitOf(machine), id);
  if (run == nullptr) return progress;
  const Fixed lead = Share(kFixedOne, lately.On(*run).count, engine.pack[id].length.count);
  return std::max(progress - lead, Fixed{});
}

// What was left `played` ago, of a time that began as `whole`.
Fixed EarlierLeft(Flicks left, Flicks played, Flicks whole) {
  return ToSeconds(std::min(left + played, std::max(left, whole)));
}

template <typename Record>
VariableView ViewOfValue(Engine& engine, std::string_view name, const Record& record) {
  using Form = VariableView::Form;
  const Value value{static_cast<Kind>(record.kind), record.point, record.handle};
  if (value.kind == Kind::kUnit) {
    const Unit* unit = engine.Find(value.unit);
    return {name, Form::kUnit, {}, unit != nullptr ? Engine::IdOf(*unit) : UnitId{}};
  }
  if (const auto text = NameOf(engine.pack, DefinitionIn(value))) {
    return {name, Form::kName, {}, {}, *text};
  }
  if (value.kind == Kind::kList) return {name, Form::kList};
  return {name, value.kind == Kind::kPoint ? Form::kPoint : Form::kNumber, value.point};
}

}  // namespace

UnitView ViewOf(Engine& engine, Unit& unit) {
  const Body* body = FindBody(engine, unit);
  const UnitType& type = engine.pack[unit.type];
  const Machine* machine = FirstMachine(engine, unit);
  const Senses senses = SensesOf(engine, unit);
  return {.handle = Engine::HandleOf(unit),
          .type = unit.type,
          .type_name = type.name,
          .state = machine != nullptr ? engine.pack[machine->state].name : std::string_view(),
          .seat = unit.seat,
          .team = unit.team,
          .position = engine.PositionOf(unit),
          .facing = unit.facing,
          .radius = type.radius,
          .height = HeightOf(engine, unit),
          .tangible = unit.tangible != 0,
          .sight = senses.sight,
          .stealthy = senses.stealth != 0,
          .id = Engine::IdOf(unit),
          .owner = Engine::IdOf(engine.OwnerOf(unit)),
          .velocity = VelocityOf(unit.leg),
          .speed = WalkingSpeedOf(engine, unit),
          .tall = body != nullptr && body->tall < kWorldEdge ? body->tall : Fixed{},
          .teleports = unit.teleports};
}

void AppendViews(const PlacedObstacle& obstacle, uint32_t number, UnitHandle unit,
                 std::vector<WallView>& walls) {
  using enum WallView::Form;
  const Obstacle& shape = *obstacle.shape;
  const WallView::Form filled = shape.bound ? kBound : kPolygon;
  const auto has = [&](Layers layer) { return (shape.layers() & layer) != 0; };
  for (size_t i = 0; i < obstacle.pieces(); ++i) {
    const Capsule piece = obstacle.Piece(i);
    walls.push_back({piece.from, piece.to, piece.radius, shape.polygon.empty() ? kCapsule : filled,
                     number, unit, has(kWalking), has(kMoves), has(kSight), shape.brush});
  }
}

void ListStandingWalls(Engine& engine, std::vector<WallView>& walls) {
  const Terrain& terrain = engine.indexes.terrain;
  const auto count = static_cast<uint32_t>(engine.pack.walls.size());
  walls.clear();
  for (uint32_t i = 0; i < count; ++i) {
    if (!terrain.IsCut(i)) AppendViews({&engine.pack.walls[i]}, i, {}, walls);
  }
  for (const Unit& unit : engine.All<Unit>().Of(0)) {
    for (const Barrier& barrier : engine.Of<Barrier>(unit)) {
      const uint32_t slot = Engine::SlotOf(barrier);
      AppendViews(terrain.raised(slot).obstacle, count + slot, Engine::HandleOf(unit), walls);
    }
  }
}

Activity ActivityOf(Engine& engine, const Unit& unit, Flicks ago) {
  const Pack& pack = engine.pack;
  const Lately lately(engine, unit, ago);
  Activity activity;
  for (const Run& run : engine.Of<Run>(unit)) {
    if (run.phase == RunPhase::kResting) continue;
    const Timeline& timeline = pack[run.timeline];
    activity.timelines.push_back(
        {timeline.name, timeline.place, ToSeconds(EarlierPlayhead(engine, run, lately.On(run)))});
  }
  for (const Machine& machine : engine.Of<Machine>(unit)) {
    activity.states.push_back({pack[machine.machine].name, pack[machine.state].name,
                               EarlierProgress(engine, machine, lately)});
  }
  for (const Status& status : engine.Of<Status>(unit)) {
    const StatusDef& def = pack[status.status];
    activity.statuses.push_back({def.name, status.stacks});
    const Flicks ends = LastEndOf(engine, status);
    if (ends == kForever) continue;
    const Flicks whole = ends - status.renewed;
    activity.statuses.back().left =
        EarlierLeft(ends - engine.ClockNow(unit, def.counted), lately.On(def.counted), whole);
    activity.statuses.back().duration = ToSeconds(whole);
  }
  for (const Cooldown& cooldown : engine.Of<Cooldown>(unit)) {
    const Fixed left = EarlierLeft(cooldown.due - engine.LocalNow(unit),
                                   lately.On(UpdateMode::kFixed), cooldown.period);
    activity.cooldowns.push_back(
        {pack[cooldown.skill].name, left, std::max(left, ToSeconds(cooldown.period))});
  }
  return activity;
}

Inspection InspectionOf(Engine& engine, const Unit& unit) {
  Inspection inspection{ActivityOf(engine, unit, {})};
  for (const Task& task : engine.Of<Task>(unit)) {
    inspection.nodes.push_back(engine.pack[task.node].place);
  }
  return inspection;
}

std::vector<VariableView> VariablesOf(Engine& engine, const Unit& unit) {
  const Pack& pack = engine.pack;
  std::vector<VariableView> views;
  for (const Variable& variable : engine.Of<Variable>(unit)) {
    if (variable.board != unit.context.board || variable.name == pack.aim_end_variable ||
        variable.name == pack.choice_variable) {
      continue;
    }
    const size_t first = views.size();
    views.push_back(ViewOfValue(engine, pack[variable.name].name, variable));
    if (views[first].form != VariableView::Form::kList) continue;
    for (const ListItem& item : engine.Of<ListItem>(unit)) {
      if (item.variable != variable.serial) continue;
      views.push_back(ViewOfValue(engine, views[first].name, item));
      views[first].value.x = views[first].value.x + kFixedOne;
    }
  }
  return views;
}

std::vector<std::string_view> TagNamesOf(Engine& engine, const Unit& unit) {
  std::vector<std::string_view> names;
  AnyTraits(engine, unit, [&](const Traits& traits, const Giver&) {
    for (const TagId tag : traits.tags) names.emplace_back(engine.pack[tag].name);
    return false;
  });
  std::ranges::sort(names);
  names.erase(std::unique(names.begin(), names.end()), names.end());
  return names;
}

std::vector<AttributeView> StatsOf(Engine& engine, Unit& hero) {
  Probing probing(engine, OutsidersProbe(engine, hero));
  const Scope scope = probing.In(ScopeOf(hero));
  std::vector<AttributeView> stats;
  stats.reserve(engine.pack.match.stats.size());
  for (const Stat& stat : engine.pack.match.stats) {
    stats.push_back({stat.name, EvaluateNumber(engine, scope, stat.value)});
  }
  return stats;
}

std::vector<std::string_view> OpenChoices(Engine& engine, Unit& unit, MessageId message) {
  const MessageDef& def = engine.pack[message];
  if (!def.choices) return {};
  Probing probing(engine, OutsidersProbe(engine, unit));
  const PressScope press(engine, unit, {.message = message}, &probing.probe());
  const Items items(engine, Evaluate(engine, press, engine.pack[def.choices]));
  Carried carried = *press.carried;
  Scope scope = press;
  scope.carried = &carried;
  std::vector<std::string_view> names;
  for (size_t i = 0; i < items.size() && Spend(engine, scope); ++i) {
    carried.choice = items[i];
    const std::optional<std::string_view> name = NameOf(engine.pack, DefinitionIn(carried.choice));
    if (name && Holds(engine, scope, def.condition)) names.push_back(*name);
  }
  return names;
}

Reason FindBlockReason(Engine& engine, Unit& unit, MessageId message) {
  if (!engine.pack[message].sequence.empty()) return Reason::kSequence;
  Probing probing(engine, OutsidersProbe(engine, unit));
  return FindBlockerOnUnit(engine, PressScope(engine, unit, {.message = message}, &probing.probe()),
                           message)
      .reason;
}

}  // namespace tickgate
