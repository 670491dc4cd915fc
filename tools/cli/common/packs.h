// The pack that a command works on: the one that the user named, or the built-in arena.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "sim/authoring/text/importer.h"

namespace tickgate {

// examples/arena, as it was when the program was built.
std::vector<SourceFile> BuiltInPackFiles();
// The same for examples/moba, which `bench` measures. Its pictures are left out.
std::vector<SourceFile> BuiltInMobaFiles();

// One a line, on standard error.
void PrintDiagnostics(std::span<const Diagnostic> diagnostics);

// Loads `path`, which may be a compiled pack, or the built-in pack if that is empty. With any
// errors, the result's `pack` is null.
LoadedPack ReadPack(const std::string& path, const Registry& registry,
                    std::span<const ConstantOverride> overrides = {});
// The same, and prints the errors.
LoadedPack OpenPack(const std::string& path, const Registry& registry);

}  // namespace tickgate
