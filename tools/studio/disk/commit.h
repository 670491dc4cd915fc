// Replaces several files as one. If a write fails they all stay as they were; if the program or the
// machine stops midway, a record is left from which Recover finishes the work.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "sim/core/result.h"

namespace tickgate::studio {

struct FileChange {
  std::filesystem::path path;         // Absolute, with no link in it.
  std::optional<std::string> before;  // None for a new file.
  std::string after;
};

// Writes nothing unless every file still holds its `before`.
[[nodiscard]] std::optional<Error> Commit(std::span<const FileChange> changes);

// Starts the name of a record whose save was taken back. It has the only copy of the new texts.
inline constexpr std::string_view kAbandonedSave = ".tickgate-unsaved";

// Finishes the save whose kSaveFolder is in `folder`, or takes it back if one of its files has been
// changed since. Does nothing while that save is under way.
[[nodiscard]] std::optional<Error> Recover(
    const std::filesystem::path& folder,
    const std::function<bool(const std::filesystem::path&)>& may_write);

}  // namespace tickgate::studio
