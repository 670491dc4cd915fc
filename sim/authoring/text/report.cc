#include "sim/authoring/text/report.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include <fmt/core.h>
#include <utf8.h>

#include "sim/authoring/text/printable.h"

namespace tickgate {

std::string Diagnostic::ToString() const {
  const std::string text = fmt::format("{}:{}:{}: {}: {}", file, line, column,
                                       severity == Severity::kError ? "error" : "warning", message);
  return Printable(text);
}

namespace authoring {
namespace {

constexpr size_t kLongestShown = 64;
constexpr size_t kMostListed = 12;

bool IsContinuation(char byte) { return (static_cast<unsigned char>(byte) & 0xc0U) == 0x80U; }

std::u32string Folded(std::string_view text) {
  std::u32string folded;
  for (auto next = text.begin(); next != text.end() && folded.size() < kLongestShown;) {
    const char32_t letter = utf8::unchecked::next(next);
    folded += letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
  }
  return folded;
}

// Insertions, deletions, substitutions and swaps of neighbours.
size_t EditDistance(const std::u32string& a, const std::u32string& b) {
  std::vector<size_t> older(b.size() + 1);
  std::vector<size_t> above(b.size() + 1);
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (size_t i = 1; i <= a.size(); ++i) {
    older.swap(above);
    above.swap(row);
    row[0] = i;
    for (size_t j = 1; j <= b.size(); ++j) {
      const size_t change = a[i - 1] == b[j - 1] ? 0 : 1;
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + change});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

void Report::Add(Place place, std::string message) {
  if (overflowed_) return;
  const bool inherited =
      subject_ != nullptr && (place.file != subject_->key.file || place.line < subject_->key.line ||
                              place.line > subject_->last_line);
  const auto [entry, added] = entries_.try_emplace(
      {place.file, std::max(place.line, 1U), std::max(place.column, 1U), std::move(message)},
      inherited ? subject_->name : "");
  if (entries_.size() <= kMaxDiagnostics) return;
  entries_.erase(entry);
  overflowed_ = true;
  effort_left_ = 0;
}

void Report::AddHeir(Place key, uint32_t last_line, std::string name) {
  heirs_.try_emplace({key.file, key.line, key.column}, Heir{key, last_line, std::move(name)});
}

void Report::SetSubject(Place key) {
  const auto heir = heirs_.find({key.file, key.line, key.column});
  subject_ = heir != heirs_.end() ? &heir->second : nullptr;
}

std::vector<Diagnostic> Report::Sorted() const {
  std::vector<Diagnostic> diagnostics;
  diagnostics.reserve(entries_.size() + 1);
  for (const auto& [entry, heir] : entries_) {
    const auto& [file, line, column, message] = entry;
    diagnostics.push_back({severity_, files_[file], line, column,
                           heir.empty() ? message : fmt::format("{} (for {})", message, heir)});
  }
  if (overflowed_) {
    diagnostics.push_back(diagnostics.back());
    diagnostics.back().message = fmt::format("there are more than these {}", kMaxDiagnostics);
  }
  return diagnostics;
}

std::string Report::Describe(Place place) const {
  return fmt::format("{}:{}:{}", files_[place.file], place.line, place.column);
}

std::string Report::Suggest(std::string_view word, std::span<const std::string_view> known) {
  if (known.empty() || !suggests()) return "";
  const std::u32string wanted = Folded(word);
  std::pair<size_t, std::string_view> nearest{SIZE_MAX, {}};
  for (const std::string_view candidate : known) {
    const std::u32string other = Folded(candidate);
    effort_left_ -= static_cast<int64_t>(wanted.size() * other.size() + kLongestShown);
    if (!suggests()) return "";
    nearest = std::min(nearest, {EditDistance(wanted, other), candidate});
  }
  const size_t longer = std::max<size_t>(wanted.size(), CountCharacters(nearest.second));
  if (nearest.first <= (wanted.size() + 2) / 3 && nearest.first < longer) {
    return fmt::format("; did you mean {}?", Quote(nearest.second));
  }
  if (known.size() > kMostListed) return fmt::format("; the nearest is {}", Quote(nearest.second));
  return "; expected " + ListOf(known);
}

std::string Quote(std::string_view text) {
  if (text.size() <= kLongestShown) return fmt::format("'{}'", text);
  size_t end = kLongestShown;
  while (end > 0 && IsContinuation(text[end])) --end;
  return fmt::format("'{}…'", text.substr(0, end));
}

std::string ListOf(std::span<const std::string_view> words, std::string_view last_joint) {
  std::string list;
  for (size_t i = 0; i < words.size(); ++i) {
    if (i > 0) list += i + 1 < words.size() ? ", " : fmt::format(" {} ", last_joint);
    list += Quote(words[i]);
  }
  return list;
}

std::string PunctuationHint(std::string_view text) {
  struct Lookalike {
    std::string_view written;
    std::string_view name;
    std::string_view meant;
  };
  static constexpr Lookalike kLookalikes[] = {
      {"：", "a full-width colon", "': '"},
      {"，", "a full-width comma", "','"},
      {"（", "a full-width bracket", "'('"},
      {"）", "a full-width bracket", "')'"},
      {"｛", "a full-width brace", "'{'"},
      {"｝", "a full-width brace", "'}'"},
      {"【", "a full-width bracket", "'['"},
      {"】", "a full-width bracket", "']'"},
      {"。", "a full-width stop", "'.'"},
      {"“", "a curly quote", "'\"'"},
      {"”", "a curly quote", "'\"'"},
      {"−", "a typographic minus", "'-'"},
      {"–", "a dash", "'-'"},
      {"\u3000", "a full-width space", "a plain one"},
      {"\u00a0", "a no-break space", "a plain one"},
      {"\u200b", "a zero-width space", "nothing"},
  };
  for (const Lookalike& lookalike : kLookalikes) {
    if (text.find(lookalike.written) == std::string_view::npos) continue;
    return fmt::format("; '{}' is {}: write {}", lookalike.written, lookalike.name,
                       lookalike.meant);
  }
  return "";
}

uint32_t CountCharacters(std::string_view text) {
  return static_cast<uint32_t>(text.size() - std::ranges::count_if(text, IsContinuation));
}

}  // namespace authoring
}  // namespace tickgate
