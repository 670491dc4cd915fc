#include "sim/pack/live_values.h"

#include <algorithm>
#include <string>

namespace tickgate {
namespace {

// Conditions and skills' values are shared, so a small pack could ask for far more.
constexpr size_t kMostTermsRead = 20'000'000;

struct Reading {
  std::vector<AttributeId> attributes;
  bool rolls = false;
};

class Dependencies {
 public:
  explicit Dependencies(const Pack& pack)
      : pack_(pack),
        values_(pack.value_names.size()),
        read_by_(pack.value_names.size()),
        value_volatilities_(pack.value_names.size(), Volatility::kAmbient) {
    std::vector<Volatility> volatilities(pack.value_names.size(), Volatility::kConstant);
    FindVolatilities();
    for (const Skill& skill : pack.skills) {
      for (const Assignment& row : skill.values) {
        values_[row.name].push_back(row.value);
        volatilities[row.name] = std::max(volatilities[row.name], VolatilityOf(row.value));
      }
    }
    if (volatilities.empty()) return;
    // One value that reads another stays ambient.
    value_volatilities_ = volatilities;
    FindVolatilities();
  }

  // Of an expression that is read as a number, for as long as what it belongs to lasts.
  Volatility VolatilityOf(ExpressionId id) const { return volatilities_[id.index]; }

  Reading ReadingOf(ExpressionId root) {
    Reading reading;
    ++readings_;
    for (std::vector<ExpressionId> open = {root}; !open.empty() && !exhausted(); ++terms_) {
      const Expression& term = pack_[open.back()];
      open.pop_back();
      open.insert(open.end(), term.children.begin(), term.children.end());
      if (term.op == Operator::kAttribute) {
        reading.attributes.push_back(AttributeId::At(term.operand));
      } else if (term.op == Operator::kCall) {
        const FunctionDef& spec = pack_.function_specs[term.operand];
        reading.rolls = reading.rolls || spec.rolls || (spec.since == 0 && !spec.steady);
      } else if (term.op == Operator::kField && read_by_[term.operand] != readings_) {
        read_by_[term.operand] = readings_;
        open.insert(open.end(), values_[term.operand].begin(), values_[term.operand].end());
        const AttributeId attribute = pack_.value_attributes[term.operand];
        if (attribute && !Calls(pack_[term.children[0]], "skill")) {
          reading.attributes.push_back(attribute);
        }
      }
    }
    std::vector<AttributeId>& read = reading.attributes;
    std::ranges::sort(read);
    read.erase(std::unique(read.begin(), read.end()), read.end());
    return reading;
  }

  bool exhausted() const { return terms_ >= kMostTermsRead; }

 private:
  bool Calls(const Expression& term, std::string_view builtin) const {
    if (term.op != Operator::kCall) return false;
    const FunctionDef& spec = pack_.function_specs[term.operand];
    return spec.since != 0 && spec.name == builtin;
  }

  // Whether it only works with the numbers that its operands give.
  bool IsArithmetic(const Expression& term) const {
    if (term.op == Operator::kCall) {
      const FunctionDef& spec = pack_.function_specs[term.operand];
      return spec.volatility == Volatility::kConstant &&
             std::ranges::all_of(spec.parameters, [](const Parameter& parameter) {
               return parameter.kind == Kind::kNumber || parameter.kind == Kind::kAny;
             });
    }
    return term.op == Operator::kNegate ||
           (term.op >= Operator::kAdd && term.op <= Operator::kGreaterOrEqual);
  }

  Volatility VolatilityOf(const Expression& term) const {
    if (term.op == Operator::kVariable) return Volatility::kOwn;
    // Modifiers are given again whenever these change.
    if (Calls(term, "level") || (Calls(term, "stacks") && term.children.empty())) {
      return Volatility::kConstant;
    }
    if (term.op == Operator::kField && Calls(pack_[term.children[0]], "skill")) {
      return value_volatilities_[term.operand];
    }
    if (!IsArithmetic(term)) return term.volatility;
    Volatility most = Volatility::kConstant;
    for (const ExpressionId child : term.children) most = std::max(most, VolatilityOf(child));
    // A variable that is tested may hold a unit.
    const bool tests = Calls(term, "if") && pack_[term.children[0]].op == Operator::kVariable;
    return tests ? Volatility::kAmbient : most;
  }

  void FindVolatilities() {
    volatilities_.clear();
    for (const Expression& term : pack_.expressions) volatilities_.push_back(VolatilityOf(term));
  }

  const Pack& pack_;
  std::vector<std::vector<ExpressionId>> values_;  // By name, of all skills.
  std::vector<size_t> read_by_;                    // The last reading that met each name.
  std::vector<Volatility> value_volatilities_;
  std::vector<Volatility> volatilities_;
  size_t readings_ = 0;
  size_t terms_ = 0;
};

}  // namespace

std::optional<Error> LinkLiveValues(Pack& pack) {
  Dependencies dependencies(pack);
  for (Traits& traits : pack.traits) {
    for (ModifierDef& modifier : traits.modifiers) {
      const Volatility volatility = dependencies.VolatilityOf(modifier.value);
      if (volatility == Volatility::kConstant) continue;
      Reading reading = dependencies.ReadingOf(modifier.value);
      if (reading.rolls || Contains(reading.attributes, modifier.attribute)) continue;
      modifier.live = pack.has_live_values = true;
      modifier.reads = std::move(reading.attributes);
      traits.volatility = std::max(traits.volatility, volatility);
    }
  }
  for (Timeline& timeline : pack.timelines) {
    if (!timeline.speed || dependencies.ReadingOf(timeline.speed).rolls) continue;
    // A status's timeline may get another level.
    timeline.volatility = std::max(dependencies.VolatilityOf(timeline.speed), Volatility::kOwn);
    pack.has_live_values = true;
  }
  if (!dependencies.exhausted()) return std::nullopt;
  return Error{"the pack's modifiers pass the limit of " + std::to_string(kMostTermsRead) +
               " terms, with the conditions and values that they name"};
}

}  // namespace tickgate
