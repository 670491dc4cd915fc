#include "tools/cli/flags/settings.h"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <vector>

#include <absl/strings/ascii.h>

#include "sim/authoring/text/document.h"
#include "sim/authoring/text/files.h"

namespace tickgate {
namespace {

constexpr std::string_view kPrefix = "TICKGATE_";

std::string VariableOf(std::string_view name) {
  std::string variable = absl::AsciiStrToUpper(std::string(kPrefix).append(name));
  std::ranges::replace(variable, '-', '_');
  return variable;
}

// But for the admin key, which is no flag.
std::vector<std::string> PrefixedVariables() {
  std::vector<std::string> variables;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    if (text.starts_with(kPrefix)) variables.emplace_back(text.substr(0, text.find('=')));
  }
  std::erase(variables, VariableOf("admin-key"));
  return variables;
}

Error FirstOf(const std::vector<Diagnostic>& errors) {
  const Diagnostic& first = errors.front();
  return {first.file + ":" + std::to_string(first.line) + ":" + std::to_string(first.column) +
          ": " + first.message};
}

}  // namespace

std::optional<Setting> SettingFromEnvironment(std::string_view name) {
  const std::string variable = VariableOf(name);
  const char* value = std::getenv(variable.c_str());
  if (value == nullptr || *value == '\0') return std::nullopt;
  return Setting{value, variable};
}

std::vector<std::string> UnknownVariables(std::span<const std::string_view> names) {
  std::vector<std::string> variables = PrefixedVariables();
  std::erase(variables, VariableOf("config"));
  for (const std::string_view name : names) std::erase(variables, VariableOf(name));
  return variables;
}

Result<std::map<std::string, Setting>> ReadSettingsFile(const std::string& path,
                                                        std::span<const std::string_view> names) {
  if (std::filesystem::is_directory(path)) return Error{path + " is a folder, not a settings file"};
  std::vector<Diagnostic> errors;
  const std::vector<SourceFile> files = ReadPackFiles(path, errors);
  if (!errors.empty()) return Error{path + ": " + errors.front().message};

  authoring::Documents documents;
  authoring::Report report({path}, Diagnostic::Severity::kError);
  const authoring::Yaml* root = authoring::ParseDocument(files.front().text, 0, documents, report);
  if (!report.empty()) return FirstOf(report.Sorted());
  if (!root->is_map() && !root->is_null()) {
    return Error{path + ": settings are lines of 'NAME: VALUE', such as 'threads: 4'"};
  }
  std::map<std::string, Setting> settings;
  for (const auto& [key, value] : root->fields) {
    const std::string& name = key->text;
    const std::string quoted = authoring::Quote(key->text);
    if (std::ranges::find(names, name) == names.end()) {
      report.Add(key->place, quoted + " isn't a setting" + report.Suggest(name, names));
    } else if (!value->is_text()) {
      report.Add(key->place, quoted + " needs one value");
    } else if (!settings.try_emplace(name, Setting{value->text, report.Describe(key->place)})
                    .second) {
      report.Add(key->place, quoted + " is given twice");
    }
  }
  if (!report.empty()) return FirstOf(report.Sorted());
  return settings;
}

void ClearSettingsFromEnvironment() {
  for (const std::string& variable : PrefixedVariables()) unsetenv(variable.c_str());
}

}  // namespace tickgate
