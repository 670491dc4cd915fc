// The Animator editor's `fsm.json`. Its runtime stores no parameter: it tests each change once,
// against each transition's first condition on that parameter. A pack's machine stores parameters
// and needs all of a transition's conditions, so this warns wherever that can show.
#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "tools/import/editors/readers.h"
#include "tools/import/syntax/syntax.h"

namespace tickgate::importing {
namespace {

constexpr std::string_view kAnyState = "anyState";
// A state with more ways in is warned of unexamined, which keeps the work linear.
constexpr size_t kMostWaysCompared = 64;

enum ConditionType : uint8_t { kComplete, kBool, kNumber, kTrigger };

// The editor's first version saved only the list.
const Node& StatesOf(const Node& root) { return root.is_list() ? root : root["state"]; }

template <typename Enum>
Enum ChoiceOf(const Node& value) {
  const int32_t number = value.Integer();
  if (number < 0 || number > 3) {
    Refuse(value.origin, fmt::format("expected 0, 1, 2 or 3 for {}, found {}", Quote(value.key),
                                     Quote(value.text)));
  }
  return static_cast<Enum>(number);
}

class FsmReader {
 public:
  FsmReader(Job& job, const Mapping& mapping, Model& model)
      : job_(job), mapping_(mapping), model_(model) {}

  void Read(const Node& root) {
    machine_ = {.origin = root.origin,
                .name = model_.name,
                .trigger_life = "one_evaluation",
                .any_last = true};
    ReadSkeletons(root);
    for (const Node& parameter : root["parameter"].items()) {
      Declare(ParameterName(parameter["id"].text),
              ChoiceOf<ConditionType>(parameter.Required("type")));
    }
    const Node* any = nullptr;
    std::vector<const Node*> sources;
    for (const Node& entry : StatesOf(root).items()) {
      if (entry.Required("state").text == kAnyState) {
        any = &entry;
      } else if (AddState(entry)) {
        sources.push_back(&entry);
      }
    }
    if (sources.empty()) Refuse(root.origin, "the machine has no states");
    if (machine_.start.empty()) {
      machine_.start = machine_.states[0].name;
      job_.Warn(root.origin, fmt::format("no state is the default, so the machine starts in {}",
                                         Quote(machine_.start)));
    }
    for (size_t i = 0; i < sources.size(); ++i)
      machine_.states[i].transitions = ReadTransitions(*sources[i]);
    if (any != nullptr) machine_.any = ReadTransitions(*any);
    for (Transition& transition : machine_.any) SetReentry(transition);
    WarnOfStoredParameters();
    model_.machines.push_back(std::move(machine_));
  }

 private:
  void ReadSkeletons(const Node& root) {
    const std::vector<std::string> paths = job_.files().Skeletons();
    std::set<std::string> named;
    for (const Node& armature : root["armatureInfo"].fields()) named.insert(armature.key);
    bool found = false;
    for (const std::string& path : paths) {
      const Node skeleton = ParseJson(job_, job_.Open(path));
      if (!IsSkeleton(skeleton))
        Refuse(skeleton.origin, "this is not a DragonBones or Spine skeleton");
      for (Armature& armature : ReadSkeleton(job_, skeleton, named)) {
        found = found || named.contains(armature.name);
        if (paths.size() == 1 || named.contains(armature.name)) AddAnimations(armature);
      }
    }
    if (found || paths.empty()) return;
    if (paths.size() > 1) {
      job_.Warn(root.origin,
                "none of the skeletons beside this file has an armature that its 'armatureInfo' "
                "names, so none is used; name the right one as this file is, with 'skeleton' in "
                "place of 'fsm'");
    } else if (!named.empty()) {
      job_.Warn(root["armatureInfo"].origin,
                fmt::format("lengths and events come from {}, though it has no armature {}",
                            Quote(StemOf(paths[0])), Quote(*named.begin())));
    }
  }

  void AddAnimations(Armature& armature) {
    for (Sequence& animation : armature.animations)
      animations_.try_emplace(std::string(animation.name), std::move(animation));
  }

  // States that play one animation share its timeline.
  std::string TimelineOf(const Node& entry, const std::string& state) {
    const std::string animation = CleanName(entry["animation"].text, state);
    std::string name = model_.name + "/" + animation;
    if (!played_.insert(animation).second) return name;
    const auto found = animations_.find(animation);
    Sequence sequence =
        found != animations_.end() ? std::move(found->second) : Sequence{entry.origin, "", 1};
    sequence.name = name;
    if (!mapping_.Adjust(sequence, std::array{animation, state}).length &&
        found == animations_.end()) {
      model_.guessed_lengths.push_back(animation);
      job_.Warn(
          entry.origin,
          fmt::format(
              "the length of the animation {} is missing, so it lasts 1 s; put {} beside this "
              "file, or give it under 'animations' in a mapping",
              Quote(animation),
              animations_.empty() ? "its skeleton.json" : "a skeleton.json that has it"));
    }
    model_.sequences.push_back(std::move(sequence));
    return name;
  }

  bool AddState(const Node& entry) {
    const std::string name = CleanName(entry["state"].text, "state");
    if (!states_.insert(name).second) {
      job_.Warn(
          entry.origin,
          fmt::format("an earlier state is named {} too, so this one is left out", Quote(name)));
      return false;
    }
    if (entry["default"].Flag()) machine_.start = name;
    machine_.states.push_back({entry.origin, name, TimelineOf(entry, name)});
    return true;
  }

  // A trigger needs no declaring, so a stored parameter of the same name takes its place.
  Parameter::Type Declare(const std::string& name, ConditionType type) {
    if (type == kComplete) return {};
    const auto [index, added] = parameters_.emplace(name, machine_.parameters.size());
    if (added) machine_.parameters.push_back({name});
    Parameter& parameter = machine_.parameters[index->second];
    if (type == kNumber) parameter.type = Parameter::Type::kNumber;
    if (type == kBool && parameter.type == Parameter::Type::kTrigger)
      parameter.type = Parameter::Type::kFlag;
    return parameter.type;
  }

  std::vector<Transition> ReadTransitions(const Node& entry) {
    std::vector<Transition> transitions;
    const std::string& from = entry["state"].text;
    for (const Node& item : entry["transition"].items()) {
      Transition transition{item.origin, CleanName(item["nextState"].text, "")};
      const std::string title =
          fmt::format("the transition from {} to {}", Quote(from), Quote(transition.to));
      const std::span<const Node> conditions = item["condition"].items();
      if (!states_.contains(transition.to)) {
        job_.Warn(item.origin, title + " is left out, since there is no such state");
      } else if (conditions.empty()) {
        job_.Warn(
            item.origin,
            title + " is left out: it has no condition, so the editor's runtime never takes it");
      } else {
        if (conditions.size() > 1) {
          job_.Warn(item.origin,
                    title +
                        " needs all its conditions here; the editor's runtime tests only the "
                        "first on the parameter that has just been set");
        }
        CheckConditionCount(item.origin, conditions.size());
        for (const Node& condition : conditions) AddCondition(condition, transition);
        transitions.push_back(std::move(transition));
      }
    }
    return transitions;
  }

  void AddCondition(const Node& condition, Transition& transition) {
    const auto type = ChoiceOf<ConditionType>(condition.Required("type"));
    const std::string name = ParameterName(condition["id"].text);
    // The runtime raises a trigger of that name.
    if (type == kComplete || (type == kTrigger && name == "complete")) {
      transition.complete = true;
    } else if (const Parameter::Type declared = Declare(name, type); type == kTrigger) {
      transition.triggers.push_back(name);
    } else {
      transition.conditions.push_back({name, declared == Parameter::Type::kFlag,
                                       ChoiceOf<Condition::Test>(condition["logic"]),
                                       condition["value"].Number()});
    }
  }

  // One that only a stored parameter opens would restart its state on every evaluation.
  void SetReentry(Transition& transition) {
    transition.reenter = transition.complete || !transition.triggers.empty();
    if (transition.reenter) return;
    job_.Warn(
        transition.origin,
        fmt::format("the transition from any state to {} stays open while its parameters hold, and "
                    "doesn't restart that state; the editor's runtime takes it once each time that "
                    "one is set",
                    Quote(transition.to)));
  }

  static bool Excludes(const Transition& a, const Transition& b) {
    return std::ranges::any_of(a.conditions, [&](const Condition& ours) {
      return std::ranges::any_of(b.conditions,
                                 [&](const Condition& theirs) { return ours.Excludes(theirs); });
    });
  }

  // The runtimes agree on a transition if it can't be open as its state is entered.
  void WarnOfStoredParameters() {
    std::map<std::string_view, std::vector<const Transition*>> ways_in;
    for (const Transition& transition : machine_.any) ways_in[transition.to].push_back(&transition);
    for (const State& state : machine_.states) {
      for (const Transition& transition : state.transitions)
        ways_in[transition.to].push_back(&transition);
    }
    for (const State& state : machine_.states) {
      for (const Transition& out : state.transitions) {
        if (out.complete || !out.triggers.empty()) continue;
        const bool open_at_start =
            state.name == machine_.start &&
            std::ranges::all_of(out.conditions,
                                [](const Condition& condition) { return condition.Holds(0); });
        const bool open_on_entry =
            ways_in[state.name].size() > kMostWaysCompared ||
            std::ranges::any_of(ways_in[state.name], [&](const Transition* in) {
              job_.Spend(out.origin, 1, in->conditions.size() * out.conditions.size());
              return !Excludes(*in, out);
            });
        if (!open_at_start && !open_on_entry) continue;
        job_.Warn(
            out.origin,
            fmt::format(
                "parameters are stored here, so {} is left for {} at once if {} already holds; the "
                "editor's runtime would wait for it to be set again",
                Quote(state.name), Quote(out.to), Quote(out.conditions[0].Text())));
      }
    }
  }

  Job& job_;
  const Mapping& mapping_;
  Model& model_;
  Machine machine_;
  std::map<std::string, Sequence> animations_;
  std::set<std::string> played_;
  std::set<std::string> states_;
  std::map<std::string, size_t> parameters_;
};

}  // namespace

bool IsFsm(const Node& root) {
  const Node& states = StatesOf(root);
  return states.is_list() &&
         (states.children.empty() ? root.is_map() : states.children[0].Has("state"));
}

void ReadFsm(Job& job, const Node& root, const Mapping& mapping, Model& model) {
  FsmReader(job, mapping, model).Read(root);
}

}  // namespace tickgate::importing
