#include "sim/authoring/text/unfinished_save.h"

#include <algorithm>
#include <set>
#include <system_error>

#include <absl/strings/escaping.h>
#include <absl/strings/str_split.h>

#include "sim/authoring/text/document.h"
#include "sim/authoring/text/files.h"

namespace tickgate {
namespace {

namespace fs = std::filesystem;

bool IsSavingAny(const fs::path& folder, const std::set<fs::path>& files) {
  std::error_code error;
  if (!fs::is_directory(folder / kSaveFolder, error)) return false;
  const fs::path record = folder / kSaveFolder / kSaveNames;
  if (!fs::is_regular_file(record, error) && error != std::errc::permission_denied) return false;
  const Result<std::string> text = ReadFileBytes(record, authoring::kMaxPackBytes);
  const auto names = text.ok() ? ParseSaveNames(*text) : std::nullopt;
  if (!names) {
    // Only its owner may read a record. It is taken to be of the files beside it.
    return std::ranges::count(files, folder, &fs::path::parent_path) > 0;
  }
  return std::ranges::any_of(*names,
                             [&](const fs::path& name) { return files.contains(folder / name); });
}

}  // namespace

std::string SaveNamesLine(const fs::path& relative) {
  return absl::Utf8SafeCEscape(relative.string()) + "\n";
}

std::optional<std::vector<fs::path>> ParseSaveNames(const std::string& text) {
  std::vector<fs::path> names;
  for (const absl::string_view line : absl::StrSplit(text, '\n', absl::SkipEmpty())) {
    std::string name;
    if (!absl::CUnescape(line, &name)) return std::nullopt;
    names.emplace_back(name);
  }
  return names;
}

std::optional<fs::path> FindUnfinishedSave(std::span<const fs::path> files) {
  std::set<fs::path> real;
  for (const fs::path& file : files) {
    // A pipe has no such path.
    std::error_code error;
    const fs::path path = fs::weakly_canonical(fs::absolute(file, error), error);
    if (!error) real.insert(path);
  }
  std::set<fs::path> seen;
  for (const fs::path& file : real) {
    for (fs::path above = file.parent_path(); seen.insert(above).second;
         above = above.parent_path()) {
      if (IsSavingAny(above, real)) return above;
    }
  }
  return std::nullopt;
}

}  // namespace tickgate
