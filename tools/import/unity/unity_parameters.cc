#include "tools/import/unity/unity_parameters.h"

#include <algorithm>
#include <cstdint>
#include <set>
#include <span>
#include <utility>

#include <fmt/core.h>

#include "sim/core/contains.h"

namespace tickgate::importing {
namespace {

std::set<std::string> ParametersUsed(const Machine& machine) {
  std::set<std::string> names;
  const auto add = [&](std::span<const Transition> transitions) {
    for (const Transition& transition : transitions) {
      names.insert(transition.triggers.begin(), transition.triggers.end());
      for (const Condition& condition : transition.conditions) names.insert(condition.parameter);
    }
  };
  add(machine.any);
  for (const State& state : machine.states) add(state.transitions);
  return names;
}

}  // namespace

Parameters::Parameters(Job& job, const Node& list) : job_(job) {
  for (const Node& item : list.items()) {
    const int32_t type = item.Required("m_Type").Integer();
    Parameter parameter{ParameterName(item["m_Name"].text), Parameter::Type::kNumber,
                        item[type == 1   ? "m_DefaultFloat"
                             : type == 3 ? "m_DefaultInt"
                                         : "m_DefaultBool"]
                            .Number()};
    if (type == 4) parameter.type = Parameter::Type::kFlag;
    if (type == 9) parameter.type = Parameter::Type::kTrigger;
    if (type == 9 && parameter.value != 0) {
      job.Warn(item.origin, fmt::format("the trigger {} starts set in Unity, but not here",
                                        Quote(parameter.name)));
    }
    if (indices_.emplace(parameter.name, all_.size()).second) all_.push_back(std::move(parameter));
  }
}

bool Parameters::AddConditions(const Node& source, Transition& transition) {
  for (const Node& item : source["m_Conditions"].items()) {
    job_.Spend(item.origin, item.children.size() + transition.conditions.size(),
               item["m_ConditionEvent"].text.size());
    if (!AddCondition(item, transition)) return false;
    CheckConditionCount(item.origin, transition.conditions.size() + transition.triggers.size());
  }
  return true;
}

bool Parameters::AddCondition(const Node& item, Transition& transition) {
  enum Mode : uint8_t { kIf = 1, kIfNot = 2, kGreater = 3, kLess = 4, kEquals = 6, kNotEqual = 7 };
  const std::string name = ParameterName(item["m_ConditionEvent"].text);
  const int32_t mode = item["m_ConditionMode"].Integer();
  const bool on_flag = mode == kIf || mode == kIfNot;
  if (!on_flag && mode != kGreater && mode != kLess && mode != kEquals && mode != kNotEqual) {
    job_.Warn(item.origin,
              fmt::format("a condition on {} has the unknown mode {}, so it is left out",
                          Quote(name), mode));
    return true;
  }
  if (indices_.emplace(name, all_.size()).second) {
    all_.push_back({name, on_flag ? Parameter::Type::kFlag : Parameter::Type::kNumber});
    job_.Warn(item.origin,
              fmt::format("the controller has no parameter {}, which Unity reports as an error; "
                          "here it is added, and starts at 0",
                          Quote(name)));
  }
  const Parameter::Type type = (*this)[name].type;
  if (type == Parameter::Type::kTrigger ? mode != kIf
                                        : on_flag != (type == Parameter::Type::kFlag)) {
    job_.Warn(item.origin,
              fmt::format("a condition doesn't suit the type of {}, which Unity reports as an "
                          "error; check what it has become",
                          Quote(name)));
  }
  if (type == Parameter::Type::kTrigger) {
    if (!Contains(transition.triggers, name)) transition.triggers.push_back(name);
    return true;
  }
  Condition condition{name, type == Parameter::Type::kFlag, Condition::Test::kEqual,
                      on_flag ? 0 : item["m_EventTreshold"].Number()};
  if (mode == kIf || mode == kNotEqual) condition.test = Condition::Test::kUnequal;
  if (mode == kGreater) condition.test = Condition::Test::kGreater;
  if (mode == kLess) condition.test = Condition::Test::kLess;
  if (std::ranges::any_of(transition.conditions,
                          [&](const Condition& other) { return other.Excludes(condition); })) {
    return false;
  }
  if (!Contains(transition.conditions, condition))
    transition.conditions.push_back(std::move(condition));
  return true;
}

void Parameters::Share(std::vector<Machine>& machines) const {
  std::map<std::string, std::vector<Machine*>> users;
  for (Machine& machine : machines) {
    for (const std::string& name : ParametersUsed(machine)) users[name].push_back(&machine);
  }
  for (const Parameter& parameter : all_) {
    std::vector<Machine*>& owners = users[parameter.name];
    if (owners.empty()) owners.push_back(machines.data());
    for (Machine* machine : owners) machine->parameters.push_back(parameter);
    if (owners.size() < 2 || parameter.type != Parameter::Type::kTrigger) continue;
    job_.Warn(owners[1]->origin,
              fmt::format("several layers use the trigger {}; Unity clears it when any of them "
                          "does, but here each keeps it until it has",
                          Quote(parameter.name)));
  }
}

}  // namespace tickgate::importing
