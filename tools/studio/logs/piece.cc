#include "tools/studio/logs/piece.h"

#include <algorithm>

#include <fmt/core.h>

#include "sim/runtime/witness.h"

namespace tickgate::studio {
namespace {

constexpr size_t kWidth = 72;

ExcerptLine OnOneLine(const Piece& piece) {
  if (piece.items.empty()) return {piece.text, piece.marked};
  ExcerptLine line{piece.is_list ? "[" : "{", piece.marked};
  for (const Piece& item : piece.items) {
    const ExcerptLine inner = OnOneLine(item);
    line.text += fmt::format("{}{}{}{}", &item == piece.items.data() ? "" : ", ", item.key,
                             piece.is_list ? "" : ": ", inner.text);
    line.marked = line.marked || inner.marked;
  }
  line.text += piece.is_list ? "]" : "}";
  return line;
}

}  // namespace

bool Mark(Piece& piece, Place place, std::string_view key) {
  if (std::ranges::any_of(piece.items, [&](Piece& item) { return Mark(item, place, key); })) {
    return true;
  }
  if (place.line == 0 || !IsSamePlace(piece.place, place)) return false;
  const auto field = std::ranges::find(piece.items, key, &Piece::key);
  (key.empty() || field == piece.items.end() ? piece : *field).marked = true;
  return true;
}

void LayOut(const Piece& piece, const std::string& lead, size_t indent,
            std::vector<ExcerptLine>& lines) {
  const ExcerptLine whole = OnOneLine(piece);
  const auto is_flat = [](const Piece& item) { return item.items.empty(); };
  // What is marked has a line to itself, unless it is one of a few plain fields.
  const bool hides_mark =
      whole.marked && !piece.marked && (indent == 2 || !std::ranges::all_of(piece.items, is_flat));
  if (piece.items.empty() || (lead.size() + whole.text.size() <= kWidth && !hides_mark)) {
    lines.push_back({lead + whole.text, whole.marked});
    return;
  }
  const size_t first = lines.size();
  const bool shares_dash = lead.ends_with("- ");
  if (!shares_dash) lines.push_back({lead.substr(0, lead.size() - 1)});
  for (const Piece& item : piece.items) {
    const std::string margin = lines.size() == first ? lead : std::string(indent, ' ');
    LayOut(item, margin + (piece.is_list ? "- " : item.key + ": "), indent + 2, lines);
  }
  for (size_t i = first; piece.marked && i < (shares_dash ? lines.size() : first + 1); ++i) {
    lines[i].marked = true;
  }
}

}  // namespace tickgate::studio
