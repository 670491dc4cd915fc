#include "server/host/store/match_store.h"

#include <utility>

#include "proto/replay/compact.h"
#include "server/host/common/hex_text.h"
#include "server/host/common/log.h"
#include "server/host/store/file_journal.h"
#include "server/host/store/labels.h"
#include "server/host/store/match_events.h"
#include "tools/io/files.h"

namespace tickgate {
namespace {

namespace fs = std::filesystem;

// Drafts, and checkpoints and labels that have no match, are left by a server that was killed.
void DeleteLeftovers(Disk& disk, const fs::path& data, const fs::path& folder) {
  for (const fs::path& path : disk.List(folder)) {
    const std::optional<MatchId> match = ParseMatchName(path.filename().string().substr(0, 16));
    if (!match) continue;
    const MatchPaths paths(data, *match);
    const bool orphan =
        (path == paths.checkpoint && disk.Lacks(paths.seats)) ||
        (path == paths.labels && disk.Lacks(paths.journal) && disk.Lacks(paths.result));
    if (orphan || path.extension() == kDraftExtension) disk.Remove(path);
  }
}

}  // namespace

Result<std::unique_ptr<MatchStore>> MatchStore::Open(const fs::path& folder,
                                                     const Registry& registry,
                                                     RetentionLimits limits,
                                                     StorePlatform platform) {
  const auto refuse = [&](const Error& error) {
    return Error{"can't keep data in " + folder.string() + ": " + error.message};
  };
  Disk& disk = *platform.disk;
  const fs::path resume = MatchPaths::ResumeFolder(folder);
  const fs::path events = folder / "events";
  const std::vector folders = {resume, MatchPaths::ResultsFolder(folder), events, folder};
  for (const fs::path& each : folders) {
    if (auto error = disk.MakeFolder(each)) return refuse(*error);
  }
  Result<std::shared_ptr<void>> claim = disk.Claim(resume);
  if (!claim.ok()) return refuse(claim.error());
  if (*claim == nullptr) return Error{"another server is using " + folder.string()};
  for (const fs::path& each : folders) {
    DeleteLeftovers(disk, folder, each);
    // A server that was killed may have left names unsynced, and this one will rely on them.
    if (auto error = disk.SyncFolder(each)) return refuse(*error);
  }
  Result<std::unique_ptr<EventFeed>> feed = EventFeed::Open(disk, events);
  if (!feed.ok()) return refuse(feed.error());
  return std::unique_ptr<MatchStore>(new MatchStore(folder, std::move(*claim), std::move(*feed),
                                                    registry, limits, std::move(platform)));
}

MatchStore::MatchStore(fs::path folder, std::shared_ptr<void> claim,
                       std::unique_ptr<EventFeed> feed, const Registry& registry,
                       RetentionLimits limits, StorePlatform platform)
    : folder_(std::move(folder)),
      claim_(std::move(claim)),
      feed_(std::move(feed)),
      registry_(registry),
      limits_(limits),
      platform_(std::move(platform)),
      disk_(*platform_.disk),
      syncer_(disk_, folder_, *platform_.syncs, *platform_.chores),
      results_(disk_, folder_, *feed_, registry, *platform_.remakes,
               [this](MatchId match) { OnResultRemade(match); }),
      retention_(disk_, folder_, limits) {
  platform_.chores->Post([this] { Prune(); });
}

// NOLINTNEXTLINE(bugprone-exception-escape): only for want of memory.
MatchStore::~MatchStore() {
  results_.Stop();
  platform_.remakes->Finish();
  platform_.syncs->Finish();
  syncer_.Round();
  platform_.chores->Finish();
}

Result<std::unique_ptr<Journal>> MatchStore::StartJournal(const MatchConfig& config,
                                                          const MatchHome& home) {
  if (syncer_.Find(config.id)) return Error{"a match with that id exists"};
  const MatchPaths paths(folder_, config.id);
  const auto files = MatchFiles::Create(disk_, paths, {config, home}, unsynced_, *feed_);
  if (!files.ok()) return FailToCreate(config, files.error());
  if (auto error =
          config.labels ? WriteLabels(disk_, paths.labels, *config.labels) : std::nullopt) {
    (*files)->Discard();
    return FailToCreate(config, *error);
  }
  (*files)->Tell(DescribeEvent(FeedEvent::Kind::kCreated, config));
  syncer_.Add(config.id, *files);
  auto journal = std::make_unique<FileJournal>(*files, [this] { syncer_.OnChange(); });
  journal->Begin(packs_.HeaderOf(config));
  return std::unique_ptr<Journal>(std::move(journal));
}

std::optional<Error> MatchStore::Establish(const MatchConfig& config) {
  const std::shared_ptr<MatchFiles> files = syncer_.Find(config.id);
  const std::optional<Error> error = files ? files->Establish() : std::nullopt;
  if (!error) return std::nullopt;
  Discard(config.id);
  return FailToCreate(config, *error);
}

Error MatchStore::FailToCreate(const MatchConfig& config, const Error& error) {
  constexpr size_t kBesidesThePack = 8192;
  Log(LogLevel::kError, {config.id}, "isn't created: {}", error.message);
  syncer_.OnCreateFailed(packs_.HeaderOf(config).pack.size() + kBesidesThePack);
  return error;
}

void MatchStore::Discard(MatchId match) {
  if (const std::shared_ptr<MatchFiles> files = syncer_.Remove(match)) files->Discard();
}

bool MatchStore::IsWhole(MatchId match) const {
  const std::shared_ptr<MatchFiles> files = syncer_.Find(match);
  return files && !files->truncated();
}

void MatchStore::Tell(FeedEvent event) {
  const std::shared_ptr<MatchFiles> files = syncer_.Find(event.match);
  if (!files) return;
  files->Tell(std::move(event));
  syncer_.OnChange();
}

void MatchStore::SaveResult(MatchId match, std::string json) {
  const std::shared_ptr<MatchFiles> files = syncer_.Find(match);
  if (!files) return;
  files->SaveResult(match, std::move(json));
  platform_.chores->Post([this, match] { syncer_.Commit(match); });
}

void MatchStore::Archive(MatchId match) {
  syncer_.Close(match, [this, match] { Compact(match); });
}

void MatchStore::Compact(MatchId match) {
  const MatchPaths paths(folder_, match);
  disk_.Remove(paths.seats);
  disk_.Remove(paths.checkpoint);
  const Result<FileBytes> journal = disk_.Read(paths.journal);
  const auto compact = [&](const ByteSink& sink) { return CompactReplay(journal->bytes, sink); };
  // If a power cut undoes any of this, the journal is as good a replay.
  if (auto error = journal.ok() ? WriteWhole(disk_, paths.journal, compact) : journal.error()) {
    Log(LogLevel::kWarning, {match}, "its replay stays uncompressed: {}", error->message);
  }
  retention_.Add(match, paths.journal);
  Release(match);
}

void MatchStore::Release(MatchId match) {
  const MatchPaths paths(folder_, match);
  retention_.Add(match, paths.result);
  retention_.Add(match, paths.labels);
  retention_.Release(match);
  Prune();
}

void MatchStore::Prune() {
  feed_->Prune(limits_);
  const Retention::Time now = std::chrono::system_clock::now();
  const std::optional<Retention::Time> next = retention_.Prune(now);
  if (!next || next_pruning_ != kNoDeadline) return;
  next_pruning_ = platform_.chores->Now() + (*next - now);
  platform_.chores->At(next_pruning_, [this] {
    next_pruning_ = kNoDeadline;
    Prune();
  });
}

void MatchStore::SaveDesync(const MatchConfig& config, const DesyncReport& report) {
  const std::string name = DumpsName(config.id, report);
  const auto save = [&](const char* suffix, const std::vector<uint8_t>& state) {
    if (state.empty()) return;
    platform_.chores->Post(
        [this, path = folder_ / (name + suffix), config, frame = report.frame, state] {
          const std::vector<uint8_t> dump = EncodeStateDump(packs_.HeaderOf(config), frame, state);
          if (auto error = WriteWhole(disk_, path, dump)) {
            LogLine(LogLevel::kWarning, {config.id}, error->message);
          }
          retention_.Add(config.id, path);
        });
  };
  save(".server.tgs", report.server_state);
  save(".client.tgs", report.client_state);
}

bool MatchStore::Knows(MatchId match) const {
  const MatchPaths paths(folder_, match);
  return !disk_.Lacks(paths.journal) || !disk_.Lacks(paths.result);
}

Result<std::optional<FileBytes>> MatchStore::ReplayOf(MatchId match) {
  if (auto error = Commit(match)) return *error;
  const fs::path path = MatchPaths(folder_, match).journal;
  const Result<FileBytes> file = disk_.Read(path);
  if (file.ok()) return std::optional(*file);
  if (disk_.Lacks(path)) return std::optional<FileBytes>();
  return file.error();
}

Result<Results::Lookup> MatchStore::ResultOf(MatchId match) {
  const std::shared_ptr<MatchFiles> files = syncer_.Find(match);
  if (auto error = Commit(match); error && files && files->owes_result()) return *error;
  return results_.Find(match);
}

void MatchStore::OnResultRemade(MatchId match) {
  // An open match's files are counted when it is archived.
  if (!syncer_.Find(match)) platform_.chores->Post([this, match] { Release(match); });
}

}  // namespace tickgate
