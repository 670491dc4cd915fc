#include "sim/authoring/text/files.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <optional>
#include <set>
#include <system_error>

#include <absl/strings/ascii.h>
#include <fmt/core.h>

#include "sim/authoring/text/document.h"
#include "sim/authoring/text/encoding.h"
#include "sim/authoring/text/imports.h"
#include "sim/authoring/text/reader.h"
#include "sim/authoring/text/tables.h"
#include "sim/authoring/text/unfinished_save.h"

namespace tickgate {
namespace {

namespace fs = std::filesystem;
using authoring::kMaxPackBytes;
using authoring::kMaxPackFiles;

void Fail(std::vector<Diagnostic>& errors, const fs::path& path, std::string message) {
  errors.push_back({.file = path.string(), .message = std::move(message)});
}

void RefuseUnfinishedSave(std::vector<Diagnostic>& errors, const fs::path& pack,
                          const fs::path& folder) {
  Fail(errors, pack,
       fmt::format("a save here is unfinished; 'tickgate studio {}' ends it", folder.string()));
}

// With the mappings that they name.
std::vector<fs::path> PathsOf(std::span<const SourceFile> files) {
  std::vector<fs::path> paths;
  for (const SourceFile& file : files) {
    paths.emplace_back(file.name);
    for (const ImportOrder& order : authoring::FindImports(file.name, file.text)) {
      if (!order.mapping.empty()) paths.push_back(order.mapping);
    }
  }
  return paths;
}

bool HasPackExtension(const fs::path& path) {
  const std::string name = absl::AsciiStrToLower(path.filename().string());
  return name.ends_with(".yaml") || name.ends_with(".yml") ||
         (name.ends_with(".json") && !name.ends_with(".schema.json"));
}

std::vector<fs::path> ListFiles(const fs::path& path, std::vector<Diagnostic>& errors) {
  std::error_code error;
  if (!fs::is_directory(path, error)) return {path};
  std::vector<fs::path> files;
  for (fs::recursive_directory_iterator entry(path, error), end;
       !error && entry != end && files.size() <= kMaxPackFiles; entry.increment(error)) {
    std::error_code broken_link;  // Reading it will say so.
    if (entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
      if (entry->path().filename() == kSaveFolder &&
          fs::exists(entry->path() / kSaveNames, broken_link)) {
        RefuseUnfinishedSave(errors, path, path);
        return {};
      }
    } else if (HasPackExtension(entry->path()) &&
               (entry->is_regular_file(broken_link) || broken_link)) {
      files.push_back(entry->path());
    }
  }
  if (error) {
    Fail(errors, path, "can't read this folder: " + error.message());
  } else if (files.size() > kMaxPackFiles) {
    Fail(errors, path, fmt::format("this folder passes the limit of {} files", kMaxPackFiles));
  } else if (files.empty()) {
    Fail(errors, path, "this folder has no .yaml, .yml or .json file");
  } else {
    std::ranges::sort(files);
    return files;
  }
  return {};
}

bool HasScenario(const fs::path& path, std::string_view text) {
  if (text.size() > kMaxPackBytes) return false;
  authoring::Documents documents;
  authoring::Report report({path.string()}, Diagnostic::Severity::kError);
  const authoring::Yaml* root = authoring::ParseDocument(text, 0, documents, report);
  // A typo must not turn a folder of tests into one pack.
  if (root == nullptr) return text.find("\nscenario:") != std::string::npos;
  return root->Find("scenario") != nullptr;
}

// None unless the file has `tests`; empty if it can't be told what that names.
std::optional<fs::path> TestedPack(const fs::path& file, std::string_view text) {
  if (text.size() > kMaxPackBytes || text.find("tests") == std::string::npos) return std::nullopt;
  authoring::Documents documents;
  authoring::Report ignored({""}, Diagnostic::Severity::kError);
  const authoring::Yaml* root = authoring::ParseDocument(text, 0, documents, ignored);
  // A typo in a test must not break its pack.
  if (root == nullptr && (text.starts_with("tests:") || text.find("\ntests:") != text.npos)) {
    return fs::path();
  }
  const authoring::Yaml* tests = authoring::Peek(root, "tests");
  if (tests == nullptr) return std::nullopt;
  std::string path = tests->text;
  std::ranges::replace(path, '\\', '/');
  return path.empty() ? fs::path() : (file.parent_path() / path).lexically_normal();
}

std::optional<fs::path> TestedPack(const fs::path& file) {
  const Result<std::string> text = ReadFileText(file, kMaxPackBytes);
  return text.ok() ? TestedPack(file, *text) : std::nullopt;
}

// `files` are all that lie under `folder`.
void Split(const fs::path& folder, std::span<const fs::path> files,
           const std::set<fs::path>& scenarios, const std::set<fs::path>& tested,
           std::vector<fs::path>& packs) {
  const auto has_scenario = [&](const fs::path& file) { return scenarios.contains(file); };
  const auto is_folder = [&](const fs::path& pack) {
    std::error_code missing;
    return fs::equivalent(pack, folder, missing);
  };
  if (std::ranges::count_if(files, has_scenario) < 2 || std::ranges::any_of(tested, is_folder)) {
    packs.push_back(folder);
    return;
  }
  const auto child_of = [&](const fs::path& file) {
    return folder / *file.lexically_relative(folder).begin();
  };
  while (!files.empty()) {
    const fs::path child = child_of(files.front());
    const size_t count =
        std::ranges::find_if(files, [&](const fs::path& file) { return child_of(file) != child; }) -
        files.begin();
    Split(child, files.first(count), scenarios, tested, packs);
    files = files.subspan(count);
  }
}

}  // namespace

Result<std::string> ReadFileBytes(const fs::path& path, size_t most) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(
      std::fopen(path.string().c_str(), "rb"), std::fclose);
  std::string text;
  std::array<char, 1 << 12> block;
  while (file != nullptr && text.size() <= most) {
    const size_t count = std::fread(block.data(), 1, block.size(), file.get());
    text.append(block.data(), count);
    if (count < block.size()) break;
  }
  if (file == nullptr || std::ferror(file.get()) != 0) {
    return Error{"can't read this file: " + std::generic_category().message(errno)};
  }
  return text;
}

Result<std::string> ReadFileText(const fs::path& path, size_t most) {
  Result<std::string> bytes = ReadFileBytes(path, most);
  // A longer one may have been cut, and must stay too long.
  if (!bytes.ok() || bytes->size() > most) return bytes;
  return authoring::AsUtf8(std::move(*bytes));
}

std::vector<SourceFile> ReadPackFiles(const fs::path& path, std::vector<Diagnostic>& errors) {
  std::vector<SourceFile> files;
  size_t bytes = 0;
  const auto read = [&](const fs::path& file) {
    if (bytes > kMaxPackBytes) return;  // LoadPack says so.
    Result<std::string> text = ReadFileText(file, kMaxPackBytes - bytes);
    if (!text.ok()) Fail(errors, file, text.error().message);
    files.push_back({file.string(), text.ok() ? std::move(*text) : ""});
    bytes += files.back().text.size();
  };
  const auto read_pack = [&](const fs::path& pack) {
    for (const fs::path& file : ListFiles(pack, errors)) {
      const size_t count = files.size();
      read(file);
      if (files.size() == count || !TestedPack(file, files.back().text)) continue;
      bytes -= files.back().text.size();
      files.pop_back();
    }
  };
  std::error_code unreadable;
  if (fs::is_directory(path, unreadable)) {
    read_pack(path);
    if (files.empty() && errors.empty()) Fail(errors, path, "this folder has only tests");
  } else {
    read(path);
    const fs::path tested = TestedPack(path, files[0].text).value_or("");
    if (!tested.empty()) {
      if (fs::exists(tested, unreadable)) read_pack(tested);
      if (files.size() == 1) Fail(errors, path, "'tests' names no pack: " + tested.string());
      std::ranges::rotate(files, files.begin() + 1);  // What it adds to lists comes last.
    }
  }
  for (const fs::path& table : authoring::FindTables(files)) {
    // LoadPack reports one that is missing, where it is named.
    if (std::error_code missing; fs::is_regular_file(table, missing)) read(table);
  }
  if (const std::optional<fs::path> folder = FindUnfinishedSave(PathsOf(files))) {
    RefuseUnfinishedSave(errors, path, *folder);
  }
  return files;
}

std::vector<fs::path> FindPacks(const fs::path& path) {
  std::vector<Diagnostic> errors;  // Loading the pack finds them again.
  if (std::error_code unreadable; !fs::is_directory(path, unreadable)) return {path};
  std::vector<fs::path> files;
  std::vector<fs::path> tests;
  std::set<fs::path> tested;
  for (const fs::path& file : ListFiles(path, errors)) {
    const std::optional<fs::path> pack = TestedPack(file);
    (pack ? tests : files).push_back(file);
    if (pack) tested.insert(*pack);
  }
  if (files.empty() && !tests.empty()) return tests;
  std::vector<fs::path> packs = FindPacks(path, std::move(files), tested);
  packs.insert(packs.end(), tests.begin(), tests.end());
  return packs;
}

std::vector<fs::path> FindPacks(const fs::path& path, std::vector<fs::path> files,
                                const std::set<fs::path>& tested) {
  if (files.size() < 2) return {path};
  std::set<fs::path> scenarios;
  std::set<fs::path> imported;
  for (const fs::path& file : files) {
    const Result<std::string> text = ReadFileText(file, kMaxPackBytes);
    if (!text.ok()) continue;
    if (HasScenario(file, *text)) scenarios.insert(file);
    for (const ImportOrder& order : authoring::FindImports(file, *text)) {
      imported.insert({authoring::NormalPath(order.file), authoring::NormalPath(order.mapping)});
    }
  }
  std::erase_if(files, [&](const fs::path& file) {
    return imported.contains(authoring::NormalPath(file)) ||
           (!imported.empty() && file.string().ends_with("skeleton.json"));
  });
  std::vector<fs::path> packs;
  Split(path, files, scenarios, tested, packs);
  return packs;
}

}  // namespace tickgate
