#include "sim/pack/vocabulary.h"

#include <algorithm>
#include <utility>

#include "sim/core/check.h"

namespace tickgate {
namespace {

template <typename Def>
const Def* FindWord(const std::vector<Def>& words, std::string_view name) {
  const auto word = std::ranges::find(words, name, &Def::name);
  return word == words.end() ? nullptr : &*word;
}

// A program may have taken a name before a release built it in.
template <typename Def>
void AddWord(std::vector<Def>& words, Def word) {
  const auto taken = std::ranges::find(words, word.name, &Def::name);
  if (taken == words.end()) return words.push_back(std::move(word));
  TICKGATE_CHECK(taken->since > 1 && word.since == 0);
  *taken = std::move(word);
}

}  // namespace

void Vocabulary::Add(ActionDef action) { AddWord(actions_, std::move(action)); }
void Vocabulary::Add(FunctionDef function) { AddWord(functions_, std::move(function)); }

const ActionDef* Vocabulary::FindAction(std::string_view name) const {
  return FindWord(actions_, name);
}

const FunctionDef* Vocabulary::FindFunction(std::string_view name) const {
  return FindWord(functions_, name);
}

}  // namespace tickgate
