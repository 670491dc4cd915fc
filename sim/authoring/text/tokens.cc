#include "sim/authoring/text/tokens.h"

#include <algorithm>

#include <absl/strings/ascii.h>

namespace tickgate::authoring {
namespace {

// Every byte beyond ASCII is a letter, so that names may be in any script.
bool IsLetter(char character) {
  return absl::ascii_isalnum(character) || character == '_' || !absl::ascii_isascii(character);
}

// Takes whatever may belong to a number or a time; ParseNumber judges it.
size_t EndOfNumber(std::string_view text, size_t end) {
  for (++end; end < text.size(); ++end) {
    const char next = text[end];
    const bool exponent_sign =
        (next == '-' || next == '+') && (text[end - 1] == 'e' || text[end - 1] == 'E');
    if (!IsLetter(next) && next != '.' && next != '@' && !exponent_sign) break;
  }
  return end;
}

}  // namespace

Token ReadToken(std::string_view text, size_t offset, bool name_due) {
  const size_t start = std::min(text.find_first_not_of(" \t\r\n", offset), text.size());
  const std::string_view rest = text.substr(start);
  const auto token = [&](Token::Type type, size_t end) {
    return Token{type, text.substr(start, end - start), start, end};
  };
  if (rest.empty()) return token(Token::Type::kEnd, start);
  if (rest[0] == '"' || rest[0] == '\'') {
    const size_t length = rest.find(rest[0], 1);
    if (length == std::string_view::npos) return token(Token::Type::kUnclosedQuote, text.size());
    return {Token::Type::kQuoted, rest.substr(1, length - 1), start, start + length + 1};
  }
  // The dot of `self.2nd` follows a word; that of `.5` doesn't.
  const bool follows_value = start > 0 && (IsLetter(text[start - 1]) || text[start - 1] == ')');
  const bool bare_fraction =
      rest.size() > 1 && rest[0] == '.' && absl::ascii_isdigit(rest[1]) && !follows_value;
  if (!name_due && (absl::ascii_isdigit(rest[0]) || bare_fraction)) {
    return token(Token::Type::kNumber, EndOfNumber(text, start));
  }
  if (IsLetter(rest[0])) {
    return token(Token::Type::kWord,
                 start + (std::ranges::find_if_not(rest, IsLetter) - rest.begin()));
  }
  for (const std::string_view symbol : {"==", "!=", "<=", ">=", "&&", "||"}) {
    if (rest.starts_with(symbol)) return token(Token::Type::kSymbol, start + 2);
  }
  return token(Token::Type::kSymbol, start + 1);
}

bool IsLonePath(std::string_view text, size_t start) {
  Token token = ReadToken(text, start, false);
  while (token.end < text.size() && text[token.end] == '.') {
    token = ReadToken(text, token.end + 1, true);
  }
  return ReadToken(text, token.end, false).type == Token::Type::kEnd;
}

}  // namespace tickgate::authoring
