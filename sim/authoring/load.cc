#include "sim/authoring/load.h"

#include <algorithm>

#include <fmt/core.h>

#include "sim/authoring/check/checks.h"
#include "sim/authoring/compile/compiler.h"
#include "sim/authoring/compile/sources.h"
#include "sim/authoring/reuse/expander.h"
#include "sim/authoring/reuse/overrides.h"
#include "sim/authoring/scenario/read.h"
#include "sim/authoring/text/files.h"
#include "sim/authoring/text/importer.h"
#include "sim/authoring/text/merge.h"
#include "sim/pack/link_map.h"

namespace tickgate {
namespace authoring {
namespace {

// False if what the pack imports is missing, so that its names would all be unknown.
bool CheckImports(Compiler& c, const Record& top, bool can_import) {
  const std::vector<const Yaml*> items = Items(top["import"]);
  for (const Yaml* item : items) {
    if (item->is_text()) {
      c.Name(item);
      continue;
    }
    const Record record(c, *item, "import");
    for (const Key& key : FormNamed("import").keys) c.Name(record[key.name]);
  }
  if (items.size() > kMaxPackFiles) {
    top.Refuse("import", fmt::format("passes the limit of {} files", kMaxPackFiles));
  } else if (!items.empty() && !can_import) {
    top.Refuse("import", "needs files on disk, so load this pack by its path");
  }
  return items.empty() || can_import;
}

// Linking knows nothing of files, and fails only at a limit that several definitions pass together.
Place PlaceOfLinkError(const Pack& pack, const Record& top) {
  if (pack.map != nullptr) {
    const std::vector<const Yaml*> walls = Items(top["walls"]);
    const uint32_t tangled = FindTangle(pack).value_or(Tangle{}).wall;
    return tangled < walls.size() ? walls[tangled]->place : top.map().place;
  }
  if (uint64_t{pack.unit_types.size()} * pack.attributes.size() > kMaxTypesTimesAttributes) {
    return top.map().Find("units")->key->place;
  }
  const auto largest = std::ranges::max_element(pack.machines, {}, [](const MachineDef& machine) {
    return machine.states.size() * machine.any.size();
  });
  return largest != pack.machines.end() ? top["machines"]->Find(largest->name)->key->place
                                        : Place{};
}

LoadedPack Compile(const Sources& sources, const Registry& registry, bool can_import,
                   std::span<const ConstantOverride> overrides) {
  Report errors(sources.names, Diagnostic::Severity::kError);
  Documents documents;
  Compiler c(registry, errors, documents.mentions);
  const std::vector<const Yaml*> roots = ParseSources(sources, documents, c);
  if (roots.empty()) return {.errors = errors.Sorted()};

  const Yaml* merged = WithOverrides(MergeFiles(roots, documents, c), overrides, documents, errors);
  const Record written(c, *merged, "pack");
  if (std::ranges::none_of(std::span(roots).first(sources.own.size()),
                           [](const Yaml* root) { return Peek(root, "format") != nullptr; })) {
    written.Lacks(sources.own.size() == 1
                      ? "'format: 1'; if this file is part of a pack, name the pack's folder"
                      : "'format: 1'");
  }
  c.Name(written["tests"]);
  if (!CheckImports(c, written, can_import)) return {.errors = errors.Sorted()};
  Expander expander(*merged, documents, c);
  const Yaml* expanded = expander.Expand();
  if (expanded == nullptr) return {.errors = errors.Sorted()};
  c.constants = expander.ConstantNames();

  const Record top(c, *expanded, "pack");
  CompilePack(c, top);
  if (top["scenario"] != nullptr) {
    c.pack.scenario = std::make_shared<const Scenario>(CompileScenario(c, *top["scenario"]));
  }
  ReportUnknownNames(c);
  for (const std::string& name : sources.names) c.pack.files.push_back({name});
  c.pack.relative_files = RelativeNames(sources);
  if (errors.empty()) {
    if (std::optional<Error> error = Link(c.pack, registry)) {
      errors.Add(PlaceOfLinkError(c.pack, top), error->message);
    } else {
      FindIdleCancels(c.pack, errors);
    }
  }
  if (!errors.empty()) return {.errors = errors.Sorted()};

  Report unused(sources.names, Diagnostic::Severity::kWarning);
  // An editor's file holds more than any one pack plays.
  ReportUnusedNames(c, sources.own.size(), unused);
  expander.ReportUnused(sources.own.size(), unused);
  return {.pack = std::make_shared<const Pack>(std::move(c.pack)), .warnings = unused.Sorted()};
}

}  // namespace
}  // namespace authoring

LoadedPack LoadPack(std::span<const SourceFile> files, const Registry& registry,
                    const Importer& importer, std::vector<Imported>* imports,
                    std::span<const ConstantOverride> overrides) {
  authoring::Sources sources = authoring::GatherSources(files, importer);
  LoadedPack loaded;
  for (const Imported& imported : sources.imports) {
    loaded.errors.insert(loaded.errors.end(), imported.errors.begin(), imported.errors.end());
  }
  if (loaded.errors.empty() && sources.own.empty()) {
    loaded.errors.push_back({.file = "pack", .message = "there are no files"});
  }
  if (loaded.errors.empty()) {
    loaded = authoring::Compile(sources, registry, importer != nullptr, overrides);
  }
  for (const Imported& imported : sources.imports) {
    loaded.warnings.insert(loaded.warnings.end(), imported.warnings.begin(),
                           imported.warnings.end());
  }
  if (imports != nullptr) *imports = std::move(sources.imports);
  return loaded;
}

LoadedPack LoadPack(std::span<const SourceFile> files, const Registry& registry) {
  return LoadPack(files, registry, {});
}

}  // namespace tickgate
