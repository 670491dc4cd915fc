// Functions that ask what a unit is doing: its skills, timelines, buttons, events and states.
#include "sim/builtins/builtins.h"
#include "sim/rules/gate/gate.h"
#include "sim/rules/machine.h"
#include "sim/rules/timeline/timeline.h"
#include "sim/rules/tree/skill.h"
#include "sim/rules/unit/signals.h"
#include "sim/runtime/meter.h"

namespace tickgate {
namespace {

Value SecondsToNextCharge(const FunctionInvocation& call) {
  return Value::Of(CooldownLeft(call.engine(), call.unit(), call.Named<Skill>(0)));
}

Value Charges(const FunctionInvocation& call) {
  Engine& engine = call.engine();
  // A skill's `charges` could itself ask for them.
  if (!Spend(engine, call.scope()) || !MayNest(engine, call.scope(), "charges", {})) return {};
  const Nesting nesting(engine, Nesting::kExpression);
  const SkillId skill = call.Named<Skill>(0);
  return skill ? Value::Of(Fixed::FromInt(ChargesLeft(engine, call.scope(), skill))) : Value{};
}

Value IsCasting(const FunctionInvocation& call) {
  const SkillId skill = call.Named<Skill>(0);
  const auto casts = [&](const Task& task) { return task.skill == skill; };
  return Value::Of(skill && call.engine().FindIf<Task>(call.unit(), casts) != nullptr);
}

Value IsPlaying(const FunctionInvocation& call) {
  const Run* run = FindRun(call.engine(), call.unit(), call.Named<Timeline>(0));
  return Value::Of(run != nullptr && run->phase != RunPhase::kResting);
}

Value Held(const FunctionInvocation& call) {
  return Value::Of(IsHeld(call.engine(), call.unit(), call.Named<MessageDef>(0)));
}

Value HeldFor(const FunctionInvocation& call) {
  const HeldButton* button = FindButton(call.engine(), call.unit(), call.Named<MessageDef>(0));
  if (button == nullptr) return {};
  return Value::Of(ToSeconds(call.engine().LocalNow(call.unit()) - button->since));
}

void TrackButton(Pack& pack, Expression& call) {
  const Expression& named = pack[call.children[0]];
  if (named.op == Operator::kName) {
    pack.messages[named.operand].tracked = true;
  } else {
    pack.tracks_slots = true;
  }
}

Value Happened(const FunctionInvocation& call) {
  const Unit* unit = call.UnitOrSelf(1);
  if (unit == nullptr) return {};
  const SignalCount* counted = FindSignalCount(call.engine(), *unit, call.Named<SignalName>(0));
  return counted == nullptr ? Value{} : Value::Of(counted->count);
}

void TrackSignal(Pack& pack, Expression& call) {
  const int64_t signal = pack[call.children[0]].operand;
  pack.counted_signals[signal] = pack.heard_signals[signal] = true;
}

Value InState(const FunctionInvocation& call) {
  Engine& engine = call.engine();
  const Unit* unit = call.UnitOrSelf(1);
  const auto matches = [&](const Machine& machine) {
    return engine.pack[machine.state].label == call.Named<Name>(0).index;
  };
  return Value::Of(unit != nullptr && engine.FindIf<Machine>(*unit, matches) != nullptr);
}

const Machine* FirstMachineOf(const FunctionInvocation& call) {
  const Unit* unit = call.UnitOrSelf(0);
  return unit == nullptr ? nullptr : FirstMachine(call.engine(), *unit);
}

Value ProgressOfState(const FunctionInvocation& call) {
  const Machine* machine = FirstMachineOf(call);
  return machine == nullptr ? Value{} : Value::Of(StateProgress(call.engine(), *machine));
}

Value StateLoops(const FunctionInvocation& call) {
  const Machine* machine = FirstMachineOf(call);
  const Pack& pack = call.engine().pack;
  const TimelineId timeline = machine == nullptr ? TimelineId{} : pack[machine->state].timeline;
  return Value::Of(timeline && pack[timeline].mode != PlayMode::kOnce);
}

}  // namespace

void AddActivityFunctions(Vocabulary& words) {
  using enum Volatility;
  const auto add = [&](const char* name, const char* help,
                       std::initializer_list<Parameter> parameters, FunctionBody run,
                       Volatility volatility, decltype(FunctionDef::link) link = nullptr) {
    words.Add(Linked(link, MakeFunction(name, help, parameters, Kind::kNumber, run, volatility)));
  };
  const Parameter unit = Optional("unit", Kind::kUnit, "self by default");
  const Parameter skill = Required("skill", Kind::kSkill, "A skill");
  const Parameter message = Required("message", Kind::kMessage, "A message");
  add("cooldown", "Seconds until the skill's next charge", {skill}, SecondsToNextCharge, kAmbient);
  add("charges", "The skill's charges left", {skill}, Charges, kAmbient);
  add("casting", "Whether the skill's tree is running", {skill}, IsCasting, kOwn);
  add("playing", "Whether the timeline is running or held",
      {Required("timeline", Kind::kTimeline, "A timeline")}, IsPlaying, kOwn);
  add("held", "Whether the message is pressed", {message}, Held, kOwn, TrackButton);
  add("held_for", "For how many seconds the message has been pressed", {message}, HeldFor, kAmbient,
      TrackButton);
  add("happened", "How many times the event has come to the unit",
      {Required("event", Kind::kEvent, "An event"), unit}, Happened, kOwn, TrackSignal);
  add("in_state", "Whether one of the unit's machines is in that state",
      {Required("state", Kind::kState, "A state"), unit}, InState, kOwn);
  add("state_progress", "How many passes of the state's timeline have played, as a fraction",
      {unit}, ProgressOfState, kAmbient);
  add("state_loops", "Whether the state's timeline repeats", {unit}, StateLoops, kOwn);
}

}  // namespace tickgate
