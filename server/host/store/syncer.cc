#include "server/host/store/syncer.h"

#include <algorithm>
#include <latch>
#include <utility>
#include <vector>

#include "server/host/common/log.h"
#include "sim/core/check.h"

namespace tickgate {
namespace {

// A disk that takes this long over a round counts as failing.
constexpr Duration kLongestRound = std::chrono::seconds(10);
constexpr Duration kSlowRound = std::chrono::seconds(1);
// One after another, a thousand syncs would outlast the second on a disk across a network.
constexpr size_t kSyncsAtOnce = 16;

// Calls `task` with each index, on this thread and on any of the scheduler's that come in time.
void ShareOut(size_t count, Scheduler& scheduler, const std::function<void(size_t)>& task) {
  const auto next = std::make_shared<std::atomic<size_t>>(0);
  const auto done = std::make_shared<std::latch>(count);
  const auto take = [next, done, count, &task] {
    for (size_t index = (*next)++; index < count; index = (*next)++) {
      task(index);
      done->count_down();
    }
  };
  for (size_t lane = 1; lane < std::min(count, kSyncsAtOnce); ++lane) scheduler.Post(take);
  take();
  done->wait();
}

}  // namespace

void Syncer::Add(MatchId match, std::shared_ptr<MatchFiles> files) {
  const std::lock_guard lock(mutex_);
  TICKGATE_CHECK(entries_.emplace(match, Entry{std::move(files)}).second);
}

std::shared_ptr<MatchFiles> Syncer::Find(MatchId match) const {
  const std::lock_guard lock(mutex_);
  const auto found = entries_.find(match);
  return found == entries_.end() ? nullptr : found->second.files;
}

std::shared_ptr<MatchFiles> Syncer::Remove(MatchId match) {
  const std::lock_guard lock(mutex_);
  failing_.erase(match);
  const auto node = entries_.extract(match);
  return node ? node.mapped().files : nullptr;
}

void Syncer::Close(MatchId match, std::function<void()> then) {
  const std::lock_guard lock(mutex_);
  const auto found = entries_.find(match);
  if (found == entries_.end()) return;
  found->second.on_closed = std::move(then);
  chores_.Post([this, match] { Commit(match); });
}

bool Syncer::empty() const {
  const std::lock_guard lock(mutex_);
  return entries_.empty();
}

void Syncer::OnChange() {
  if (round_is_due_ || round_is_due_.exchange(true)) return;
  rounds_.At(rounds_.Now() + kDelay, [this] { Round(); });
}

void Syncer::OnCreateFailed(size_t bytes) {
  const std::lock_guard lock(mutex_);
  probe_bytes_ = bytes;
  OnChange();
}

DiskHealth Syncer::health() const {
  const std::lock_guard lock(mutex_);
  const Duration this_round = round_began_ ? rounds_.Now() - *round_began_ : Duration();
  return {!failing_.empty() || probe_bytes_ || this_round > kLongestRound,
          std::max(last_round_, this_round)};
}

std::optional<Error> Syncer::Commit(MatchId match) {
  std::unique_lock lock(mutex_);
  auto found = entries_.find(match);
  if (found == entries_.end()) return std::nullopt;
  // Only a commit that begins after Close is sure to have everything.
  const Entry entry = found->second;
  lock.unlock();
  std::optional<Error> error = entry.files->Commit();

  lock.lock();
  found = entries_.find(match);
  if (found == entries_.end() || found->second.files != entry.files) return error;
  const bool changed = error ? failing_.insert(match).second : failing_.erase(match) > 0;
  if (!error && entry.on_closed) {
    chores_.Post(entry.on_closed);
    entries_.erase(found);
  }
  lock.unlock();
  if (error) OnChange();
  if (changed && error) {
    Log(LogLevel::kError, {match}, "waits in memory for the disk: {}", error->message);
  } else if (changed) {
    LogLine(LogLevel::kInfo, {match}, "the disk has caught up with it");
  }
  return error;
}

void Syncer::Round() {
  const std::lock_guard one_round(round_mutex_);
  round_is_due_ = false;
  const Instant began = rounds_.Now();
  std::vector<std::pair<MatchId, std::shared_ptr<MatchFiles>>> open;
  std::unique_lock lock(mutex_);
  round_began_ = began;
  open.reserve(entries_.size());
  for (const auto& [match, entry] : entries_) open.emplace_back(match, entry.files);
  lock.unlock();

  for (const auto& [match, files] : open) files->BeginSync();
  ShareOut(open.size(), rounds_,
           [&](size_t index) { Sync(open[index].first, *open[index].second); });
  Probe();

  const Duration took = rounds_.Now() - began;
  lock.lock();
  round_began_.reset();
  const bool was_slow = std::exchange(last_round_, took) > kSlowRound;
  lock.unlock();
  if (took <= kSlowRound || was_slow) return;
  Log(LogLevel::kWarning, {}, "the disk is slow: syncing {} journals took {} ms", open.size(),
      took / std::chrono::milliseconds(1));
}

void Syncer::Sync(MatchId match, MatchFiles& files) {
  // It follows its frames to the disk, so it never stands for any that were lost.
  std::optional<Checkpoint> checkpoint = files.TakeCheckpoint();
  if (Commit(match) || !checkpoint) return;
  chores_.Post([this, match, saved = std::move(*checkpoint)] {
    if (!Find(match)) return;
    // The older checkpoint and the frames after it still give the same match.
    if (auto error = WriteCheckpoint(disk_, MatchPaths(folder_, match).checkpoint, saved)) {
      LogLine(LogLevel::kWarning, {match}, error->message);
    }
  });
}

void Syncer::Probe() {
  std::unique_lock lock(mutex_);
  if (!probe_bytes_) return;
  const std::vector<uint8_t> filler(*probe_bytes_);
  lock.unlock();
  const MatchPaths paths(folder_, {});
  bool works = true;
  for (const Disk::Path& draft : {DraftOf(paths.journal), DraftOf(paths.seats)}) {
    const Result<std::unique_ptr<DiskFile>> file = disk_.Open(draft, Disk::Opening::kEmpty);
    works = works && file.ok() && !(*file)->Write(0, filler) && !(*file)->Sync();
    disk_.Remove(draft);
  }
  if (!works) return OnChange();
  LogLine(LogLevel::kInfo, {}, "the disk takes new matches again");
  lock.lock();
  probe_bytes_.reset();
}

}  // namespace tickgate
