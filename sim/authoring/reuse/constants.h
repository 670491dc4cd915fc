// A pack's constants: which are in scope, what a dotted path leads to, and which nothing uses.
//
// A constant is a piece of a document. It gets its meaning where it is used, but the names in it
// are looked up where it was written.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/authoring/reuse/workspace.h"
#include "sim/authoring/text/tokens.h"

namespace tickgate::authoring {

struct ConstantScope;

// A value, and the constants that it sees.
struct Written {
  const Yaml* value = nullptr;
  const ConstantScope* scope = nullptr;
  std::string_view within;  // The constant of `scope` that it is part of, if any.

  const Yaml* operator->() const { return value; }
  Written With(const Yaml* part) const { return {part, scope, within}; }
  // Whether it is text that may name constants. A table's cell never does.
  bool may_refer() const { return value->is_text() && !value->from_table && !value->reported; }
};

// The pack's constants, or one definition's.
struct ConstantScope {
  struct Entry {
    std::string_view name;
    Written written;
    std::vector<const Yaml*> keys;  // Where it is given, and given again by heirs.
  };

  const ConstantScope* outer = nullptr;
  std::map<std::string_view, Entry> entries;
  const Yaml* row = nullptr;  // The last row of a table that gave some.
  bool incomplete = false;    // What was to give some is a mistake, which has been reported.
};

// What a path in some text leads to.
struct Reference {
  Written target;  // Its value is null if a step is missing.
  size_t start = 0;
  size_t end = 0;
  size_t steps = 1;
  Written last;         // With a missing step: what lacks it,
  Token missing;        // and the step.
  Mentions::Pair head;  // Its first word, and the name that it found.
};

class Constants {
 public:
  // While one lives, its constant is being worked out. It is false for one that already was.
  class Visit {
   public:
    Visit(Constants& constants, const Written& written);
    ~Visit() { constants_.visiting_.pop_back(); }
    Visit(const Visit&) = delete;
    Visit& operator=(const Visit&) = delete;
    explicit operator bool() const { return allowed_; }

   private:
    Constants& constants_;
    bool allowed_ = false;
  };

  Constants(Workspace& work, const Yaml* map);

  const ConstantScope& global() const { return scopes_.front(); }
  // A definition's constants, from the `constants` of its bases and then its own.
  ConstantScope& Open(std::span<const Written> layers, const ConstantScope* outer);
  bool AnyIn(const ConstantScope* scope) const {
    return scope != &global() || !global().entries.empty();
  }

  // None unless `word`, a token of the text, names a constant.
  std::optional<Reference> Find(const Written& text, const Token& word);
  // Goes on along the steps that follow the reference's end.
  Reference Descend(Reference reference, std::string_view text);
  void ReportMissing(const Yaml& text, const Reference& reference);
  // For a reference that is taken to mean its constant: a bare word may yet mean something else.
  void Mention(const Reference& reference) {
    work_.mentions().Tie(reference.head.first, reference.head.second);
  }
  void MarkUsed(const Written& constant) { used_.insert(constant.value); }

  // If the text is just a path: what that leads to in the end. Otherwise the value itself.
  Written Follow(const Written& written);
  // The same where a name is wanted. There a bare word is itself, unless its constant holds names:
  // a pack may have both a skill and constants that are called `fireball`. With `traced`, a dotted
  // path is treated as a bare word, since traces name timelines so.
  Written FollowToName(const Written& written, bool traced = false);
  bool HoldsNames(const Written& written);

  static std::vector<std::string_view> NamesIn(const ConstantScope* scope);
  // Of every scope, but for maps, which are no values.
  std::vector<std::string_view> AllNames() const;
  void ReportUnused(size_t files, Report& warnings) const;

 private:
  // `warns` says that the key is one to show if nothing uses it.
  void Declare(ConstantScope& scope, const Yaml& key, Written written, bool warns);
  const Yaml* Overlay(const Yaml* base, const Yaml* heir);
  void CheckCase(const ConstantScope& scope);
  std::optional<Reference> FindEmptyCell(const Written& text, const Token& word);
  bool MayBePath(const Written& written) const;
  std::optional<Reference> FindWhole(const Written& written);
  // Follows without counting the end as used, for a path that goes on into it.
  Written Trace(const Written& written);
  const Yaml* FieldOf(const Yaml& map, std::string_view key);
  const Yaml* StepInto(const Yaml& value, std::string_view step);
  void WarnIfUnused(const Yaml::Field& field, const std::string& prefix, size_t files,
                    Report& warnings) const;

  Workspace& work_;
  std::deque<ConstantScope> scopes_;
  std::vector<Written> visiting_;
  std::map<const Yaml*, std::map<std::string_view, const Yaml*>> indices_;  // Of large maps.
  std::set<const Yaml*> entered_;  // Values that a path went into, and keys that one started at.
  std::set<const Yaml*> used_;     // Values that were taken whole.
};

}  // namespace tickgate::authoring
