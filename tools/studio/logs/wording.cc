#include "tools/studio/logs/wording.h"

#include <algorithm>

#include <absl/strings/ascii.h>
#include <fmt/core.h>

#include "sim/core/decimal.h"
#include "sim/pack/names.h"

namespace tickgate::studio {
namespace {

constexpr size_t kLongestExpression = 400;
// How tightly operators bind.
constexpr int kNotRank = 3;
constexpr int kNegateRank = 7;
constexpr int kAtomRank = 8;

struct Infix {
  Operator op;
  std::string_view sign;
  int rank;
};

constexpr Infix kInfixes[] = {{Operator::kOr, "or", 1},      {Operator::kAnd, "and", 2},
                              {Operator::kEqual, "==", 4},   {Operator::kNotEqual, "!=", 4},
                              {Operator::kLess, "<", 4},     {Operator::kLessOrEqual, "<=", 4},
                              {Operator::kGreater, ">", 4},  {Operator::kGreaterOrEqual, ">=", 4},
                              {Operator::kAdd, "+", 5},      {Operator::kSubtract, "-", 5},
                              {Operator::kMultiply, "*", 6}, {Operator::kDivide, "/", 6},
                              {Operator::kRemainder, "%", 6}};

class ExpressionWriter {
 public:
  explicit ExpressionWriter(const Pack& pack) : pack_(pack) {}

  // In brackets, if it binds less tightly than `least`.
  void Write(ExpressionId id, int least) {
    if (text_.size() > kLongestExpression) return;
    const Expression& term = pack_[id];
    if (term.op == Operator::kCondition) return Write(term.children[0], least);
    const Infix* infix = std::ranges::find(kInfixes, term.op, &Infix::op);
    const int rank = infix != std::end(kInfixes)    ? infix->rank
                     : term.op == Operator::kNot    ? kNotRank
                     : term.op == Operator::kNegate ? kNegateRank
                                                    : kAtomRank;
    if (rank < least) text_ += '(';
    if (infix != std::end(kInfixes)) {
      Write(term.children[0], rank);
      text_ += fmt::format(" {} ", infix->sign);
      Write(term.children[1], rank + 1);
    } else if (rank != kAtomRank) {
      text_ += term.op == Operator::kNot ? "not " : "-";
      Write(term.children[0], kNegateRank);
    } else {
      WriteAtom(term);
    }
    if (rank < least) text_ += ')';
  }

  std::string Finish() {
    if (text_.size() > kLongestExpression) text_ += "…";
    return std::move(text_);
  }

 private:
  void WriteAtom(const Expression& term) {
    const auto member = [&](std::string_view joint, std::string_view name) {
      Write(term.children[0], kAtomRank);
      text_ += fmt::format("{}{}", joint, name);
    };
    switch (term.op) {
      case Operator::kNumber:
        text_ += ToDecimal(Fixed{term.operand});
        break;
      case Operator::kSelf:
        text_ += "self";
        break;
      case Operator::kVariable:
        text_ += "var." + pack_.variables[term.operand].name;
        break;
      case Operator::kDefinition:
        text_ += NameOf(pack_, Definition::In(term.operand)).value_or("none");
        break;
      case Operator::kAttribute:
        return member(".", pack_.attributes[term.operand].name);
      case Operator::kField:
        return member(".", pack_.value_names[term.operand].name);
      case Operator::kMemory:
        return member(".var.", pack_.variables[term.operand].name);
      case Operator::kPoint:
        return WriteArguments(term, {}, "[]");
      case Operator::kCall: {
        const FunctionSpec& function = pack_.function_specs[term.operand];
        if (function.name == "list") return WriteArguments(term, {}, "[]");
        text_ += function.name;
        if (!term.children.empty()) WriteArguments(term, function.parameters, "()");
        break;
      }
      default:
        break;
    }
  }

  void WriteArguments(const Expression& term, std::span<const Parameter> parameters,
                      std::string_view brackets) {
    text_ += brackets[0];
    for (size_t i = 0; i < term.children.size() && text_.size() <= kLongestExpression; ++i) {
      if (i > 0) text_ += ", ";
      const Expression& child = pack_[term.children[i]];
      if (child.op == Operator::kName && !parameters.empty()) {
        const Parameter& parameter = parameters[std::min(i, parameters.size() - 1)];
        text_ += NameAt(pack_, parameter, child.operand).value_or("none");
      } else {
        Write(term.children[i], 0);
      }
    }
    text_ += brackets[1];
  }

  const Pack& pack_;
  std::string text_;
};

}  // namespace

std::optional<Heading> OwnerOf(const Pack& pack, std::string_view timeline) {
  const size_t first = timeline.find('.');
  const size_t last = timeline.rfind('.');
  if (first == last || !std::ranges::all_of(timeline.substr(last + 1), absl::ascii_isdigit)) {
    return std::nullopt;
  }
  const std::string_view section = timeline.substr(0, first);
  const std::string_view name = timeline.substr(first + 1, last - first - 1);
  const bool exists = (section == "skills" && pack.Find<Skill>(name)) ||
                      (section == "units" && pack.Find<UnitType>(name)) ||
                      (section == "statuses" && pack.Find<StatusDef>(name)) ||
                      (section == "machines" && pack.Find<MachineDef>(name)) ||
                      (section == "messages" && pack.Find<MessageDef>(name)) ||
                      (section == "timelines" && pack.Find<Timeline>(name));
  return exists ? std::optional(Heading{section, name}) : std::nullopt;
}

Heading HeadingOfTimeline(const Pack& pack, std::string_view timeline) {
  return OwnerOf(pack, timeline).value_or(Heading{"timelines", timeline});
}

std::string TitleOf(Heading heading) {
  heading.section.remove_suffix(heading.section == "statuses" ? 2 : 1);
  return fmt::format("{} {}", heading.section, heading.name);
}

std::string ExpressionText(const Pack& pack, ExpressionId expression) {
  ExpressionWriter writer(pack);
  writer.Write(expression, 0);
  return writer.Finish();
}

std::string ShortText(Fixed number) {
  constexpr int64_t kStep = Fixed::kOne / 1000;
  const int64_t rest = number.raw % kStep;
  // What is nearly nothing must not read as 0.
  if (rest == number.raw) return ToDecimal(number);
  return ToDecimal(Fixed{number.raw - rest} + Fixed{rest / (kStep / 2) * kStep});
}

}  // namespace tickgate::studio
