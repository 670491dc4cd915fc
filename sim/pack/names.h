// Arguments that name something hold its index in the table of their parameter's kind.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "sim/pack/pack.h"

namespace tickgate {

constexpr bool IsExpression(Kind kind) { return kind <= Kind::kAny || kind == Kind::kList; }
constexpr bool IsName(Kind kind) {
  return kind == Kind::kText || kind == Kind::kChoice || kind == Kind::kVariable ||
         (kind >= Kind::kTimeline && kind <= Kind::kState);
}
// Whether an expression can give one. Of messages, only slots are values.
constexpr bool IsDefinition(Kind kind) {
  return kind == Kind::kSkill || kind == Kind::kStatus || kind == Kind::kUnitType ||
         kind == Kind::kDamageType || kind == Kind::kMessage;
}
// Whether an expression may stand for the name that the parameter wants.
constexpr bool TakesValue(const auto& spec, const Parameter& parameter) {
  return spec.computes_names && IsDefinition(parameter.kind);
}

// None if the index is out of range, or the kind has no table.
std::optional<std::string_view> NameAt(const Pack& pack, const Parameter& parameter,
                                       uint64_t index);
std::optional<std::string_view> NameOf(const Pack& pack, Definition definition);

// Empty for one that isn't the pack's, or has none.
std::span<const TagId> TagsOf(const Pack& pack, Definition definition);

}  // namespace tickgate
