#include "sim/authoring/compile/parser.h"

#include <algorithm>
#include <optional>
#include <utility>

#include <fmt/core.h>

#include "sim/authoring/text/literals.h"

namespace tickgate::authoring {
namespace {

using Level = Parser::Level;

struct Infix {
  std::string_view symbol;
  Operator op;
  Level level;
};

constexpr Infix kInfixes[] = {
    {"or", Operator::kOr, Level::kOr},
    {"and", Operator::kAnd, Level::kAnd},
    {"==", Operator::kEqual, Level::kComparison},
    {"!=", Operator::kNotEqual, Level::kComparison},
    {"<", Operator::kLess, Level::kComparison},
    {"<=", Operator::kLessOrEqual, Level::kComparison},
    {">", Operator::kGreater, Level::kComparison},
    {">=", Operator::kGreaterOrEqual, Level::kComparison},
    {"+", Operator::kAdd, Level::kSum},
    {"-", Operator::kSubtract, Level::kSum},
    {"*", Operator::kMultiply, Level::kProduct},
    {"/", Operator::kDivide, Level::kProduct},
    {"%", Operator::kRemainder, Level::kProduct},
};

}  // namespace

Term Parser::ParseWhole() {
  const Term term = Parse(Level::kOr);
  if (token_.type != Token::Type::kEnd) Unexpected("an operator");
  return failed_ ? Term{} : term;
}

void Parser::Advance(bool name_due) {
  if (!failed_) token_ = ReadToken(value_.text, token_.end, name_due);
}

bool Parser::At(std::string_view text) const {
  return token_.type != Token::Type::kQuoted && token_.text == text;
}

bool Parser::Take(std::string_view text) {
  if (!At(text)) return false;
  Advance(text == ".");
  return true;
}

void Parser::Expect(std::string_view symbol) {
  if (!Take(symbol)) Unexpected(Quote(symbol));
}

Term Parser::Fail(const Token& at, std::string message) {
  if (!failed_) c_.report().Add(value_.PlaceAt(at.start), std::move(message));
  failed_ = true;
  token_ = {};
  return {};
}

std::string Parser::Advice() const {
  if (At("&&") || At("&")) return "; write 'and'";
  if (At("||") || At("|")) return "; write 'or'";
  if (At("!")) return "; write 'not'";
  if (At("=")) return "; to compare, write '=='";
  if (At("^")) return "; write pow(value, exponent)";
  if (At("?")) return "; write if(condition, then, else)";
  if (At(",") && ReadToken(value_.text, token_.end, false).type == Token::Type::kNumber) {
    return "; for a decimal comma, write a point";
  }
  if (token_.type == Token::Type::kEnd && value_.text.ends_with('%')) {
    return "; only a table takes a percent sign, so write 0.2 for 20%";
  }
  return PunctuationHint(token_.text);
}

Term Parser::Unexpected(std::string_view wanted) {
  if (token_.type == Token::Type::kUnclosedQuote) return Fail(token_, "this quote isn't closed");
  const std::string found = token_.type == Token::Type::kEnd ? "the end" : Quote(token_.text);
  return Fail(token_, fmt::format("expected {}, found {}{}", wanted, found, Advice()));
}

Term Parser::Add(Operator op, int64_t operand, Kind kind, std::initializer_list<Term> children) {
  return Checked(Make(c_, op, operand, kind, children));
}

Term Parser::Checked(const Term& term) { return IsTooLarge(term) ? Fail({}, TooLarge()) : term; }

Term Parser::Require(const Term& term, Kind wanted, const Token& at) {
  if (Fits(term.kind, wanted)) return term;
  return Fail(at, fmt::format("expected {}, but this gives {}", Noun(wanted), Noun(term.kind)));
}

Term Parser::Parse(Level loosest) {
  if (c_.expression_nesting >= kMaxExpressionDepth || ++terms_ > kMaxExpressionSize) {
    return Fail(token_, TooLarge());
  }
  ++c_.expression_nesting;
  Term left = ParsePrefix(loosest);
  bool compared = false;
  while (true) {
    const Infix* infix =
        std::ranges::find_if(kInfixes, [&](const Infix& row) { return At(row.symbol); });
    if (infix == std::end(kInfixes) || infix->level < loosest) break;
    const Token at = token_;
    if (infix->level == Level::kComparison && std::exchange(compared, true)) {
      Fail(at, "comparisons don't chain; join them with 'and'");
    }
    Advance();
    const Term right =
        ParsePreferring(left.kind, static_cast<Level>(static_cast<int>(infix->level) + 1));
    const std::optional<Kind> kind = ResultOf(infix->op, left.kind, right.kind);
    left = kind ? Add(infix->op, 0, *kind, {left, right})
                : Fail(at, fmt::format("{} can't take {} and {}", Quote(infix->symbol),
                                       Noun(left.kind), Noun(right.kind)));
  }
  --c_.expression_nesting;
  return left;
}

Term Parser::ParsePrefix(Level loosest) {
  const Token at = token_;
  if (Take("not")) {
    const Term operand = Parse(std::max(loosest, Level::kNot));
    if (operand.kind == Kind::kPoint) return Fail(at, "'not' can't take a point");
    return Add(Operator::kNot, 0, Kind::kNumber, {operand});
  }
  if (Take("+")) return Parse(Level::kSign);
  if (Take("-")) {
    if (token_.type == Token::Type::kNumber) return ParseLiteral(true);
    const Term operand = Parse(Level::kSign);
    if (operand.kind > Kind::kAny) return Require(operand, Kind::kNumber, at);
    return Add(Operator::kNegate, 0, IsPlace(operand.kind) ? Kind::kPoint : operand.kind,
               {operand});
  }
  Term term = ParsePrimary();
  while (Take(".")) term = ParseMember(term, at);
  return term;
}

Token Parser::TakeName(std::string_view what) {
  const Token name = token_;
  const bool is_name = name.type == Token::Type::kWord || name.type == Token::Type::kQuoted ||
                       name.type == Token::Type::kNumber;
  if (!is_name || name.text.empty()) Unexpected(what);
  Advance();
  return name;
}

Term Parser::ParseLiteral(bool negative) {
  const Result<Fixed> number = ParseNumber(token_.text);
  if (!number.ok()) {
    return Fail(token_, fmt::format("{} {}", Quote(token_.text), number.error().message));
  }
  Advance();
  return Add(Operator::kNumber, (negative ? -*number : *number).raw, Kind::kNumber);
}

Term Parser::ParseAs(Kind wanted) {
  const Token at = token_;
  return Require(Parse(Level::kOr), wanted, at);
}

Term Parser::ParsePrimary() {
  const Token at = token_;
  if (at.type == Token::Type::kNumber) return ParseLiteral(false);
  if (Take("(")) {
    const Term inner = Parse(Level::kOr);
    Expect(")");
    return inner;
  }
  if (Take("[")) return ParseRow(at);
  if (Take("true") || Take("True")) return Add(Operator::kNumber, Fixed::kOne, Kind::kNumber);
  if (Take("false") || Take("False")) return Add(Operator::kNumber, 0, Kind::kNumber);
  if (Take("self")) return Add(Operator::kSelf, 0, Kind::kUnit);
  if (Take("var")) {
    if (steady_) return Fail(at, "a named condition can't use variables");
    return ParseVariable(Operator::kVariable, {});
  }
  if (at.type != Token::Type::kWord && at.type != Token::Type::kQuoted)
    return Unexpected("a value");
  Advance();
  return ParseWord(at);
}

}  // namespace tickgate::authoring
