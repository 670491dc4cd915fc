#include "tools/import/mapping/typed.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "sim/authoring/text/report.h"

namespace tickgate::importing {

std::string Suggest(std::string_view word, std::span<const std::string_view> known) {
  return authoring::Report({}, Diagnostic::Severity::kError).Suggest(word, known);
}

void CheckMap(const Node& value, std::string_view what) {
  if (value && !value.is_map())
    Refuse(value.origin,
           fmt::format("expected {}{}", what, authoring::PunctuationHint(value.text)));
}

void CheckKeys(const Node& map, std::string_view owner,
               std::initializer_list<std::string_view> keys) {
  for (const Node& field : map.fields()) {
    if (std::ranges::find(keys, field.key) != keys.end() || field.key.starts_with("x-")) continue;
    Refuse(field.origin, fmt::format("unknown key {} in {}{}", Quote(field.key), owner,
                                     Suggest(field.key, keys)));
  }
}

bool ReadFlag(const Node& value) {
  const std::set<std::string_view> yes{"true", "True", "TRUE", "yes", "Yes", "on"};
  const std::set<std::string_view> no{"false", "False", "FALSE", "no", "No", "off"};
  if (!yes.contains(value.text) && !no.contains(value.text))
    Refuse(value.origin, "expected true or false");
  return yes.contains(value.text);
}

size_t ReadChoice(const Node& value, std::initializer_list<std::string_view> words) {
  const auto* found = std::ranges::find(words, value.text);
  if (found != words.end()) return found - words.begin();
  if (!value) return 0;
  Refuse(value.origin, fmt::format("expected {}, found {}", authoring::ListOf(words),
                                   value.is_text() ? Quote(value.text) : "a list or a map"));
}

}  // namespace tickgate::importing
