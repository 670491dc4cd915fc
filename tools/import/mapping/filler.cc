#include "tools/import/mapping/filler.h"

#include <algorithm>
#include <deque>

#include <fmt/core.h>

#include "sim/authoring/text/literals.h"
#include "tools/import/common/numbers.h"
#include "tools/import/mapping/typed.h"
#include "tools/import/syntax/syntax.h"

namespace tickgate::importing {
namespace {

// A field's text, without a float's noise.
std::string ValueText(const Node& value) {
  const bool is_float = !value.is_name && value.text.find_first_of(".eE") != kNowhere &&
                        value.text.size() < 32 &&
                        value.text.find_first_not_of("0123456789+-.eE") == kNowhere &&
                        ParseNumber(value.text).ok() && !value.text.starts_with('+');
  return is_float ? NumberText(value.Number()) : value.text;
}

// Unity saves a flag as 0 or 1.
std::string_view AsNumber(std::string_view text) {
  return text == "true" ? "1" : text == "false" ? "0" : text;
}

}  // namespace

bool IsPathByte(char byte) {
  return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') ||
         (byte >= '0' && byte <= '9') || byte == '_' || byte == '.' ||
         static_cast<uint8_t>(byte) >= 0x80;
}

bool Filler::Meets(const Node& where) {
  return std::ranges::all_of(where.fields(), [&](const Node& test) {
    const std::string_view path = test.key;
    const Node* field = Find(path.substr(path.starts_with('$') ? 1 : 0), test.origin, true);
    const std::string value = field != nullptr ? ValueText(*field) : "";
    job_.Spend(test.origin, test.children.size(), value.size());
    return std::ranges::any_of(
        test.is_list() ? test.items() : std::span(&test, 1),
        [&](const Node& wanted) { return AsNumber(ValueText(wanted)) == AsNumber(value); });
  });
}

Node Filler::Fill(const Node& pattern) {
  job_.Spend(pattern.origin, 2, pattern.key.size() + pattern.text.size());
  Node filled{.shape = pattern.shape, .is_name = pattern.is_name};
  if (pattern.is_text()) filled = FillText(pattern.text, pattern.origin);
  filled.origin = pattern.origin;
  for (const Node& child : pattern.children) {
    const std::string key = FillText(child.key, child.origin).text;
    if (Node value = Fill(child); value || !child) filled.Set(key, std::move(value));
  }
  return filled;
}

const Node* Filler::Child(const Node& parent, std::string_view step) {
  job_.Spend(origin_, 1, parent.children.size());
  for (size_t i = 0; i < parent.children.size(); ++i) {
    const Node& child = parent.children[i];
    if (child.key.empty() ? std::to_string(i) == step : child.key == step) return &child;
  }
  return nullptr;
}

// The first step may be a field at any depth; the nearest wins.
const Node* Filler::Find(std::string_view path, Origin origin, bool may_lack) {
  if (built_in_.Has(path)) return &built_in_[path];
  std::string_view rest = path;
  const auto take_step = [&] {
    const std::string_view step = rest.substr(0, rest.find('.'));
    rest.remove_prefix(std::min(step.size() + 1, rest.size()));
    return step;
  };
  const std::string_view first = take_step();
  const Node* found = first == "fields" && !rest.empty() ? &fields_ : nullptr;
  std::vector<std::string_view> known;
  for (std::deque<const Node*> open{&fields_}; found == nullptr && !open.empty();
       open.pop_front()) {
    if (open.front()->is_map()) found = Child(*open.front(), first);
    for (const Node& child : open.front()->fields()) {
      known.push_back(child.key);
      if (child.is_map()) open.push_back(&child);
    }
  }
  while (found != nullptr && !rest.empty()) found = Child(*found, take_step());
  const auto hint = [&] {
    for (const Node& field : built_in_.children) known.push_back(field.key);
    return std::ranges::find(known, first) != known.end() ? "" : Suggest(first, known);
  };
  if (lookups_ != nullptr && may_lack) {
    const auto [lookup, is_new] =
        lookups_->try_emplace({origin.line, std::string(path)}, Lookup{origin});
    lookup->second.found |= found != nullptr;
    if (is_new && found == nullptr) lookup->second.hint = hint();
  } else if (found == nullptr) {
    Refuse(origin, fmt::format("{} has no field {}{}", Quote(name_), Quote(path), hint()));
  }
  return found;
}

Node Filler::ValueOf(const Node& field, std::string_view path, Origin origin) {
  job_.Spend(origin, 2, field.text.size());
  if (field.is_list() || (field.children.size() == 2 && field["x"] && field["y"])) {
    Node list = Node::List();
    for (const Node& item : field.children) list.Add(ValueOf(item, path, origin));
    return list;
  }
  // A reference to another object stands for that object's name.
  if (field.is_map() && field.text.empty()) {
    Refuse(origin, fmt::format("{} is not one value; name a field of it, as in ${}.{}", Quote(path),
                               path, field.children.empty() ? "x" : field.children[0].key));
  }
  return field.is_name || field.is_map() ? Node::Name(field.text) : Node::Word(ValueText(field));
}

Node Filler::FillText(std::string_view pattern, Origin origin) {
  std::string text;
  for (std::string_view rest = pattern; !rest.empty();) {
    if (!rest.starts_with('$') || rest.starts_with("$$")) {
      text += rest.front();
      rest.remove_prefix(rest.starts_with('$') ? 2 : 1);
      continue;
    }
    const bool bracketed = rest.starts_with("$(");
    const size_t end =
        bracketed ? rest.find(')')
                  : std::find_if_not(rest.begin() + 1, rest.end(), IsPathByte) - rest.begin();
    if (end == kNowhere || end == 1) {
      Refuse(origin, "write a field as $name or $(name), and a dollar sign as $$");
    }
    const std::string_view path = bracketed ? rest.substr(2, end - 2) : rest.substr(1, end - 1);
    const size_t size = end + (bracketed ? 1 : 0);
    const Node* field = Find(path, origin, size == pattern.size());
    if (field == nullptr) return {};
    Node value = ValueOf(*field, path, origin);
    if (size == pattern.size()) return value;
    rest.remove_prefix(size);
    const bool is_fraction =
        !value.is_name && value.text.find('/') != kNowhere && IsLiteral(value.text);
    text += value.is_list() ? FlowText(value) : is_fraction ? "(" + value.text + ")" : value.text;
  }
  return Node::Word(text);
}

void ListFields(const Node& map, const std::string& prefix, std::vector<std::string>& lines) {
  constexpr size_t kMostLines = 40;
  constexpr size_t kLongestValue = 60;
  for (const Node& field : map.fields()) {
    if (lines.size() == kMostLines) return;
    const std::string path = CleanName(prefix + field.key, "");
    if (field.is_map() && field.text.empty()) {
      ListFields(field, path + ".", lines);
      continue;
    }
    std::string value = FlowText(field.is_list() ? field : Node::Word(ValueText(field)));
    if (value.size() > kLongestValue) value = "…";
    const std::string spelled = FlowText(Node::Word(path));
    const bool is_plain = spelled == path && std::ranges::all_of(path, IsPathByte);
    lines.push_back(fmt::format("${}: {}", is_plain ? path : "(" + spelled + ")", value));
  }
}

}  // namespace tickgate::importing
