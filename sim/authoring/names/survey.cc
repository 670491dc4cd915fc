#include "sim/authoring/names/survey.h"

#include <algorithm>

#include "sim/authoring/compile/compiler.h"
#include "sim/authoring/compile/sources.h"
#include "sim/authoring/reuse/expander.h"
#include "sim/authoring/scenario/read.h"
#include "sim/authoring/text/files.h"
#include "sim/authoring/text/merge.h"

namespace tickgate::authoring {
namespace {

// `roots` are as ParseSources gave them.
std::vector<Survey::Import> ReadMappings(const Sources& sources, std::span<const Yaml* const> roots,
                                         Documents& documents, Report& report) {
  std::vector<Survey::Import> imports;
  for (const SourceFile* mapping : sources.mappings) {
    imports.push_back({roots[sources.own.size() + imports.size()]});
    if (mapping == nullptr) continue;
    const auto name = std::ranges::find(sources.names, NormalPath(mapping->name), NormalPath);
    if (name == sources.names.end()) continue;
    imports.back().mapping =
        ParseDocument(mapping->text, name - sources.names.begin(), documents, report);
  }
  return imports;
}

}  // namespace

bool SurveyPack(std::span<const SourceFile> files, const Registry& registry,
                const Importer& importer, const std::function<void(const Survey&)>& look) {
  const Sources sources = GatherSources(files, importer);
  const auto failed = [](const Imported& imported) { return !imported.errors.empty(); };
  if (sources.own.empty() || std::ranges::any_of(sources.imports, failed)) return false;
  Report ignored(sources.names, Diagnostic::Severity::kError);
  Documents documents;
  documents.mentions.Enable();
  Compiler c(registry, ignored, documents.mentions);
  const std::vector<const Yaml*> roots = ParseSources(sources, documents, c);
  if (roots.empty()) return false;
  std::vector<Survey::Import> imports = ReadMappings(sources, roots, documents, ignored);
  const size_t written = documents.values.size();

  Expander expander(*MergeFiles(roots, documents, c), documents, c);
  const Yaml* expanded = expander.Expand();
  if (expanded == nullptr) return false;
  const Record top(c, *expanded, "pack");
  CompilePack(c, top);
  if (top["scenario"] != nullptr) CompileScenario(c, *top["scenario"]);
  for (const Yaml* body : expander.UncalledBodies()) CompileExpression(c, body, Kind::kAny);
  look({documents, written, *expanded, sources.names, std::move(imports)});
  return true;
}

}  // namespace tickgate::authoring
