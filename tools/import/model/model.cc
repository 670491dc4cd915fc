#include "tools/import/model/model.h"

#include <algorithm>

#include "tools/import/common/numbers.h"

namespace tickgate::importing {

void Sequence::Stretch(double factor) {
  const auto stretch = [factor](double& time) {
    time = time == 0 || factor == 0 ? 0 : time * factor;
  };
  stretch(length);
  for (Group& group : groups) {
    for (Section& section : group.sections) stretch(section.at);
  }
  ForEachTrack([&](Track& track) {
    for (Event& event : track.events) {
      stretch(event.at);
      stretch(event.length);
    }
  });
}

bool Condition::Holds(double number) const {
  if (test == Test::kGreater) return number > value;
  if (test == Test::kLess) return number < value;
  return (number == value) == (test == Test::kEqual);
}

bool Condition::Excludes(const Condition& other) const {
  if (parameter != other.parameter) return false;
  const auto meets_both = [&](double number) { return Holds(number) && other.Holds(number); };
  if (is_flag) return !meets_both(0) && !meets_both(1);
  const auto [low, high] = std::minmax(value, other.value);
  const double samples[] = {low - 1, low, low / 2 + high / 2, high, high + 1};
  return std::ranges::none_of(samples, meets_both);
}

std::string Condition::Text() const {
  const bool is_word = std::ranges::all_of(parameter, [](char byte) {
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') ||
           (byte >= '0' && byte <= '9') || byte == '_';
  });
  const std::string attribute = is_word ? "self." + parameter : "self.\"" + parameter + "\"";
  if (is_flag && Holds(0) != Holds(1)) return Holds(1) ? attribute : "not " + attribute;
  constexpr const char* kSymbols[] = {" == ", " > ", " < ", " != "};
  return attribute + kSymbols[static_cast<size_t>(test)] + NumberText(value);
}

std::string ParameterName(std::string_view name) {
  std::string clean = CleanName(name, "parameter");
  std::ranges::replace(clean, '"', '\'');
  return clean;
}

void CheckConditionCount(Origin origin, size_t count) {
  constexpr size_t kMost = 100;
  if (count <= kMost) return;
  Refuse(origin, "this transition passes the limit of " + std::to_string(kMost) + " conditions");
}

}  // namespace tickgate::importing
