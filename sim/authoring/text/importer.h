// Loads a pack that points at editors' files, given something that can read those.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sim/authoring/load.h"

namespace tickgate {

// An entry of a pack's `import`. Its paths already start from the folder of the file that has it.
struct ImportOrder {
  std::filesystem::path file;
  std::filesystem::path mapping;            // Empty for none.
  std::filesystem::path project;            // Empty to look for one round `file`.
  std::string name;                         // Empty for the editor's own names.
  std::optional<std::string> mapping_text;  // If the loader has it, this stands for the file.
};

// An editor's file as a pack.
struct Imported {
  struct Origin {
    uint32_t source = 0;  // An index into `sources`.
    uint32_t line = 1;
  };

  std::string text;  // YAML; empty if there are errors.
  std::vector<Diagnostic> errors;
  std::vector<Diagnostic> warnings;
  std::vector<std::string> sources;  // The files that it was made from, the editor's first.
  std::vector<Origin> origins;       // Where each line of `text` came from.
};

// Another value for a constant or a table's cell.
struct ConstantOverride {
  std::string path;  // Such as `heroes.knight.hp`.
  std::string value;
};

using Importer = std::function<Imported(const ImportOrder&)>;

// Reads no file but through `importer`. `imports`, if given, gets what that made.
LoadedPack LoadPack(std::span<const SourceFile> files, const Registry& registry,
                    const Importer& importer, std::vector<Imported>* imports = nullptr,
                    std::span<const ConstantOverride> overrides = {});

}  // namespace tickgate
