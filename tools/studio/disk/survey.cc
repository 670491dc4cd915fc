#include "tools/studio/disk/survey.h"

#include <algorithm>
#include <string_view>

#include <absl/strings/match.h>
#include <fmt/core.h>

#include "sim/authoring/text/document.h"
#include "sim/authoring/text/grammar.h"
#include "sim/authoring/text/imports.h"
#include "sim/authoring/text/reader.h"
#include "sim/authoring/text/tables.h"

namespace tickgate::studio {
namespace {

using authoring::Yaml;

std::vector<std::string_view> PackKeys() {
  std::vector<std::string_view> keys;
  for (const authoring::Key& key : authoring::FormNamed("pack").keys) keys.push_back(key.name);
  return keys;
}

Survey::Kind KindOfBroken(const std::string& text, bool is_json) {
  using enum Survey::Kind;
  const auto has = [&](std::string_view key) {
    return absl::StrContains("\n" + text, fmt::format("\n{}:", key));
  };
  if (has("tests")) return kTest;
  if (is_json) return absl::StrContains(text, "\"format\"") ? kPack : kUnclear;
  return std::ranges::any_of(PackKeys(), has) ? kPack : kUnclear;
}

Survey::Kind KindOfParsed(const Yaml& root, bool is_json, authoring::Report& report) {
  using enum Survey::Kind;
  if (root.is_null()) return is_json ? kUnclear : kPack;
  if (!root.is_map()) return root.is_text() && !is_json ? kUnclear : kData;
  const std::vector<std::string_view> keys = PackKeys();
  size_t known = 0;
  size_t misspelt = 0;
  size_t foreign = 0;
  for (const auto [key, value] : root.fields) {
    const std::string& name = key->text;
    if (name.starts_with("x-") || name == "$schema") continue;
    const bool takes_text = name == "format" || name == "import" || name == "tests";
    if (std::ranges::count(keys, name) > 0 && (takes_text || !value->is_text())) {
      ++known;
    } else if (!is_json && absl::StrContains(report.Suggest(name, keys), "did you mean")) {
      ++misspelt;
    } else {
      ++foreign;
    }
  }
  const Yaml* format = authoring::Peek(&root, "format");
  if (authoring::Peek(&root, "tests") != nullptr) return known > foreign ? kTest : kData;
  if (known > foreign || (format != nullptr && format->text == "1")) return kPack;
  return foreign == 0 || (!is_json && known + misspelt > 0) ? kUnclear : kData;
}

}  // namespace

Survey SurveyFile(const std::string& name, const std::string& text) {
  if (text.size() > authoring::kMaxPackBytes) return {};
  authoring::Documents documents;
  authoring::Report ignored({name}, Diagnostic::Severity::kError);
  const Yaml* root = authoring::ParseDocument(text, 0, documents, ignored);
  const bool is_json = absl::EndsWithIgnoreCase(name, ".json");
  Survey survey{.kind = root != nullptr ? KindOfParsed(*root, is_json, ignored)
                                        : KindOfBroken(text, is_json)};
  if (root == nullptr || survey.kind == Survey::Kind::kData) return survey;
  if (const Yaml* tests = authoring::Peek(root, "tests")) {
    survey.tested = authoring::TablePath(name, *tests).value_or("");
  }
  const SourceFile file{name, text};
  survey.tables = authoring::FindTables({&file, 1});
  for (const ImportOrder& order : authoring::FindImports(name, text)) {
    survey.imports.push_back(order.file);
    if (!order.mapping.empty()) survey.mappings.push_back(order.mapping);
  }
  return survey;
}

}  // namespace tickgate::studio
