#include "server/host/store/results.h"

#include "server/host/common/log.h"
#include "server/host/store/labels.h"
#include "server/host/store/match_events.h"
#include "server/host/store/remake.h"
#include "server/host/store/resume_files.h"

namespace tickgate {

Result<std::optional<std::string>> Results::Read(MatchId match) const {
  const Disk::Path path = MatchPaths(data_, match).result;
  const Result<FileBytes> file = disk_.Read(path);
  if (!file.ok() && !disk_.Lacks(path)) return file.error();
  if (!file.ok() || !IsResult(file->bytes, match)) return std::optional<std::string>();
  return std::optional(std::string(file->bytes.begin(), file->bytes.end()));
}

Result<Results::Lookup> Results::Find(MatchId match) {
  {
    const std::lock_guard lock(mutex_);
    if (const auto found = remakes_.find(match); found != remakes_.end()) {
      Result<Lookup> lookup = found->second;
      if (!lookup.ok() || !lookup->being_made) remakes_.erase(found);
      return lookup;
    }
  }
  Result<std::optional<std::string>> result = Read(match);
  if (!result.ok()) return result.error();
  if (*result || disk_.Lacks(MatchPaths(data_, match).journal)) return Lookup{std::move(*result)};

  const Lookup later{.being_made = true};
  const std::lock_guard lock(mutex_);
  if (!remakes_.emplace(match, later).second) return later;
  worker_.Post([this, match] {
    Result<Lookup> lookup = Remake(match);
    const std::lock_guard done(mutex_);
    remakes_.erase(match);
    if (!lookup.ok() || !lookup->result) remakes_.emplace(match, std::move(lookup));
  });
  return later;
}

Result<Results::Lookup> Results::Remake(MatchId match) {
  Result<std::optional<std::string>> result = FromFeed(match);
  if (!*result) result = FromReplay(match);
  if (!result.ok()) return result.error();
  if (!*result) return Lookup{};
  if (auto error = WriteAndSync(disk_, MatchPaths(data_, match).result, BytesOf(**result))) {
    return *error;
  }
  LogLine(LogLevel::kWarning, {match}, "its result was missing or damaged, and is made again");
  on_remade_(match);
  return Lookup{std::move(*result)};
}

std::optional<std::string> Results::FromFeed(MatchId match) {
  EventFeed::Lives lives = feed_.LivesOf({match});
  const std::vector<FeedEvent>& life = lives[match];
  if (life.empty() || life.back().kind != FeedEvent::Kind::kEnded) return std::nullopt;
  std::string result = ResultIn(life.back());
  if (!IsResult(BytesOf(result), match)) return std::nullopt;
  return result;
}

Result<std::optional<std::string>> Results::FromReplay(MatchId match) {
  const MatchPaths paths(data_, match);
  const Result<FileBytes> replay = disk_.Read(paths.journal);
  if (!replay.ok()) return replay.error();
  Result<MatchReport> report = RemakeReport(replay->bytes, registry_, stopping_.get_token());
  if (!report.ok() || report->status.id != match) {
    Log(LogLevel::kWarning, {match}, "has no result, and its replay gives none: {}",
        report.ok() ? "it is another match's" : report.error().message);
    return std::optional<std::string>();
  }
  const Result<std::shared_ptr<const Labels>> labels = ReadLabels(disk_, paths.labels);
  if (!labels.ok()) return labels.error();
  report->labels = *labels;
  return std::optional(MatchJson(*report));
}

}  // namespace tickgate
