// What has happened to the server's matches, in order, in the data folder. A reader is given only
// what is on the disk, so a cursor never changes its meaning. Any thread may call any method.
//
// A cursor is the time in microseconds, or one more than the last. So even a folder that was wiped
// goes on above its readers' cursors. Each file is named for the cursor before its first.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "proto/protocol.h"
#include "server/host/options.h"
#include "server/host/store/disk.h"

namespace tickgate {

struct FeedEvent {
  enum class Kind : uint8_t { kCreated, kStarted, kJoined, kLeft, kEnded };

  Kind kind = Kind::kCreated;
  MatchId match;
  std::string json;  // An object, to which the feed adds the cursor.
  uint64_t cursor = 0;
};

class EventFeed {
 public:
  struct Page {
    std::vector<FeedEvent> events;
    bool more = false;
    bool missed = false;  // Some that came between the cursor and these have been deleted.
  };

  // Each match's events since it was last created, in order, as far as they are kept.
  using Lives = std::map<MatchId, std::vector<FeedEvent>>;

  // The folder exists, and `disk` outlives the feed. It writes nothing.
  static Result<std::unique_ptr<EventFeed>> Open(Disk& disk, Disk::Path folder);

  // Gives its cursor. It doesn't wait for the disk.
  uint64_t Add(FeedEvent event);
  // Puts on the disk at least all up to that cursor, and all that Open found.
  [[nodiscard]] std::optional<Error> Commit(uint64_t through);
  // Up to `most` of those after the cursor, and fewer if they are large.
  Result<Page> Read(uint64_t after, size_t most);
  // It reads back to the oldest of their creations, and passes over a file that it can't read.
  Lives LivesOf(std::set<MatchId> matches);

  const Disk::Path& folder() const { return folder_; }
  uint64_t last() const { return added_; }
  // The cursor of the last ending that Read can give, or 0.
  uint64_t last_ending() const { return last_ending_; }
  // Whether the last server had told of the match's end, if that was shortly before it stopped.
  bool HadEnded(MatchId match) const { return had_ended_.contains(match); }
  // It is called whenever there is more to read, and must not call the feed.
  void Watch(std::function<void()> on_stored);

  // Prune spares the events after this cursor, and all until it is told one.
  void Spare(uint64_t after) { spared_after_ = after; }
  // Deletes the oldest files that are past the age, or past a tenth of the size.
  void Prune(const RetentionLimits& limits);

 private:
  EventFeed(Disk& disk, Disk::Path folder) : disk_(disk), folder_(std::move(folder)) {}

  Disk::Path PathOf(uint64_t name) const;
  std::optional<Error> Recover();
  // These two need `commit_mutex_`.
  void BeginFile();
  std::optional<Error> Store(Bytes records);

  Disk& disk_;
  Disk::Path folder_;
  uint64_t found_ = 0;  // The last cursor that Open found.
  std::set<MatchId> had_ended_;
  std::atomic<uint64_t> added_ = 0;
  std::atomic<uint64_t> stored_ = 0;
  std::atomic<uint64_t> last_ending_ = 0;
  std::atomic<uint64_t> spared_after_ = 0;

  std::mutex commit_mutex_;      // Held for the next, and to change the two after it.
  bool clean_ = false;           // The newest file is on the disk, and is as `newest_` is.
  std::vector<uint64_t> names_;  // In order, and never empty.
  std::vector<uint8_t> newest_;
  std::mutex mutex_;  // For those two and the rest. It is never held while the disk is used.
  std::vector<FeedEvent> waiting_;
  std::function<void()> on_stored_;
};

}  // namespace tickgate
