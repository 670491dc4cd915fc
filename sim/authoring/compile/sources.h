// Finds out what a pack is made from, and parses all of it.
#pragma once

#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "sim/authoring/text/importer.h"
#include "sim/authoring/text/reader.h"
#include "sim/pack/content/symbols.h"

namespace tickgate::authoring {

// What is compiled: the pack's own files, what it imports, and its tables.
struct Sources {
  std::vector<const SourceFile*> own;
  std::vector<Imported> imports;
  std::vector<const SourceFile*> mappings;  // For each import; null unless it is among the files.
  std::map<std::filesystem::path, const SourceFile*> tables;  // By NormalPath.
  // The own files', then those of each import's sources, then the tables'.
  std::vector<std::string> names;
};

// A folder's JSON and YAML may include editors' files and mappings, which are not the pack's own.
Sources GatherSources(std::span<const SourceFile> files, const Importer& importer);

// Their names, from the deepest folder that holds all the pack's own files.
std::vector<Name> RelativeNames(const Sources& sources);

// Every file's top level, in the order of `own`, `imports` and the tables. None if any of them
// can't be understood.
std::vector<const Yaml*> ParseSources(const Sources& sources, Documents& documents, Reader& reader);

}  // namespace tickgate::authoring
