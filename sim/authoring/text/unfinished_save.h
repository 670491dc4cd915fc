// What the studio keeps in a folder while it replaces several of the files under it.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tickgate {

// A folder of the old and new texts.
inline constexpr std::string_view kSaveFolder = ".tickgate-save";
// The file in it that names them. While this exists, some may be old and others new.
inline constexpr std::string_view kSaveNames = "names";

// A line of that file, for a path from the folder that holds kSaveFolder.
std::string SaveNamesLine(const std::filesystem::path& relative);
// None if the text is damaged.
std::optional<std::vector<std::filesystem::path>> ParseSaveNames(const std::string& text);

// The folder, at or above theirs, in which a save of any of these files is unfinished.
std::optional<std::filesystem::path> FindUnfinishedSave(
    std::span<const std::filesystem::path> files);

}  // namespace tickgate
