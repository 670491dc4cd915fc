#include "sim/authoring/compile/sources.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "sim/authoring/reuse/table.h"
#include "sim/authoring/text/files.h"
#include "sim/authoring/text/imports.h"
#include "sim/authoring/text/tables.h"

namespace tickgate::authoring {
namespace {

const SourceFile* FileAt(std::span<const SourceFile> files, const std::filesystem::path& path) {
  if (path.empty()) return nullptr;
  const std::string name = path.filename().string();
  const auto file = std::ranges::find_if(files, [&](const SourceFile& one) {
    return one.name.ends_with(name) && NormalPath(one.name) == NormalPath(path);
  });
  return file != files.end() ? &*file : nullptr;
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

}  // namespace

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

std::vector<const Yaml*> ParseSources(const Sources& sources, Documents& documents,
                                      Reader& reader) {
  std::vector<const Yaml*> roots = ParseFiles(sources, documents, reader);
  if (roots.empty() || !ParseTables(sources, roots, documents, reader)) return {};
  return roots;
}

}  // namespace tickgate::authoring
