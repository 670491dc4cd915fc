#include "sim/authoring/load.h"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>

#include "sim/authoring/check/checks.h"
#include "sim/authoring/compile/compiler.h"
#include "sim/authoring/names/survey.h"
#include "sim/authoring/reuse/expander.h"
#include "sim/authoring/reuse/overrides.h"
#include "sim/authoring/reuse/table.h"
#include "sim/authoring/scenario/read.h"
#include "sim/authoring/text/files.h"
#include "sim/authoring/text/importer.h"
#include "sim/authoring/text/imports.h"
#include "sim/authoring/text/merge.h"
#include "sim/authoring/text/tables.h"
#include "sim/pack/link_map.h"

namespace tickgate {
namespace authoring {
namespace {

// What is compiled: the pack's own files, what it imports, and its tables.
struct Sources {
  std::vector<const SourceFile*> own;
  std::vector<Imported> imports;
  std::vector<const SourceFile*> mappings;  // For each import; null unless it is among the files.
  std::map<std::filesystem::path, const SourceFile*> tables;  // By NormalPath.
  // The own files', then those of each import's sources, then the tables'.
  std::vector<std::string> names;
};

const SourceFile* FileAt(std::span<const SourceFile> files, const std::filesystem::path& path) {
  if (path.empty()) return nullptr;
  const std::string name = path.filename().string();
  const auto file = std::ranges::find_if(files, [&](const SourceFile& one) {
    return one.name.ends_with(name) && NormalPath(one.name) == NormalPath(path);
  });
  return file != files.end() ? &*file : nullptr;
}

// A folder's JSON and YAML may include editors' files and mappings, which are not the pack's own.
Sources GatherSources(std::span<const SourceFile> files, const Importer& importer) {
  Sources sources;
  std::set<std::filesystem::path> imported;
  size_t bytes = 0;
  for (const SourceFile& file : files) {
    for (ImportOrder& order : FindImports(file.name, file.text)) {
      imported.insert({NormalPath(order.file), NormalPath(order.mapping)});
      if (!importer || sources.imports.size() >= kMaxPackFiles || bytes > kMaxPackBytes) continue;
      sources.mappings.push_back(FileAt(files, order.mapping));
      if (sources.mappings.back() != nullptr) order.mapping_text = sources.mappings.back()->text;
      const Imported& result = sources.imports.emplace_back(importer(order));
      bytes += result.text.size();
      for (const std::string& source : result.sources) imported.insert(NormalPath(source));
    }
  }
  std::set<std::filesystem::path> tables;
  for (const std::filesystem::path& table : FindTables(files)) tables.insert(NormalPath(table));
  for (const SourceFile& file : files) {
    if (!tables.empty() && tables.contains(NormalPath(file.name))) {
      sources.tables.emplace(NormalPath(file.name), &file);
      continue;
    }
    if (files.size() > 1 && file.name.ends_with(".csv")) continue;
    if (files.size() > 1 && !imported.empty() && imported.contains(NormalPath(file.name))) continue;
    sources.own.push_back(&file);
    sources.names.push_back(file.name);
  }
  for (const Imported& result : sources.imports) {
    sources.names.insert(sources.names.end(), result.sources.begin(), result.sources.end());
  }
  for (const auto& [path, file] : sources.tables) sources.names.push_back(file->name);
  return sources;
}

// From the deepest folder that holds all the pack's own files.
std::vector<Name> RelativeNames(const Sources& sources) {
  std::filesystem::path folder = NormalPath(sources.own.front()->name).parent_path();
  for (const SourceFile* file : sources.own) {
    const std::filesystem::path path = NormalPath(file->name);
    while (folder.has_relative_path() && std::ranges::mismatch(folder, path).in1 != folder.end()) {
      folder = folder.parent_path();
    }
  }
  std::vector<Name> names;
  names.reserve(sources.names.size());
  for (const std::string& name : sources.names) {
    names.push_back({NormalPath(name).lexically_relative(folder).generic_string()});
  }
  return names;
}

// Its values get the places that they came from, in the editor's file or the mapping.
const Yaml* ParseImported(const Imported& imported, uint32_t first_file, Documents& documents,
                          Report& report) {
  const size_t first_value = documents.values.size();
  const Yaml* root = ParseDocument(imported.text, first_file, documents, report);
  for (size_t i = first_value; i < documents.values.size(); ++i) {
    Yaml& value = documents.values[i];
    const size_t line = value.place.line - 1;
    const auto origin =
        line < imported.origins.size() ? imported.origins[line] : Imported::Origin{};
    value.place = {first_file + origin.source, origin.line, 1};
    value.verbatim = false;
  }
  return root;
}

// Every file's top level; none if any of them can't be understood.
std::vector<const Yaml*> ParseFiles(const Sources& sources, Documents& documents, Reader& reader) {
  size_t bytes = 0;
  for (const Imported& imported : sources.imports) bytes += imported.text.size();
  for (const auto& [path, table] : sources.tables) bytes += table->text.size();
  uint32_t file = 0;
  for (; file < sources.own.size(); ++file) {
    bytes += sources.own[file]->text.size();
    if (bytes <= kMaxPackBytes) continue;
    reader.report().Add({file},
                        fmt::format("the pack passes the limit of {} MiB", kMaxPackBytes >> 20));
    return {};
  }
  std::vector<const Yaml*> roots;
  for (file = 0; file < sources.own.size(); ++file) {
    const Yaml* root = ParseDocument(sources.own[file]->text, file, documents, reader.report());
    if (root == nullptr) continue;
    const Yaml* format = Peek(root, "format");
    if (!root->is_map() && !root->is_null()) {
      reader.Expected(*root, "the keys of a pack, such as 'format: 1'");
    } else if (format != nullptr && format->text != "1" && format->text != "1.0") {
      reader.Expected(*format, "format 1, the newest that this version of tickgate reads");
    } else {
      roots.push_back(root);
    }
  }
  for (const Imported& imported : sources.imports) {
    if (const Yaml* root = ParseImported(imported, file, documents, reader.report())) {
      roots.push_back(root);
    }
    file += imported.sources.size();
  }
  if (roots.size() < sources.own.size() + sources.imports.size()) roots.clear();
  return roots;
}

// Adds each table to `roots`, as a file that has one constant. False if any can't be read.
bool ParseTables(const Sources& sources, std::vector<const Yaml*>& roots, Documents& documents,
                 Reader& reader) {
  std::map<std::filesystem::path, uint32_t> indices;
  for (const auto& [path, table] : sources.tables) {
    indices.emplace(path, sources.names.size() - sources.tables.size() + indices.size());
  }
  const auto map_of = [&](const Yaml* key, const Yaml* value) {
    return &documents.values.emplace_back(
        Yaml{.shape = Yaml::Shape::kMap, .place = key->place, .fields = {{key, value}}});
  };
  std::map<std::pair<uint32_t, DecimalMark>, const Yaml*> parsed;
  std::set<std::pair<std::string_view, uint32_t>> named;
  const PackWords words{std::span(roots).first(sources.tables.empty() ? 0 : roots.size())};
  bool sound = true;
  for (size_t own = 0; own < sources.own.size(); ++own) {
    for (const auto [key, entry] : reader.Entries(Peek(roots[own], "tables"))) {
      auto decimal = DecimalMark::kUnknown;
      const Yaml* name = entry;
      if (entry->is_map()) {
        const Record record(reader, *entry, "table");
        name = record["file"];
        if (record["decimal"] != nullptr) decimal = record.Choice<DecimalMark>("decimal");
      }
      const auto path = TablePath(sources.own[own]->name, *entry);
      const auto index = path ? indices.find(NormalPath(*path)) : indices.end();
      if (index == indices.end()) {
        if (path) {
          reader.Fail(*name, "there is no file " + Quote(name->text) + " beside this one");
        } else if (name != nullptr) {
          reader.Expected(*name, "a table's path, from the folder of this file");
        }
        sound = false;
        continue;
      }
      const auto [table, is_new] = parsed.try_emplace({index->second, decimal});
      if (is_new) {
        table->second = ParseTable(sources.tables.at(index->first)->text, index->second, decimal,
                                   words, documents, reader.report());
      }
      sound = sound && table->second != nullptr;
      if (!sound || !named.emplace(key->text, index->second).second) continue;
      const Yaml& constants = documents.values.emplace_back(
          Yaml{.shape = Yaml::Shape::kText, .place = key->place, .text = "constants"});
      roots.push_back(map_of(&constants, map_of(key, table->second)));
    }
  }
  return sound;
}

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
    top.Refuse("import", "isn't read by this program; use 'tickgate compile' or 'tickgate import'");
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
  std::vector<const Yaml*> roots = ParseFiles(sources, documents, c);
  if (roots.empty() || !ParseTables(sources, roots, documents, c)) {
    return {.errors = errors.Sorted()};
  }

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
  std::shared_ptr<const Scenario> scenario;
  if (top["scenario"] != nullptr) {
    scenario = std::make_shared<const Scenario>(CompileScenario(c, *top["scenario"]));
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
  return {.pack = std::make_shared<const Pack>(std::move(c.pack)),
          .warnings = unused.Sorted(),
          .scenario = std::move(scenario)};
}

// `roots` are as ParseFiles gave them.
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
  std::vector<const Yaml*> roots = ParseFiles(sources, documents, c);
  if (roots.empty() || !ParseTables(sources, roots, documents, c)) return false;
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

LoadedPack LoadPack(const std::filesystem::path& path, const Registry& registry,
                    const Importer& importer) {
  LoadedPack failed;
  const std::vector<SourceFile> files = ReadPackFiles(path, failed.errors);
  return failed.errors.empty() ? LoadPack(files, registry, importer) : failed;
}

LoadedPack LoadPack(std::span<const SourceFile> files, const Registry& registry) {
  return LoadPack(files, registry, {});
}

LoadedPack LoadPack(const std::filesystem::path& path, const Registry& registry) {
  return LoadPack(path, registry, {});
}

}  // namespace tickgate
