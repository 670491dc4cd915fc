// The words of an expression.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace tickgate::authoring {

struct Token {
  enum class Type : uint8_t { kEnd, kNumber, kWord, kQuoted, kSymbol, kUnclosedQuote };

  Type type = Type::kEnd;
  std::string_view text;  // Without its quotes.
  size_t start = 0;
  size_t end = 0;
};

// The token at or after `offset`. Where a name is due, digits start a word and not a number.
Token ReadToken(std::string_view text, size_t offset, bool name_due);

// Whether the text from `start` is one token, or several that are joined by dots.
bool IsLonePath(std::string_view text, size_t start = 0);

}  // namespace tickgate::authoring
