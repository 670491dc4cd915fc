// The files of one match, from its creation until all of it is on the disk. A shard gives it what
// to store and never waits; Commit does the waiting, on another thread.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "server/host/store/event_feed.h"
#include "server/host/store/resume_files.h"

namespace tickgate {

class MatchFiles {
 public:
  // Its journal and seats file are drafts until a Commit has something for both, so a create that
  // is cut short leaves nothing. `disk`, `total` and `feed` outlive it.
  static Result<std::shared_ptr<MatchFiles>> Create(Disk& disk, const MatchPaths& paths,
                                                    const SeatsFile::Contents& seats,
                                                    UnsyncedBytes& total, EventFeed& feed);
  // Keeps the first `stored` bytes of the journal. A Commit syncs what was left.
  static Result<std::shared_ptr<MatchFiles>> Reopen(Disk& disk, const MatchPaths& paths,
                                                    const SeatsFile::Contents& seats, size_t stored,
                                                    UnsyncedBytes& total, EventFeed& feed);

  const MatchPaths& paths() const { return paths_; }

  // These two say whether the kernel has all that the match has been given.
  bool AppendRecords(Bytes records);
  bool SaveAdmissions(Bytes admissions);
  // The disk failed for so long that the journal had to drop records, and takes no more.
  bool truncated() const { return truncated_; }

  // It replaces one that hasn't been taken.
  void SaveCheckpoint(Checkpoint checkpoint);
  std::optional<Checkpoint> TakeCheckpoint();
  // A match has one result: the first that it is given, or after KeepResult the one on the disk.
  void SaveResult(MatchId match, std::string json);
  void KeepResult();
  bool owes_result() const;
  // For the feed, which gets it once the match is on the disk. The end follows the result there,
  // once, and nothing follows that.
  void Tell(FeedEvent event);
  // The feed has that start or end from an earlier server, and isn't given another.
  void NoteStartTold();
  void NoteEndTold();

  void BeginSync() { journal_->BeginSync(); }
  // Puts on the disk all that it was given before the call, but for a checkpoint.
  [[nodiscard]] std::optional<Error> Commit();
  // A Commit that says whether the match exists. If it doesn't, no later one will make it.
  [[nodiscard]] std::optional<Error> Establish();
  // Deletes the files. Nothing that it is given afterwards is stored.
  void Discard();

 private:
  MatchFiles(Disk& disk, const MatchPaths& paths, const SeatsFile::Contents& seats,
             std::unique_ptr<AppendFile> seats_file, std::unique_ptr<AppendFile> journal,
             UnsyncedBytes& total, EventFeed& feed);

  std::optional<Error> CommitLocked();
  std::optional<Error> Publish();

  Disk& disk_;
  MatchPaths paths_;
  UnsyncedBytes& total_;
  EventFeed& feed_;
  std::unique_ptr<AppendFile> journal_;
  SeatsFile seats_;
  std::atomic<bool> truncated_ = false;

  mutable std::mutex waiting_mutex_;  // For the next six.
  std::optional<Checkpoint> checkpoint_;
  std::optional<std::pair<MatchId, std::string>> result_;
  bool has_result_ = false;
  std::vector<FeedEvent> events_;
  bool start_told_ = false;
  bool end_told_ = false;

  std::mutex commit_mutex_;  // For the rest.
  size_t publishing_steps_ = 0;
  bool discarded_ = false;
  uint64_t last_cursor_ = 0;
};

}  // namespace tickgate
