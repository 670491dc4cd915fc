#include "sim/builtins/builtins.h"

namespace tickgate {

Vocabulary BuiltInWords() {
  Vocabulary words;
  AddStateActions(words);
  AddMotionActions(words);
  AddCombatActions(words);
  AddControlActions(words);
  AddBodyWords(words);
  AddSlotWords(words);
  AddListWords(words);
  AddCauseFunctions(words);
  AddContextFunctions(words);
  AddUnitFunctions(words);
  AddQueryFunctions(words);
  AddTerrainWords(words);
  AddActivityFunctions(words);
  AddMathFunctions(words);
  return words;
}

Parameter Required(const char* name, Kind kind, const char* help) {
  return {name, kind, help, true};
}

Parameter Optional(const char* name, Kind kind, const char* help) {
  return {name, kind, help, false};
}

Parameter Choice(const char* name, std::initializer_list<const char*> choices, const char* help) {
  return {name, Kind::kChoice, help, false, {choices.begin(), choices.end()}};
}

// Only the present rules run these bodies, and they make their calls as invocations.
FunctionDef MakeFunction(const char* name, const char* help,
                         std::initializer_list<Parameter> parameters, Kind result, FunctionBody run,
                         Volatility volatility) {
  const auto body = [run](const FunctionCall& call) {
    return run(static_cast<const FunctionInvocation&>(call));
  };
  return {{.name = name, .help = help, .parameters = parameters, .result = result, .run = body},
          {.since = 1, .computes_names = true},
          volatility};
}

ActionDef MakeAction(const char* name, const char* help,
                     std::initializer_list<ActionParameter> parameters, ActionBody run,
                     Lasting lasting) {
  const auto body = [run](const ActionCall& call) {
    return run(static_cast<const ActionInvocation&>(call));
  };
  ActionDef action{
      {.name = name, .help = help, .run = body}, {.since = 1, .computes_names = true}, lasting};
  for (const auto& [parameter, later] : parameters) {
    TICKGATE_CHECK(later || action.later_parameters == 0);
    action.parameters.push_back(parameter);
    if (later) ++action.later_parameters;
  }
  return action;
}

ActionDef Later(ActionDef action) {
  action.since = 2;
  return action;
}

FunctionDef Later(FunctionDef function) {
  function.since = 2;
  return function;
}

ActionParameter Later(Parameter parameter) {
  ActionParameter added(std::move(parameter));
  added.later = true;
  return added;
}

FunctionDef RepeatingLast(FunctionDef function) {
  function.repeats_last = true;
  return function;
}

FunctionDef Unsteady(FunctionDef function) {
  function.steady = false;
  return function;
}

ActionDef SendingResults(ActionDef action) {
  action.sends_results = true;
  return action;
}

ActionDef WithWrittenNames(ActionDef action) {
  action.computes_names = false;
  return action;
}

}  // namespace tickgate
