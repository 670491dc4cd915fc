#include "tools/studio/logs/explanation.h"

#include <algorithm>
#include <optional>
#include <vector>

#include <absl/strings/str_join.h>
#include <fmt/core.h>

namespace tickgate::studio {
namespace {

using Cause = Diagnosis::Cause;

bool IsWrittenAt(const Pack& pack, TraitsId traits, Place place) {
  return traits && IsSamePlace(pack[traits].place, place);
}

std::optional<Explanation> FindForbiddingClip(const Pack& pack, const Saying& saying) {
  const auto is_it = [&](const Clip& clip) {
    if (saying.cause == Cause::kClip) return pack.IdOf(clip).index == saying.subject;
    return IsWrittenAt(pack, clip.traits, saying.place()) && clip.timeline &&
           saying.by == (clip.name.empty() ? pack[clip.timeline].name : clip.name);
  };
  const auto clip = std::ranges::find_if(pack.clips, is_it);
  if (clip == pack.clips.end()) return std::nullopt;
  const Heading owner = HeadingOfTimeline(pack, pack[clip->timeline].name);
  return Explanation{fmt::format("clip: {}{}{} forbids it from {} to {} s", clip->name,
                                 clip->name.empty() ? "" : " of ", TitleOf(owner),
                                 ShortText(clip->at), ShortText(clip->at + clip->length)),
                     owner, saying.place()};
}

// The `forbid` that is written at the saying's place, if one is.
std::optional<Explanation> FindForbid(const Pack& pack, const Saying& saying) {
  const Place place = saying.place();
  if (std::optional<Explanation> clip = FindForbiddingClip(pack, saying)) return clip;
  if (const auto id = pack.Find<StatusDef>(saying.by);
      id && IsWrittenAt(pack, pack[id].traits, place)) {
    // A passive that is written in place has this name if its skill's is taken.
    const std::string_view prefix = "skills.";
    const std::string_view skill = saying.by.substr(std::min(prefix.size(), saying.by.size()));
    if (saying.by.starts_with(prefix) && pack.Find<Skill>(skill)) {
      return Explanation{
          fmt::format("status: the passive of {} forbids it", skill), {"skills", skill}, place};
    }
    return Explanation{
        fmt::format("status: {} forbids it", saying.by), {"statuses", saying.by}, place};
  }
  for (const MachineDef& machine : pack.machines) {
    for (const StateId id : machine.states) {
      if (pack[id].name != saying.by || !IsWrittenAt(pack, pack[id].traits, place)) continue;
      return Explanation{fmt::format("state: {} of machine {} forbids it", saying.by, machine.name),
                         {"machines", machine.name},
                         place};
    }
  }
  const auto type = pack.Find<UnitType>(saying.by);
  if (!type || !IsWrittenAt(pack, pack[type].traits, place)) return std::nullopt;
  return Explanation{
      fmt::format("state: unit {} always forbids it", saying.by), {"units", saying.by}, place};
}

// Rules 1 don't say which of its costs the unit couldn't pay.
std::string CostsText(const Pack& pack, const Skill& skill) {
  std::vector<std::string> costs;
  costs.reserve(skill.cost.size());
  for (const Assignment& cost : skill.cost) {
    costs.push_back(
        fmt::format("{} {}", ExpressionText(pack, cost.value), pack.attributes[cost.name].name));
  }
  return absl::StrJoin(costs, " and ");
}

// `condition` is the `if` of the message or the skill that is to blame.
std::string ConditionText(const Pack& pack, const Saying& saying, Vec2 values,
                          ExpressionId condition) {
  const bool is_diagnosed = saying.cause == Cause::kFalse || saying.cause == Cause::kComparison;
  const ExpressionId term = is_diagnosed ? ExpressionId{saying.subject} : condition;
  if (!term) return fmt::format("{} can't be used", saying.by);
  std::string text = fmt::format("needs {}", ExpressionText(pack, term));
  if (saying.cause != Cause::kComparison) return text;
  return fmt::format("{}, but {} is {}", text, ExpressionText(pack, pack[term].children[0]),
                     ShortText(values.x));
}

// What a message or a skill does to block a press.
Explanation ExplainDefinition(const Pack& pack, const Saying& saying, Reason reason, Vec2 values) {
  const std::string_view by = saying.by;
  SkillId skill = pack.Find<Skill>(by);
  if (skill && !IsSamePlace(pack[skill].place, saying.place())) skill = {};
  const MessageId message = skill ? MessageId{} : pack.Find<MessageDef>(by);
  if (saying.cause == Cause::kRange && saying.subject != kNoIndex) skill = {saying.subject};
  const auto say = [&](std::string_view key, std::string_view text) -> Explanation {
    const std::string whole = fmt::format("{}: {}", NameOf(reason), text);
    if (skill) return {whole, {"skills", pack[skill].name}, pack[skill].place, key};
    return {whole, message ? Heading{"messages", by} : Heading{}, saying.place(), key};
  };
  switch (saying.cause) {
    case Cause::kEmptySlot:
      return say("slot", fmt::format("the slot {} is empty", by));
    case Cause::kPassive:
      return say("", fmt::format("{} is passive, with no tree to run", by));
    case Cause::kUnlearned:
      return say("", fmt::format("{} is at level 0", by));
    case Cause::kCooldown:
      if (values.x.raw == 0) return say("charges", fmt::format("{} has no charge", by));
      return say("cooldown", fmt::format("{} is ready in {} s", by, ShortText(values.x)));
    case Cause::kCost:
      return say("cost", fmt::format("{} takes {} {}, and it has {}", by, ShortText(values.y),
                                     pack.attributes[saying.subject].name, ShortText(values.x)));
    case Cause::kUnseen:
      return say("aim", "its team can't see that unit");
    case Cause::kNoChoice:
      return say("choices", "what it names isn't among the choices");
    case Cause::kRange:
      return say("range", fmt::format("it is aimed {} away, and reaches {}", ShortText(values.x),
                                      ShortText(values.y)));
    default:
      break;
  }
  if (reason == Reason::kCondition && (skill || message)) {
    const ExpressionId condition = skill ? pack[skill].condition : pack[message].condition;
    return say("if", ConditionText(pack, saying, values, condition));
  }
  if (reason == Reason::kCost && skill) {
    return say("cost", fmt::format("{} takes {}", by, CostsText(pack, pack[skill])));
  }
  switch (reason) {
    case Reason::kLock:
      return say("lock", fmt::format("{} has locked it", by));
    case Reason::kPriority:
      return say("", fmt::format("{} is running, and outranks it", by));
    case Reason::kCooldown:
      return say("cooldown", fmt::format("{} isn't ready", by));
    case Reason::kSequence:
      return say("sequence", "only its sequence of presses can send it");
    case Reason::kTarget:
      return say("aim", "it names no unit, or one that is gone");
    case Reason::kRange:
      return say("range", "it is aimed too far away");
    case Reason::kFull:
      return say("", by == "work" ? "its owner has used its allowance of work"
                                  : "there is no room to note it");
    case Reason::kState:
      return say("", "the unit has despawned");
    default: {
      Explanation unknown = say("", "");
      unknown.text = fmt::format("blocked by {}", by);
      return unknown;
    }
  }
}

std::string UnmetText(const Pack& pack, const TriggerStory& story) {
  const Attempt& attempt = *story.attempt;
  const Transition& transition = *attempt.transition;
  std::vector<std::string> needs;
  if ((attempt.unmet & Attempt::kOtherTrigger) != 0) {
    std::vector<std::string> others;
    for (const TriggerId trigger : transition.triggers) {
      if (trigger != story.trigger) others.push_back(pack[trigger].name);
    }
    needs.push_back("the trigger " + absl::StrJoin(others, " and "));
  }
  if ((attempt.unmet & Attempt::kComplete) != 0) needs.emplace_back("its timeline to be complete");
  if ((attempt.unmet & Attempt::kCondition) != 0) {
    needs.push_back(ExpressionText(pack, transition.condition));
  }
  if ((attempt.unmet & Attempt::kWindow) != 0) {
    needs.push_back(fmt::format("its window, {} to {}", ShortText(transition.window_start),
                                ShortText(transition.window_end)));
  }
  if ((attempt.unmet & Attempt::kExitTime) != 0) {
    needs.push_back(fmt::format("its exit time, {}", ShortText(transition.exit_time)));
  }
  std::string text = "needs " + absl::StrJoin(needs, ", and ");
  if ((attempt.unmet & (Attempt::kWindow | Attempt::kExitTime)) == 0) return text;
  return fmt::format("{}, but was at {}", text, ShortText(attempt.progress));
}

std::string_view KeyOfUnmet(uint8_t unmet) {
  if ((unmet & Attempt::kComplete) != 0) return "complete";
  if ((unmet & Attempt::kCondition) != 0) return "if";
  if ((unmet & Attempt::kWindow) != 0) return "window";
  return (unmet & Attempt::kExitTime) != 0 ? "exit_time" : "trigger";
}

// Why no transition took it.
Explanation ExplainMiss(const Pack& pack, const TriggerStory& story) {
  const std::string& name = pack[story.trigger].name;
  if (story.fate == TriggerStory::Fate::kUnawaited) {
    return {fmt::format("no machine of this unit has a transition on {}", name), {}, story.place};
  }
  if (!story.attempt) return {fmt::format("no transition took {}", name), {}, story.place};
  const Attempt& attempt = *story.attempt;
  const Heading machine{"machines", pack[attempt.machine].name};
  const State& state = pack[attempt.state];
  if (attempt.transition == nullptr) {
    return {fmt::format("no transition from {} waits for {}", state.name, name), machine,
            state.place};
  }
  const std::string arrow = fmt::format("{} → {}", state.name, pack[attempt.transition->to].name);
  if (attempt.unmet == 0 && attempt.taken != nullptr) {
    return {
        fmt::format("{} was open, but → {} is tried first", arrow, pack[attempt.taken->to].name),
        machine, attempt.taken->place, "to"};
  }
  return {fmt::format("{} {}", arrow, attempt.unmet != 0 ? UnmetText(pack, story) : "wasn't taken"),
          machine, attempt.transition->place, KeyOfUnmet(attempt.unmet)};
}

}  // namespace

Explanation ExplainBlock(const Pack& pack, const Saying& saying, Vec2 values) {
  const std::string_view fate = saying.reason == Reason::kExpired    ? "waited too long; "
                                : saying.reason == Reason::kReplaced ? "pressed again; "
                                : saying.reason == Reason::kReleased ? "let go; "
                                                                     : "";
  const Reason reason = fate.empty() ? saying.reason : saying.blocker;
  std::optional<Explanation> explanation;
  if (reason <= Reason::kStatus) explanation = FindForbid(pack, saying);
  if (!explanation) explanation = ExplainDefinition(pack, saying, reason, values);
  explanation->text.insert(0, fate);
  return *explanation;
}

Explanation ExplainTrigger(const Pack& pack, const TriggerStory& story, int64_t set, int32_t hz) {
  const std::string later =
      story.ended > set
          ? fmt::format(" {} s later", ShortText(Share(kFixedOne, story.ended - set, hz)))
          : "";
  if (story.fate == TriggerStory::Fate::kTaken) {
    const Attempt& attempt = *story.attempt;
    return {fmt::format("{} → {}{}", pack[attempt.state].name, pack[attempt.taken->to].name, later),
            {"machines", pack[attempt.machine].name},
            attempt.taken->place,
            "trigger"};
  }
  Explanation explanation = ExplainMiss(pack, story);
  if (story.fate == TriggerStory::Fate::kSetAgain) {
    explanation.text += fmt::format("; it was set again{}", later);
  } else if (story.fate == TriggerStory::Fate::kCleared) {
    explanation.text += story.end == TriggerEnd::kBuffer         ? "; its buffer ran out"
                        : story.end == TriggerEnd::kStateChanged ? "; the state changed" + later
                                                                 : "; it lasts one evaluation";
  }
  return explanation;
}

}  // namespace tickgate::studio
