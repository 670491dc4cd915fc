#include "tools/import/model/pack_builder.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "sim/pack/pack.h"
#include "tools/import/common/numbers.h"

namespace tickgate::importing {
namespace {

Node Block(Node node) {
  node.block = true;
  return node;
}

Node Pair(std::string_view key, Node value) {
  Node map = Node::Map();
  map.Set(key, std::move(value));
  return map;
}

void SetUnlessEmpty(Node& map, std::string_view key, Node collection) {
  if (!collection.children.empty()) map.Set(key, std::move(collection));
}

Node Names(std::span<const std::string> names) {
  if (names.size() == 1) return Node::Name(names[0]);
  Node list = Node::List();
  for (const std::string& name : names) list.Add(Node::Name(name));
  return list;
}

bool Mentions(const Node& node, std::string_view key) {
  return node.Has(key) || std::ranges::any_of(node.children, [&](const Node& child) {
           return Mentions(child, key);
         });
}

// The events of each kind that became cues, and lost something by it.
using Unmapped = std::map<std::pair<std::string, std::string>, std::vector<const Event*>>;

class TimelineBuilder {
 public:
  TimelineBuilder(Job& job, const Sequence& sequence, const Mapping& mapping, Unmapped& unmapped)
      : job_(job),
        sequence_(sequence),
        mapping_(mapping),
        unmapped_(unmapped),
        length_(ToMoment(sequence.length)) {}

  Node Build() {
    if (sequence_.length > kMaxSeconds) {
      job_.Warn(sequence_.origin, Quote(sequence_.name) + " is cut to a week, which is the limit");
    }
    for (const Group& group : sequence_.groups) {
      for (const Section& section : group.sections) mark_namer_.Take(section.name);
    }
    Node groups = Block(Node::List());
    for (const Group& group : sequence_.groups) groups.Add(BuildGroup(group));
    Node tracks = BuildTracks(sequence_.tracks);
    Node clips = BuildClips(sequence_.loose);

    const Moment length = end_ > length_.flicks ? MomentFrom(end_) : length_;
    if (length.seconds() > length_.seconds() + 1e-4) {
      job_.Warn(sequence_.origin, fmt::format("the mapping's clips lengthen {} from {} s to {} s",
                                              Quote(sequence_.name), length_.text, length.text));
    }
    // Slate's ping-pong enters no clip on its way back: it is a loop that rests for half its time.
    const bool rests = sequence_.mode == "ping_pong";
    Node timeline = Node::Map(sequence_.origin);
    timeline.Set("length", Node::Word(rests ? ToMoment(2 * length.seconds()).text : length.text));
    const bool repeats = sequence_.mode != "once" && length.flicks >= kShortestPeriod;
    if (repeats) {
      timeline.Set("mode", Node::Word(rests ? "loop" : sequence_.mode));
      if (sequence_.passes > 0)
        timeline.Set("passes", Node::Word(std::to_string(sequence_.passes)));
    } else if (sequence_.mode != "once") {
      job_.Warn(sequence_.origin,
                Quote(sequence_.name) + " takes no time, so it plays once and doesn't loop");
    }
    if (sequence_.unscaled) timeline.Set("update", Node::Word("unscaled"));
    SetUnlessEmpty(timeline, "marks", std::move(marks_));
    SetUnlessEmpty(timeline, "groups", std::move(groups));
    SetUnlessEmpty(timeline, "tracks", std::move(tracks));
    SetUnlessEmpty(timeline, "clips", std::move(clips));
    if (repeats || Mentions(timeline, "jump")) {
      for (const Event* event : fired_once_) {
        job_.Warn(event->origin,
                  Quote(event->name) + " is set to emit once, but fires on every pass");
      }
    }
    return timeline;
  }

 private:
  Node BuildGroup(const Group& group) {
    Node sections = Node::Map();
    for (const Section& section : group.sections) {
      const Moment at = ToMoment(std::min(section.at, length_.seconds()));
      end_ = std::max(end_, at.flicks);
      sections.Set(section.name, Node::Word(at.text));
    }
    Node map = Node::Map(group.origin);
    map.Set("name", Node::Name(group.name));
    SetUnlessEmpty(map, "sections", std::move(sections));
    SetUnlessEmpty(map, "tracks", BuildTracks(group.tracks));
    return map;
  }

  Node BuildTracks(std::span<const Track> tracks) {
    Node list = Block(Node::List());
    for (const Track& track : tracks) {
      Node map = Node::Map(track.origin);
      map.Set("name", Node::Name(track.name));
      SetUnlessEmpty(map, "clips", BuildClips(track));
      list.Add(std::move(map));
    }
    return list;
  }

  Node BuildClips(const Track& track) {
    std::vector<const Event*> events;
    events.reserve(track.events.size());
    for (const Event& event : track.events) events.push_back(&event);
    std::ranges::stable_sort(events, {},
                             [](const Event* event) { return event->at > 0 ? event->at : 0; });
    Node clips = Block(Node::List());
    for (const Event* event : events) AddEvent(*event, track, clips);
    return clips;
  }

  void AddEvent(const Event& event, const Track& track, Node& clips) {
    job_.Spend(event.origin, 8, event.name.size());
    const double start = ToMoment(event.at).seconds();
    double end = ToMoment(event.at + event.length).seconds();
    const auto warn = [&](std::string_view fault, std::string_view outcome) {
      job_.Warn(event.origin, fmt::format("{} {} {}, so it is {}", Quote(event.name), fault,
                                          Quote(sequence_.name), outcome));
    };
    if (start > length_.seconds()) return warn("comes after the end of", "left out");
    if (event.at < -1e-4) warn("starts before", "moved to 0");
    if (end > length_.seconds() + 1e-4) warn("runs past the end of", "cut short");
    end = std::clamp(end, start, length_.seconds());
    if (event.once) fired_once_.push_back(&event);

    std::optional<std::vector<Node>> entries;
    if (event.clip) entries = {event.clip};
    if (!entries) entries = mapping_.Apply(job_, event, track);
    if (!entries) {
      entries = {Pair("cue", Node::Name(event.name))};
      entries->front().origin = event.origin;
      if (!event.loss.empty()) unmapped_[{event.kind, event.loss}].push_back(&event);
    }
    std::map<std::string, std::string> marks;
    for (const Node& entry : *entries) {
      if (entry.Has("mark")) marks[entry["mark"].text] = AddMark(entry, start);
    }
    for (Node& entry : *entries) {
      if (entry.Has("mark")) continue;
      for (Node& field : entry.children) {
        if (field.key == "jump") Redirect(field, marks);
      }
      clips.Add(BuildClip(std::move(entry), event, start, end));
    }
  }

  static double TimeOf(const Node& value, double otherwise) {
    if (!value) return otherwise;
    const double seconds = Calculate(value.text, value.origin);
    if (seconds < -1e-4 || seconds > kMaxSeconds) {
      Refuse(value.origin, fmt::format("{} comes to {} s, but a time is from 0 to a week",
                                       Quote(value.text), NumberText(seconds)));
    }
    return seconds;
  }

  // Returns its name, which is numbered if another time has that name already.
  std::string AddMark(const Node& entry, double start) {
    const Moment at = ToMoment(TimeOf(entry["at"], start));
    const std::string wanted = CleanName(entry["mark"].text, "mark");
    const auto [mark, added] = mark_names_.try_emplace({wanted, at.flicks});
    if (added) {
      mark->second = mark_namer_.Take(wanted);
      marks_.Set(mark->second, Node::Word(at.text));
      marks_.children.back().origin = entry.origin;
      end_ = std::max(end_, at.flicks);
    }
    return mark->second;
  }

  static void Redirect(Node& jump, const std::map<std::string, std::string>& marks) {
    if (const auto mark = marks.find(jump.text); jump.is_text() && mark != marks.end()) {
      jump.text = mark->second;
    }
    for (Node& child : jump.children) {
      if (jump.is_list() || child.key == "to") Redirect(child, marks);
    }
  }

  Node BuildClip(Node entry, const Event& event, double start, double end) {
    const Moment at = ToMoment(TimeOf(entry["at"], start));
    Moment length = ToMoment(TimeOf(entry["for"], entry["at"] ? 0 : end - start));
    if (at.flicks + length.flicks > kMaxFlicks) length = ToMoment(kMaxSeconds - 1 - at.seconds());
    end_ = std::max(end_, at.flicks + length.flicks);
    Node clip = Node::Map(entry.origin);
    clip.Set("at", Node::Word(at.text));
    if (length.flicks > Flicks{}) clip.Set("for", Node::Word(length.text));
    if (!entry.Has("name") && !entry.Has("cue")) clip.Set("name", Node::Name(event.name));
    for (Node& field : entry.children) {
      if (field.key == "every" && field) field.text = ToMoment(TimeOf(field, 0)).text;
      if (field.key != "at" && field.key != "for") clip.Add(std::move(field));
    }
    return clip;
  }

  Job& job_;
  const Sequence& sequence_;
  const Mapping& mapping_;
  Unmapped& unmapped_;
  Moment length_;
  Flicks end_;  // Of the last clip or mark.
  Node marks_ = Node::Map();
  Namer mark_namer_;
  std::map<std::pair<std::string, Flicks>, std::string> mark_names_;
  std::vector<const Event*> fired_once_;
};

void WarnOfUnmapped(Job& job, const Unmapped& unmapped) {
  for (const auto& [cause, events] : unmapped) {
    std::set<std::string> distinct;
    for (const Event* event : events) distinct.insert(event->name);
    const std::vector<std::string> names(distinct.begin(), distinct.end());
    job.Warn(events[0]->origin,
             fmt::format("the class {} has no mapping, so {} only {}: {}", Quote(cause.first),
                         QuoteAll(names) + (names.size() == 1 ? " is" : " are"),
                         names.size() == 1 ? "a cue" : "cues", cause.second));
  }
}

Node BuildTransitions(std::span<const Transition> transitions) {
  Node list = Block(Node::List());
  for (const Transition& transition : transitions) {
    Node map = Node::Map(transition.origin);
    map.Set("to", Node::Name(transition.to));
    if (!transition.triggers.empty()) map.Set("trigger", Names(transition.triggers));
    std::string test;
    for (const Condition& condition : transition.conditions) {
      test += (test.empty() ? "" : " and ") + condition.Text();
    }
    if (!test.empty()) map.Set("if", Node::Word(test));
    if (transition.complete) map.Set("complete", Node::Word("true"));
    if (transition.exit_time)
      map.Set("exit_time", Node::Word(ToMoment(*transition.exit_time).text));
    if (transition.at_each_end)
      map.Set("window", Node::List().Add(Node::Word("1")).Add(Node::Word("1")));
    if (transition.reenter) map.Set("reenter", Node::Word("true"));
    list.Add(std::move(map));
  }
  return list;
}

Node BuildMachine(const Machine& machine) {
  Node parameters = Node::Map();
  for (const Parameter& parameter : machine.parameters) {
    std::string value = NumberText(parameter.value);
    if (parameter.type == Parameter::Type::kTrigger) value = "trigger";
    if (parameter.type == Parameter::Type::kFlag) value = parameter.value != 0 ? "true" : "false";
    parameters.Set(parameter.name, Node::Word(value));
  }
  Node states = Block(Node::Map());
  for (const State& state : machine.states) {
    Node map = Node::Map(state.origin);
    if (!state.timeline.empty()) map.Set("timeline", Node::Name(state.timeline));
    SetUnlessEmpty(map, "transitions", BuildTransitions(state.transitions));
    states.Set(state.name, std::move(map));
  }
  Node map = Node::Map(machine.origin);
  map.Set("start", Node::Name(machine.start)).Set("trigger_life", Node::Word(machine.trigger_life));
  if (machine.any_last) map.Set("any_last", Node::Word("true"));
  SetUnlessEmpty(map, "parameters", std::move(parameters));
  SetUnlessEmpty(map, "any", BuildTransitions(machine.any));
  map.Set("states", std::move(states));
  return map;
}

Node SetAction(const Parameter& parameter, std::string_view value) {
  return Pair("set", Pair(parameter.name, Node::Word(value)));
}

// One to set each parameter, or else one to play each timeline.
Node BuildMessages(const Model& model) {
  Node messages = Block(Node::Map());
  Namer namer;
  std::set<std::string> triggers;
  std::set<std::string> attributes;
  const auto add_triggers = [&](std::span<const Transition> transitions) {
    for (const Transition& transition : transitions) {
      for (const std::string& trigger : transition.triggers) {
        if (!triggers.insert(trigger).second) continue;
        messages.Set(namer.Take(trigger), Pair("do", Pair("trigger", Node::Name(trigger))));
      }
    }
  };
  for (const Machine& machine : model.machines) {
    add_triggers(machine.any);
    for (const State& state : machine.states) add_triggers(state.transitions);
    for (const Parameter& parameter : machine.parameters) {
      if (parameter.type == Parameter::Type::kTrigger ||
          !attributes.insert(parameter.name).second) {
        continue;
      }
      messages.Set(
          namer.Take(parameter.name),
          parameter.type == Parameter::Type::kFlag
              ? Pair("do", SetAction(parameter, "true"))
                    .Set("release", SetAction(parameter, "false"))
              : Pair("aim", Node::Word("point")).Set("do", SetAction(parameter, "x(aim)")));
    }
  }
  for (const Sequence& sequence :
       model.machines.empty() ? model.sequences : std::span<const Sequence>()) {
    messages.Set(namer.Take(sequence.name), Pair("do", Pair("play", Node::Name(sequence.name))));
    if (sequence.stop_mode.empty()) continue;
    const Node stop =
        Pair("timeline", Node::Name(sequence.name)).Set("mode", Node::Word(sequence.stop_mode));
    messages.Set(namer.Take("stop " + sequence.name), Pair("do", Pair("stop", stop)));
  }
  return messages;
}

void AddStarters(Job& job, const Model& model, bool deals_damage, Node& pack) {
  std::vector<std::string> machines;
  for (const Machine& machine : model.machines) {
    if (machines.size() < kMaxMachinesPerUnit) {
      machines.push_back(machine.name);
    } else {
      job.Warn(machine.origin,
               fmt::format("a unit runs at most {} machines, so the starter unit lacks {}",
                           kMaxMachinesPerUnit, Quote(machine.name)));
    }
  }
  Node unit = Node::Map();
  if (!machines.empty()) unit.Set("machine", Names(machines));
  if (deals_damage) unit.Set("attributes", Pair("hp", Node::Word("100")));
  pack.Set("units", Block(Pair(model.name, std::move(unit))));
  if (deals_damage) pack.Set("damage", Block(Pair("default", Pair("attribute", Node::Word("hp")))));
  SetUnlessEmpty(pack, "messages", BuildMessages(model));
}

}  // namespace

Node BuildPack(Job& job, const Model& model, const Mapping& mapping, bool bare) {
  Unmapped unmapped;
  Node timelines = Block(Node::Map());
  bool deals_damage = false;
  for (const Sequence& sequence : model.sequences) {
    Node timeline = TimelineBuilder(job, sequence, mapping, unmapped).Build();
    deals_damage = deals_damage || Mentions(timeline, "damage");
    timelines.Set(sequence.name, std::move(timeline));
    if (bare && !sequence.stop_mode.empty()) {
      job.Warn(sequence.origin,
               fmt::format("a timeline has no stop mode of its own; to stop {} as its editor does, "
                           "give 'stop' the mode {}",
                           Quote(sequence.name), Quote(sequence.stop_mode)));
    }
  }
  WarnOfUnmapped(job, unmapped);
  Node machines = Block(Node::Map());
  for (const Machine& machine : model.machines) machines.Set(machine.name, BuildMachine(machine));

  Node pack = Pair("format", Node::Word("1"));
  SetUnlessEmpty(pack, "machines", std::move(machines));
  SetUnlessEmpty(pack, "timelines", std::move(timelines));
  if (!bare) AddStarters(job, model, deals_damage, pack);
  return pack;
}

}  // namespace tickgate::importing
