// Turns YAML and JSON into a pack, and reports every mistake with its place.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "sim/model/ids.h"
#include "sim/registry.h"

namespace tickgate {

struct Diagnostic {
  enum class Severity : uint8_t { kError, kWarning };

  Severity severity = Severity::kError;
  std::string file;
  uint32_t line = 1;
  uint32_t column = 1;
  std::string message;

  // "FILE:LINE:COLUMN: error: MESSAGE"
  std::string ToString() const;
};

struct SourceFile {
  std::string name;
  std::string text;
};

struct LoadedPack {
  std::shared_ptr<const Pack> pack;  // Null if there are errors.
  std::vector<Diagnostic> errors;
  std::vector<Diagnostic> warnings;
};

// `path` is one file, or a folder whose files are merged by name. The tables that it names are
// read too, and the editors' files and maps that it imports.
LoadedPack LoadPack(const std::filesystem::path& path, const Registry& registry);
// Reads no file, so the tables that the pack names must be among these, and `import` is an
// error.
LoadedPack LoadPack(std::span<const SourceFile> files, const Registry& registry);

}  // namespace tickgate
