// The built-in actions and functions, by subject, and shorthands for declaring them.
#pragma once

#include <initializer_list>
#include <utility>

#include "sim/rules/expression/call.h"

namespace tickgate {

Vocabulary BuiltInWords();

void AddStateActions(Vocabulary& words);
void AddMotionActions(Vocabulary& words);
void AddCombatActions(Vocabulary& words);
void AddControlActions(Vocabulary& words);
void AddTerrainWords(Vocabulary& words);
void AddBodyWords(Vocabulary& words);
void AddSlotWords(Vocabulary& words);
void AddListWords(Vocabulary& words);

void AddMathFunctions(Vocabulary& words);
void AddContextFunctions(Vocabulary& words);
void AddCauseFunctions(Vocabulary& words);
void AddUnitFunctions(Vocabulary& words);
void AddQueryFunctions(Vocabulary& words);
void AddActivityFunctions(Vocabulary& words);

Parameter Required(const char* name, Kind kind, const char* help);
Parameter Optional(const char* name, Kind kind, const char* help);
Parameter Choice(const char* name, std::initializer_list<const char*> choices, const char* help);

struct ActionParameter {
  // NOLINTNEXTLINE(google-explicit-constructor)
  ActionParameter(Parameter declared) : parameter(std::move(declared)) {}

  Parameter parameter;
  bool later = false;
};

using FunctionBody = Value (*)(const FunctionInvocation&);
using ActionBody = bool (*)(const ActionInvocation&);

// These are of release 1. Pass what came after it through Later.
FunctionDef MakeFunction(const char* name, const char* help,
                         std::initializer_list<Parameter> parameters, Kind result, FunctionBody run,
                         Volatility volatility);
ActionDef MakeAction(const char* name, const char* help,
                     std::initializer_list<ActionParameter> parameters, ActionBody run,
                     Lasting lasting = Lasting::kOnEntry);

ActionDef Later(ActionDef action);
FunctionDef Later(FunctionDef function);
// It goes after all that the action had before.
ActionParameter Later(Parameter parameter);

// Lets the unit's hooks refuse to be moved by another's action.
bool RefusesDisplacement(const ActionInvocation& call);

FunctionDef RepeatingLast(FunctionDef function);
// It rolls, or reads what belongs to one cast or hit.
FunctionDef Unsteady(FunctionDef function);
ActionDef SendingResults(ActionDef action);
// No expression may stand for a name among its arguments.
ActionDef WithWrittenNames(ActionDef action);

template <typename Def>
Def Linked(decltype(Def::link) link, Def word) {
  word.link = link;
  return word;
}

template <ActionRole kRole>
void GiveRole(Pack&, Action& action) {
  action.role = kRole;
}

}  // namespace tickgate
