#include "sim/authoring/reuse/overrides.h"

#include <string>
#include <vector>

#include <absl/strings/str_split.h>

#include "sim/authoring/text/reader.h"

namespace tickgate::authoring {
namespace {

// A copy of `value` with `text` at `path`; null if there is nothing there.
const Yaml* Replaced(const Yaml& value, std::string_view path, const std::string& text,
                     Documents& documents) {
  const auto replace = [&](std::string_view step, const Yaml& part) -> const Yaml* {
    if (path == step) {
      return &documents.values.emplace_back(
          Yaml{.shape = Yaml::Shape::kText, .place = part.place, .text = text});
    }
    if (!path.starts_with(step) || path[step.size()] != '.') return nullptr;
    return Replaced(part, path.substr(step.size() + 1), text, documents);
  };
  for (size_t i = 0; i < value.fields.size(); ++i) {
    if (const Yaml* part = replace(value.fields[i].key->text, *value.fields[i].value)) {
      Yaml& copy = documents.values.emplace_back(value);
      copy.fields[i].value = part;
      return &copy;
    }
  }
  for (size_t i = 0; i < value.items.size(); ++i) {
    if (const Yaml* part = replace(std::to_string(i + 1), *value.items[i])) {
      Yaml& copy = documents.values.emplace_back(value);
      copy.items[i] = part;
      return &copy;
    }
  }
  return nullptr;
}

// Follows `path` as far as it leads, and says there what is missing.
void ReportMissingPath(const Yaml& top, std::string_view path, Report& report) {
  const std::string head(path.substr(0, path.find('.')));
  const Yaml* constants = Peek(&top, "constants");
  const Yaml* value = Peek(constants, head) != nullptr ? constants : &top;
  std::string hint;
  for (const std::string& step : std::vector<std::string>(absl::StrSplit(std::string(path), '.'))) {
    if (const Yaml* inner = Peek(value, step)) {
      value = inner;
      continue;
    }
    std::vector<std::string_view> known;
    known.reserve(value->fields.size());
    for (const Yaml::Field& field : value->fields) known.push_back(field.key->text);
    hint = report.Suggest(step, known);
    break;
  }
  report.Add(value->place, "the pack has no constant or cell " + Quote(path) +
                               ", and no value with that path" + hint);
}

}  // namespace

const Yaml* WithOverrides(const Yaml* top, std::span<const ConstantOverride> overrides,
                          Documents& documents, Report& report) {
  for (const auto& [path, text] : overrides) {
    const Yaml* changed = Replaced(*top, "constants." + path, text, documents);
    if (changed == nullptr) changed = Replaced(*top, path, text, documents);
    if (changed != nullptr) {
      top = changed;
    } else {
      ReportMissingPath(*top, path, report);
    }
  }
  return top;
}

}  // namespace tickgate::authoring
