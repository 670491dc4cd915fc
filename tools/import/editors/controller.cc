// Unity's Animator controllers. A transition into or out of a sub-machine goes on through Entry and
// Exit nodes, each of which takes its first transition that holds. Each way through them to a state
// becomes one transition, with all the conditions on that way, in the order that Unity tries them.
#include <algorithm>
#include <array>
#include <cmath>
#include <deque>
#include <map>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "sim/core/contains.h"
#include "tools/import/common/numbers.h"
#include "tools/import/editors/readers.h"
#include "tools/import/unity/state_timelines.h"
#include "tools/import/unity/unity_parameters.h"

namespace tickgate::importing {
namespace {

// Whether `loose` is open whenever `strict` is.
bool Covers(const Transition& loose, const Transition& strict) {
  return std::ranges::all_of(
             loose.triggers,
             [&](const std::string& name) { return Contains(strict.triggers, name); }) &&
         std::ranges::all_of(loose.conditions, [&](const Condition& test) {
           return Contains(strict.conditions, test);
         });
}

class LayerReader {
 public:
  LayerReader(UnityFile& file, Parameters& parameters, StateTimelines& timelines, Model& model)
      : file_(file),
        job_(file.job()),
        parameters_(parameters),
        timelines_(timelines),
        model_(model) {}

  // The machine has no states if the layer has none.
  Machine Read(const Node& root, const std::string& name, Namer& timeline_namer) {
    Machine machine{.origin = root.origin, .name = name, .trigger_life = "until_used"};
    Gather(root, nullptr, "", 0);
    if (states_.empty()) return machine;
    NameStates();
    machine.start = FindStart();
    for (const Place& place : states_) {
      State state{place.object->origin, place.name};
      std::optional<Sequence> sequence = timelines_.Read(
          *place.object, std::array{name + "/" + place.name, place.path, place.name});
      state.transitions = ReadTransitions((*place.object)["m_Transitions"], *place.owner, &place,
                                          sequence ? &*sequence : nullptr);
      if (sequence) {
        state.timeline = sequence->name =
            timeline_namer.Take(CleanName(name + "/" + place.name, ""));
        model_.sequences.push_back(std::move(*sequence));
      }
      machine.states.push_back(std::move(state));
    }
    // Any State covers the whole layer, whichever of its machines it is drawn in.
    for (const SubMachine& owner : machines_) {
      for (Transition& transition :
           ReadTransitions((*owner.object)["m_AnyStateTransitions"], owner, nullptr, nullptr)) {
        machine.any.push_back(std::move(transition));
      }
    }
    if (!blended_.empty()) {
      job_.Warn(
          root.origin,
          fmt::format(
              "transitions into {} blend in Unity, and can't be left meanwhile unless they allow "
              "interruption; here they happen at once, when the blend would begin",
              QuoteAll(std::vector(blended_.begin(), blended_.end()))));
    }
    return machine;
  }

 private:
  struct SubMachine {
    const Node* object = nullptr;
    const SubMachine* parent = nullptr;
    std::string path;  // Ends in a slash, unless it is the layer's own.
  };
  struct Place {
    const Node* object = nullptr;
    const SubMachine* owner = nullptr;
    std::string name;
    std::string path;
  };
  // A way that is being followed, and those that it has led to.
  struct Search {
    std::vector<std::pair<const SubMachine*, bool>> passed;  // True for an Exit node.
    std::vector<Transition> found;
  };

  void Gather(const Node& object, const SubMachine* parent, const std::string& path, size_t depth) {
    CheckNesting(object.origin, depth);
    if (machine_of_.contains(&object)) return;
    if (object.Has("m_States") || object.key == "StateMachine") {
      Refuse(object.origin,
             "this controller is from Unity 4; open and save it in Unity 5 or later");
    }
    const SubMachine& machine = machines_.emplace_back(SubMachine{&object, parent, path});
    machine_of_[&object] = &machine;
    if (!object["m_StateMachineBehaviours"].items().empty()) {
      job_.Warn(object.origin, fmt::format("the behaviours of the machine {} are left out",
                                           Quote(object["m_Name"].text)));
    }
    for (const Node& child : object["m_ChildStates"].items()) {
      const Node* state = file_.Follow(child["m_State"], "a state");
      if (state == nullptr || state_of_.contains(state)) continue;
      const std::string name = CleanName((*state)["m_Name"].text, "State");
      state_of_[state] =
          &states_.emplace_back(Place{state, &machine, name, CleanName(path + name, "")});
    }
    // A list of pairs, or in Unity 5 a map in which each pair has the key `data`.
    for (const Node& pair : object["m_StateMachineTransitions"].children) {
      ways_out_.emplace(file_.Find(pair["first"]), &pair["second"]);
    }
    for (const Node& child : object["m_ChildStateMachines"].items()) {
      if (const Node* inner = file_.Follow(child["m_StateMachine"], "a sub-machine")) {
        Gather(*inner, &machine,
               CleanName(path + CleanName((*inner)["m_Name"].text, "Machine"), "") + "/",
               depth + 1);
      }
    }
  }

  // A name that several states have gives way to their paths.
  void NameStates() {
    std::map<std::string, size_t> counts;
    for (const Place& state : states_) ++counts[state.name];
    Namer namer;
    for (Place& state : states_)
      state.name = namer.Take(counts[state.name] > 1 ? state.path : state.name);
  }

  std::string FindStart() {
    Search search;
    Enter(machines_[0], {}, search);
    for (const Transition& way : search.found) {
      const auto holds = [&](const Condition& test) {
        return test.Holds(parameters_[test.parameter].value);
      };
      if (!way.triggers.empty() || !std::ranges::all_of(way.conditions, holds)) continue;
      if (search.found.size() > 1) {
        job_.Warn(
            machines_[0].object->origin,
            fmt::format(
                "the layer starts in {}, which its Entry chooses for the parameters' first values",
                Quote(way.to)));
      }
      return way.to;
    }
    job_.Warn(
        machines_[0].object->origin,
        fmt::format("the layer has no default state, so it starts in {}", Quote(states_[0].name)));
    return states_[0].name;
  }

  // Those that mute and solo leave in play.
  std::vector<const Node*> LiveTransitions(const Node& list) {
    std::vector<const Node*> transitions;
    for (const Node& reference : list.items()) {
      job_.Spend(reference.origin, 1);
      if (const Node* transition = file_.Follow(reference, "a transition"))
        transitions.push_back(transition);
    }
    const bool solo =
        std::ranges::any_of(transitions, [](const Node* one) { return (*one)["m_Solo"].Flag(); });
    std::erase_if(transitions, [&](const Node* one) {
      const bool muted = (*one)["m_Mute"].Flag();
      if (!muted && (!solo || (*one)["m_Solo"].Flag())) return false;
      job_.Warn(one->origin,
                fmt::format("the transition to {} is left out, since {}", Destination(*one),
                            muted ? "it is muted" : "another beside it is solo"));
      return true;
    });
    return transitions;
  }

  std::string Destination(const Node& transition) {
    for (const char* key : {"m_DstState", "m_DstStateMachine"}) {
      if (const Node* object = file_.Find(transition[key])) return Quote((*object)["m_Name"].text);
    }
    return transition["m_IsExit"].Flag() ? "Exit" : "nowhere";
  }

  // Adds the ways that go on through `source`, which is drawn in the machine `owner`.
  void Take(const Node& source, const SubMachine& owner, Transition way, Search& search) {
    if (!parameters_.AddConditions(source, way)) return;
    if (const auto state = state_of_.find(file_.Find(source["m_DstState"]));
        state != state_of_.end()) {
      return Arrive(*state->second, std::move(way), search);
    }
    if (const auto inner = machine_of_.find(file_.Find(source["m_DstStateMachine"]));
        inner != machine_of_.end()) {
      return Enter(*inner->second, way, search);
    }
    if (source["m_IsExit"].Flag()) return Exit(owner, way, search);
    job_.Warn(source.origin, "a transition leads to no state of its layer, so it is left out");
  }

  // Whether one of the ways that are found is open whenever this one is.
  bool IsHidden(const Transition& way, const Search& search) {
    job_.Spend(way.origin, 8, search.found.size() * (1 + way.conditions.size()));
    return std::ranges::any_of(search.found,
                               [&](const Transition& earlier) { return Covers(earlier, way); });
  }

  void Arrive(const Place& state, Transition way, Search& search) {
    way.to = state.name;
    if (IsHidden(way, search)) return;
    // A narrower way to the same state just before it adds nothing.
    while (!search.found.empty() && search.found.back().to == way.to &&
           search.found.back().triggers == way.triggers && Covers(way, search.found.back())) {
      search.found.pop_back();
    }
    search.found.push_back(std::move(way));
  }

  bool Pass(const SubMachine& machine, bool is_exit, const Transition& way, Search& search) {
    if (IsHidden(way, search)) return false;
    if (Contains(search.passed, {&machine, is_exit})) {
      job_.Warn(
          machine.object->origin,
          fmt::format(
              "a way through the Entry and Exit of {} goes round in a ring, so it is left out",
              Quote((*machine.object)["m_Name"].text)));
      return false;
    }
    CheckNesting(machine.object->origin, search.passed.size());
    search.passed.emplace_back(&machine, is_exit);
    return true;
  }

  void Enter(const SubMachine& machine, const Transition& way, Search& search) {
    if (!Pass(machine, false, way, search)) return;
    const Node& object = *machine.object;
    job_.Spend(object.origin, object.children.size());
    for (const Node* entry : LiveTransitions(object["m_EntryTransitions"]))
      Take(*entry, machine, way, search);
    if (const auto state = state_of_.find(file_.Find(object["m_DefaultState"]));
        state != state_of_.end()) {
      Arrive(*state->second, way, search);
    } else if (machine.parent != nullptr && !IsHidden(way, search)) {
      job_.Warn(object.origin,
                fmt::format(
                    "the sub-machine {} has no default state, so transitions into it are left out",
                    Quote(object["m_Name"].text)));
    }
    search.passed.pop_back();
  }

  void Exit(const SubMachine& machine, const Transition& way, Search& search) {
    if (!Pass(machine, true, way, search)) return;
    const auto list = ways_out_.find(machine.object);
    if (machine.parent != nullptr && list != ways_out_.end()) {
      for (const Node* out : LiveTransitions(*list->second))
        Take(*out, *machine.parent, way, search);
    }
    if (machine.parent != nullptr && !IsHidden(way, search)) {
      job_.Warn(machine.object->origin,
                fmt::format("when none of the transitions out of {} holds, its Exit is taken to "
                            "lead to the Entry of the machine round it",
                            Quote((*machine.object)["m_Name"].text)));
    }
    Enter(machine.parent != nullptr ? *machine.parent : machine, way, search);
    search.passed.pop_back();
  }

  // `from` is null for Any State, and `timeline` is null for that and for a state that stands
  // still.
  std::vector<Transition> ReadTransitions(const Node& list, const SubMachine& owner,
                                          const Place* from, const Sequence* timeline) {
    std::vector<Transition> transitions;
    for (const Node* source : LiveTransitions(list)) {
      const auto warn = [&](std::string_view fault) {
        job_.Warn(source->origin, fmt::format("the transition from {} to {} {}",
                                              from != nullptr ? Quote(from->name) : "Any State",
                                              Destination(*source), fault));
      };
      const bool timed = (*source)["m_HasExitTime"].Flag();
      if (!timed && (*source)["m_Conditions"].items().empty()) {
        warn("has no condition and no exit time, so Unity ignores it, and it is left out");
        continue;
      }
      if (timed && from != nullptr && timeline == nullptr) continue;
      Transition first{.origin = source->origin};
      if (!parameters_.AddConditions(*source, first)) {
        warn("has conditions that exclude each other, so it is left out");
        continue;
      }
      first.reenter = from == nullptr && (*source)["m_CanTransitionToSelf"].Flag(true);
      if (timed) {
        if (const std::string_view fault = SetExitTime(*source, timeline, first); !fault.empty())
          warn(fault);
      }
      if ((*source)["m_TransitionOffset"].Number() > 1e-3)
        warn("has an offset, but here the next state plays from its start");
      Search search;
      Take(*source, owner, first, search);
      if (from == nullptr && !first.reenter && search.found.size() > 1) {
        warn("may not re-enter the current state, so here it goes on to the Entry's next choice");
      }
      for (Transition& way : search.found) {
        const bool may_be_hidden = from != nullptr && search.found.size() > 1;
        job_.Spend(way.origin, 1,
                   may_be_hidden ? transitions.size() * (1 + way.conditions.size()) : 0);
        const auto hides = [&](const Transition& earlier) {
          return !earlier.exit_time && !earlier.at_each_end && Covers(earlier, way);
        };
        if (may_be_hidden && std::ranges::any_of(transitions, hides)) continue;
        const bool restarts = from != nullptr ? way.to == from->name : way.reenter;
        if (restarts && !timed && way.triggers.empty()) {
          warn(fmt::format(
              "restarts {} for as long as its conditions hold, as in Unity, but at each sample",
              Quote(way.to)));
        }
        if ((*source)["m_TransitionDuration"].Number() > 0) blended_.insert(way.to);
        transitions.push_back(std::move(way));
      }
    }
    return transitions;
  }

  // Returns what to warn of.
  static std::string_view SetExitTime(const Node& source, const Sequence* timeline,
                                      Transition& transition) {
    // Rounded down, since a moment just after a frame would wait for the next.
    const double written =
        ToMoment(std::floor(source["m_ExitTime"].Number() * 1e6 + 1e-3) / 1e6).seconds();
    // No time is crossed on entering a state.
    transition.exit_time = written == 0 ? 1 : written;
    const bool conditional = !transition.conditions.empty() || !transition.triggers.empty();
    if (conditional && timeline != nullptr && timeline->mode == "loop" &&
        transition.exit_time == 1) {
      transition.exit_time.reset();
      transition.at_each_end = true;
    }
    if (written == 0)
      return "has an exit time of 0, which comes at the state's end, and not at its start";
    if (conditional && timeline != nullptr && timeline->mode == "once") {
      return "tests its conditions only once, at its exit time, since the clip doesn't loop; to "
             "test them from "
             "then on, use 'window' and 'complete'";
    }
    return "";
  }

  UnityFile& file_;
  Job& job_;
  Parameters& parameters_;
  StateTimelines& timelines_;
  Model& model_;
  std::deque<SubMachine> machines_;
  std::deque<Place> states_;
  std::map<const Node*, const SubMachine*> machine_of_;
  std::map<const Node*, const Place*> state_of_;
  std::map<const Node*, const Node*> ways_out_;  // A sub-machine's list of transitions.
  std::set<std::string> blended_;
};

}  // namespace

void ReadController(UnityFile& file, const Node& root, const Mapping& mapping, Model& model) {
  Job& job = file.job();
  Parameters parameters(job, root["m_AnimatorParameters"]);
  StateTimelines timelines(file, mapping, model);
  Namer machine_namer;
  Namer timeline_namer;
  const std::span<const Node> layers = root.Required("m_AnimatorLayers").items();
  for (const Node& layer : layers) {
    const std::string name = CleanName(layer["m_Name"].text, "Layer");
    const Node* source = &layer;
    if (const int32_t synced = layer["m_SyncedLayerIndex"].Integer(-1);
        synced >= 0 && synced < std::ssize(layers)) {
      source = &layers[synced];
      job.Spend(layer.origin, source->children.size());
      job.Warn(
          layer.origin,
          fmt::format("the layer {} is synced to {}, so it is a copy of that one, without its own "
                      "motions and behaviours",
                      Quote(name), Quote((*source)["m_Name"].text)));
    }
    Machine machine;
    if (const Node* object = file.Follow((*source)["m_StateMachine"], "a layer's machine")) {
      machine =
          LayerReader(file, parameters, timelines, model)
              .Read(*object,
                    machine_namer.Take(layers.size() > 1 ? CleanName(model.name + "/" + name, "")
                                                         : model.name),
                    timeline_namer);
    }
    if (machine.states.empty()) {
      job.Warn(layer.origin,
               fmt::format("the layer {} has no states, so it is left out", Quote(name)));
    } else {
      model.machines.push_back(std::move(machine));
    }
  }
  if (!model.machines.empty()) parameters.Share(model.machines);
}

}  // namespace tickgate::importing
