// Collects what is wrong with a pack, and words it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "sim/authoring/load.h"
#include "sim/model/event.h"

namespace tickgate::authoring {

// Past this many, a run says only that there are more.
inline constexpr size_t kMaxDiagnostics = 1000;

class Report {
 public:
  // `files` are the names that a Place's index refers to.
  Report(std::vector<std::string> files, Diagnostic::Severity severity)
      : files_(std::move(files)), severity_(severity) {}

  void Add(Place place, std::string message);
  bool empty() const { return entries_.empty(); }
  // In the order of the files, each once.
  std::vector<Diagnostic> Sorted() const;

  // Notes a definition that has bases, by its key.
  void AddHeir(Place key, uint32_t last_line, std::string name);
  // If that is an heir's key, what is added outside its own lines names it, until the next call.
  void SetSubject(Place key);

  // "FILE:LINE:COLUMN"
  std::string Describe(Place place) const;
  // What to append to a message about an unknown `word`: the nearest spelling, or what is known.
  std::string Suggest(std::string_view word, std::span<const std::string_view> known);
  // False once so much has been suggested that more would make a broken pack slow to refuse.
  bool suggests() const { return effort_left_ > 0; }

 private:
  struct Heir {
    Place key;
    uint32_t last_line = 0;
    std::string name;
  };

  std::vector<std::string> files_;
  Diagnostic::Severity severity_;
  // By file, line, column and message, since the mistake of an anchor or a base is met at each use:
  // the first heir that met it, if any.
  std::map<std::tuple<uint32_t, uint32_t, uint32_t, std::string>, std::string> entries_;
  std::map<std::tuple<uint32_t, uint32_t, uint32_t>, Heir> heirs_;
  const Heir* subject_ = nullptr;
  bool overflowed_ = false;
  int64_t effort_left_ = 50'000'000;
};

// The user's text in quotes, shortened if it is long.
std::string Quote(std::string_view text);

// "a, b or c"
std::string ListOf(std::span<const std::string_view> words, std::string_view last_joint = "or");

// If `text` holds punctuation that looks like YAML's but isn't, what to append to say so.
std::string PunctuationHint(std::string_view text);

// How many characters UTF-8 text has.
uint32_t CountCharacters(std::string_view text);

}  // namespace tickgate::authoring
