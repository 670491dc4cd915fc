// The --data folder: journals, replays, results, events, state dumps, and what resuming needs. One
// server owns it at a time. Any thread may call any method, but a shard only those that are marked
// for it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "server/host/common/worker.h"
#include "server/host/store/pack_shelf.h"
#include "server/host/store/results.h"
#include "server/host/store/retention.h"
#include "server/host/store/syncer.h"
#include "server/match/journal.h"
#include "server/match/status.h"
#include "sim/registry.h"

namespace tickgate {

// What the store runs on.
struct StorePlatform {
  Disk* disk = &SystemDisk();  // It outlives the store.
  std::shared_ptr<Scheduler> syncs = std::make_shared<Worker>("syncs", Worker::Kind::kWaiting);
  std::shared_ptr<Scheduler> chores = std::make_shared<Worker>("chores", Worker::Kind::kOrdered);
  std::shared_ptr<Scheduler> remakes =
      std::make_shared<Worker>("results", Worker::Kind::kSimulating);
};

// What resuming takes.
struct StoredMatch {
  MatchConfig config;
  SavedMatch saved;
  FrameNumber next_frame;
  std::unique_ptr<Journal> journal;  // Null if it has its end.
};

class MatchStore {
 public:
  struct Unfinished {
    MatchId match;
    MatchHome home;
  };

  // Creates the folder if need be. `registry` outlives the store, and the store its journals.
  static Result<std::unique_ptr<MatchStore>> Open(const std::filesystem::path& folder,
                                                  const Registry& registry,
                                                  RetentionLimits limits = {},
                                                  StorePlatform platform = {});
  // Tries once more to store what it holds.
  ~MatchStore();

  // The match exists once the journal has its admissions and Establish has succeeded. Until then
  // Discard undoes it. A failure of either of the first two leaves no file.
  Result<std::unique_ptr<Journal>> StartJournal(const MatchConfig& config, const MatchHome& home);
  [[nodiscard]] std::optional<Error> Establish(const MatchConfig& config);
  void Discard(MatchId match);
  // Puts on the disk all that the match's journal has been given, and its result.
  [[nodiscard]] std::optional<Error> Commit(MatchId match) { return syncer_.Commit(match); }

  // The same for every match, as far as the disk allows.
  void CommitAll() { syncer_.Round(); }

  // For a shard. Whether the journal has, or will have, every frame.
  bool IsWhole(MatchId match) const;
  // For a shard. The result is also the feed's last event of the match.
  void Tell(FeedEvent event);
  void SaveResult(MatchId match, std::string json);
  // For a shard. Once all is on the disk, turns the journal into the replay and deletes the match's
  // secrets. Until then a restarted server can still show the end to clients that haven't seen it.
  void Archive(MatchId match);
  // For a shard. Writes both states, as NAME.server.tgs and NAME.client.tgs. See DumpsName.
  void SaveDesync(const MatchConfig& config, const DesyncReport& report);

  EventFeed& feed() { return *feed_; }
  DiskHealth health() const { return syncer_.health(); }
  // No match is open, or waits for the disk.
  bool settled() const { return syncer_.empty(); }

  // These two give only what is on the disk, and fail while it can't be put there.
  Result<Results::Lookup> ResultOf(MatchId match);
  Result<std::optional<FileBytes>> ReplayOf(MatchId match);
  // Whether it has any of the match's files.
  bool Knows(MatchId match) const;

  // The matches that an earlier server left.
  std::vector<Unfinished> ListUnfinished() const;
  // Reads one of those back, from before any damage near its journal's end. A failure leaves its
  // files as they were, unless the match proves to be over.
  Result<StoredMatch> Load(MatchId match, bool from_checkpoint = true);
  // Undoes Load, for a match that won't be played.
  void Unload(MatchId match) { syncer_.Remove(match); }

 private:
  MatchStore(std::filesystem::path folder, std::shared_ptr<void> claim,
             std::unique_ptr<EventFeed> feed, const Registry& registry, RetentionLimits limits,
             StorePlatform platform);

  Error FailToCreate(const MatchConfig& config, const Error& error);
  void OnResultRemade(MatchId match);
  void MendEvents(const StoredMatch& stored, MatchFiles& files);
  Error Retire(MatchId match, const std::optional<std::string>& result);
  // These are chores.
  void Compact(MatchId match);
  void Release(MatchId match);
  void Prune();

  std::filesystem::path folder_;
  std::shared_ptr<void> claim_;
  std::unique_ptr<EventFeed> feed_;
  const Registry& registry_;
  RetentionLimits limits_;
  StorePlatform platform_;
  Disk& disk_;
  PackShelf packs_;
  UnsyncedBytes unsynced_ = 0;
  Syncer syncer_;
  Results results_;
  Retention retention_;  // The chores', as is the next.
  Instant next_pruning_ = kNoDeadline;
  std::mutex lives_mutex_;
  std::optional<EventFeed::Lives> lives_;  // Of the unfinished matches that are yet to be loaded.
};

}  // namespace tickgate
