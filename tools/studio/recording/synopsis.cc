#include "tools/studio/recording/synopsis.h"

#include <sys/stat.h>

#include <nlohmann/json.hpp>

#include "proto/replay/player.h"
#include "sim/core/decimal.h"
#include "tools/io/files.h"

namespace tickgate::studio {
namespace {

constexpr FrameNumber kAfterAll{INT64_MAX};

// Whether a replay without an end is sound as far as it goes.
bool IsMerelyUnfinished(Bytes file, FrameNumber played) {
  Result<ReplayReader> reader = ReplayReader::Open(file);
  if (!reader.ok()) return false;
  reader->SeekSnapshot(kAfterAll);
  for (Result<Record> record = reader->Next(); record.ok(); record = reader->Next()) {
    if (std::holds_alternative<EndRecord>(*record)) return false;
  }
  return reader->AtTornTail() && reader->next_frame() == played;
}

}  // namespace

Json WrittenJson(const std::filesystem::path& path) {
  struct stat status = {};
  if (stat(path.c_str(), &status) != 0) return nullptr;
  return int64_t{status.st_mtim.tv_sec} * 1000 + status.st_mtim.tv_nsec / 1'000'000;
}

Result<Json> SynopsisJson(const std::filesystem::path& path, const Registry& registry) {
  const Result<MappedFile> file = MappedFile::Open(path);
  if (!file.ok()) return file.error();
  Result<ReplayPlayer> player = ReplayPlayer::Open(file->bytes(), registry);
  if (!player.ok()) return player.error();
  if (player->header().state_dump) return Error{"it is a state dump"};
  player->Seek(kAfterAll);
  const Simulation& world = player->simulation();
  if (player->error() && !IsMerelyUnfinished(file->bytes(), world.next_frame())) {
    return *player->error();
  }
  const Outcome outcome = world.outcome();
  Json scores = Json::array();
  for (const auto& [team, name, score] : outcome.scores) {
    scores.push_back({{"team", team}, {"name", name}, {"score", ToDecimal(score)}});
  }
  return Json{{"seats", world.setup().seats},
              {"hz", world.setup().hz},
              {"frames", world.next_frame().value},
              {"end", player->end() ? NameOf(player->end()->reason) : ""},
              {"scores", std::move(scores)},
              {"winner", outcome.winner ? Json(*outcome.winner) : Json()}};
}

}  // namespace tickgate::studio
