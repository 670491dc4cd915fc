// The words that a pack's own text uses. A table's `Max HP` takes from them the spelling `max_hp`.
#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>

#include "sim/authoring/text/document.h"
#include "sim/core/result.h"

namespace tickgate::authoring {

class PackWords {
 public:
  // It keeps views of the documents' text.
  explicit PackWords(std::span<const Yaml* const> roots);

  // The name itself, unless the pack has it only in another case, or with another of space, `-`
  // and `_`. The result is always as long. It is an error if the pack has several such.
  Result<std::string_view> Spell(std::string_view name) const;

 private:
  void Gather(const Yaml& value, bool in_meta);
  void Add(std::string_view word);

  std::map<std::string, std::set<std::string_view>> spellings_;
};

}  // namespace tickgate::authoring
