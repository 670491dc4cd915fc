#include "sim/authoring/scenario/selectors.h"

#include <algorithm>
#include <span>
#include <vector>

#include <absl/strings/ascii.h>

#include "sim/authoring/text/tokens.h"
#include "sim/core/contains.h"

namespace tickgate::authoring {
namespace {

// Under `word`, a trace has a name of this kind.
struct Traced {
  std::string_view word;
  std::string_view kind;
};

constexpr Traced kNamesByEvent[] = {
    {"enter", "group"},        {"enter", "track"},    {"enter", "clip"},
    {"enter", "cue"},          {"exit", "group"},     {"exit", "track"},
    {"exit", "clip"},          {"exit", "cue"},       {"cue", "cue"},
    {"gate", "message"},       {"state", "state"},    {"spawn", "unit type"},
    {"despawn", "unit type"},  {"status", "status"},  {"status", "passive"},
    {"damage", "damage type"}, {"heal", "attribute"}, {"cutoff", "timeline"},
    {"cutoff", "machine"},     {"cutoff", "skill"},   {"cutoff", "event"},
    {"cutoff", "message"},
};

// A press that waited is dropped by whatever had blocked it, so other reasons may have any of
// these.
constexpr Traced kBlockersByReason[] = {
    {"state", "state"},      {"state", "unit type"},   {"clip", "clip"},
    {"clip", "timeline"},    {"status", "status"},     {"status", "passive"},
    {"lock", "message"},     {"priority", "skill"},    {"cooldown", "skill"},
    {"cost", "skill"},       {"condition", "message"}, {"condition", "skill"},
    {"sequence", "message"}, {"target", "message"},    {"range", "message"},
};

// A timeline that is written in place is traced as `skills.fireball.1`.
constexpr Traced kOwnersBySection[] = {
    {"damage", "damage type"}, {"timelines", "timeline"}, {"skills", "skill"},
    {"statuses", "status"},    {"machines", "machine"},   {"messages", "message"},
    {"units", "unit type"},
};

std::vector<std::string_view> KindsUnder(const Yaml* words, std::span<const Traced> table) {
  std::vector<std::string_view> kinds;
  for (const Yaml* word : Items(words)) {
    for (const Traced& row : table) {
      if (row.word == word->text) kinds.push_back(row.kind);
    }
  }
  return kinds;
}

void MatchTraced(Mentions& mentions, const Yaml* names, std::span<const std::string_view> kinds) {
  for (const Yaml* item : Items(names)) {
    const std::string_view text = item->text;
    for (const std::string_view kind : kinds) mentions.Match(kind, text);
    const size_t dot = text.find('.');
    const auto* owner = std::ranges::find(kOwnersBySection, text.substr(0, dot), &Traced::word);
    if (dot == std::string_view::npos || owner == std::end(kOwnersBySection)) continue;
    const std::string_view rest = text.substr(dot + 1);
    mentions.Match(owner->kind,
                   absl::ascii_isdigit(text.back()) ? rest.substr(0, rest.rfind('.')) : rest);
  }
}

}  // namespace

void MentionChoice(Mentions& mentions, std::string_view name) {
  for (const std::string_view kind : {"skill", "unit type", "message", "status", "damage type"}) {
    mentions.Match(kind, name);
  }
}

void MentionSelectors(Mentions& mentions, const Record& expectation) {
  if (!mentions.enabled()) return;
  const std::vector<std::string_view> named = KindsUnder(expectation["event"], kNamesByEvent);
  MatchTraced(mentions, expectation["name"], named);
  MatchTraced(mentions, expectation["names"], named);
  constexpr std::string_view kOnlyTimeline[] = {"timeline"};
  constexpr std::string_view kOnlySkill[] = {"skill"};
  MatchTraced(mentions, expectation["timeline"], kOnlyTimeline);
  MatchTraced(mentions, expectation["skill"], kOnlySkill);

  std::vector<std::string_view> by;
  if (Contains(named, std::string_view("message"))) {
    by = KindsUnder(expectation["reason"], kBlockersByReason);
    if (by.empty()) {
      for (const Traced& row : kBlockersByReason) by.push_back(row.kind);
    }
  }
  if (Contains(named, std::string_view("state"))) by.emplace_back("machine");
  MatchTraced(mentions, expectation["by"], by);
}

}  // namespace tickgate::authoring
