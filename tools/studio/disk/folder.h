// The path that the studio was opened on. Every file that the studio touches goes through here, by
// a name relative to it, and no name or link leads out of it.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "sim/authoring/text/importer.h"
#include "sim/core/result.h"
#include "tools/studio/disk/survey.h"

namespace tickgate::studio {

struct Listing {
  struct PackFiles {
    std::string name;
    bool is_folder = false;
    std::vector<std::string> files;
    // What belongs to it, but isn't loaded as one of its files.
    std::vector<std::string> tables;
    std::vector<std::string> mappings;
    std::vector<std::string> tests;
    // Data in its folder, which other commands would take for its files unless it imports them.
    std::vector<std::string> strays;
  };

  std::vector<PackFiles> packs;
  std::vector<std::string> replays;
  std::vector<std::string> live;  // Of the replays.
  std::vector<std::string> problems;
};

struct EditedFile {
  std::string name;
  std::string text;
  std::optional<std::string> base;  // What the edits began from; none for a new file.
};

// Whether the file was written to a moment ago.
bool IsGrowing(const std::filesystem::path& journal);

class Folder {
 public:
  // `path` is a folder, or one file, which is then all that the Folder holds. This and List
  // finish any save that was cut short there.
  static Result<Folder> Open(const std::filesystem::path& path);

  std::string title() const { return path_.filename().string(); }
  const Listing& List();
  // Changes whenever the file does; empty if there is none.
  std::string Stamp(const std::string& name) const;

  // The file need not exist.
  Result<std::filesystem::path> Locate(const std::string& name) const;
  // As UTF-8, though it may be stored as UTF-16.
  Result<std::string> Read(const std::string& name) const;
  // Writes all of the files or none. Each must be new, or belong to a pack and still hold its base.
  [[nodiscard]] std::optional<Error> Save(std::span<const EditedFile> files);

  // For a pack whose files have this Folder's names. Its results have them too.
  Importer importer() const;
  // Adds the tables that such a pack names and `files` lack. Each is returned as an import that
  // gives no text, so that the page watches its file.
  std::vector<Imported> AddTables(std::vector<SourceFile>& files) const;

 private:
  explicit Folder(std::filesystem::path path);

  std::string NameOf(const std::filesystem::path& file) const;
  bool MayWrite(const std::filesystem::path& path) const;
  std::vector<std::string> Walk(std::vector<std::string>& problems) const;
  void SurveyAnew(const std::string& name);
  Listing::PackFiles Gather(const std::filesystem::path& pack,
                            std::span<const std::filesystem::path> files) const;
  std::vector<Listing::PackFiles> GroupPacks() const;

  std::filesystem::path path_;
  std::filesystem::path root_;  // What names start from: `path_`, or the folder that it is in.
  Listing listing_;
  std::map<std::string, std::string> stamps_;  // Of the YAML and JSON files, when last surveyed.
  std::map<std::string, Survey> surveys_;
  std::set<std::string> saved_;  // No slip made in the page turns one of these into data.
};

}  // namespace tickgate::studio
