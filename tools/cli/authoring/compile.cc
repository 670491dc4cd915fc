#include "tools/cli/authoring/compile.h"

#include <filesystem>

#include "proto/pack_codec.h"
#include "tools/cli/common/packs.h"
#include "tools/io/files.h"

namespace tickgate {

ExitStatus RunCompile(const CompileOptions& options, const Registry& registry) {
  // A slip of the hand mustn't replace a pack's source.
  const std::filesystem::path extension = std::filesystem::path(options.out).extension();
  if (extension != ".tgp" && extension != ".bytes") {
    return Fail("--out must end in .tgp, or in .bytes for Unity");
  }
  const LoadedPack loaded = OpenPack(options.path, registry);
  if (!loaded.pack) return ExitStatus::kBadInput;
  const std::optional<Error> error = ReplaceFile(options.out, kByUmask, EncodePack(*loaded.pack));
  return error ? Fail(error->message) : ExitStatus::kSuccess;
}

}  // namespace tickgate
