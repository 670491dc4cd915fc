// Reads typed values out of a document. Each function reports what is wrong and returns something
// harmless, so that one run finds every mistake. A null pointer is a key that was left out.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/authoring/text/document.h"
#include "sim/authoring/text/grammar.h"
#include "sim/authoring/text/report.h"
#include "sim/core/time.h"
#include "sim/core/vec.h"
#include "sim/pack/vocabulary.h"

namespace tickgate::authoring {

inline constexpr size_t kMaxNameBytes = 1024;

class Reader {
 public:
  Reader(const Registry& registry, Report& report, Mentions& mentions)
      : words_(VocabularyOf(registry)), report_(report), mentions_(mentions) {}

  const Vocabulary& words() const { return words_; }
  Report& report() { return report_; }
  Mentions& mentions() { return mentions_; }

  void Fail(const Yaml& value, std::string message);
  // "expected WHAT, found …"
  void Expected(const Yaml& value, std::string_view what);
  void FailUnknownKey(const Yaml& key, std::string_view owner,
                      std::span<const std::string_view> known);

  // Empty only if it is left out or wrong.
  std::string_view Name(const Yaml* value);
  Flicks Time(const Yaml* value, Flicks otherwise = {});
  Fixed Number(const Yaml* value, Fixed otherwise = {});
  // From 0 to the world's edge.
  Fixed Size(const Yaml* value);
  int64_t Integer(const Yaml* value, int64_t least, int64_t most, int64_t otherwise = 0);
  bool Flag(const Yaml* value);
  size_t Choice(const Yaml* value, std::span<const std::string_view> words);
  Vec2 Point(const Yaml* value);
  // Whether it is a list of two.
  bool IsPair(const Yaml* value, std::string_view what);

  // A map's fields, in file order or by name.
  std::vector<Yaml::Field> Entries(const Yaml* map);
  std::vector<Yaml::Field> SortedEntries(const Yaml* map);

 private:
  bool IsText(const Yaml* value, std::string_view what);

  const Vocabulary& words_;
  Report& report_;
  Mentions& mentions_;
};

// A list's items; anything else is a list of one.
std::vector<const Yaml*> Items(const Yaml* value);

// The value of a key of what may be a map, with no complaint. An explicit null is left out.
const Yaml* Peek(const Yaml* map, std::string_view key);

// A map that has been checked against its form.
class Record {
 public:
  Record(Reader& reader, const Yaml& map, std::string_view form);

  // Asking for a key that the form lacks is a broken invariant.
  const Yaml* operator[](std::string_view key) const;
  template <typename Enum>
  Enum Choice(std::string_view key) const {
    return static_cast<Enum>(ChoiceIndex(key));
  }
  // The one of `keys` that is given. Having none or several is reported.
  std::string_view OneOf(std::initializer_list<std::string_view> keys) const;
  // Reports `key` if it is given: "'KEY' WHY".
  void Refuse(std::string_view key, std::string_view why) const;
  // Reports something that it lacks, unless a misspelled key may be the reason.
  void Lacks(std::string_view what) const;

  const Yaml& map() const { return map_; }
  // Whether it is a map, and every key is known.
  bool sound() const { return sound_; }
  // The fields whose keys name actions, if the form takes one.
  const std::vector<Yaml::Field>& actions() const { return actions_; }

 private:
  bool NamesAction(std::string_view key) const;
  size_t ChoiceIndex(std::string_view key) const;
  void FailUnknownKey(const Yaml& key);

  Reader& reader_;
  const Yaml& map_;
  const Form& form_;
  std::vector<Yaml::Field> actions_;
  bool sound_ = true;
};

}  // namespace tickgate::authoring
