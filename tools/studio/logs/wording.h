// A compiled pack's names and expressions, in the words that its designer used.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "sim/pack/pack.h"

namespace tickgate::studio {

// A definition, as `skills` and `quake`.
struct Heading {
  std::string_view section;
  std::string_view name;
};

// Of a timeline that is written in place, which the loader names `skills.quake.1`.
std::optional<Heading> OwnerOf(const Pack& pack, std::string_view timeline);
// That, or else the timeline itself.
Heading HeadingOfTimeline(const Pack& pack, std::string_view timeline);
// "skill quake".
std::string TitleOf(Heading heading);

// With constants worked out, and cut short if it is very long.
std::string ExpressionText(const Pack& pack, ExpressionId expression);
// To at most three decimals.
std::string ShortText(Fixed number);
inline std::string ShortText(Flicks time) { return ShortText(ToSeconds(time)); }

}  // namespace tickgate::studio
