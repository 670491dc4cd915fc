#include "tools/studio/logs/transcriber.h"

#include <tuple>
#include <utility>

#include <fmt/core.h>

#include "sim/authoring/text/literals.h"
#include "sim/pack/names.h"

namespace tickgate::studio {
namespace {

// A compiled pack may share its parts, and so stand for far more than it holds.
constexpr int kMostParts = 5000;
constexpr int kMostDepth = 40;

std::string UnlessZero(Flicks time) { return time.count != 0 ? SecondsText(time) : ""; }

template <typename Enum>
std::string_view WordOf(Enum value, std::initializer_list<std::string_view> words) {
  return words.begin()[static_cast<size_t>(value)];
}

std::string_view AimWord(Aim aim) {
  return WordOf(aim, {"", "direction", "point", "unit", "vector"});
}

class Transcriber {
 public:
  explicit Transcriber(const Pack& pack) : pack_(pack) {}

  Piece Of(Heading heading) {
    const auto from = [&]<typename T>(Id<T> id) { return id ? Body(pack_[id]) : Piece{}; };
    const auto [section, name] = heading;
    if (section == "skills") return from(pack_.Find<Skill>(name));
    if (section == "messages") return from(pack_.Find<MessageDef>(name));
    if (section == "statuses") return from(pack_.Find<StatusDef>(name));
    if (section == "machines") return from(pack_.Find<MachineDef>(name));
    if (section == "units") return from(pack_.Find<UnitType>(name));
    return section == "timelines" ? from(pack_.Find<Timeline>(name)) : Piece{};
  }

  template <HasFields T>
  Piece Of(const T& definition) {
    return Body(definition);
  }

 private:
  std::string Text(ExpressionId id) const { return id ? ExpressionText(pack_, id) : ""; }
  std::string Text(const Timespan& span) const {
    return span.seconds ? Text(span.seconds) : UnlessZero(span.literal);
  }
  template <typename T>
  std::string Called(Id<T> id) const {
    return id ? pack_[id].name : "";
  }
  template <typename T>
  Piece Names(const std::vector<Id<T>>& ids) const {
    return ListOf(ids, [&](Id<T> id) { return Piece{pack_[id].name}; });
  }
  Piece Names(const MessageSet& set) const {
    std::vector<std::string> names;
    names.reserve(set.messages.size() + set.tags.size());
    for (const MessageId message : set.messages) names.push_back(pack_[message].name);
    for (const TagId tag : set.tags) names.push_back(pack_[tag].name);
    return ListOf(names, [](const std::string& name) { return Piece{name}; });
  }
  template <typename Table>
  Piece Values(const std::vector<Assignment>& rows, const Table& names) const {
    Piece map;
    for (const Assignment& row : rows) map.Add(names[row.name].name, Text(row.value));
    return map;
  }
  Piece Slots(const std::vector<SlotDef>& slots) const {
    Piece map;
    for (const SlotDef& slot : slots) map.Add(Called(slot.slot), Called(slot.skill));
    return map;
  }

  template <typename T>
  Piece Nested(Id<T> id) {
    if (!id) return {};
    if (depth_ == kMostDepth || ++parts_ > kMostParts) return {"…"};
    ++depth_;
    Piece piece = Body(pack_[id]);
    --depth_;
    return piece;
  }
  template <typename T>
  Piece Each(const std::vector<Id<T>>& ids) {
    return ListOf(ids, [&](Id<T> id) { return Nested(id); });
  }
  Piece Played(TimelineId id) {
    return id && OwnerOf(pack_, pack_[id].name) ? Nested(id) : Piece{Called(id)};
  }

  Piece Of(const Parameter& parameter, const Argument& argument) {
    if (!argument.given) return {};
    if (argument.expression) return {Text(argument.expression)};
    switch (parameter.kind) {
      case Kind::kFlag:
        return {argument.index != 0 ? "true" : "false"};
      case Kind::kDuration:
        return {argument.duration.seconds ? Text(argument.duration.seconds)
                                          : SecondsText(argument.duration.literal)};
      case Kind::kActions:
        return Each(argument.actions);
      case Kind::kAttributes:
        return Values(argument.assignments, pack_.attributes);
      case Kind::kVariables:
        return Values(argument.assignments, pack_.variables);
      case Kind::kTimeline:
        return Played({argument.index});
      default:
        return {std::string(NameAt(pack_, parameter, argument.index).value_or(""))};
    }
  }

  Piece Body(const Action& action) {
    const ActionSpec& verb = pack_.verb_specs[action.verb.index];
    Piece arguments;
    for (size_t i = 0; i < action.arguments.size(); ++i) {
      arguments.Add(verb.parameters[i].name, Of(verb.parameters[i], action.arguments[i]));
    }
    if (arguments.items.size() == 1 && arguments.items[0].key == verb.parameters[0].name) {
      arguments = Piece(std::move(arguments.items[0]));
    }
    Piece map{.place = action.place};
    map.Add(verb.name, arguments.empty() ? Piece{"true"} : std::move(arguments));
    return map.Add("if", Text(action.condition)).Add("on", Text(action.on));
  }

  void AddTraits(Piece& map, TraitsId id) {
    if (!id) return;
    const Traits& traits = pack_[id];
    Piece forbid = Names(traits.forbid);
    forbid.place = traits.place;
    Piece modify;
    for (const ModifierDef& modifier : traits.modifiers) {
      modify.Add(
          Called(modifier.attribute),
          Piece().Add(WordOf(modifier.kind, {"add", "percent", "multiply"}), Text(modifier.value)));
    }
    map.Add("tags", Names(traits.tags)).Add("forbid", forbid).Add("immune", Names(traits.immune));
    map.Add("modify", modify).Add("clock", Text(traits.clock)).Add("sight", Text(traits.sight));
    map.Add("detection", Text(traits.detection)).Add("stealth", Text(traits.stealth));
    map.Add("revealed", Text(traits.revealed)).Add("gravity", Text(traits.gravity));
    map.Add("drag", Text(traits.drag)).Add("mass", Text(traits.mass));
    map.Add("tall", Text(traits.tall)).Add("walls", traits.walls.empty() ? "" : "…");
    map.Add("hurtboxes", traits.hurtboxes.empty() ? "" : "…");
    map.Add("hooks", ListOf(traits.hooks, [&](const Hook& hook) -> Piece {
              return Piece()
                  .Add("when", Called(hook.when))
                  .Add("if", Text(hook.condition))
                  .Add("do", Each(hook.actions));
            }));
  }

  Piece Body(const Clip& clip) {
    Piece map;
    map.Add("at", SecondsText(clip.at)).Add("for", UnlessZero(clip.length));
    map.Add("every", UnlessZero(clip.every)).Add("name", clip.name);
    map.Add("if", Text(clip.condition)).Add("side", clip.on_server ? "server" : "");
    const Piece action = Nested(clip.action);
    map.place = action.place;
    for (const Piece& field : action.items) map.Add(field.key, field);
    AddTraits(map, clip.traits);
    return map.Add("jump", ListOf(clip.jumps, [&](const Jump& jump) -> Piece {
                     return Piece()
                         .Add("to", SecondsText(jump.to))
                         .Add("if", Text(jump.condition))
                         .Add("when", Called(jump.when));
                   }));
  }

  Piece Body(const Timeline& timeline) {
    Piece map;
    map.Add("length", SecondsText(timeline.length));
    map.Add("mode", WordOf(timeline.mode, {"", "loop", "ping_pong"}));
    map.Add("passes", timeline.passes != 0 ? std::to_string(timeline.passes) : "");
    map.Add("update", WordOf(timeline.update, {"", "unscaled", "render"}));
    return map.Add("speed", Text(timeline.speed)).Add("clips", Each(timeline.clips));
  }

  Piece Body(const Node& node) {
    Piece map;
    const std::string condition = Text(node.expression);
    switch (node.kind) {
      case NodeKind::kSequence:
        return node.children.empty() ? Piece{"[]"} : Each(node.children);
      case NodeKind::kRepeat:
        return map.Add("repeat", Each(node.children)).Add("times", condition);
      case NodeKind::kGuard:
        return map.Add("guard", condition).Add("do", Each(node.children));
      case NodeKind::kRequire:
        return map.Add("require", condition);
      case NodeKind::kWait:
        return map.Add("wait", Text(node.duration).empty() ? "0" : Text(node.duration));
      case NodeKind::kWaitUntil:
        return map.Add("wait", Piece().Add("until", condition));
      case NodeKind::kWaitForSignal:
        return map.Add("wait", Piece().Add("event", Called(node.signal)));
      case NodeKind::kWaitForRelease:
        return map.Add("wait", Piece().Add("release", Called(node.message)));
      case NodeKind::kPlay:
        return map.Add("play", Played(node.timeline));
      case NodeKind::kAction:
        return Nested(node.action);
      default:
        return map.Add(WordOf(node.kind, {"", "selector", "invert", "parallel", "race"}),
                       Each(node.children));
    }
  }

  Piece Body(const Skill& skill) {
    Piece map{.place = skill.place};
    map.Add("tags", Names(skill.tags)).Add("aim", AimWord(skill.aim));
    map.Add("range", Text(skill.range)).Flag("clamp", skill.clamp).Add("if", Text(skill.condition));
    map.Add("cooldown", Text(skill.cooldown)).Add("charges", Text(skill.charges));
    map.Add("cost", Values(skill.cost, pack_.attributes)).Add("level", Text(skill.level));
    map.Add("values", Values(skill.values, pack_.value_names));
    const std::string passive = Called(skill.passive);
    const bool is_own = passive == skill.name || passive == "skills." + skill.name;
    map.Add("passive", is_own ? Nested(skill.passive) : Piece{passive});
    return map.Add("tree", Nested(skill.tree));
  }

  Piece Body(const MessageDef& message) {
    Piece map{.place = message.place};
    map.Flag("slot", message.slot).Add("tags", Names(message.tags));
    map.Add("aim", AimWord(message.aim)).Add("range", Text(message.range));
    map.Flag("clamp", message.clamp).Add("choices", Text(message.choices));
    map.Add("if", Text(message.condition));
    map.Add("defer", WordOf(message.deferral, {"", SecondsText(message.wait), "held"}));
    map.Add("priority", message.priority != 0 ? std::to_string(message.priority) : "");
    map.Flag("interrupt", message.interrupt).Add("lock", Names(message.lock));
    map.Add("unlock", Names(message.unlock));
    map.Add("sequence", ListOf(message.sequence, [&](const SequenceStep& step) -> Piece {
              if (!step.condition) return {Called(step.press)};
              return Piece().Add("press", Called(step.press)).Add("if", Text(step.condition));
            }));
    map.Add("within", message.sequence.empty() ? "" : SecondsText(message.within));
    return map.Add("do", Each(message.actions)).Add("release", Each(message.release));
  }

  Piece Body(const StatusDef& status) {
    Piece map{.place = status.place};
    map.Add("for", Text(status.duration));
    map.Add("update", WordOf(status.update, {"", "unscaled", "render"}));
    map.Add("stacking",
            WordOf(status.stacking, {"", "stack", "extend", "replace", "ignore", "separate"}));
    map.Add("max_stacks", status.max_stacks != 0 ? std::to_string(status.max_stacks) : "");
    map.Flag("per_source", status.per_source).Flag("interrupt", status.interrupt);
    AddTraits(map, status.traits);
    map.Add("team", Text(status.team)).Add("seat", Text(status.seat));
    return map.Add("slots", Slots(status.slots)).Add("timeline", Played(status.timeline));
  }

  Piece Transitions(const std::vector<Transition>& transitions) {
    return ListOf(transitions, [&](const Transition& one) -> Piece {
      Piece map{.place = one.place};
      map.Add("to", Called(one.to)).Add("trigger", Names(one.triggers));
      map.Add("if", Text(one.condition)).Flag("complete", one.complete);
      if (one.has_window) {
        map.Add("window",
                fmt::format("[{}, {}]", ShortText(one.window_start), ShortText(one.window_end)));
      }
      map.Add("exit_time", one.has_exit_time ? ShortText(one.exit_time) : "");
      return map.Flag("reenter", one.reenter);
    });
  }

  Piece Body(const State& state) {
    Piece map{.place = state.place};
    AddTraits(map.Flag("interrupt", state.interrupt), state.traits);
    map.Add("timeline", Played(state.timeline)).Add("transitions", Transitions(state.transitions));
    if (map.empty()) map.text = "{}";
    return map;
  }

  Piece Body(const MachineDef& machine) {
    Piece states;
    for (const StateId state : machine.states) states.Add(Called(state), Nested(state));
    Piece map{.place = machine.place};
    map.Add("start", Called(machine.start));
    map.Add("buffer", machine.has_buffer ? SecondsText(machine.buffer) : "");
    map.Add("trigger_life", WordOf(machine.trigger_life, {"", "until_used", "one_evaluation"}));
    map.Flag("any_last", machine.any_last).Add("any", Transitions(machine.any));
    return map.Add("states", states);
  }

  Piece Body(const UnitType& type) {
    Piece attributes;
    for (const AttributeDef& one : type.attributes) {
      attributes.Add(Called(one.name), ToDecimal(one.value));
    }
    Piece map{.place = type.place};
    map.Add("attributes", attributes).Add("radius", ToDecimal(type.radius));
    map.Add("speed", Text(type.speed)).Flag("solid", type.solid).Flag("flies", type.flies);
    map.Add("machine", Names(type.machines)).Add("controls", Names(type.controls));
    AddTraits(map.Add("slots", Slots(type.slots)), type.traits);
    map.Add("timeline", Played(type.timeline)).Add("tree", Nested(type.tree));
    return map.Add("stand_in", Nested(type.stand_in)).Add("bot", type.bot ? "…" : "");
  }

  const Pack& pack_;
  int parts_ = 0;
  int depth_ = 0;
};

}  // namespace

Piece Transcribe(const Pack& pack, Heading heading) { return Transcriber(pack).Of(heading); }

Heading FindHolder(const Pack& pack, Place place) {
  Heading holder;
  const auto search = [&](std::string_view section, const auto& table) {
    for (const auto& definition : table) {
      Piece body = Transcriber(pack).Of(definition);
      if (!Mark(body, place, "")) continue;
      holder = {section, definition.name};
      return true;
    }
    return false;
  };
  std::ignore = search("messages", pack.messages) || search("skills", pack.skills) ||
                search("statuses", pack.statuses) || search("machines", pack.machines) ||
                search("units", pack.unit_types) || search("timelines", pack.timelines);
  return holder;
}

}  // namespace tickgate::studio
