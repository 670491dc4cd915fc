// The pack loader's YAML parser would do, but for minified exports of many megabytes.
#include <algorithm>
#include <iterator>
#include <utility>

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <utf8.h>

#include "tools/import/syntax/syntax.h"

namespace tickgate::importing {
namespace {

using Json = nlohmann::json;

constexpr size_t kMostNumbersKept = 256;

// Counts the lines that the parser has passed, which it tells only with an error.
struct Cursor {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  reference operator*() const { return *byte; }
  Cursor& operator++() {
    *line += std::exchange(after_newline, *byte++ == '\n') ? 1 : 0;
    return *this;
  }
  bool operator==(const Cursor& other) const { return byte == other.byte; }

  std::string_view::const_iterator byte{};
  uint32_t* line = nullptr;
  bool after_newline = false;
};

class Builder final : public Json::json_sax_t {
 public:
  Builder(Job& job, const Source& source) : job_(job), text_(source.text), here_(source.origin) {}

  Node Build() {
    open_.push_back(Node::List());
    Json::sax_parse(Cursor{text_.begin(), &here_.line}, Cursor{text_.end()}, this,
                    Json::input_format_t::json, /*strict=*/true, /*ignore_comments=*/true);
    return std::move(open_.front().children.front());
  }

  bool null() override { return Attach({}); }
  bool boolean(bool value) override { return Attach(Node::Word(value ? "true" : "false")); }
  bool number_integer(int64_t value) override { return AddNumber(std::to_string(value)); }
  bool number_unsigned(uint64_t value) override { return AddNumber(std::to_string(value)); }
  bool number_float(double /*value*/, const std::string& text) override { return AddNumber(text); }
  bool string(std::string& text) override { return Attach(Node::Name(text)); }
  bool binary(Json::binary_t& /*bytes*/) override { return true; }
  bool start_object(size_t /*size*/) override { return Open(Node::Map()); }
  bool start_array(size_t /*size*/) override { return Open(Node::List()); }
  bool end_object() override { return Close(); }
  bool end_array() override { return Close(); }

  bool key(std::string& text) override {
    key_ = text;
    return true;
  }

  bool parse_error(size_t position, const std::string& /*token*/,
                   const Json::exception& error) override {
    if (position > text_.size()) Refuse(here_, "the file is cut short: its JSON never ends");
    std::string_view cause = error.what();
    cause.remove_prefix(std::min(cause.find(": "), cause.size()));
    Refuse(here_, fmt::format("this is not valid JSON at {}{}", Quote(TextAround(position)),
                              CleanName(cause.substr(0, cause.find("; last read")), "")));
  }

 private:
  // A line's number says little, since exports are often one line.
  std::string TextAround(size_t position) const {
    constexpr size_t kReach = 24;
    std::string near;
    for (const char byte : text_.substr(position - std::min(position, kReach), 2 * kReach)) {
      const bool is_space = static_cast<uint8_t>(byte) <= ' ';
      if (!is_space || (!near.empty() && near.back() != ' ')) near += is_space ? ' ' : byte;
    }
    return utf8::replace_invalid(near);
  }

  void Label(Node& node) {
    job_.CountValue(here_);
    node.origin = here_;
    node.key = std::exchange(key_, {});
  }

  bool Attach(Node node) {
    Label(node);
    open_.back().Add(std::move(node));
    return true;
  }

  bool AddNumber(std::string_view text) {
    if (Node& list = open_.back(); list.is_list() && list.key == "data") {
      list.text.append(text).append(",");
      return true;
    }
    return open_.back().items().size() >= kMostNumbersKept || Attach(Node::Word(text));
  }

  bool Open(Node node) {
    CheckNesting(here_, open_.size());
    Label(node);
    open_.push_back(std::move(node));
    return true;
  }

  bool Close() {
    Node node = std::move(open_.back());
    open_.pop_back();
    open_.back().Add(std::move(node));
    return true;
  }

  Job& job_;
  std::string_view text_;
  Origin here_;
  std::string key_;
  std::vector<Node> open_;
};

}  // namespace

Node ParseJson(Job& job, const Source& source) { return Builder(job, source).Build(); }

}  // namespace tickgate::importing
