// The pack that a command works on: the one that the user named, or the built-in arena.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "sim/authoring/load.h"

namespace tickgate {

// examples/arena, as it was when the program was built.
std::vector<SourceFile> BuiltInPackFiles();

// One a line, on standard error.
void PrintDiagnostics(std::span<const Diagnostic> diagnostics);

// Loads `path`, or the built-in pack if that is empty, and prints the errors. With any, the
// result's `pack` is null.
LoadedPack OpenPack(const std::string& path, const Registry& registry);

}  // namespace tickgate
