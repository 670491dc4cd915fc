#include "sim/authoring/text/screening.h"

#include <algorithm>
#include <utility>

#include <absl/strings/ascii.h>
#include <fmt/core.h>
#include <utf8.h>

#include "sim/authoring/text/document.h"

namespace tickgate::authoring {
namespace {

Place PlaceOfByte(std::string_view text, size_t offset, uint32_t file) {
  const std::string_view before = text.substr(0, offset);
  return {file, static_cast<uint32_t>(std::ranges::count(before, '\n')) + 1,
          CountCharacters(before.substr(before.rfind('\n') + 1)) + 1};
}

// For a file that isn't UTF-8.
std::string_view WhatItIs(std::string_view bytes) {
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) {
    return "the file is UTF-16; save it as UTF-8";
  }
  if (bytes.starts_with("TICKGATE")) return "this is a replay, not a pack; try 'tickgate replay'";
  if (bytes.find("TGP") == 4) return "this is a compiled pack; its YAML or JSON is needed here";
  return "this is not UTF-8 text; save the file as UTF-8";
}

bool CheckEncoding(std::string_view text, uint32_t file, Report& report) {
  const auto invalid =
      static_cast<size_t>(utf8::find_invalid(text.begin(), text.end()) - text.begin());
  const size_t bad = std::min(invalid, text.find('\0'));
  if (bad == text.size()) return true;
  report.Add(PlaceOfByte(text, bad, file), std::string(WhatItIs(text)));
  return false;
}

constexpr size_t kLongestTag = 128;

// Follows a text far enough to tell where a tag can't start: within a word, or in a comment.
class TagFinder {
 public:
  bool StartsTag(char byte) {
    const char before = std::exchange(last_, byte);
    const bool after_space = before == ' ' || before == '\t' || before == '\n';
    if (byte == '\n') in_comment_ = false;
    if (byte == '#' && after_space) in_comment_ = true;
    if (byte == '"' || byte == '\'') {
      // What looked like a comment may be the inside of a quoted value, which ends here.
      bool& may_be_open = byte == '"' ? has_double_quote_ : has_single_quote_;
      if (may_be_open) in_comment_ = false;
      may_be_open = may_be_open || !in_comment_;
    }
    const bool in_word =
        absl::ascii_isalnum(before) || std::string_view("/#=(_.").find(before) != kAbsent;
    return byte == '!' && !in_comment_ && !in_word;
  }

 private:
  static constexpr size_t kAbsent = std::string_view::npos;

  char last_ = '\n';
  bool in_comment_ = false;
  bool has_single_quote_ = false;
  bool has_double_quote_ = false;
};

// The parser looks ahead over white space, and over a tag that has '<' or '%', in time that grows
// with the square of their length.
bool CheckRuns(std::string_view text, uint32_t file, Report& report) {
  const auto refuse = [&](size_t at, std::string message) {
    report.Add(PlaceOfByte(text, at, file), std::move(message));
    return false;
  };
  TagFinder finder;
  size_t blanks = 0;
  size_t tag = 0;  // The length so far of what may be one.
  bool slow = false;
  for (size_t at = 0; at < text.size(); ++at) {
    const char byte = text[at];
    const bool in_uri = byte > ' ' && byte <= '~' && byte != '"';
    const bool starts_tag = finder.StartsTag(byte);
    tag = in_uri && (tag > 0 || starts_tag) ? tag + 1 : 0;
    slow = tag > 0 && (slow || byte == '<' || byte == '%');
    if (slow && tag > kLongestTag) {
      return refuse(at + 1 - tag, "this is too long for a YAML tag; in an expression, add spaces");
    }
    blanks = byte == ' ' || byte == '\t' || byte == '\n' ? blanks + 1 : 0;
    if (blanks > kMaxWhiteSpace) {
      return refuse(at + 1 - blanks,
                    fmt::format("this passes the limit of {} spaces and line breaks in a row",
                                kMaxWhiteSpace));
    }
  }
  return true;
}

// Refuses what would cost the parser too much before it gave an event. It holds every token of a
// line that might turn out to be a key, at over 300 bytes each, and goes on to later lines while
// they only open brackets. It compares each directive with all the others, and reads a long one
// as slowly as a long tag.
bool CheckLines(std::string_view text, uint32_t file, Report& report) {
  constexpr std::string_view kMarks = ",:[]{}\"'&*!?-";
  constexpr size_t kMostDirectives = 1000;
  size_t marks = 0;
  size_t directives = 0;
  for (size_t start = 0; start < text.size();) {
    const std::string_view line = text.substr(start, text.find('\n', start) - start);
    marks += std::ranges::count_if(
        line, [&](char byte) { return kMarks.find(byte) != std::string_view::npos; });
    directives += line.starts_with('%') ? 1 : 0;
    std::optional<std::string> fault;
    if (directives > kMostDirectives || (line.starts_with('%') && line.size() > kLongestTag)) {
      fault = "YAML directives are too many or too long; packs need none";
    }
    if (marks > kMaxMarksPerLine) {
      fault = fmt::format(
          "this passes the limit of {} punctuation marks in a row or on one line; break it into "
          "lines",
          kMaxMarksPerLine);
    }
    if (fault) {
      report.Add(PlaceOfByte(text, start, file), *fault);
      return false;
    }
    if (line.find_first_of(",:-") != std::string_view::npos) marks = 0;
    start += line.size() + 1;
  }
  return true;
}

// Makes a comment of `%YAML`. In YAML 1.1 more characters end a line, and would pass the limits.
void IgnoreVersion(std::string& text) {
  for (size_t at = 0; (at = text.find("%YAML", at)) != std::string::npos; ++at) {
    if (at == 0 || text[at - 1] == '\n') text[at] = '#';
  }
}

// Whether it may end in `|` or `>`, with their flags and a comment.
bool OpensBlockScalar(std::string_view line) {
  for (size_t at = 0; (at = line.find_first_of("|>", at)) != std::string_view::npos; ++at) {
    const size_t next = line.find_first_not_of("+-123456789 \t", at + 1);
    if (next == std::string_view::npos || line[next] == '#') return true;
  }
  return false;
}

// YAML allows tabs on a line that is blank or only a comment, and libfyaml doesn't. Within a block
// scalar they are its text.
std::string WithoutIdleTabs(std::string_view text) {
  constexpr size_t kNone = std::string_view::npos;
  std::string kept;
  size_t block = kNone;  // The indentation of the line that opened one.
  while (!text.empty()) {
    std::string line(text.substr(0, text.find('\n')));
    text.remove_prefix(line.size());
    const size_t spaces = std::min(line.find_first_not_of(' '), line.size());
    const size_t start = line.find_first_not_of(" \t");
    if (spaces > block) {
      // It may be the scalar's.
    } else if (start == kNone) {
      line.resize(spaces);
    } else if (line[start] == '#' && block != kNone) {
      line.erase(spaces, start - spaces);
    } else if (line[start] == '#') {
      line.replace(0, start, start, ' ');
    } else {
      block = OpensBlockScalar(line) ? spaces : kNone;
    }
    kept.append(line).append(text.substr(0, 1));
    if (!text.empty()) text.remove_prefix(1);
  }
  return kept;
}

}  // namespace

std::string WithLineFeeds(std::string_view bytes) {
  std::string text;
  text.reserve(bytes.size());
  char last = 0;
  for (const char byte : bytes) {
    if (byte != '\n' || last != '\r') text += byte == '\r' ? '\n' : byte;
    last = byte;
  }
  return text;
}

std::optional<std::string> ScreenFile(std::string_view bytes, uint32_t file, Report& report) {
  if (utf8::starts_with_bom(bytes.begin(), bytes.end())) bytes.remove_prefix(sizeof utf8::bom);
  // libfyaml folds a quoted value differently if its lines end in CRLF.
  std::string text = WithLineFeeds(bytes);
  if (!CheckEncoding(text, file, report) || !CheckLines(text, file, report) ||
      !CheckRuns(text, file, report))
    return std::nullopt;
  IgnoreVersion(text);
  if (text.find('\t') != std::string::npos) text = WithoutIdleTabs(text);
  return text;
}

std::optional<std::string> ScreenScalar(std::string_view source, bool single_quoted) {
  // libfyaml reads two escaped quotes as three.
  if (single_quoted && source.find("''''") != std::string_view::npos) {
    return "put a value that has two apostrophes in a row in double quotes";
  }
  // From each blank line, it reads ahead through all the others that follow.
  size_t breaks = 0;
  for (const char byte : source) {
    if (byte != ' ' && byte != '\t') breaks = byte == '\n' ? breaks + 1 : 0;
    if (breaks > kMaxBlankLines + 1) {
      return fmt::format("this value passes the limit of {} blank lines in a row", kMaxBlankLines);
    }
  }
  return std::nullopt;
}

}  // namespace tickgate::authoring
