#include "tools/cli/common/packs.h"

#include <fmt/core.h>

#include "proto/pack_codec.h"
#include "sim/authoring/text/files.h"
#include "tools/import/import.h"
#include "tools/io/files.h"

namespace tickgate {

void PrintDiagnostics(std::span<const Diagnostic> diagnostics) {
  for (const Diagnostic& diagnostic : diagnostics) {
    fmt::print(stderr, "{}\n", diagnostic.ToString());
  }
}

LoadedPack ReadPack(const std::string& path, const Registry& registry,
                    std::span<const ConstantOverride> overrides) {
  if (path.empty()) return LoadPack(BuiltInPackFiles(), registry, {}, nullptr, overrides);
  const Result<MappedFile> file = MappedFile::Open(path);
  if (!file.ok() || !IsCompiledPack(file->bytes())) {
    LoadedPack failed;
    const std::vector<SourceFile> files = ReadPackFiles(path, failed.errors);
    if (!failed.errors.empty()) return failed;
    return LoadPack(files, registry, DiskImporter(), nullptr, overrides);
  }
  if (!overrides.empty()) {
    return {.errors = {{.file = path, .message = "a compiled pack's values can't be changed"}}};
  }
  // A copy, which nobody can rewrite between its verification and its use.
  const std::vector<uint8_t> bytes(file->bytes().begin(), file->bytes().end());
  const Result<std::shared_ptr<const Pack>> pack = DecodePack(bytes, registry);
  if (pack.ok()) return {.pack = *pack};
  return {.errors = {{.file = path, .message = pack.error().message}}};
}

LoadedPack OpenPack(const std::string& path, const Registry& registry) {
  LoadedPack loaded = ReadPack(path, registry);
  PrintDiagnostics(loaded.errors);
  return loaded;
}

}  // namespace tickgate
