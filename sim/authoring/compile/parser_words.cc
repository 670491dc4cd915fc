// Parses the names in an expression: conditions, and functions with their arguments.
#include <algorithm>
#include <iterator>
#include <vector>

#include <fmt/core.h>

#include "sim/authoring/compile/parser.h"
#include "sim/core/contains.h"
#include "sim/pack/names.h"

namespace tickgate::authoring {

Term Parser::ParseWord(const Token& at) {
  // The pack's own name wins, so that a function added later breaks no pack.
  if (c_.conditions.Find(at.text) == kNoIndex) {
    if (const std::optional<Term> definition = ParseDefinition(at)) return *definition;
    const FunctionDef* function = c_.words().FindFunction(at.text);
    return function != nullptr ? ParseCall(*function, at) : FailUnknownWord(at);
  }
  if (Take("(")) Expect(")");
  return ConditionTerm(c_, c_.conditions.Use(at.text, {}));
}

Term Parser::FailUnknownWord(const Token& word) {
  std::string hint = PunctuationHint(word.text);
  if (c_.attributes.Find(word.text) != kNoIndex) {
    hint = fmt::format("; did you mean {}?", Quote(fmt::format("self.{}", word.text)));
  } else if (Contains(c_.constants, word.text)) {
    hint = "; no constant of that name can be seen from here";
  } else if (hint.empty() && c_.report().suggests()) {
    std::vector<std::string_view> known = c_.conditions.Declared();
    known.insert(known.end(), {"self", "var", "true", "false", "not"});
    known.insert(known.end(), c_.constants.begin(), c_.constants.end());
    for (const Names* names : {&c_.skills, &c_.statuses, &c_.unit_types, &c_.slots}) {
      std::ranges::copy(names->Declared(), std::back_inserter(known));
    }
    for (const FunctionDef& function : c_.words().functions()) known.push_back(function.name);
    hint = c_.report().Suggest(word.text, known);
  }
  return Fail(word, fmt::format("unknown name {} in an expression{}", Quote(word.text), hint));
}

Term Parser::ParseArgument(const FunctionDef& function, const Parameter& parameter) {
  const Token at = token_;
  if (parameter.kind == Kind::kFlag || parameter.kind == Kind::kDuration) {
    return ParseAs(Kind::kNumber);
  }
  if (IsExpression(parameter.kind)) {
    const Term term = Parse(Level::kOr);
    const bool is_test = parameter.name == "where" || parameter.name == "condition";
    return is_test && term.kind != Kind::kPoint ? term : Require(term, parameter.kind, at);
  }
  if (TakesValue(function, parameter) && IsValueOfKind(c_, parameter.kind, value_.text, at.start)) {
    return Require(ParsePreferring(parameter.kind, Level::kOr), parameter.kind, at);
  }
  const Token name = TakeName("a name");
  if (failed_) return {};
  if (parameter.kind != Kind::kChoice) {
    return Add(Operator::kName, c_.Refer(parameter.kind, name.text, value_.PlaceAt(at.start)),
               Kind::kAny);
  }
  const std::vector<std::string_view> words(parameter.choices.begin(), parameter.choices.end());
  const auto word = std::ranges::find(words, name.text);
  if (word != words.end()) return Add(Operator::kName, word - words.begin(), Kind::kAny);
  return Fail(at, fmt::format("unknown choice {}{}", Quote(name.text),
                              c_.report().Suggest(name.text, words)));
}

Term Parser::FailArity(const FunctionDef& function, const Token& at, std::string_view fault) {
  std::string names;
  for (const Parameter& parameter : function.parameters) {
    names += (names.empty() ? "" : ", ") + parameter.name;
  }
  return Fail(at, fmt::format("too {} arguments for {}({}{})", fault, function.name, names,
                              function.repeats_last ? ", …" : ""));
}

Term Parser::ParseCall(const FunctionDef& function, const Token& at) {
  if (steady_ && !function.steady) {
    return Fail(at, fmt::format("a named condition can't use {}, which depends on more than the "
                                "state of the world",
                                Quote(function.name)));
  }
  const std::vector<Parameter>& parameters = function.parameters;
  std::vector<Term> arguments;
  if (Take("(") && !Take(")")) {
    do {
      if (parameters.empty() || (arguments.size() >= parameters.size() && !function.repeats_last)) {
        return FailArity(function, token_, "many");
      }
      arguments.push_back(
          ParseArgument(function, parameters[std::min(arguments.size(), parameters.size() - 1)]));
    } while (Take(","));
    Expect(")");
  }
  for (size_t i = arguments.size(); i < parameters.size(); ++i) {
    if (parameters[i].required) return FailArity(function, at, "few");
  }
  NoteCall(function, arguments);
  return Checked(
      Make(c_, Operator::kCall, c_.functions.Declare(function.name), function.result, arguments));
}

}  // namespace tickgate::authoring
