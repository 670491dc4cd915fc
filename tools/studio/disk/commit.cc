#include "tools/studio/disk/commit.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <system_error>
#include <tuple>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "sim/authoring/text/document.h"
#include "sim/authoring/text/files.h"
#include "sim/authoring/text/unfinished_save.h"
#include "tools/io/files.h"

namespace tickgate::studio {
namespace {

namespace fs = std::filesystem;

constexpr mode_t kOwnersFolder = 0700;

// None if there is no such file, or it can't be read.
std::optional<std::string> ContentOf(const fs::path& path) {
  std::error_code error;
  if (!fs::is_regular_file(fs::symlink_status(path, error))) return std::nullopt;
  // A file in UTF-16 has two bytes for each that it is edited as.
  Result<std::string> text = ReadFileBytes(path, 2 * authoring::kMaxPackBytes);
  return text.ok() ? std::optional(std::move(*text)) : std::nullopt;
}

bool Holds(const fs::path& path, const std::optional<std::string>& content) {
  std::error_code error;
  return content ? ContentOf(path) == content : !fs::exists(fs::symlink_status(path, error));
}

// Not every file system can do this, and it matters only if the machine stops.
void FlushFolder(const fs::path& folder) {
  if (const Result<File> file = File::Open(folder, O_RDONLY | O_DIRECTORY); file.ok()) {
    fsync(file->descriptor());
  }
}

// Keeps other studios from the folder's record for as long as the result lasts.
Result<File> LockFolder(const fs::path& folder) {
  Result<File> lock = File::Open(folder, O_RDONLY | O_DIRECTORY);
  if (lock.ok() && flock(lock->descriptor(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    return Error{"another studio is saving in " + folder.string()};
  }
  return lock;
}

// The deepest one that exists and has all the files under it.
fs::path CommonFolder(std::span<const FileChange> changes) {
  fs::path folder = changes.front().path.parent_path();
  std::error_code error;
  for (const FileChange& change : changes) {
    while (std::ranges::mismatch(folder, change.path).in1 != folder.end() ||
           (folder.has_relative_path() && !fs::is_directory(folder, error))) {
      folder = folder.parent_path();
    }
  }
  return folder;
}

// For the file on line N of its names, from 0, it holds N.before and N.after, which stay as they
// are, and N.new and N.old, which are to be moved into the file's place.
class SaveRecord {
 public:
  explicit SaveRecord(const fs::path& folder) : folder_(folder), path_(folder / kSaveFolder) {}

  const fs::path& path() const { return path_; }
  bool has_names() const { return !Holds(path_ / kSaveNames, std::nullopt); }

  // Writes all that a save and its taking back need, so that neither can run out of room.
  std::optional<Error> Write(std::span<const FileChange> changes) const {
    std::string names;
    for (size_t i = 0; i < changes.size(); ++i) {
      const auto& [path, before, after] = changes[i];
      if (auto error = Stage(Part(i, "new"), after, path)) return error;
      if (changes.size() == 1) return std::nullopt;  // Its one move happens or doesn't.
      if (auto error = Stage(Part(i, "after"), after, path)) return error;
      for (const std::string_view part : {"before", "old"}) {
        if (auto error = before ? Stage(Part(i, part), *before, path) : std::nullopt) return error;
      }
      names += SaveNamesLine(path.lexically_relative(folder_));
    }
    const fs::path draft = path_ / "draft";
    if (auto error = Stage(draft, names, path_ / kSaveNames)) return error;
    FlushFolder(path_);
    FlushFolder(folder_);
    return Move(draft, path_ / kSaveNames);
  }

  Result<std::vector<FileChange>> Read() const {
    const Error damaged{path_.string() + " is damaged"};
    const std::optional<std::string> text = ContentOf(path_ / kSaveNames);
    const auto names = text ? ParseSaveNames(*text) : std::nullopt;
    if (!names) return damaged;
    std::vector<FileChange> changes;
    for (const fs::path& name : *names) {
      std::optional<std::string> after = ContentOf(Part(changes.size(), "after"));
      if (!after) return damaged;
      changes.push_back(
          {folder_ / name, ContentOf(Part(changes.size(), "before")), std::move(*after)});
    }
    return changes;
  }

  std::optional<Error> Apply(size_t index, const FileChange& change) const {
    return Move(Part(index, "new"), change.path);
  }

  std::optional<Error> Revert(size_t index, const FileChange& change) const {
    if (change.before) return Move(Part(index, "old"), change.path);
    if (unlink(change.path.c_str()) != 0) return SystemError("remove", change.path);
    return std::nullopt;
  }

  // Makes again what Apply and Revert may have used up.
  std::optional<Error> Restage(size_t index, const FileChange& change) const {
    if (auto error = Stage(Part(index, "new"), change.after, change.path)) return error;
    return change.before ? Stage(Part(index, "old"), *change.before, change.path) : std::nullopt;
  }

  // The names go first, so that half a record is never taken for a whole one.
  void Remove() const {
    std::error_code error;
    if (fs::remove(path_ / kSaveNames, error)) FlushFolder(path_);
    if (!error) fs::remove_all(path_, error);
  }

  std::optional<Error> Abandon() const {
    fs::path kept = folder_ / kAbandonedSave;
    for (int number = 2; !Holds(kept, std::nullopt); ++number) {
      kept = folder_ / fmt::format("{}-{}", kAbandonedSave, number);
    }
    return Move(path_, kept);
  }

 private:
  fs::path Part(size_t index, std::string_view part) const {
    return path_ / fmt::format("{}.{}", index, part);
  }

  // With the owner and the permissions of `like`, if that exists.
  static std::optional<Error> Stage(const fs::path& path, std::string_view text,
                                    const fs::path& like) {
    unlink(path.c_str());
    Result<File> file = File::Open(path, O_WRONLY | O_CREAT | O_EXCL);
    if (!file.ok()) return file.error();
    if (struct stat old = {}; stat(like.c_str(), &old) == 0) {
      // Only root may give a file away.
      std::ignore = fchown(file->descriptor(), old.st_uid, old.st_gid);
      if (fchmod(file->descriptor(), old.st_mode & ACCESSPERMS) != 0) {
        return SystemError("write", like);
      }
    }
    if (file->Write({reinterpret_cast<const uint8_t*>(text.data()), text.size()}) ||
        fdatasync(file->descriptor()) != 0) {
      return SystemError("write", like);
    }
    return std::nullopt;
  }

  static std::optional<Error> Move(const fs::path& from, const fs::path& to) {
    std::error_code ignored;  // The move then fails.
    if (fs::create_directories(to.parent_path(), ignored)) {
      FlushFolder(to.parent_path().parent_path());
    }
    if (rename(from.c_str(), to.c_str()) != 0) return SystemError("replace", to);
    FlushFolder(to.parent_path());
    return std::nullopt;
  }

  fs::path folder_;
  fs::path path_;
};

std::optional<Error> CheckUnchanged(const FileChange& change) {
  if (Holds(change.path, change.before)) return std::nullopt;
  return Error{change.path.filename().string() + " has changed on disk"};
}

}  // namespace

std::optional<Error> Commit(std::span<const FileChange> changes) {
  if (changes.empty()) return std::nullopt;
  const fs::path folder = CommonFolder(changes);
  const Result<File> lock = LockFolder(folder);
  if (!lock.ok()) return lock.error();
  const SaveRecord record(folder);
  if (mkdir(record.path().c_str(), kOwnersFolder) != 0) return SystemError("make", record.path());

  std::optional<Error> error = record.Write(changes);
  size_t done = 0;
  while (!error && done < changes.size()) {
    // Last of all, to leave another writer the least time to slip in.
    error = CheckUnchanged(changes[done]);
    if (!error) error = record.Apply(done, changes[done]);
    if (!error) ++done;
  }
  while (error && done-- > 0) {
    if (const std::optional<Error> stuck = record.Revert(done, changes[done])) {
      return Error{fmt::format("{}, and then {}; the save will be finished once the disk allows",
                               error->message, stuck->message)};
    }
  }
  record.Remove();
  return error;
}

std::optional<Error> Recover(const fs::path& folder,
                             const std::function<bool(const fs::path&)>& may_write) {
  const Result<File> lock = LockFolder(folder);
  const SaveRecord record(folder);
  std::error_code gone;
  if (!lock.ok() || !fs::is_directory(fs::symlink_status(record.path(), gone))) return std::nullopt;
  if (!record.has_names()) {
    record.Remove();
    return std::nullopt;
  }
  const Result<std::vector<FileChange>> changes = record.Read();
  if (!changes.ok()) return changes.error();
  bool untouched = true;
  for (const auto& [path, before, after] : *changes) {
    if (!may_write(path)) return Error{"this studio may not write " + path.string()};
    untouched = untouched && (Holds(path, before) || Holds(path, after));
  }
  for (size_t i = 0; i < changes->size(); ++i) {
    const FileChange& change = (*changes)[i];
    if (Holds(change.path, change.after) == untouched) continue;
    std::optional<Error> error = record.Restage(i, change);
    if (!error) error = untouched ? record.Apply(i, change) : record.Revert(i, change);
    if (error) return error;
  }
  if (!untouched) return record.Abandon();
  record.Remove();
  return std::nullopt;
}

}  // namespace tickgate::studio
