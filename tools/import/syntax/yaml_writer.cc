// Writes YAML as a person would: what fits on a line goes on one, and quotes only where needed.
#include <algorithm>

#include <fmt/core.h>
#include <utf8.h>

#include "tools/import/syntax/syntax.h"

namespace tickgate::importing {
namespace {

constexpr size_t kWidth = 100;

bool IsDigit(char32_t letter) { return letter >= '0' && letter <= '9'; }

bool NeedsEscape(char32_t letter) {
  return letter < ' ' || (letter >= 0x7f && letter <= 0xa0) || letter == 0x2028 ||
         letter == 0x2029 || letter == 0xfeff || letter == 0xfffe || letter == 0xffff;
}

bool IsLetter(char32_t letter) {
  return IsDigit(letter) || (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
         letter == '_' || (letter > 0x7f && !NeedsEscape(letter));
}

bool MayBePlain(const std::u32string& text, bool is_name) {
  if (text.empty() || text.back() == ' ') return false;
  const bool negative = text.size() > 1 && text[0] == '-' && IsDigit(text[1]);
  if (!IsLetter(text[0]) && text[0] != '(' && !negative) return false;
  std::string lower;
  for (const char32_t letter : text) {
    if (!IsLetter(letter) &&
        std::u32string_view(U" ./()+-*<>=!%@").find(letter) == std::u32string_view::npos) {
      return false;
    }
    lower += letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a')
                                            : static_cast<char>(std::min<char32_t>(letter, 0x7f));
  }
  if (lower == "null") return false;
  if (!is_name) return true;
  for (const std::string_view flag : {"true", "false", "yes", "no", "on", "off"}) {
    if (lower == flag) return false;
  }
  const bool numeric = lower.find_first_not_of("0123456789abcdefox._+-") == std::string::npos;
  return !numeric || !(IsDigit(text[0]) || negative);
}

std::string ScalarText(const std::string& text, bool is_name) {
  std::u32string letters;
  utf8::utf8to32(text.begin(), text.end(), std::back_inserter(letters));
  if (MayBePlain(letters, is_name)) return text;
  if (text.find('"') != std::string::npos && text.find('\'') == std::string::npos &&
      std::ranges::none_of(letters, NeedsEscape)) {
    return "'" + text + "'";
  }
  std::string quoted = "\"";
  for (const char32_t letter : letters) {
    if (letter == '"' || letter == '\\') quoted += '\\';
    if (NeedsEscape(letter)) {
      quoted += fmt::format("\\u{:04x}", static_cast<uint32_t>(letter));
    } else {
      utf8::append(letter, std::back_inserter(quoted));
    }
  }
  return quoted + '"';
}

// A pack's own key `on` is left plain.
std::string KeyText(const Node& field) { return ScalarText(field.key, field.key != "on"); }

// Stops soon after `most` bytes.
void AppendFlow(const Node& node, size_t most, std::string& text) {
  if (!node.is_list() && !node.is_map()) {
    text += node ? ScalarText(node.text, node.is_name) : "null";
    return;
  }
  text += node.is_map() ? '{' : '[';
  for (const Node& child : node.children) {
    if (text.size() > most) return;
    if (&child != node.children.data()) text += ", ";
    if (node.is_map()) text += KeyText(child) + ": ";
    AppendFlow(child, most, text);
  }
  text += node.is_map() ? '}' : ']';
}

bool HasBlock(const Node& node) {
  return !node.children.empty() && (node.block || std::ranges::any_of(node.children, HasBlock));
}

class Writer {
 public:
  Written Write(const Node& root) {
    for (const Node& field : root.children) {
      if (!written_.text.empty()) AddLine("", {});
      WriteValue(KeyText(field) + ":", 0, field, {});
    }
    return std::move(written_);
  }

 private:
  void AddLine(const std::string& line, Origin origin) {
    written_.text.append(line).append("\n");
    written_.origins.push_back(origin);
  }

  // `head` ends in the value's key or dash, which stands in the column `indent`.
  void WriteValue(const std::string& head, size_t indent, const Node& value, Origin origin) {
    if (value.origin.line != 0) origin = value.origin;
    if (!HasBlock(value)) {
      std::string line = head + " ";
      AppendFlow(value, kWidth, line);
      if (line.size() <= kWidth || value.children.empty()) return AddLine(line, origin);
    }
    const std::string margin(indent + 2, ' ');
    const bool shares_line = head.ends_with('-');
    if (!shares_line) AddLine(head, origin);
    for (const Node& child : value.children) {
      const bool first = shares_line && &child == value.children.data();
      WriteValue((first ? head + " " : margin) + (value.is_map() ? KeyText(child) + ":" : "-"),
                 indent + 2, child, origin);
    }
  }

  Written written_;
};

}  // namespace

Written WriteYaml(const Node& root) { return Writer().Write(root); }

std::string FlowText(const Node& node) {
  std::string text;
  AppendFlow(node, SIZE_MAX, text);
  return text;
}

}  // namespace tickgate::importing
