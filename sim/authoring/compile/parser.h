// Parses the text of one expression, checks its types, and adds it to the pack's table. Constants
// and conditions with arguments have been written out by then.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "sim/authoring/compile/terms.h"
#include "sim/authoring/text/tokens.h"

namespace tickgate::authoring {

// Precedence climbing. The first error ends the text, so every loop runs out.
class Parser {
 public:
  // From the loosest to the tightest.
  enum class Level : uint8_t { kOr, kAnd, kNot, kComparison, kSum, kProduct, kSign };

  // `steady` refuses what a named condition can't use. A name that definitions of several kinds
  // share means that of the `preferred` kind.
  Parser(Compiler& c, const Yaml& value, bool steady, Kind preferred = Kind::kAny)
      : c_(c), value_(value), steady_(steady), preferred_(preferred) {
    Advance();
  }

  Term ParseWhole();

 private:
  // parser.cc
  void Advance(bool name_due = false);
  bool At(std::string_view text) const;
  bool Take(std::string_view text);
  void Expect(std::string_view symbol);
  Term Fail(const Token& at, std::string message);
  std::string Advice() const;
  Term Unexpected(std::string_view wanted);
  Term Add(Operator op, int64_t operand, Kind kind, std::initializer_list<Term> children = {});
  Term Checked(const Term& term);
  Term Require(const Term& term, Kind wanted, const Token& at);
  Term Parse(Level loosest);
  Term ParsePrefix(Level loosest);
  Token TakeName(std::string_view what);
  Term ParseLiteral(bool negative);
  Term ParseAs(Kind wanted);
  Term ParsePrimary();

  // parser_values.cc
  Term ParsePreferring(Kind kind, Level loosest);
  // None if the word names no definition.
  std::optional<Term> ParseDefinition(const Token& at);
  Term AddDefinition(Kind kind, const Token& name);
  Term ParseMember(const Term& of, const Token& at);
  Term ParseRow(const Token& at);
  Term ParseVariable(Operator op, std::initializer_list<Term> holder);
  void NoteCall(const FunctionDef& function, std::span<const Term> arguments);

  // parser_words.cc
  Term ParseWord(const Token& at);
  Term FailUnknownWord(const Token& word);
  Term ParseArgument(const FunctionDef& function, const Parameter& parameter);
  Term FailArity(const FunctionDef& function, const Token& at, std::string_view fault);
  Term ParseCall(const FunctionDef& function, const Token& at);

  Compiler& c_;
  const Yaml& value_;
  bool steady_;
  Kind preferred_;
  Token token_;
  uint32_t terms_ = 0;
  bool failed_ = false;
};

// A named condition, which is compiled when it is first asked for.
Term ConditionTerm(Compiler& c, uint32_t index);

}  // namespace tickgate::authoring
