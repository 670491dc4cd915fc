#include "server/host/store/match_files.h"

#include <utility>

#include "server/host/store/match_events.h"

namespace tickgate {
namespace {

// Of all the journals that wait for a failing disk, and of any one that waits for a slow one.
constexpr size_t kMostUnsyncedBytes = size_t{64} << 20U;
// A rename and a sync of its folder, for each of two files.
constexpr size_t kPublishingSteps = 4;
// While the disk fails, a match's players could otherwise come and go until memory ran out.
constexpr size_t kMostWaitingEvents = 1024;

Result<std::unique_ptr<AppendFile>> OpenDraft(Disk& disk, const Disk::Path& path,
                                              UnsyncedBytes& total) {
  Result<std::unique_ptr<DiskFile>> file = disk.Open(DraftOf(path), Disk::Opening::kEmpty);
  if (!file.ok()) return file.error();
  return std::make_unique<AppendFile>(std::move(*file), Bytes(), total);
}

Result<std::unique_ptr<AppendFile>> OpenCut(Disk& disk, const Disk::Path& path, size_t size,
                                            UnsyncedBytes& total) {
  Result<std::unique_ptr<DiskFile>> file = disk.Open(path, Disk::Opening::kExisting);
  if (!file.ok()) return file.error();
  const Result<FileBytes> held = disk.Read(path);
  if (!held.ok()) return held.error();
  if (held->bytes.size() < size) return Error{path.string() + " has shrunk"};
  if (held->bytes.size() > size) {
    // Unless the cut is synced, a power cut could bring old records back among the new.
    if (auto error = (*file)->Truncate(size)) return *error;
    if (auto error = (*file)->Sync()) return *error;
  }
  return std::make_unique<AppendFile>(std::move(*file), held->bytes.first(size), total);
}

}  // namespace

Result<std::shared_ptr<MatchFiles>> MatchFiles::Create(Disk& disk, const MatchPaths& paths,
                                                       const SeatsFile::Contents& seats,
                                                       UnsyncedBytes& total, EventFeed& feed) {
  auto journal = OpenDraft(disk, paths.journal, total);
  if (!journal.ok()) return journal.error();
  auto seats_file = OpenDraft(disk, paths.seats, total);
  if (!seats_file.ok()) {
    disk.Remove(DraftOf(paths.journal));
    return seats_file.error();
  }
  return std::shared_ptr<MatchFiles>(
      new MatchFiles(disk, paths, seats, std::move(*seats_file), std::move(*journal), total, feed));
}

Result<std::shared_ptr<MatchFiles>> MatchFiles::Reopen(Disk& disk, const MatchPaths& paths,
                                                       const SeatsFile::Contents& seats,
                                                       size_t stored, UnsyncedBytes& total,
                                                       EventFeed& feed) {
  auto journal = OpenCut(disk, paths.journal, stored, total);
  if (!journal.ok()) return journal.error();
  auto seats_file = OpenCut(disk, paths.seats, seats.stored, total);
  if (!seats_file.ok()) return seats_file.error();
  std::shared_ptr<MatchFiles> files(
      new MatchFiles(disk, paths, seats, std::move(*seats_file), std::move(*journal), total, feed));
  files->publishing_steps_ = kPublishingSteps;
  return files;
}

MatchFiles::MatchFiles(Disk& disk, const MatchPaths& paths, const SeatsFile::Contents& seats,
                       std::unique_ptr<AppendFile> seats_file, std::unique_ptr<AppendFile> journal,
                       UnsyncedBytes& total, EventFeed& feed)
    : disk_(disk),
      paths_(paths),
      total_(total),
      feed_(feed),
      journal_(std::move(journal)),
      seats_(disk, paths.seats, seats, std::move(seats_file), total) {}

bool MatchFiles::AppendRecords(Bytes records) {
  if (total_ > kMostUnsyncedBytes &&
      (journal_->behind() || journal_->unsynced() > kMostUnsyncedBytes)) {
    truncated_ = true;
  }
  return !truncated_ && journal_->Append(records) && !seats_.behind();
}

bool MatchFiles::SaveAdmissions(Bytes admissions) {
  return seats_.Save(admissions) && !truncated_ && !journal_->behind();
}

void MatchFiles::SaveCheckpoint(Checkpoint checkpoint) {
  const std::lock_guard lock(waiting_mutex_);
  if (!truncated_) checkpoint_ = std::move(checkpoint);
}

std::optional<Checkpoint> MatchFiles::TakeCheckpoint() {
  const std::lock_guard lock(waiting_mutex_);
  return std::exchange(checkpoint_, std::nullopt);
}

void MatchFiles::SaveResult(MatchId match, std::string json) {
  const std::lock_guard lock(waiting_mutex_);
  if (!std::exchange(has_result_, true)) result_.emplace(match, std::move(json));
}

void MatchFiles::KeepResult() {
  const std::lock_guard lock(waiting_mutex_);
  has_result_ = true;
}

bool MatchFiles::owes_result() const {
  const std::lock_guard lock(waiting_mutex_);
  return result_.has_value();
}

void MatchFiles::Tell(FeedEvent event) {
  const std::lock_guard lock(waiting_mutex_);
  if (event.kind == FeedEvent::Kind::kStarted && std::exchange(start_told_, true)) return;
  if (event.kind == FeedEvent::Kind::kEnded
          ? !std::exchange(end_told_, true)
          : !has_result_ && !end_told_ && events_.size() < kMostWaitingEvents) {
    events_.push_back(std::move(event));
  }
}

void MatchFiles::NoteStartTold() {
  const std::lock_guard lock(waiting_mutex_);
  start_told_ = true;
}

void MatchFiles::NoteEndTold() {
  const std::lock_guard lock(waiting_mutex_);
  end_told_ = true;
}

std::optional<Error> MatchFiles::Commit() {
  const std::lock_guard committing(commit_mutex_);
  return CommitLocked();
}

std::optional<Error> MatchFiles::Establish() {
  const std::lock_guard committing(commit_mutex_);
  std::optional<Error> error = CommitLocked();
  // The feed may have told of it, so whatever else failed must be tried again.
  if (publishing_steps_ == kPublishingSteps) return std::nullopt;
  discarded_ = discarded_ || error;
  return error;
}

std::optional<Error> MatchFiles::CommitLocked() {
  if (discarded_ || seats_.empty()) return std::nullopt;
  // Taken first, so that the journal's end is on the disk before the result is.
  std::unique_lock lock(waiting_mutex_);
  const auto result = result_;
  lock.unlock();

  // Either is worth having without the other.
  std::optional<Error> error = journal_->Sync();
  if (auto failure = seats_.Sync()) error = std::move(failure);
  if (!error) error = Publish();
  if (publishing_steps_ < kPublishingSteps) return error;
  if (result) {
    if (auto failure = WriteAndSync(disk_, paths_.result, BytesOf(result->second))) return failure;
    Tell(DescribeEnding(result->first, result->second));
  }
  lock.lock();
  if (result) result_.reset();
  std::vector<FeedEvent> events = std::exchange(events_, {});
  lock.unlock();
  for (FeedEvent& event : events) last_cursor_ = feed_.Add(std::move(event));
  if (auto failure = feed_.Commit(last_cursor_)) return failure;
  return error;
}

// The seats file goes first: one with no journal is known for a leftover, but a journal with no
// seats file would pass for a match that is over.
std::optional<Error> MatchFiles::Publish() {
  for (; publishing_steps_ < kPublishingSteps; ++publishing_steps_) {
    const Disk::Path& file = publishing_steps_ < 2 ? paths_.seats : paths_.journal;
    auto error = publishing_steps_ % 2 == 0 ? disk_.Rename(DraftOf(file), file)
                                            : disk_.SyncFolder(file.parent_path());
    if (error) return error;
  }
  return std::nullopt;
}

void MatchFiles::Discard() {
  const std::lock_guard committing(commit_mutex_);
  discarded_ = true;
  disk_.Remove(DraftOf(paths_.journal));
  disk_.Remove(DraftOf(paths_.seats));
  // In the opposite order to Publish.
  if (publishing_steps_ > 2 &&
      (disk_.Remove(paths_.journal) || disk_.SyncFolder(paths_.journal.parent_path()))) {
    return;
  }
  if (publishing_steps_ > 0) disk_.Remove(paths_.seats);
  if (!disk_.Lacks(paths_.labels)) disk_.Remove(paths_.labels);
}

}  // namespace tickgate
