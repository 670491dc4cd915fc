#include "tools/studio/disk/folder.h"

#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <system_error>
#include <utility>

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <fmt/core.h>
#include <utf8.h>

#include "sim/authoring/text/document.h"
#include "sim/authoring/text/encoding.h"
#include "sim/authoring/text/files.h"
#include "sim/authoring/text/tables.h"
#include "sim/authoring/text/unfinished_save.h"
#include "tools/import/import.h"
#include "tools/studio/disk/commit.h"

namespace tickgate::studio {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMaxEntries = 100'000;

std::string ExtensionOf(const fs::path& path) {
  return absl::AsciiStrToLower(path.extension().string());
}

bool IsPackFile(const fs::path& path) {
  const std::string extension = ExtensionOf(path);
  return extension == ".yaml" || extension == ".yml" || extension == ".json";
}

bool IsTable(const fs::path& path) {
  const std::string extension = ExtensionOf(path);
  return extension == ".csv" || extension == ".tsv" || extension == ".txt";
}

bool IsReplay(const fs::path& path) { return ExtensionOf(path) == ".tgr"; }

bool IsHidden(const fs::path& part) { return part.string().starts_with('.'); }

bool IsWithin(const fs::path& inner, const fs::path& outer) {
  return std::ranges::mismatch(outer, inner).in1 == outer.end();
}

bool IsDataFolder(const fs::path& folder) {
  std::error_code error;
  return fs::is_directory(folder / "resume", error) && fs::is_directory(folder / "results", error);
}

// Whether it is one of the folders that a server keeps in its data folder.
bool IsServersOwn(const fs::path& folder) {
  const fs::path name = folder.filename();
  return (name == "results" || name == "resume" || name == "events") &&
         IsDataFolder(folder.parent_path());
}

bool Owns(const Listing::PackFiles& pack, const std::string& name) {
  return std::ranges::any_of(
      std::array{&pack.files, &pack.tables, &pack.mappings, &pack.tests},
      [&](const std::vector<std::string>* names) { return std::ranges::count(*names, name) > 0; });
}

}  // namespace

bool IsGrowing(const fs::path& journal) {
  // Above a frame at the slowest rate.
  constexpr auto kLongestSilence = std::chrono::seconds(3);
  std::error_code error;
  const fs::file_time_type written = fs::last_write_time(journal, error);
  return !error && fs::file_time_type::clock::now() - written < kLongestSilence;
}

Result<Folder> Folder::Open(const fs::path& path) {
  std::error_code error;
  const fs::path real = fs::canonical(path, error);
  if (error) return Error{"can't open " + path.string() + ": " + error.message()};
  if (!fs::is_directory(real) && !IsPackFile(real) && !IsReplay(real)) {
    return Error{path.string() + " isn't a folder, a pack (.yaml, .yml, .json) or a replay (.tgr)"};
  }
  Folder folder(real);
  if (folder.List().packs.empty() && IsPackFile(real) && !fs::is_directory(real)) {
    return Error{path.string() +
                 " isn't a pack; to import an editor's file, drop it on an open one"};
  }
  return folder;
}

Folder::Folder(fs::path path)
    : path_(std::move(path)), root_(fs::is_directory(path_) ? path_ : path_.parent_path()) {}

std::string Folder::NameOf(const fs::path& file) const {
  return file.is_absolute() ? file.lexically_relative(root_).generic_string() : file.string();
}

Result<fs::path> Folder::Locate(const std::string& name) const {
  const Error outside{fmt::format("{} is outside {}, which is all that the studio may touch", name,
                                  path_.string())};
  const fs::path relative(name);
  if (name.empty() || name.find('\0') != std::string::npos || relative.is_absolute()) {
    return outside;
  }
  if (root_ / relative != path_ && std::ranges::any_of(relative, IsHidden)) return outside;
  std::error_code error;
  const fs::path real = fs::weakly_canonical(root_ / relative, error);
  // A link that is left over dangles.
  if (error || !IsWithin(real, path_) || fs::is_symlink(real, error)) {
    return outside;
  }
  return real;
}

std::string Folder::Stamp(const std::string& name) const {
  const Result<fs::path> path = Locate(name);
  struct stat status = {};
  if (!path.ok() || stat(path->c_str(), &status) != 0) return "";
  return fmt::format("{}-{}-{}.{}", status.st_ino, status.st_size, status.st_ctim.tv_sec,
                     status.st_ctim.tv_nsec);
}

bool Folder::MayWrite(const fs::path& path) const {
  const Result<fs::path> real = Locate(NameOf(path));
  if (!real.ok() || *real != path || !(IsPackFile(path) || IsTable(path))) return false;
  for (fs::path above = path; above.has_relative_path(); above = above.parent_path()) {
    if (IsServersOwn(above)) return false;
  }
  return true;
}

std::vector<std::string> Folder::Walk(std::vector<std::string>& problems) const {
  const auto recover = [&](const fs::path& folder) {
    std::error_code gone;
    if (!fs::exists(folder / kSaveFolder, gone)) return;
    if (auto error = Recover(folder, [&](const fs::path& path) { return MayWrite(path); })) {
      problems.push_back("a save was cut short, and can't be finished: " + error->message);
    }
  };
  recover(root_);
  if (IsServersOwn(root_)) return {};
  if (path_ != root_) return {title()};
  std::vector<std::string> names;
  std::error_code error;
  size_t entries = 0;
  for (fs::recursive_directory_iterator
           entry(root_, fs::directory_options::skip_permission_denied, error),
       end;
       !error && entry != end; entry.increment(error)) {
    if (++entries > kMaxEntries) {
      problems.push_back(fmt::format("the folder passes the limit of {} files", kMaxEntries));
      break;
    }
    const fs::path& path = entry->path();
    std::error_code gone;
    if (path.filename().string().starts_with(kAbandonedSave)) {
      problems.push_back(fmt::format(
          "a save was cut short, and then one of its files changed, so it was taken back. Its "
          "texts are in {}; delete that folder once you have what you need",
          NameOf(path)));
    }
    if (IsHidden(path.filename()) || IsServersOwn(path)) {
      entry.disable_recursion_pending();
    } else if (!entry->is_symlink(gone) && entry->is_directory(gone)) {
      recover(path);
    } else if (IsPackFile(path) || IsReplay(path)) {
      if (entry->is_symlink(gone) && !Locate(NameOf(path)).ok()) {
        problems.push_back(NameOf(path) + " is left out: it links to no file within the folder");
      } else if (entry->is_regular_file(gone)) {
        names.push_back(NameOf(path));
      }
    }
  }
  if (error) problems.push_back("can't read the folder: " + error.message());
  std::ranges::sort(names);
  return names;
}

void Folder::SurveyAnew(const std::string& name) {
  const Result<std::string> text = Read(name);
  Survey survey = text.ok() ? SurveyFile(name, *text) : Survey{};
  using enum Survey::Kind;
  const bool is_opened_alone = path_ != root_;
  if ((saved_.contains(name) && survey.kind != kTest) ||
      (is_opened_alone && survey.kind != kData)) {
    survey.kind = kPack;
  }
  surveys_.insert_or_assign(name, std::move(survey));
}

// `files` are those that may be a pack's, in order.
Listing::PackFiles Folder::Gather(const fs::path& pack, std::span<const fs::path> files) const {
  std::error_code gone;
  Listing::PackFiles gathered{pack == path_ ? title() : NameOf(pack), fs::is_directory(pack, gone)};
  const auto add = [&](std::vector<std::string>& names, const fs::path& file) {
    const std::string name = file.generic_string();
    if (Locate(name).ok() && !Owns(gathered, name)) names.push_back(name);
  };
  for (auto file = std::ranges::lower_bound(files, pack);
       file != files.end() && IsWithin(*file, pack); ++file) {
    gathered.files.push_back(NameOf(*file));
  }
  for (const std::string& name : gathered.files) {
    const Survey& survey = surveys_.at(name);
    for (const fs::path& table : survey.tables) {
      if (IsTable(table)) add(gathered.tables, table);
    }
    for (const fs::path& mapping : survey.mappings) {
      if (IsPackFile(mapping)) add(gathered.mappings, mapping);
    }
  }
  for (const auto& [name, survey] : surveys_) {
    if (survey.kind == Survey::Kind::kData && IsWithin(root_ / name, pack)) {
      gathered.strays.push_back(name);
    } else if (survey.kind == Survey::Kind::kTest &&
               (survey.tested.empty() ? IsWithin(root_ / name, pack)
                                      : fs::equivalent(root_ / survey.tested, pack, gone))) {
      gathered.tests.push_back(name);
    }
  }
  return gathered;
}

std::vector<Listing::PackFiles> Folder::GroupPacks() const {
  std::set<fs::path> imported;
  std::set<fs::path> tested;
  for (const auto& [name, survey] : surveys_) {
    if (!survey.tested.empty()) tested.insert(root_ / survey.tested);
    imported.insert(survey.imports.begin(), survey.imports.end());
    imported.insert(survey.mappings.begin(), survey.mappings.end());
  }
  const auto is_sure = [&](const std::string& name) {
    return surveys_.at(name).kind == Survey::Kind::kPack;
  };
  // The loader's own list would have the links that Walk has refused.
  std::vector<fs::path> files;
  for (const auto& [name, survey] : surveys_) {
    if (is_sure(name) || (survey.kind == Survey::Kind::kUnclear && !imported.contains(name))) {
      files.push_back(root_ / name);
    }
  }
  std::ranges::sort(files);
  std::vector<Listing::PackFiles> packs;
  for (const fs::path& path : FindPacks(path_, files, tested)) {
    Listing::PackFiles pack = Gather(path, files);
    if (std::ranges::any_of(pack.files, is_sure)) packs.push_back(std::move(pack));
  }
  if (packs.empty() && path_ == root_ && listing_.replays.empty() && !IsDataFolder(root_) &&
      !IsServersOwn(root_)) {
    // A new pack, which shows why any YAML that is there can't be read.
    std::erase_if(files, [](const fs::path& file) { return ExtensionOf(file) == ".json"; });
    packs.push_back(Gather(path_, files));
  }
  return packs;
}

const Listing& Folder::List() {
  listing_.replays.clear();
  listing_.live.clear();
  listing_.problems.clear();
  std::map<std::string, std::string> stamps;
  for (const std::string& name : Walk(listing_.problems)) {
    if (IsReplay(name)) {
      listing_.replays.push_back(name);
      if (IsGrowing(root_ / name)) listing_.live.push_back(name);
    } else if (!absl::EndsWithIgnoreCase(name, ".schema.json")) {
      stamps.emplace(name, Stamp(name));
    }
  }
  // Whether a new pack is offered depends on more than these files.
  if (stamps != stamps_ || listing_.packs.empty() || listing_.packs[0].files.empty()) {
    std::erase_if(surveys_, [&](const auto& entry) { return !stamps.contains(entry.first); });
    for (const auto& [name, stamp] : stamps) {
      if (!surveys_.contains(name) || stamps_[name] != stamp) SurveyAnew(name);
    }
    stamps_ = std::move(stamps);
    listing_.packs = GroupPacks();
  }
  return listing_;
}

Result<std::string> Folder::Read(const std::string& name) const {
  const Result<fs::path> path = Locate(name);
  if (!path.ok()) return path.error();
  std::error_code error;
  if (!(IsPackFile(name) || IsTable(name)) || !fs::is_regular_file(*path, error)) {
    return Error{"there is no pack file " + name};
  }
  Result<std::string> text = ReadFileText(*path, authoring::kMaxPackBytes);
  if (!text.ok()) return Error{name + ": " + text.error().message};
  if (text->size() > authoring::kMaxPackBytes) {
    return Error{
        fmt::format("{} passes the limit of {} MiB", name, authoring::kMaxPackBytes >> 20)};
  }
  if (!utf8::is_valid(*text)) return Error{name + " is not UTF-8 text; save it as UTF-8"};
  return text;
}

std::optional<Error> Folder::Save(std::span<const EditedFile> files) {
  if (std::error_code error; !fs::is_directory(root_, error)) {
    return Error{root_.string() + " is no longer there"};
  }
  List();
  std::vector<FileChange> changes;
  for (const EditedFile& file : files) {
    const std::string& name = file.name;
    const Result<fs::path> path = Locate(name);
    if (!path.ok()) return path.error();
    struct stat old = {};
    const bool exists = stat(path->c_str(), &old) == 0;
    const auto owns = [&](const Listing::PackFiles& pack) { return Owns(pack, name); };
    if (!MayWrite(*path) || (exists && std::ranges::none_of(listing_.packs, owns))) {
      return Error{name + " is no part of a pack, so the studio doesn't write it"};
    }
    if (exists && (old.st_mode & S_IWUSR) == 0) return Error{name + " is read-only"};
    if (std::ranges::count(changes, *path, &FileChange::path) > 0) {
      return Error{name + " is the same file as another that has edits"};
    }
    FileChange change{.path = *path};
    if (exists) {
      Result<std::string> bytes = ReadFileBytes(*path, authoring::kMaxPackBytes);
      if (!bytes.ok()) return Error{name + ": " + bytes.error().message};
      change.before = std::move(*bytes);
    }
    if (exists != file.base.has_value() ||
        (exists && authoring::AsUtf8(*change.before) != file.base)) {
      return Error{name + " has changed on disk"};
    }
    change.after = authoring::EncodedLike(change.before.value_or(""), file.text);
    changes.push_back(std::move(change));
  }
  if (auto error = Commit(changes)) return error;
  for (const EditedFile& file : files) {
    const auto survey = surveys_.find(file.name);
    if (survey != surveys_.end() && survey->second.kind == Survey::Kind::kPack) {
      saved_.insert(file.name);
    }
  }
  return std::nullopt;
}

Importer Folder::importer() const {
  return [this, from_disk = DiskImporter(root_)](ImportOrder order) -> Imported {
    if (path_ != root_) {
      return {.errors = {{.file = title(),
                          .message = "to let the studio read " + order.file.string() +
                                     ", open it on the folder instead of this file"}}};
    }
    for (fs::path* path : {&order.file, &order.mapping, &order.project}) {
      if (!path->empty()) *path = root_ / *path;
    }
    Imported imported = from_disk(order);
    for (std::string& source : imported.sources) source = NameOf(source);
    for (Diagnostic& error : imported.errors) error.file = NameOf(error.file);
    for (Diagnostic& warning : imported.warnings) warning.file = NameOf(warning.file);
    return imported;
  };
}

std::vector<Imported> Folder::AddTables(std::vector<SourceFile>& files) const {
  std::vector<Imported> tables;
  size_t bytes = 0;
  const std::vector<fs::path> named = authoring::FindTables(files);
  // An edit may just have dropped one, which would then be read as YAML.
  std::erase_if(files, [&](const SourceFile& file) {
    return IsTable(file.name) && std::ranges::count(named, fs::path(file.name)) == 0;
  });
  for (const fs::path& table : named) {
    const std::string name = table.generic_string();
    if (std::ranges::count(files, name, &SourceFile::name) > 0) continue;
    std::vector<Diagnostic>& errors = tables.emplace_back(Imported{.sources = {name}}).errors;
    const Result<fs::path> path = Locate(name);
    if (!path.ok()) errors.push_back({.file = name, .message = path.error().message});
    // Loading reports one that is missing, and a pack that is too large.
    std::error_code missing;
    if (!path.ok() || !fs::is_regular_file(*path, missing) || bytes > authoring::kMaxPackBytes) {
      continue;
    }
    Result<std::string> text = ReadFileText(*path, authoring::kMaxPackBytes);
    if (text.ok()) {
      bytes += text->size();
      files.push_back({name, std::move(*text)});
    } else {
      errors.push_back({.file = name, .message = text.error().message});
    }
  }
  return tables;
}

}  // namespace tickgate::studio
