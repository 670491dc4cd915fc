#include "sim/authoring/reuse/pack_words.h"

#include <iterator>

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <fmt/core.h>

#include "sim/authoring/text/tokens.h"

namespace tickgate::authoring {
namespace {

std::string LooseSpelling(std::string_view word) {
  return absl::StrReplaceAll(absl::AsciiStrToLower(std::string(word)), {{" ", "_"}, {"-", "_"}});
}

}  // namespace

PackWords::PackWords(std::span<const Yaml* const> roots) {
  for (const Yaml* root : roots) Gather(*root, false);
}

void PackWords::Add(std::string_view word) { spellings_[LooseSpelling(word)].insert(word); }

void PackWords::Gather(const Yaml& value, bool in_meta) {
  for (const Yaml* item : value.items) Gather(*item, in_meta);
  for (const auto [key, inner] : value.fields) {
    Gather(*key, in_meta);
    Gather(*inner, in_meta || key->text == "meta");
  }
  const std::string_view text = value.text;
  // `meta` has prose and labels, in which only a path says how a name is spelled.
  if (in_meta && (text.find('.') == std::string_view::npos || !IsLonePath(text))) return;
  Add(text);
  for (Token token = ReadToken(text, 0, true); token.type != Token::Type::kEnd;
       token = ReadToken(text, token.end, true)) {
    if (token.type != Token::Type::kSymbol) Add(token.text);
  }
}

Result<std::string_view> PackWords::Spell(std::string_view name) const {
  const auto found = spellings_.find(LooseSpelling(name));
  if (found == spellings_.end() || found->second.contains(name)) return name;
  const auto first = found->second.begin();
  if (found->second.size() == 1) return *first;
  return Error{fmt::format("{} may be the pack's {} or its {}; spell it as the one that is meant",
                           Quote(name), Quote(*first), Quote(*std::next(first)))};
}

}  // namespace tickgate::authoring
