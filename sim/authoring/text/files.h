// Finds and reads a pack's files.
#pragma once

#include <filesystem>
#include <set>
#include <vector>

#include "sim/authoring/load.h"
#include "sim/core/result.h"

namespace tickgate {

// Stops soon after `most` bytes, since a pipe or a device may never end.
Result<std::string> ReadFileBytes(const std::filesystem::path& path, size_t most);
// The same, but UTF-16 becomes UTF-8.
Result<std::string> ReadFileText(const std::filesystem::path& path, size_t most);

// A file as it is, after the files of the pack that it `tests`; for a folder, the YAML and JSON
// files in it and below it, sorted. Hidden ones, tests and JSON Schemas are left out. The tables
// that these name follow them. Anything that can't be read is added to `errors`.
std::vector<SourceFile> ReadPackFiles(const std::filesystem::path& path,
                                      std::vector<Diagnostic>& errors);

// The packs at `path`. A folder is one pack, unless several files under it have a scenario and no
// file `tests` it: then each of its files and folders is looked at in the same way, but for the
// files that are imported. Last comes each file that `tests` a pack.
std::vector<std::filesystem::path> FindPacks(const std::filesystem::path& path);
// The same, but looks only at `files`, which lie under `path`, are in order, and are no tests.
// `tested` are the packs that the tests name.
std::vector<std::filesystem::path> FindPacks(const std::filesystem::path& path,
                                             std::vector<std::filesystem::path> files,
                                             const std::set<std::filesystem::path>& tested);

}  // namespace tickgate
