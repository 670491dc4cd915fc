// One import, from the editor's file to the pack's text.
#pragma once

#include <cstdint>
#include <string>

#include "sim/authoring/text/importer.h"
#include "tools/import/common/job.h"
#include "tools/import/import.h"

namespace tickgate::importing {

// `order` names files that `files` can read. Its project is for `files` to heed.
Imported Convert(Files& files, const ImportOrder& order, ImportOutput output);

// What a file is to an import, in the order in which one is preferred as the editor's file.
enum class Role : uint8_t {
  kEditorFile,
  kSkeleton,
  kAnimation,
  kUnknown,
  kMapPart,
  kMapping,
  kUnityAsset
};
Role RoleOf(Files& files, const std::string& path);

}  // namespace tickgate::importing
