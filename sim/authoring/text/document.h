// A YAML or JSON file as a tree of text, with aliases and merge keys resolved. Nothing is typed
// here: `0.1` stays three characters until something asks for a time or a number.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "sim/authoring/text/mentions.h"
#include "sim/authoring/text/report.h"

namespace tickgate::authoring {

// Limits on a pack's text, over all its files. The last three count an alias as a copy.
inline constexpr size_t kMaxPackFiles = 10'000;
inline constexpr size_t kMaxPackBytes = size_t{32} << 20;
inline constexpr size_t kMaxValues = 2'000'000;
inline constexpr size_t kMaxNesting = 100;

inline constexpr size_t kMaxMarksPerLine = 1'000'000;
inline constexpr size_t kMaxWhiteSpace = 2000;  // In a row.
inline constexpr size_t kMaxBlankLines = 100;   // In a row, within one value.

struct Yaml {
  enum class Shape : uint8_t { kNull, kText, kList, kMap };
  struct Field {
    const Yaml* key = nullptr;
    const Yaml* value = nullptr;
  };
  // From `offset` on, a text that was put together has what stands at `from` in `source`.
  struct Excerpt {
    size_t offset = 0;
    const Yaml* source = nullptr;
    size_t from = 0;
  };

  bool is_null() const { return shape == Shape::kNull; }
  bool is_text() const { return shape == Shape::kText; }
  bool is_list() const { return shape == Shape::kList; }
  bool is_map() const { return shape == Shape::kMap; }
  const Field* Find(std::string_view key) const;
  // The place of a byte of `text`.
  Place PlaceAt(size_t offset) const;

  Shape shape = Shape::kNull;
  bool quoted = false;
  bool verbatim = false;  // `text` stands in the file as it is, on one line.
  bool reported = false;  // Its mistake is known, so what follows from it needs no message.
  bool from_table = false;
  bool percentage = false;  // A cell such as `30%`, whose text is 0.3.
  Place place;
  std::string text;  // For a null, how it was spelled: empty if the value was left out.
  std::vector<const Yaml*> items;
  std::vector<Field> fields;  // In file order; no two have the same key.
  const std::vector<Excerpt>* excerpts = nullptr;
};

// Owns the values of a pack's files.
struct Documents {
  std::deque<Yaml> values;
  std::deque<std::vector<Yaml::Excerpt>> excerpts;
  // By a table's file: every step of its cells' paths, but for the first.
  std::map<uint32_t, std::set<std::string, std::less<>>> headings;
  size_t expanded_values = 0;
  size_t expanded_bytes = 0;
  Mentions mentions;
};

// Returns null if the text is beyond reading. Lesser mistakes are reported and left out.
const Yaml* ParseDocument(std::string_view bytes, uint32_t file, Documents& documents,
                          Report& report);

}  // namespace tickgate::authoring
