// Actions that start and stop timelines and skills, and that signal.
#include "sim/builtins/builtins.h"
#include "sim/lookup.h"
#include "sim/rules/gate/arrivals.h"
#include "sim/rules/gate/blocker.h"
#include "sim/rules/gate/gate.h"
#include "sim/rules/machine.h"
#include "sim/rules/timeline/timeline.h"
#include "sim/rules/tree/skill.h"
#include "sim/rules/unit/retarget.h"
#include "sim/rules/unit/signals.h"
#include "sim/rules/unit/variables.h"
#include "sim/runtime/meter.h"
#include "sim/runtime/witness.h"

namespace tickgate {
namespace {

// A new target without a new aim is aimed at.
Scope Aimed(const ActionInvocation& call, size_t target, size_t aim) {
  Scope scope = call.scope();
  if (call.Has(target)) {
    scope.context.target = call.UnitAt(target);
    if (const Unit* unit = call.engine().Find(scope.context.target)) {
      scope.context.aim = call.engine().PositionOf(*unit);
    }
  }
  if (call.Has(aim)) scope.context.aim = ClampToWorld(call.Point(aim));
  return scope;
}

bool PlayTimeline(const ActionInvocation& call) {
  Engine& engine = call.engine();
  return Play(engine, call.unit(), call.Named<Timeline>(0), InheritContext(engine, call.scope())) !=
         nullptr;
}

enum StopParameter : uint8_t { kStopTimeline, kStopSkill, kStopMode };

void LinkStop(Pack& pack, Action& action) {
  const Argument& timeline = action.arguments[kStopTimeline];
  const Argument& mode = action.arguments[kStopMode];
  if (timeline.given && mode.given && mode.index == static_cast<uint32_t>(StopMode::kRewind)) {
    pack.timelines[timeline.index].rewindable = true;
  }
}

// Stopping what isn't running is no failure.
bool StopSomething(const ActionInvocation& call) {
  Unit& unit = call.unit();
  if (const SkillId skill = call.Named<Skill>(kStopSkill)) CancelSkills(call.engine(), unit, skill);
  if (const TimelineId timeline = call.Named<Timeline>(kStopTimeline)) {
    Stop(call.engine(), unit, timeline, static_cast<StopMode>(call.Choice(kStopMode)));
  }
  return true;
}

bool CastSkill(const ActionInvocation& call) {
  const Scope scope = Aimed(call, kCastTarget, kCastAim);
  Casting casting = CastingOf(call.engine(), call.scope(), call.action());
  if (call.Has(kCastAimEnd)) casting.aim_end = ClampToWorld(call.Point(kCastAimEnd));
  return casting.skill && Cast(call.engine(), scope, casting);
}

bool TurnOnAnother(const ActionInvocation& call) {
  Retarget(call.engine(), call.unit(), FindReachable(call.engine(), call.UnitAt(0)));
  return true;
}

bool RechargeSkill(const ActionInvocation& call) {
  std::optional<Flicks> amount;
  if (call.argument(1).given) {
    amount = EvaluateDuration(call.engine(), call.scope(), call.argument(1).duration);
  }
  Recharge(call.engine(), call.unit(), call.Named<Skill>(0), amount);
  return true;
}

bool PullTrigger(const ActionInvocation& call) {
  const TriggerId trigger = call.Named<TriggerName>(0);
  if (Witness* witness = call.engine().audience.witness) {
    witness->OnTriggerSet(call.self(), trigger, call.action().place,
                          call.scope().carried != nullptr);
  }
  SetTrigger(call.engine(), call.unit(), trigger);
  return true;
}

bool EmitSignal(const ActionInvocation& call) {
  Engine& engine = call.engine();
  const Scope& scope = call.scope();
  Fixed amount = call.Number(1);
  Cause cause = scope.cause != nullptr ? *scope.cause : CauseOf(scope.context);
  cause.cancellable = cause.cancelled = false;
  cause.aims = nullptr;
  Raise(engine, *scope.self,
        {call.Named<SignalName>(0), scope.context.source, {}, &amount, &cause});
  return true;
}

bool SendToGate(const ActionInvocation& call) {
  enum : uint8_t { kMessage, kAim, kTarget, kRelease, kAimEnd, kChoice };
  Engine& engine = call.engine();
  const Unit& unit = call.unit();
  Message message{.name = call.Named<MessageDef>(kMessage), .release = call.Flag(kRelease)};
  if (!message.name) return false;
  const Context context = Aimed(call, kTarget, kAim).context;
  message.aim = context.aim;
  message.target = context.target;
  message.aim_end = call.Has(kAimEnd) ? call.Point(kAimEnd) : context.aim;
  if (AimOf(engine, unit, message.name) == Aim::kDirection) {
    message.aim = message.aim - engine.PositionOf(unit);
  }
  if (call.Has(kChoice)) {
    const Pack& pack = engine.pack;
    ChargeBoxes(engine, pack.skills.size() + pack.unit_types.size() + pack.messages.size() +
                            pack.statuses.size() + pack.damage_types.size());
    message.choice =
        FindChoice(pack, NameOf(pack, DefinitionIn(call.Evaluate(kChoice))).value_or(""));
  }
  return Send(engine, call.scope(), MakePress(engine.pack, message));
}

}  // namespace

void AddControlActions(Vocabulary& words) {
  const Parameter timeline = Required("timeline", Kind::kTimeline, "The timeline");
  const Parameter skill = Required("skill", Kind::kSkill, "The skill");
  const Parameter target = Optional("target", Kind::kUnit, "The present target by default");
  const Parameter aim = Optional("aim", Kind::kPoint, "A point; the present aim by default");
  const ActionParameter aim_end =
      Later(Optional("aim_end", Kind::kPoint, "A vector's second point"));
  words.Add(MakeAction("play", "Plays a timeline, or restarts it", {timeline}, PlayTimeline));
  words.Add(MakeAction("resume", "Goes on from where a timeline rests", {timeline},
                       [](const ActionInvocation& call) {
                         Resume(call.engine(), call.unit(), call.Named<Timeline>(0));
                         return true;
                       }));
  words.Add(Linked(LinkStop,
                   MakeAction("stop", "Stops a timeline, or cancels a skill",
                              {Optional("timeline", Kind::kTimeline, "The timeline"),
                               Optional("skill", Kind::kSkill, "The skill"),
                               Choice("mode", {"cancel", "skip", "rewind", "hold", "skip_rewind"},
                                      "How a timeline stops; cancel by default")},
                              StopSomething)));
  words.Add(Linked(
      GiveRole<ActionRole::kCast>,
      MakeAction(
          "cast", "Pays the cost, starts the cooldown and runs the tree, or fails",
          {skill, target, aim,
           Later(Optional("level", Kind::kNumber, "Its slot's, or its own, by default")),
           Later(Optional("free", Kind::kFlag, "true for no cost and no cooldown")), aim_end},
          CastSkill)));
  words.Add(Later(MakeAction("retarget", "Gives the unit, and all that it runs, another target",
                             {Required("to", Kind::kUnit, "A unit, or none")}, TurnOnAnother)));
  words.Add(
      MakeAction("interrupt", "Cancels the unit's skills", {}, [](const ActionInvocation& call) {
        CancelSkills(call.engine(), call.unit());
        return true;
      }));
  words.Add(MakeAction("recharge", "Shortens a cooldown, or ends it",
                       {skill, Optional("by", Kind::kDuration, "All of it by default")},
                       RechargeSkill));
  words.Add(MakeAction("trigger", "Sets a trigger on the unit's machines",
                       {Required("name", Kind::kTrigger, "The trigger")}, PullTrigger));
  words.Add(MakeAction("emit", "Raises an event on the unit, for hooks, trees and jumps",
                       {Required("event", Kind::kEvent, "The event"),
                        Optional("amount", Kind::kNumber, "What its hooks read as amount")},
                       EmitSignal));
  words.Add(MakeAction("send", "Sends the unit a message, through the gate",
                       {Required("message", Kind::kMessage, "The message"), aim, target,
                        Optional("release", Kind::kFlag, "true for its release"), aim_end,
                        Later(Optional("choice", Kind::kAny, "One of the message's choices"))},
                       SendToGate));
}

}  // namespace tickgate
