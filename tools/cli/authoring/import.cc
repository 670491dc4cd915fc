// `tickgate import`: an editor's file as a pack, or a mapping to start from.
#include "tools/import/import.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "sim/authoring/text/document.h"
#include "tools/cli/authoring/authoring.h"
#include "tools/cli/common/packs.h"

namespace tickgate {
namespace {

// What the loader finds wrong with the pack, at the lines of the mapping or the editor's file.
std::vector<Diagnostic> Check(const Imported& imported, const Registry& registry) {
  const SourceFile pack{imported.sources[0], "{format: 1, import: it}"};
  return LoadPack({&pack, 1}, registry, [&](const ImportOrder&) { return imported; }).errors;
}

// A number becomes one only if JSON would spell it alike, so that no digit goes through a float.
nlohmann::ordered_json YamlAsJson(const authoring::Yaml& value) {
  using Tree = nlohmann::ordered_json;
  if (value.is_null()) return nullptr;
  if (value.is_text()) {
    if (value.quoted) return value.text;
    Tree word = Tree::parse(value.text, nullptr, /*allow_exceptions=*/false);
    const bool alike = (word.is_number() || word.is_boolean()) && word.dump() == value.text;
    return alike ? word : Tree(value.text);
  }
  Tree::array_t items;
  items.reserve(value.items.size());
  for (const authoring::Yaml* item : value.items) items.push_back(YamlAsJson(*item));
  if (value.is_list()) return items;
  // Appended, since looking each key up would take quadratic time.
  Tree::object_t fields;
  fields.reserve(value.fields.size());
  for (const auto [key, field] : value.fields) fields.emplace_back(key->text, YamlAsJson(*field));
  return fields;
}

// Adds to the errors if the text passes a pack's limits.
void PrintAsJson(Imported& imported) {
  authoring::Documents documents;
  authoring::Report report({imported.sources[0]}, Diagnostic::Severity::kError);
  if (const authoring::Yaml* root = ParseDocument(imported.text, 0, documents, report)) {
    PrintJson(YamlAsJson(*root));
  } else {
    imported.errors.push_back({.file = imported.sources[0], .message = report.Sorted()[0].message});
  }
}

}  // namespace

ExitStatus RunImport(const ImportOptions& options, const Registry& registry) {
  ImportOutput output = options.bare ? ImportOutput::kBarePack : ImportOutput::kPack;
  if (options.starter_mapping) output = ImportOutput::kStarterMapping;
  Imported imported =
      DiskImporter({}, output)({options.path, options.mapping, options.project, options.name});
  PrintDiagnostics(imported.warnings);
  if (!options.json) {
    fmt::print("{}", imported.text);
  } else if (imported.errors.empty()) {
    PrintAsJson(imported);
  }
  PrintDiagnostics(imported.errors);
  if (!imported.errors.empty()) return ExitStatus::kBadInput;
  if (output != ImportOutput::kPack) return ExitStatus::kSuccess;
  const std::vector<Diagnostic> errors = Check(imported, registry);
  if (errors.empty()) return ExitStatus::kSuccess;
  PrintDiagnostics(errors);
  return Fail("the pack doesn't load by itself; if it is to join one that has the rest, use --bare",
              ExitStatus::kWrong);
}

}  // namespace tickgate
