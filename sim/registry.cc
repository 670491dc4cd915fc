#include "sim/registry.h"

#include <utility>

#include "sim/builtins/builtins.h"

namespace tickgate {
namespace {

// Copies of a registry share their words, so those never change.
template <typename Def>
std::shared_ptr<const Vocabulary> WithWord(const Vocabulary& words, Def word) {
  auto more = std::make_shared<Vocabulary>(words);
  more->Add(std::move(word));
  return more;
}

}  // namespace

Registry::Registry() : words_(std::make_shared<const Vocabulary>(BuiltInWords())) {}

void Registry::Add(ActionSpec action) { words_ = WithWord(*words_, ActionDef{std::move(action)}); }

void Registry::Add(FunctionSpec function) {
  words_ = WithWord(*words_, FunctionDef{std::move(function)});
}

std::vector<ActionSpec> Registry::actions() const {
  return {words_->actions().begin(), words_->actions().end()};
}

std::vector<FunctionSpec> Registry::functions() const {
  return {words_->functions().begin(), words_->functions().end()};
}

}  // namespace tickgate
