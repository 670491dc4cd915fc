// A definition as a tree of text, which is marked and then laid out as YAML.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "tools/studio/logs/excerpt.h"

namespace tickgate::studio {

// A scalar, a map or a list. One with nothing in it is left out of its parent.
struct Piece {
  std::string text;
  Place place;
  bool is_list = false;
  std::string key;
  std::vector<Piece> items;
  bool marked = false;

  bool empty() const { return text.empty() && items.empty(); }
  Piece& Add(std::string_view name, Piece item) {
    item.key = name;
    if (!item.empty()) items.push_back(std::move(item));
    return *this;
  }
  Piece& Add(std::string_view name, std::string_view scalar) {
    return Add(name, Piece{std::string(scalar)});
  }
  Piece& Flag(std::string_view name, bool on) { return Add(name, on ? "true" : ""); }
};

// A list of one scalar, or of one list, is written as that.
template <typename Items, typename Make>
Piece ListOf(const Items& items, Make&& make) {
  Piece list{.is_list = true};
  for (const auto& item : items) list.Add("", make(item));
  if (list.items.size() == 1 && (list.items[0].items.empty() || list.items[0].is_list))
    return std::move(list.items[0]);
  return list;
}

// Marks the innermost that was written there, or its `key`. False if there is none.
bool Mark(Piece& piece, Place place, std::string_view key);

// `lead` is all that comes before the piece on its first line.
void LayOut(const Piece& piece, const std::string& lead, size_t indent,
            std::vector<ExcerptLine>& lines);

}  // namespace tickgate::studio
