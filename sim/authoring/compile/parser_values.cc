// Parses the names of definitions in an expression, rows in brackets, and what follows a dot.
#include <algorithm>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "sim/authoring/compile/parser.h"
#include "sim/pack/names.h"

namespace tickgate::authoring {
namespace {

// What may stand before a name, with a dot, to say which kind of definition is meant.
struct Qualifier {
  std::string_view word;
  Kind kind;
};

constexpr Qualifier kQualifiers[] = {
    {"skills", Kind::kSkill},  {"statuses", Kind::kStatus},   {"types", Kind::kUnitType},
    {"slots", Kind::kMessage}, {"damage", Kind::kDamageType},
};

bool NamesValue(Compiler& c, Kind kind, std::string_view name) {
  return (kind == Kind::kMessage ? c.slots : c.NamesOf(kind)).Find(name) != kNoIndex;
}

// Whether its name alone calls it.
bool NeedsNoArguments(const FunctionDef* function) {
  return function != nullptr && std::ranges::none_of(function->parameters, &Parameter::required);
}

}  // namespace

bool IsValueOfKind(Compiler& c, Kind kind, std::string_view text, size_t start) {
  const Token first = ReadToken(text, start, false);
  const Token next = ReadToken(text, first.end, false);
  const bool goes_on = next.type != Token::Type::kQuoted && (next.text == "(" || next.text == ".");
  // A name of the pack's wins, whatever it looks like.
  if (start == 0 && c.NamesOf(kind).Find(text) != kNoIndex) return false;
  if (first.type != Token::Type::kWord) return false;
  if (goes_on) return true;
  if (c.NamesOf(kind).Find(first.text) != kNoIndex) return false;
  return NeedsNoArguments(c.words().FindFunction(first.text)) ||
         c.conditions.Find(first.text) != kNoIndex ||
         (kind == Kind::kSkill && c.slots.Find(first.text) != kNoIndex);
}

Term Parser::ParsePreferring(Kind kind, Level loosest) {
  const Kind outer = std::exchange(preferred_, IsDefinition(kind) ? kind : preferred_);
  const Term term = Parse(loosest);
  preferred_ = outer;
  return term;
}

std::optional<Term> Parser::ParseDefinition(const Token& at) {
  const auto* qualifier = std::ranges::find(kQualifiers, at.text, &Qualifier::word);
  if (qualifier != std::end(kQualifiers) && At(".")) {
    // A program's own function may have had the word first.
    const FunctionDef* function = c_.words().FindFunction(at.text);
    if (function == nullptr || function->since != 0) {
      Take(".");
      return AddDefinition(qualifier->kind, TakeName("a name"));
    }
  }
  // Only a function that came after names became values gives way to one.
  const FunctionDef* function = c_.words().FindFunction(at.text);
  if (At("(") || (NeedsNoArguments(function) && function->since <= 2)) return std::nullopt;
  std::vector<Qualifier> found;
  for (const Qualifier& candidate : kQualifiers) {
    if (!NamesValue(c_, candidate.kind, at.text)) continue;
    if (candidate.kind == preferred_) return AddDefinition(candidate.kind, at);
    found.push_back(candidate);
  }
  if (found.empty()) return std::nullopt;
  if (found.size() == 1) return AddDefinition(found[0].kind, at);
  return Fail(at, fmt::format("{} is both {} and {}; write {}.{} or {}.{}", Quote(at.text),
                              Noun(found[0].kind), Noun(found[1].kind), found[0].word, at.text,
                              found[1].word, at.text));
}

Term Parser::AddDefinition(Kind kind, const Token& name) {
  if (failed_) return {};
  const Place place = value_.PlaceAt(name.start);
  if (kind == Kind::kMessage) {
    c_.slots.Use(name.text, place);
    if (c_.slots.Find(name.text) == kNoIndex) return {};
  }
  const Definition definition{kind, c_.Refer(kind, name.text, place)};
  return Add(Operator::kDefinition, definition.operand(), kind);
}

// After its opening bracket.
Term Parser::ParseRow(const Token& at) {
  std::vector<Term> items;
  if (!At("]")) {
    do {
      items.push_back(Parse(Level::kOr));
    } while (Take(","));
  }
  Expect("]");
  if (IsPoint(items)) return Add(Operator::kPoint, 0, Kind::kPoint, {items[0], items[1]});
  const std::optional<Term> list = MakeList(c_, items);
  return list ? Checked(*list) : Fail(at, "expected a point like [3, 4]");
}

// After the word `var`.
Term Parser::ParseVariable(Operator op, std::initializer_list<Term> holder) {
  Expect(".");
  const Token name = TakeName("a variable");
  if (failed_) return {};
  return Add(op, c_.variables.Use(name.text, value_.PlaceAt(name.start)), Kind::kAny, holder);
}

Term Parser::ParseMember(const Term& of, const Token& at) {
  const bool of_skill = of.kind == Kind::kSkill || of.kind == Kind::kMessage;
  const Term holder = of_skill || of.kind == Kind::kUnitType ? of : Require(of, Kind::kUnit, at);
  const Token name = TakeName(of_skill ? "one of a skill's values" : "an attribute");
  if (failed_) return {};
  const Place place = value_.PlaceAt(name.start);
  const bool is_attribute = c_.attributes.Find(name.text) != kNoIndex;
  if (name.text == "var" && At(".")) {
    return ParseVariable(Operator::kMemory, {Require(of, Kind::kUnit, at)});
  }
  if (of_skill || (of.kind == Kind::kAny && c_.value_names.Find(name.text) != kNoIndex)) {
    if (!of_skill && is_attribute) c_.attributes.Use(name.text, place);
    return Add(Operator::kField, c_.value_names.Use(name.text, place), Kind::kAny, {holder});
  }
  if (!is_attribute && c_.words().FindFunction(name.text) != nullptr) {
    return Fail(name, fmt::format("unknown attribute {}; for the function, write {}(…)",
                                  Quote(name.text), name.text));
  }
  return Add(Operator::kAttribute, c_.attributes.Use(name.text, place), Kind::kNumber, {holder});
}

void Parser::NoteCall(const FunctionDef& function, std::span<const Term> arguments) {
  if (function.since == 0) return;
  if (function.name == "aim_end") c_.variables.Declare(kAimEndVariable);
  if (function.name == "choice") c_.variables.Declare(kChoiceVariable);
  if (function.name == "giver") c_.variables.Declare(kGiverVariable);
  if (function.name != "skills" && function.name != "types") return;
  TagId tag;
  if (!arguments.empty() && arguments[0].id) tag = TagId::At(c_.pack[arguments[0].id].operand);
  c_.listed.emplace(function.name == "skills" ? Kind::kSkill : Kind::kUnitType, tag);
}

}  // namespace tickgate::authoring
