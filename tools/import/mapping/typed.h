// Checks the values of a mapping, which a person typed.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

#include "tools/import/common/node.h"

namespace tickgate::importing {

// What to append to a message about an unknown `word`.
std::string Suggest(std::string_view word, std::span<const std::string_view> known);

// A null will do for a map. `what` follows "expected".
void CheckMap(const Node& value, std::string_view what);
void CheckKeys(const Node& map, std::string_view owner,
               std::initializer_list<std::string_view> keys);

bool ReadFlag(const Node& value);
// The word's index; 0 for a null.
size_t ReadChoice(const Node& value, std::initializer_list<std::string_view> words);

}  // namespace tickgate::importing
