// The store's side of resuming: it reads back the matches that an earlier server left.
#include <algorithm>
#include <set>
#include <utility>

#include "server/host/common/hex_text.h"
#include "server/host/common/log.h"
#include "server/host/store/file_journal.h"
#include "server/host/store/journal_tail.h"
#include "server/host/store/labels.h"
#include "server/host/store/match_events.h"
#include "server/host/store/match_store.h"

namespace tickgate {

std::vector<MatchStore::Unfinished> MatchStore::ListUnfinished() const {
  std::vector<Unfinished> unfinished;
  for (const Disk::Path& path : disk_.List(MatchPaths::ResumeFolder(folder_))) {
    const std::optional<MatchId> match = ParseMatchName(path.stem().string());
    if (!match || path.extension() != ".seats") continue;
    const Result<SeatsFile::Contents> seats = SeatsFile::Read(disk_, path);
    unfinished.push_back({*match, seats.ok() ? seats->home : MatchHome()});
  }
  return unfinished;
}

// Its seats file goes only once the feed has its end, since nothing else says that it is owed.
Error MatchStore::Retire(MatchId match, const std::optional<std::string>& result) {
  if (result && !feed_->HadEnded(match)) feed_->Add(DescribeEnding(match, *result));
  if (auto error = feed_->Commit(feed_->last())) return *error;
  platform_.chores->Post([this, match] { Compact(match); });
  return {"it had already ended"};
}

// A crash can lose the events of its last second, and no stop tells of the players that it cuts
// off.
void MatchStore::MendEvents(const StoredMatch& stored, MatchFiles& files) {
  std::unique_lock lock(lives_mutex_);
  // One pass over the feed serves every match.
  if (!lives_) {
    std::set<MatchId> matches;
    for (const Unfinished& each : ListUnfinished()) matches.insert(each.match);
    lives_ = feed_->LivesOf(std::move(matches));
  }
  const std::vector<FeedEvent> life = std::exchange((*lives_)[stored.config.id], {});
  lock.unlock();

  const auto has = [&](FeedEvent::Kind kind) {
    return std::ranges::count(life, kind, &FeedEvent::kind) > 0;
  };
  if (has(FeedEvent::Kind::kStarted)) files.NoteStartTold();
  // Without its creation, its start may have been deleted too.
  if (stored.next_frame > FrameNumber{0} && has(FeedEvent::Kind::kCreated)) {
    files.Tell(DescribeEvent(FeedEvent::Kind::kStarted, stored.config));
  }
  if (stored.saved.end) return;
  for (FeedEvent& left : DescribeRestart(stored.config, life)) files.Tell(std::move(left));
}

Result<StoredMatch> MatchStore::Load(MatchId match, bool from_checkpoint) {
  const MatchPaths paths(folder_, match);
  const auto unusable = [&](const Error& error) {
    return Error{paths.journal.string() + ": " + error.message};
  };
  const Result<SeatsFile::Contents> seats = SeatsFile::Read(disk_, paths.seats);
  if (!seats.ok()) return seats.error();
  if (disk_.Lacks(paths.journal)) {
    disk_.Remove(paths.seats);
    return Error{"it has no journal, as when its creation was cut short"};
  }
  const Result<FileBytes> file = disk_.Read(paths.journal);
  if (!file.ok()) return file.error();
  const Result<ReplayReader> reader = ReplayReader::Open(file->bytes);
  if (!reader.ok()) return unusable(reader.error());
  const HeaderRecord& header = reader->header();
  if (header.match != match) return unusable({"it is another match's"});
  const Result<std::shared_ptr<const Pack>> pack = packs_.Decode(header.pack, registry_);
  if (!pack.ok()) return unusable(pack.error());
  if (auto error = CheckSetup(**pack, header.setup)) return unusable(*error);

  Result<JournalTail> tail = ReadJournalTail(
      file->bytes, from_checkpoint ? ReadCheckpoint(disk_, paths.checkpoint) : std::nullopt);
  if (!tail.ok()) return unusable(tail.error());
  const Result<std::optional<std::string>> result = results_.Read(match);
  if (!result.ok()) return result.error();
  if (tail->compacted || (*result && !tail->saved.end)) return Retire(match, *result);
  const Result<std::shared_ptr<const Labels>> labels = ReadLabels(disk_, paths.labels);
  if (!labels.ok()) return labels.error();
  // One that didn't fit could seem to, once other frames have taken the place of its own.
  if (tail->saved.checkpoint.empty() && !disk_.Lacks(paths.checkpoint)) {
    if (auto error = disk_.Remove(paths.checkpoint)) return *error;
    if (auto error = disk_.SyncFolder(paths.checkpoint.parent_path())) return *error;
  }
  const auto files = MatchFiles::Reopen(disk_, paths, *seats, tail->stored, unsynced_, *feed_);
  if (!files.ok()) return files.error();
  StoredMatch stored{seats->config, std::move(tail->saved), tail->next_frame};
  stored.config.id = match;
  stored.config.pack = *pack;
  stored.config.labels = *labels;
  stored.config.setup = header.setup;
  stored.config.frames = header.most_frames;
  stored.saved.admissions = seats->admissions;

  if (feed_->HadEnded(match)) (*files)->NoteEndTold();
  MendEvents(stored, **files);
  if (*result) {
    (*files)->KeepResult();
    (*files)->Tell(DescribeEnding(match, **result));
  }
  syncer_.Add(match, *files);
  // If this fails it is tried again, while the match plays.
  syncer_.Commit(match);
  if (tail->frames_lost > 0) {
    Log(LogLevel::kWarning, {match}, "its journal is damaged at byte {}, so it goes back {} frames",
        tail->stored, tail->frames_lost);
  }

  if (stored.saved.end) return stored;
  stored.journal = std::make_unique<FileJournal>(
      *files, [this] { syncer_.OnChange(); }, tail->stored, std::move(tail->bookmarks));
  return stored;
}

}  // namespace tickgate
