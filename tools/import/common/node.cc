#include "tools/import/common/node.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "sim/authoring/text/document.h"

namespace tickgate::importing {

void Refuse(Origin origin, std::string message) { throw Refusal{origin, std::move(message)}; }

void CheckNesting(Origin origin, size_t depth) {
  if (depth <= authoring::kMaxNesting) return;
  Refuse(origin, fmt::format("nested more than {} levels deep, which is the limit",
                             authoring::kMaxNesting));
}

Node Node::Word(std::string_view text) {
  return {.shape = Shape::kText, .text = std::string(text)};
}

Node Node::Name(std::string_view text) {
  return {.shape = Shape::kText, .is_name = true, .text = std::string(text)};
}

Node Node::List(Origin origin) { return {.shape = Shape::kList, .origin = origin}; }
Node Node::Map(Origin origin) { return {.shape = Shape::kMap, .origin = origin}; }

const Node& Node::operator[](std::string_view field) const {
  static const Node kNothing;
  for (const Node& child : fields()) {
    if (child.key == field) return child;
  }
  return kNothing;
}

bool Node::Has(std::string_view field) const {
  return std::ranges::any_of(fields(), [&](const Node& child) { return child.key == field; });
}

const Node& Node::Required(std::string_view field) const {
  const Node& value = (*this)[field];
  if (!value) {
    Refuse(origin, fmt::format("this has no {}; the file is cut short or damaged", Quote(field)));
  }
  return value;
}

std::span<const Node> Node::items() const { return is_list() ? children : std::span<const Node>(); }
std::span<const Node> Node::fields() const { return is_map() ? children : std::span<const Node>(); }

double Node::Number(double otherwise) const {
  if (shape == Shape::kNull || (is_text() && (text.empty() || text == "NaN"))) return otherwise;
  if (text == "true" || text == "false") return text == "true" ? 1 : 0;
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size() || std::isnan(number)) {
    Refuse(origin, fmt::format("expected a number for {}, found {}", Quote(key),
                               is_text() ? Quote(text) : "a list or a map"));
  }
  return number;
}

int32_t Node::Integer(int32_t otherwise) const {
  return static_cast<int32_t>(std::clamp<double>(Number(otherwise), -INT32_MAX, INT32_MAX));
}

bool Node::Flag(bool otherwise) const { return Number(otherwise ? 1 : 0) != 0; }

Node& Node::Set(std::string_view field, Node value) {
  value.key = field;
  return Add(std::move(value));
}

Node& Node::Add(Node item) {
  children.push_back(std::move(item));
  return *this;
}

std::string Quote(std::string_view text) { return authoring::Quote(text); }

std::string QuoteAll(std::span<const std::string> texts) {
  constexpr size_t kMostListed = 8;
  const size_t listed = std::min(texts.size(), kMostListed);
  std::string list;
  for (size_t i = 0; i < listed; ++i) {
    if (i > 0) list += i + 1 < texts.size() ? ", " : " and ";
    list += Quote(texts[i]);
  }
  return listed < texts.size() ? fmt::format("{} and {} more", list, texts.size() - listed) : list;
}

std::string CleanName(std::string_view name, std::string_view otherwise) {
  // A YAML key holds 1,024 characters, and an escape may take three for each byte.
  constexpr size_t kLongest = 300;
  size_t end = std::min(name.size(), kLongest);
  while (end > 0 && end < name.size() && (static_cast<uint8_t>(name[end]) & 0xc0U) == 0x80U) --end;
  std::string clean(name.substr(0, end));
  for (char& byte : clean) {
    if (static_cast<uint8_t>(byte) < ' ' || byte == '\x7f') byte = ' ';
  }
  return clean.find_first_not_of(' ') == std::string::npos ? std::string(otherwise) : clean;
}

std::string Namer::Take(const std::string& name) {
  size_t& count = taken_[name];
  if (++count == 1) return name;
  for (;; ++count) {
    std::string numbered = fmt::format("{} {}", name, count);
    if (taken_.emplace(numbered, 1).second) return numbered;
  }
}

}  // namespace tickgate::importing
