#include "tools/studio/recording/replay_feed.h"

#include <memory>
#include <system_error>
#include <utility>
#include <vector>

#include <absl/strings/numbers.h>
#include <absl/strings/str_split.h>

#include "proto/replay/player.h"
#include "tools/io/files.h"
#include "tools/studio/disk/folder.h"

namespace tickgate::studio {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMaxDesyncs = 200;

// Whether the dump could be read, and is of the same match as `world`.
bool RestoreDump(const fs::path& path, Simulation& world) {
  std::error_code error;
  if (!fs::is_regular_file(fs::symlink_status(path, error))) return false;
  const Result<MappedFile> file = MappedFile::Open(path);
  if (!file.ok()) return false;
  Result<ReplayReader> reader = ReplayReader::Open(file->bytes());
  if (!reader.ok()) return false;
  const Result<Record> record = reader->Next();
  const auto* snapshot = record.ok() ? std::get_if<SnapshotRecord>(&*record) : nullptr;
  return snapshot != nullptr && !world.Restore(snapshot->state);
}

std::optional<Difference> CompareDumps(const std::string& stem, const Recording& recording) {
  Simulation server(recording.pack(), recording.world().setup(), Side::kClient);
  Simulation client(recording.pack(), recording.world().setup(), Side::kClient);
  if (!RestoreDump(stem + ".server.tgs", server) || !RestoreDump(stem + ".client.tgs", client)) {
    return std::nullopt;
  }
  return server.Compare(client);
}

}  // namespace

Result<Recording> ReplayFeed::Begin() {
  const Result<MappedFile> file = MappedFile::Open(path_);
  if (!file.ok()) return file.error();
  Result<ReplayPlayer> opened = ReplayPlayer::Open(file->bytes(), registry_);
  if (!opened.ok()) return Error{path_.filename().string() + ": " + opened.error().message};
  if (opened->header().state_dump) return Error{"this is a state dump; open its match's replay"};
  match_ = opened->header().match;

  // The player has vetted the pack, and is kept only as its owner.
  const auto player = std::make_shared<ReplayPlayer>(std::move(*opened));
  const std::shared_ptr<const Pack> pack(player, &player->simulation().pack());
  const Setup& setup = player->simulation().setup();
  return Recording(pack, setup, UnitNames(*pack, setup));
}

void ReplayFeed::Feed(Recording& recording, Deadline deadline) {
  caught_up_ = true;
  if (!end_ && recording.cut().empty()) {
    if (auto error = ReadOn(recording, deadline)) recording.Cut(error->message);
  }
  was_caught_up_ = was_caught_up_ || caught_up_;
  FindDesyncs(recording);
}

std::optional<Error> ReplayFeed::ReadOn(Recording& recording, Deadline deadline) {
  const Result<MappedFile> file = MappedFile::Open(path_);
  if (!file.ok()) return file.error();
  Result<ReplayReader> reader = ReplayReader::Open(file->bytes());
  if (!reader.ok()) return reader.error();
  if (reader->header().match != match_) return Error{"another match has replaced the file"};
  // This fails once the finished journal is compressed, and reading then starts over.
  if (last_ && reader->Jump(*last_)) std::ignore = reader->Next();

  while (recording.cut().empty()) {
    const Bookmark here{reader->offset(), reader->next_frame()};
    const Result<Record> record = reader->Next();
    if (!record.ok()) return reader->AtTornTail() ? std::nullopt : std::optional(record.error());
    last_ = here;
    if (const auto* frames = std::get_if<FramesRecord>(&*record)) recording.Add(*frames);
    if (const auto* end = std::get_if<EndRecord>(&*record)) {
      recording.Expect({end->next_frame, end->digest});
      end_ = end->reason;
      break;
    }
    if (std::chrono::steady_clock::now() > deadline) {
      caught_up_ = false;
      break;
    }
  }
  return std::nullopt;
}

bool ReplayFeed::live() const { return unfinished() && IsGrowing(path_); }

// The dumps are named MATCH.frameF.WHO.server.tgs and MATCH.frameF.WHO.client.tgs.
void ReplayFeed::FindDesyncs(const Recording& recording) {
  const std::string prefix = path_.stem().string() + ".frame";
  std::error_code error;
  for (const fs::path& path : fs::directory_iterator(path_.parent_path(), error)) {
    const std::string name = path.filename().string();
    if (!name.starts_with(prefix) || desyncs_.size() == kMaxDesyncs) continue;
    const std::vector<std::string> parts = absl::StrSplit(name.substr(prefix.size()), '.');
    int64_t frame = 0;
    if (parts.size() != 4 || parts[3] != "tgs" || !absl::SimpleAtoi(parts[0], &frame)) continue;
    const std::string stem = (path.parent_path() / path.stem().stem()).string();
    Desync& desync = desyncs_.try_emplace(stem, Desync{frame, parts[1]}).first->second;
    if (parts[2] == "client" && !desync.difference)
      desync.difference = CompareDumps(stem, recording);
  }
}

}  // namespace tickgate::studio
