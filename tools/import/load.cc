// The loader knows nothing of editors, so the LoadPack that reads their files from disk is here.
#include "sim/authoring/load.h"

#include "sim/authoring/text/files.h"
#include "tools/import/import.h"

namespace tickgate {

LoadedPack LoadPack(const std::filesystem::path& path, const Registry& registry) {
  LoadedPack failed;
  const std::vector<SourceFile> files = ReadPackFiles(path, failed.errors);
  return failed.errors.empty() ? LoadPack(files, registry, DiskImporter()) : failed;
}

}  // namespace tickgate
