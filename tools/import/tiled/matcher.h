// Finds the entries of a mapping that apply to a thing, and fills their placeholders.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "tools/import/mapping/filler.h"
#include "tools/import/tiled/rules.h"
#include "tools/import/tiled/things.h"

namespace tickgate::importing::tiled {

class Matcher {
 public:
  using Entries = std::vector<const Node*>;

  Matcher(Job& job, const Rules& rules) : job_(job), rules_(rules) {}

  // Nothing if no rule applies, and no entries if one leaves it out.
  std::optional<Entries> Match(const Thing& thing, Lineage lineage);
  // By a collision shape's own name or class.
  std::optional<Entries> Match(const Labelled& shape, Lineage lineage, const Thing& owner);
  // `places` are further placeholders. A key whose value is a property that `thing` lacks is left
  // out.
  Node Fill(const Node& pattern, const Labelled& thing, const Node& places);

  // Of rules and properties that look misspelled.
  void Warn();

  // What `Fill` and `where` know a thing by, beside its properties.
  static Node Names(const Thing& thing, Lineage lineage);

 private:
  using Section = std::map<std::string, Rule>;

  std::optional<Entries> Try(const Section& section, const std::string& key, Filler& filler);

  Job& job_;
  const Rules& rules_;
  Filler::Lookups lookups_;
  std::set<const Rule*> met_;
  std::map<const Section*, std::set<std::string>> unmapped_;
};

}  // namespace tickgate::importing::tiled
