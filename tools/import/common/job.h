// What the parts of one import share: its files, its warnings and its limits.
#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "sim/core/result.h"
#include "tools/import/common/node.h"

namespace tickgate::importing {

// The disk, or files in memory.
class Files {
 public:
  virtual ~Files() = default;

  // May stop anywhere past the limit for a pack's text.
  virtual Result<std::string> Read(const std::string& path) = 0;
  // The skeletons beside the editor's file, sorted.
  virtual std::vector<std::string> Skeletons() = 0;
  // The path of the Unity asset whose `.meta` file has this guid; empty if none has.
  virtual std::string FindAsset(const std::string& guid) = 0;
  // The path of the `.tiled-project` that the editor's file is in; empty if there is none.
  virtual std::string FindTiledProject() = 0;
  // The path to read for a file that another names.
  virtual std::string Locate(const std::string& path) { return path; }
};

// The guid in the head of a `.meta` file; empty if it has none.
std::string GuidOf(std::string_view meta);
// The file's name without its folder and its last extension.
std::string StemOf(std::string_view path);

struct Source {
  Origin origin;
  std::string text;  // UTF-8, without a BOM.
};

class Job {
 public:
  explicit Job(Files& files) : files_(files) {}

  Files& files() { return files_; }
  // Refuses a file that can't be read, is too long or isn't text.
  Source Open(const std::string& path);
  // The same, but one that can't be read is an error, for the caller to place.
  Result<Source> TryOpen(const std::string& path);
  const std::vector<std::string>& sources() const { return sources_; }

  void Warn(Origin origin, std::string message);
  // Source, line and message.
  using Warning = std::tuple<uint32_t, uint32_t, std::string>;
  const std::set<Warning>& warnings() const { return warnings_; }

  // Counts a value that was read.
  void CountValue(Origin origin);
  // Counts work that a small file could multiply, as by naming one object many times.
  void Spend(Origin origin, size_t values, size_t bytes = 0);
  Node Copy(const Node& node);

 private:
  Files& files_;
  std::vector<std::string> sources_;
  std::set<Warning> warnings_;
  size_t values_ = 0;
  size_t work_ = 0;
};

}  // namespace tickgate::importing
