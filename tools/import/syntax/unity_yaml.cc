// Unity writes a small part of YAML, and breaks its rules: keys may be empty or come twice, and a
// quoted text may close in the first column. No conforming parser reads every real file.
#include <algorithm>
#include <charconv>
#include <iterator>
#include <utility>

#include <utf8.h>

#include "tools/import/syntax/syntax.h"

namespace tickgate::importing {
namespace {

bool IsQuote(char byte) { return byte == '"' || byte == '\''; }

bool IsCurves(std::string_view key) {
  return key == "m_Curve" || key == "m_ClipBindingConstant" ||
         (key.starts_with("m_") && key.ends_with("Curves"));
}

std::string_view Trimmed(std::string_view text) {
  return text.substr(0, text.find_last_not_of(" \t\r") + 1);
}

class Parser {
 public:
  Parser(Job& job, std::string_view text, Origin origin) : job_(job), text_(text), here_(origin) {}

  Node Parse() {
    SkipSpace();
    Node root = AtEnd() ? Node::Map(here_) : Block(0);
    if (!AtEnd()) Fail("this line is indented wrongly");
    return root;
  }

 private:
  [[noreturn]] void Fail(const std::string& cause) const {
    const bool on_last_line = text_.find('\n', next_) == kNowhere;
    Refuse(here_, on_last_line ? "the file is cut short here"
                               : "this is not YAML as Unity writes it: " + cause);
  }

  bool AtEnd() const { return next_ >= text_.size(); }
  char Peek() const { return AtEnd() ? '\0' : text_[next_]; }
  size_t Column() const { return next_ - line_start_; }
  bool IsSpaceAt(size_t offset) const {
    return offset >= text_.size() || text_[offset] == ' ' || text_[offset] == '\t' ||
           text_[offset] == '\r' || text_[offset] == '\n';
  }
  bool AtItem() const { return Peek() == '-' && IsSpaceAt(next_ + 1); }

  // Returns how many lines it passed.
  uint32_t SkipSpace() {
    const uint32_t first = here_.line;
    for (; !AtEnd() && IsSpaceAt(next_); ++next_) {
      if (Peek() != '\n') continue;
      ++here_.line;
      line_start_ = next_ + 1;
    }
    return here_.line - first;
  }

  std::string_view TakeUntil(std::string_view stops) {
    const size_t start =
        std::exchange(next_, std::min(text_.find_first_of(stops, next_), text_.size()));
    return Trimmed(text_.substr(start, next_ - start));
  }

  Node New(Node node, size_t depth) {
    CheckNesting(here_, depth);
    job_.CountValue(here_);
    node.origin = here_;
    return node;
  }

  // The colon that ends a key starting here.
  size_t FindColon() const {
    if (Peek() == '{' || Peek() == '[') return kNowhere;
    const bool quoted = IsQuote(Peek());
    bool inside = quoted;
    for (size_t i = next_ + (quoted ? 1 : 0); i < text_.size() && text_[i] != '\n'; ++i) {
      if (inside && text_[i] == '\\' && Peek() == '"') {
        ++i;
      } else if (quoted && text_[i] == Peek()) {
        inside = !inside;
      } else if (!inside && text_[i] == ':' && IsSpaceAt(i + 1)) {
        return i;
      }
    }
    return kNowhere;
  }

  // Whether the lines from here belong to the key or the dash in that column.
  bool Continues(size_t column, bool after_key) const {
    return !AtEnd() && (Column() > column || (after_key && Column() == column && AtItem()));
  }

  Node Block(size_t depth) { return AtItem() ? BlockList(depth) : BlockMap(depth); }

  Node BlockList(size_t depth) {
    Node list = New(Node::List(), depth);
    const size_t column = Column();
    while (Column() == column && AtItem()) {
      ++next_;
      SkipSpace();
      if (!Continues(column, false)) {
        list.Add(New({}, depth));
      } else {
        list.Add(AtItem() || FindColon() != kNowhere ? Block(depth + 1)
                                                     : Inline(column, depth + 1));
      }
    }
    return list;
  }

  Node BlockMap(size_t depth) {
    Node map = New(Node::Map(), depth);
    const size_t column = Column();
    while (!AtEnd() && Column() == column && !AtItem()) {
      const size_t colon = FindColon();
      if (colon == kNowhere) Fail("this line has no key");
      const std::string key =
          IsQuote(Peek()) ? Quoted() : std::string(Trimmed(text_.substr(next_, colon - next_)));
      next_ = std::max(next_, colon + 1);
      Node value = New({}, depth);
      if (SkipSpace() == 0 && !AtEnd()) {
        value = Inline(column, depth + 1);
      } else if (IsCurves(key)) {
        for (; Continues(column, true); SkipSpace())
          next_ = std::min(text_.find('\n', next_), text_.size());
      } else if (Continues(column, true)) {
        value = AtItem() || FindColon() != kNowhere ? Block(depth + 1) : Inline(column, depth + 1);
      }
      map.Set(key, std::move(value));
    }
    return map;
  }

  Node Inline(size_t column, size_t depth) {
    if (IsQuote(Peek()) || Peek() == '{' || Peek() == '[') {
      Node value = Flow(depth, "");
      if (SkipSpace() == 0 && !AtEnd()) Fail("something follows the end of this value");
      return value;
    }
    Node value = Node::Word("");
    value.origin = here_;
    value.text = TakeUntil("\n");
    for (uint32_t lines = SkipSpace(); Continues(column, false); lines = SkipSpace()) {
      Fold(lines, value.text);
      value.text += TakeUntil("\n");
    }
    return value;
  }

  static void Fold(uint32_t lines, std::string& text) {
    text += lines == 1 ? " " : std::string(std::max(lines, 1U) - 1, '\n');
  }

  Node Flow(size_t depth, std::string_view stops) {
    if (Peek() != '{' && Peek() != '[') {
      Node value = New(IsQuote(Peek()) ? Node::Name("") : Node::Word(""), depth);
      value.text = value.is_name ? Quoted() : std::string(TakeUntil(stops));
      while (!value.is_name && Peek() == '\n') {
        SkipSpace();
        const std::string_view more = TakeUntil(stops);
        if (!more.empty()) value.text.append(" ").append(more);
      }
      return value;
    }
    const char closing = Peek() == '{' ? '}' : ']';
    Node collection = New(closing == '}' ? Node::Map() : Node::List(), depth);
    do {
      ++next_;
      SkipSpace();
      if (Peek() == closing) break;
      std::string key;
      if (collection.is_map()) {
        key = Flow(depth + 1, ":,}\n").text;
        if (Peek() != ':') Fail("a key in braces has no colon");
        ++next_;
        SkipSpace();
      }
      collection.Set(key, Flow(depth + 1, collection.is_map() ? ",}\n" : ",]\n"));
      SkipSpace();
    } while (Peek() == ',');
    if (Peek() != closing) Fail("a bracket is never closed");
    ++next_;
    return collection;
  }

  std::string Quoted() {
    const char quote = text_[next_++];
    std::string text;
    while (!AtEnd()) {
      if (IsSpaceAt(next_)) {
        const size_t start = next_;
        const uint32_t lines = SkipSpace();
        if (lines == 0) text += text_.substr(start, next_ - start);
        Fold(lines, text);
        continue;
      }
      const char byte = text_[next_++];
      if (byte == '\\' && quote == '"') {
        Unescape(text);
      } else if (byte != quote) {
        text += byte;
      } else if (quote == '\'' && Peek() == quote) {
        text += text_[next_++];
      } else {
        return text;
      }
    }
    Fail("a quote is never closed");
  }

  uint32_t Hexadecimal(size_t digits) {
    const std::string_view text = text_.substr(next_, digits);
    uint32_t value = 0;
    const char* end = std::from_chars(text.data(), text.data() + text.size(), value, 16).ptr;
    if (end != text.data() + text.size()) Fail("an escape is not hexadecimal");
    next_ += text.size();
    return value;
  }

  void Unescape(std::string& text) {
    constexpr std::string_view kLetters = "0abtnvfreN_LP";
    constexpr char32_t kMeanings[] = {0, 7, 8, 9, 10, 11, 12, 13, 27, 0x85, 0xa0, 0x2028, 0x2029};
    const char letter = Peek();
    if (AtEnd() || letter == '\r' || letter == '\n') {
      SkipSpace();
      return;
    }
    ++next_;
    uint32_t code = 0;
    if (letter == 'x' || letter == 'u' || letter == 'U') {
      code = Hexadecimal(letter == 'x' ? 2 : letter == 'u' ? 4 : 8);
    } else if (const size_t known = kLetters.find(letter); known != kNowhere) {
      code = kMeanings[known];
    } else {
      text += letter;
      return;
    }
    if (code >= 0xd800 && code < 0xdc00 && text_.substr(next_).starts_with("\\u")) {
      next_ += 2;
      code = 0x10000 + ((code & 0x3ffU) << 10U) + (Hexadecimal(4) & 0x3ffU);
    }
    const bool is_character = code < 0xd800 || (code >= 0xe000 && code <= 0x10ffff);
    utf8::append(is_character ? code : 0xfffd, std::back_inserter(text));
  }

  Job& job_;
  std::string_view text_;
  Origin here_;
  size_t next_ = 0;
  size_t line_start_ = 0;
};

}  // namespace

Node ParseUnityYaml(Job& job, std::string_view text, Origin origin) {
  return Parser(job, text, origin).Parse();
}

}  // namespace tickgate::importing
