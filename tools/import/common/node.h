// A tree of text. Editors' files and mappings are read into it, and packs are written from it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tickgate::importing {

inline constexpr size_t kNowhere = std::string_view::npos;

// A line of one of an import's sources. Line 0 is no place in particular.
struct Origin {
  uint32_t source = 0;
  uint32_t line = 0;
};

// Thrown to end an import. It never leaves this library.
struct Refusal {
  Origin origin;
  std::string message;
};

[[noreturn]] void Refuse(Origin origin, std::string message);
void CheckNesting(Origin origin, size_t depth);

struct Node {
  enum class Shape : uint8_t { kNull, kText, kList, kMap };

  // A number, a time, a keyword or an expression.
  static Node Word(std::string_view text);
  // Text that must not be taken for a number or a flag.
  static Node Name(std::string_view text);
  static Node List(Origin origin = {});
  static Node Map(Origin origin = {});

  explicit operator bool() const { return shape != Shape::kNull; }
  bool is_text() const { return shape == Shape::kText; }
  bool is_list() const { return shape == Shape::kList; }
  bool is_map() const { return shape == Shape::kMap; }

  // The first field with that key; a null if there is none.
  const Node& operator[](std::string_view field) const;
  bool Has(std::string_view field) const;
  // Refuses a map that lacks it.
  const Node& Required(std::string_view field) const;
  // Empty unless it is a list, or a map.
  std::span<const Node> items() const;
  std::span<const Node> fields() const;

  // It may be infinite. A null, "" or "NaN", which editors save for no value, gives `otherwise`.
  double Number(double otherwise = 0) const;
  // The same, cut to a whole number that fits.
  int32_t Integer(int32_t otherwise = 0) const;
  bool Flag(bool otherwise = false) const;

  // Each returns this node.
  Node& Set(std::string_view field, Node value);
  Node& Add(Node item);

  Shape shape = Shape::kNull;
  bool is_name = false;
  bool block = false;  // Written a child a line, even if it would fit on one.
  Origin origin;
  std::string key;
  std::string text;
  std::vector<Node> children;
};

// The user's text in quotes, shortened if it is long.
std::string Quote(std::string_view text);
// "'a', 'b' and 3 more"
std::string QuoteAll(std::span<const std::string> texts);

// An editor's name as a pack can hold it: on one line, not too long, and never empty.
std::string CleanName(std::string_view name, std::string_view otherwise);

// Hands out names, numbering those that come again.
class Namer {
 public:
  std::string Take(const std::string& name);

 private:
  std::map<std::string, size_t> taken_;
};

}  // namespace tickgate::importing
