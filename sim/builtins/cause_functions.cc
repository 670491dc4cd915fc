// Functions that tell what lies behind running content, and behind the event that a hook hears.
#include <algorithm>

#include "sim/builtins/builtins.h"
#include "sim/rules/unit/variables.h"

namespace tickgate {
namespace {

// Outside an event that has one, it is the scope's own.
Cause CauseSeenBy(const FunctionInvocation& call) {
  const Scope& scope = call.scope();
  return scope.cause != nullptr ? *scope.cause : CauseOf(scope.context);
}

template <auto kPart>
Value PartOfCause(const FunctionInvocation& call) {
  return ValueOf(CauseSeenBy(call).*kPart);
}

Value IsCausedBy(const FunctionInvocation& call) {
  const Cause cause = CauseSeenBy(call);
  const TagId tag = call.Named<TagName>(0);
  const auto has_it = [&](auto id) {
    return std::ranges::count(TagsOf(call.engine().pack, DefinitionIn(ValueOf(id))), tag) != 0;
  };
  return Value::Of(cause.tag == tag || has_it(cause.skill) || has_it(cause.status) ||
                   has_it(cause.damage_type));
}

Value AimEnd(const FunctionInvocation& call) {
  return Value::Of(FindAimEnd(call.engine(), call.scope()).value_or(call.scope().context.aim));
}

// A status's `for` is read before it has a board.
Value GiverOfStatus(const FunctionInvocation& call) {
  const Scope& scope = call.scope();
  const Value giver = ReadVariable(call.engine(), scope, call.engine().pack.giver_variable);
  return giver.kind == Kind::kUnit && !scope.as_status ? giver : Value::Of(scope.context.source);
}

Value Chosen(const FunctionInvocation& call) {
  const Scope& scope = call.scope();
  if (scope.carried != nullptr) return scope.carried->choice;
  return ReadVariable(call.engine(), scope, call.engine().pack.choice_variable);
}

}  // namespace

void AddCauseFunctions(Vocabulary& words) {
  const auto make = [&](const char* name, const char* help, Kind result, FunctionBody run,
                        std::initializer_list<Parameter> parameters = {}) {
    return Later(Unsteady(MakeFunction(name, help, parameters, result, run, Volatility::kOwn)));
  };
  words.Add(
      make("skill", "The skill that this belongs to", Kind::kSkill,
           [](const FunctionInvocation& call) { return ValueOf(call.scope().context.skill); }));
  words.Add(make("cause", "The skill behind the event", Kind::kSkill, PartOfCause<&Cause::skill>));
  words.Add(make("status", "The status behind the event; in before_status, the one that comes",
                 Kind::kStatus, PartOfCause<&Cause::status>));
  words.Add(make("damage_type", "The type of the event's damage", Kind::kDamageType,
                 PartOfCause<&Cause::damage_type>));
  words.Add(make("caused_by", "Whether the event's skill, status or damage has the tag",
                 Kind::kNumber, IsCausedBy, {Required("tag", Kind::kTag, "A tag or a status")}));
  words.Add(Linked(
      [](Pack& pack, Expression&) { pack.measures_losses = true; },
      make("lost", "How far the event's damage took its attribute down", Kind::kNumber,
           [](const FunctionInvocation& call) { return Value::Of(CauseSeenBy(call).lost); })));
  words.Add(make("aim_end", "The second point of a vector; otherwise aim", Kind::kPoint, AimEnd));
  words.Add(make("choice", "The one of the message's choices that was named", Kind::kAny, Chosen));
  words.Add(
      Later(Unsteady(MakeFunction("giver", "The unit that applied this status, or has its aura", {},
                                  Kind::kUnit, GiverOfStatus, Volatility::kAmbient))));
}

}  // namespace tickgate
