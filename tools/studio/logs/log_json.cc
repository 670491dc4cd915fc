#include "tools/studio/logs/log_json.h"

#include <algorithm>
#include <unordered_map>
#include <utility>
#include <vector>

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "sim/core/decimal.h"
#include "tools/studio/logs/excerpt.h"
#include "tools/studio/logs/explanation.h"

namespace tickgate::studio {
namespace {

constexpr size_t kMostWords = 8;

std::string_view UnitName(const Recording& recording, uint32_t serial) {
  return recording.NameOf(UnitHandle{0, serial});
}

bool IsUnused(const TriggerStory* story) {
  return story != nullptr && story->fate != TriggerStory::Fate::kTaken;
}

class Sieve {
 public:
  Sieve(const Recording& recording, const LogQuery& query) : recording_(recording), query_(query) {
    words_ = absl::StrSplit(absl::AsciiStrToLower(query.text), ' ', absl::SkipEmpty());
    words_.resize(std::min(words_.size(), kMostWords));
    if (words_.empty()) return;
    for (const Saying& saying : recording.event_log().sayings()) {
      std::string text = fmt::format("{} {} {}", saying.name, saying.by, saying.skill);
      if (query.kind == LogKind::kEvent) text += fmt::format(" {}", NameOf(saying.kind));
      if (saying.verdict != Verdict::kExecute) {
        text += fmt::format(" {} {} {}", NameOf(saying.verdict), NameOf(saying.reason),
                            saying.blocker != Reason::kNone ? NameOf(saying.blocker) : "");
      }
      in_sayings_.push_back(WordsIn(text));
    }
  }

  bool Passes(const Entry& entry) {
    if (query_.unit != 0 && entry.unit != query_.unit && entry.other != query_.unit) return false;
    if ((query_.only_players && !entry.seat) || (query_.only_odd && !IsOdd(entry))) return false;
    if (words_.empty()) return true;
    uint32_t found = in_sayings_[entry.saying] | WordsOfUnit(entry.unit) | WordsOfUnit(entry.other);
    if (const TriggerStory* story = recording_.event_log().StoryOf(entry)) {
      found |= WordsIn(fmt::format("trigger {} {}", (*recording_.pack())[story->trigger].name,
                                   IsUnused(story) ? "unused" : ""));
    }
    return found + 1 == 1U << words_.size();
  }

 private:
  bool IsOdd(const Entry& entry) const {
    if (query_.kind == LogKind::kInput) return entry.late > 0;
    const Saying& saying = recording_.event_log().sayings()[entry.saying];
    if (query_.kind == LogKind::kEvent) return saying.kind == EventKind::kDamage;
    return saying.verdict != Verdict::kExecute || IsUnused(recording_.event_log().StoryOf(entry));
  }

  // A bit for each.
  uint32_t WordsIn(std::string_view text) const {
    const std::string lower = absl::AsciiStrToLower(std::string(text));
    uint32_t found = 0;
    for (size_t i = 0; i < words_.size(); ++i) {
      if (lower.find(words_[i]) != std::string::npos) found |= 1U << i;
    }
    return found;
  }

  uint32_t WordsOfUnit(uint32_t serial) {
    const auto [known, is_new] = in_units_.try_emplace(serial);
    if (is_new) known->second = WordsIn(UnitName(recording_, serial));
    return known->second;
  }

  const Recording& recording_;
  const LogQuery& query_;
  std::vector<std::string> words_;
  std::vector<uint32_t> in_sayings_;
  std::unordered_map<uint32_t, uint32_t> in_units_;
};

void AddExplanation(const Pack& pack, const Explanation& explanation, Json& line) {
  line["why"] = explanation.text;
  const Place place = explanation.place;
  if (place.line == 0 || place.file >= pack.files.size()) return;
  line["cause"] = {{"file", pack.files[place.file].name},
                   {"fileIndex", place.file},
                   {"line", place.line},
                   {"column", place.column},
                   {"section", explanation.heading.section},
                   {"name", explanation.heading.name},
                   {"key", explanation.key}};
}

void AddVerdict(const Recording& recording, const Entry& entry, const Saying& saying, Json& line) {
  const Pack& pack = *recording.pack();
  line["verdict"] = NameOf(saying.verdict);
  line["skill"] = saying.skill;
  if (saying.verdict != Verdict::kExecute) {
    AddExplanation(pack, ExplainBlock(pack, saying, entry.values), line);
  }
  const TriggerStory* story = recording.event_log().StoryOf(entry);
  if (story == nullptr) return;
  Explanation explanation = ExplainTrigger(pack, *story, entry.frame, recording.world().setup().hz);
  if (explanation.heading.name.empty() && !saying.name.empty()) {
    explanation.heading = {"messages", saying.name};
  }
  AddExplanation(pack, explanation, line);
  if (saying.name.empty()) line["name"] = "trigger " + pack[story->trigger].name;
  if (IsUnused(story)) line["verdict"] = "unused";
}

Json LineJson(const Recording& recording, LogKind kind, const Entry& entry) {
  const Pack& pack = *recording.pack();
  const Saying& saying = recording.event_log().sayings()[entry.saying];
  Json line = {{"frame", entry.frame},
               {"event", kind == LogKind::kInput ? "input" : NameOf(saying.kind)},
               {"id", entry.unit},
               {"unit", UnitName(recording, entry.unit)},
               {"name", saying.name}};
  if (kind == LogKind::kGate) {
    AddVerdict(recording, entry, saying, line);
  } else if (kind == LogKind::kInput) {
    line["release"] = saying.release;
    line["late"] = entry.late;
    const auto real = [](Fixed axis) { return static_cast<double>(axis.raw) / Fixed::kOne; };
    if (entry.values != Vec2{}) line["aim"] = {real(entry.values.x), real(entry.values.y)};
  } else {
    const bool owns_itself = saying.kind == EventKind::kSpawn && entry.other == entry.unit;
    line["other"] = owns_itself ? "" : UnitName(recording, entry.other);
    line["amount"] = ToDecimal(entry.values.x);
    if (const std::optional<Heading> owner = OwnerOf(pack, saying.name)) {
      line["name"] = TitleOf(*owner);
    }
  }
  return line;
}

}  // namespace

Json LogJson(const Recording& recording, const LogQuery& query) {
  Sieve sieve(recording, query);
  std::vector<const Entry*> matches;
  for (const Entry& entry : recording.event_log().entries(query.kind)) {
    if (sieve.Passes(entry)) matches.push_back(&entry);
  }
  const int64_t past = std::ranges::partition_point(
                           matches, [&](const Entry* one) { return one->frame <= query.frame; }) -
                       matches.begin();
  const int64_t total = std::ssize(matches);
  const int64_t first = std::clamp<int64_t>(query.first.value_or(past - query.rows / 2), 0,
                                            std::max<int64_t>(total - query.rows, 0));
  Json lines = Json::array();
  for (int64_t i = first; i < std::min(first + query.rows, total); ++i) {
    lines.push_back(LineJson(recording, query.kind, *matches[i]));
  }
  const std::optional<int64_t> full_at = recording.event_log().full_at();
  return {{"total", total},
          {"first", first},
          {"lines", std::move(lines)},
          {"fullAt", full_at ? Json(*full_at) : Json()}};
}

Json InputsJson(const Recording& recording, int64_t from, int64_t to) {
  const std::deque<Entry>& inputs = recording.event_log().entries(LogKind::kInput);
  Json rows = Json::array();
  for (auto input =
           std::ranges::partition_point(inputs, [&](const Entry& one) { return one.frame < from; });
       input != inputs.end() && input->frame < to; ++input) {
    rows.push_back({input->frame, input->seat.index, input->late});
  }
  return rows;
}

Json ExcerptJson(const Pack& pack, Heading heading, Place place, std::string_view key) {
  const Excerpt excerpt = ExcerptOf(pack, heading, place, key);
  Json lines = Json::array();
  for (const auto& [text, marked] : excerpt.lines) {
    lines.push_back({{"text", text}, {"marked", marked}});
  }
  return {{"section", excerpt.heading.section},
          {"name", excerpt.heading.name},
          {"lines", std::move(lines)}};
}

}  // namespace tickgate::studio
