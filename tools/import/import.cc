// Where an import's files come from: memory, or the disk.
#include "tools/import/import.h"

#include <algorithm>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <utility>

#include <absl/strings/ascii.h>

#include "sim/authoring/text/document.h"
#include "sim/authoring/text/files.h"
#include "tools/import/convert.h"

namespace tickgate {
namespace {

namespace fs = std::filesystem;
using importing::Role;

constexpr std::string_view kMeta = ".meta";
constexpr std::string_view kTiledProject = ".tiled-project";

// Paths by guid.
using Assets = std::map<std::string, std::string>;

void AddAsset(const std::string& meta_path, std::string_view meta, Assets& assets) {
  std::string guid = importing::GuidOf(meta);
  if (!guid.empty())
    assets.emplace(std::move(guid), meta_path.substr(0, meta_path.size() - kMeta.size()));
}

std::string PathOf(const Assets& assets, const std::string& guid) {
  const auto found = assets.find(guid);
  return found != assets.end() ? found->second : "";
}

constexpr std::string_view kSkeletonEnding = "skeleton.json";

// "hero_skeleton.json" for "hero_fsm.json".
std::string OwnSkeleton(const fs::path& fsm) {
  const std::string name = fsm.filename().string();
  return name.substr(0, name.rfind("fsm")).append(kSkeletonEnding);
}

// "slash" for "Slash.playable" and for "slash.map.yaml".
std::string FirstWord(const std::string& name) {
  return absl::AsciiStrToLower(name.substr(0, name.find('.')));
}

class MemoryFiles final : public importing::Files {
 public:
  explicit MemoryFiles(std::span<const SourceFile> files) {
    for (const SourceFile& file : files) texts_.emplace(file.name, file.text);
    for (const auto& [name, text] : texts_) {
      if (name.ends_with(kMeta)) AddAsset(name, text, assets_);
    }
    for (const auto& [name, text] : texts_) {
      const Role role = texts_.size() > 1 ? RoleOf(*this, name) : Role::kEditorFile;
      roles_[role].push_back(name);
    }
  }

  // Sorted.
  const std::vector<std::string>& Named(Role role) { return roles_[role]; }

  Imported Import(const std::string& name, ImportOutput output) {
    importing_ = name;
    return importing::Convert(*this, {.file = name, .mapping = MappingFor(name)}, output);
  }

  Result<std::string> Read(const std::string& path) override {
    const auto found = texts_.find(path);
    if (found == texts_.end()) return Error{"this file is not among those given"};
    return std::string(found->second.substr(0, authoring::kMaxPackBytes + 1));
  }
  // Its own; or else those that are no other file's own.
  std::vector<std::string> Skeletons() override {
    std::vector<std::string> names = Named(Role::kSkeleton);
    if (std::ranges::count(names, OwnSkeleton(importing_)) > 0) return {OwnSkeleton(importing_)};
    for (const std::string& other : Named(Role::kEditorFile)) std::erase(names, OwnSkeleton(other));
    return names;
  }
  std::string FindAsset(const std::string& guid) override { return PathOf(assets_, guid); }
  std::string FindTiledProject() override {
    for (const auto& [name, text] : texts_) {
      if (name.ends_with(kTiledProject)) return name;
    }
    return "";
  }
  // A browser gives files without their folders.
  std::string Locate(const std::string& path) override {
    return texts_.contains(path) ? path : fs::path(path).filename().string();
  }

 private:
  // The only one; or else the one with its name; or else the only one with no other file's name.
  std::string MappingFor(const std::string& name) {
    std::vector<std::string> mappings = Named(Role::kMapping);
    if (mappings.size() == 1) return mappings[0];
    const auto own = std::ranges::find(mappings, FirstWord(name), FirstWord);
    if (own != mappings.end()) return *own;
    for (const Role role : {Role::kEditorFile, Role::kSkeleton, Role::kAnimation}) {
      for (const std::string& other : Named(role)) {
        std::erase_if(mappings,
                      [&](const auto& one) { return FirstWord(one) == FirstWord(other); });
      }
    }
    return mappings.size() == 1 ? mappings[0] : "";
  }

  std::string importing_;
  std::map<std::string, std::string_view> texts_;
  Assets assets_;
  std::map<Role, std::vector<std::string>> roles_;
};

class DiskFiles final : public importing::Files {
 public:
  // By folder, and whether those below it count.
  using Projects = std::map<std::pair<fs::path, bool>, Assets>;

  DiskFiles(const fs::path& root, const ImportOrder& order, Projects& projects)
      : root_(root), order_(order), projects_(projects) {}

  bool Allows(const fs::path& path) const {
    if (root_.empty()) return true;
    const fs::path relative = Resolved(path).lexically_relative(Resolved(root_));
    return !relative.empty() && *relative.begin() != "..";
  }

  Result<std::string> Read(const std::string& path) override {
    return ReadSome(path, authoring::kMaxPackBytes);
  }

  // Its own; or else each whose name ends so.
  std::vector<std::string> Skeletons() override {
    const std::string own = OwnSkeleton(order_.file);
    std::vector<std::string> paths;
    for (const fs::path& path : List(order_.file.parent_path(), false, kSkeletonEnding)) {
      if (path.filename() == own) return {path.string()};
      paths.push_back(path.string());
    }
    return paths;
  }

  std::string FindAsset(const std::string& guid) override {
    if (assets_ == nullptr) assets_ = &ListProject();
    return PathOf(*assets_, guid);
  }

  // The nearest, in the file's folder or one above it.
  std::string FindTiledProject() override {
    const bool is_given = !order_.project.empty();
    for (fs::path folder = Resolved(is_given ? order_.project : order_.file.parent_path());;
         folder = folder.parent_path()) {
      const std::vector<fs::path> found = List(folder, false, kTiledProject);
      if (!found.empty()) return found[0].string();
      if (is_given || !folder.has_relative_path()) return "";
    }
  }

 private:
  static fs::path Resolved(const fs::path& path) {
    std::error_code error;
    return fs::weakly_canonical(fs::absolute(path.empty() ? "." : path, error), error);
  }

  Result<std::string> ReadSome(const fs::path& path, size_t most) const {
    if (!Allows(path))
      return Error{"this file is outside " + root_.string() + ", so it isn't read"};
    if (order_.mapping_text && path == order_.mapping) return *order_.mapping_text;
    std::error_code error;
    if (path != order_.file && path != order_.mapping && fs::is_other(path, error))
      return Error{"this is not a file"};
    return ReadFileBytes(path, most);
  }

  // Sorted. Unity's caches and hidden folders are passed over.
  std::vector<fs::path> List(const fs::path& folder, bool deep, std::string_view ending) const {
    std::vector<fs::path> paths;
    if (!Allows(folder)) return paths;
    std::error_code error;
    for (fs::recursive_directory_iterator entry(
             folder.empty() ? "." : folder, fs::directory_options::skip_permission_denied, error),
         end;
         !error && entry != end; entry.increment(error)) {
      const std::string name = entry->path().filename().string();
      const bool hidden = name.starts_with('.');
      if (!deep || hidden || (entry.depth() == 0 && (name == "Library" || name == "Temp")))
        entry.disable_recursion_pending();
      if (!hidden && name.ends_with(ending)) paths.push_back(entry->path().lexically_normal());
    }
    std::ranges::sort(paths);
    return paths;
  }

  // The Unity project round the file, or else the outermost folder named `Assets`.
  std::optional<fs::path> FindProject() const {
    std::optional<fs::path> project;
    std::error_code error;
    for (fs::path folder = Resolved(order_.file.parent_path());
         folder.has_relative_path() && Allows(folder); folder = folder.parent_path()) {
      if (fs::is_directory(folder / "Assets", error) &&
          fs::is_directory(folder / "ProjectSettings", error))
        return folder;
      if (folder.filename() == "Assets") project = folder;
    }
    return project;
  }

  const Assets& ListProject() {
    const std::optional<fs::path> project = order_.project.empty() ? FindProject() : order_.project;
    const auto [entry, is_new] =
        projects_.try_emplace({project.value_or(order_.file.parent_path()), project.has_value()});
    if (is_new) {
      for (const fs::path& path : List(entry->first.first, entry->first.second, kMeta)) {
        const Result<std::string> head = ReadSome(path, 0);
        if (head.ok()) AddAsset(path.string(), *head, entry->second);
      }
    }
    return entry->second;
  }

  const fs::path& root_;
  const ImportOrder& order_;
  Projects& projects_;
  const Assets* assets_ = nullptr;
};

// A machine opens every skeleton that it is given, to look for its animations.
bool DrawsOn(const Imported& imported, const std::string& skeleton) {
  return std::ranges::any_of(imported.origins, [&](const Imported::Origin& origin) {
    return imported.sources[origin.source] == skeleton;
  });
}

}  // namespace

ImportBatch ImportEach(std::span<const SourceFile> files, ImportOutput output) {
  MemoryFiles memory(files);
  ImportBatch batch;
  std::set<std::string> used;
  for (const Role role : {Role::kEditorFile, Role::kSkeleton, Role::kAnimation, Role::kUnknown}) {
    for (const std::string& name : memory.Named(role)) {
      if (!used.insert(name).second) continue;
      const Imported& imported = batch.imports.emplace_back(memory.Import(name, output));
      for (const std::string& source : imported.sources) {
        if (std::ranges::count(memory.Named(Role::kSkeleton), source) == 0 ||
            source == OwnSkeleton(name) || DrawsOn(imported, source)) {
          used.insert(source);
        }
      }
    }
  }
  std::map<std::string_view, std::string_view> firsts;
  for (const auto& [name, text] : files) {
    const auto [first, is_first] = firsts.emplace(name, text);
    if (first->second != text) {
      batch.imports.push_back(
          {.errors = {{.file = name,
                       .line = 1,
                       .message = "another file has this name; import it by itself"}},
           .sources = {name}});
    }
    // Unity's assets lend their names without being opened.
    const bool is_asset = std::ranges::count(memory.Named(Role::kUnityAsset), name) > 0;
    if (is_first && !used.contains(name) && (batch.imports.empty() || !is_asset)) {
      batch.unused.push_back(name);
    }
  }
  return batch;
}

Importer DiskImporter(const fs::path& root, ImportOutput output) {
  return [root, output, projects = std::make_shared<DiskFiles::Projects>()](
             const ImportOrder& order) -> Imported {
    DiskFiles disk(root, order, *projects);
    std::error_code error;
    if (!order.project.empty() &&
        !(disk.Allows(order.project) && fs::is_directory(order.project, error))) {
      return {.errors = {
                  {.file = order.project.string(), .message = "can't read this project's folder"}}};
    }
    return importing::Convert(disk, order, output);
  };
}

}  // namespace tickgate
