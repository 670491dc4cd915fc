// The routes that show a scenario or a replay.
#include "tools/studio/logs/log_json.h"
#include "tools/studio/recording/synopsis.h"
#include "tools/studio/routes/held_recordings.h"
#include "tools/studio/routes/routes.h"

namespace tickgate::studio {
namespace {

constexpr int64_t kMaxShots = 64;
constexpr int64_t kMaxLogFrames = 10'000;
constexpr int64_t kMaxLogRows = 1000;

Json Preview(Studio& studio, const Json& request) {
  std::vector<Imported> read;
  const LoadedPack loaded = LoadFiles(studio, request, read);
  if (loaded.pack == nullptr) throw Refusal(loaded.errors.front().message);
  if (loaded.pack->scenario == nullptr) throw Refusal("the pack has no scenario");
  return Hold(
      studio,
      Take(Recording::OfScenario(loaded.pack, *loaded.pack->scenario, Rate(request.at("hz")))),
      std::nullopt);
}

Json Replay(Studio& studio, const Json& request) {
  ReplayFeed feed(Take(studio.folder.Locate(request.at("name"))), studio.registry);
  Recording recording = Take(feed.Begin());
  return Hold(studio, std::move(recording), std::move(feed));
}

Json Progress(Studio& studio, const Json& request) {
  HeldRecording& held = HeldRecordingOf(studio, request);
  return Advance(request.at("recording"), held);
}

Json Shots(Studio& studio, const Json& request) {
  const int64_t from = Whole(request.at("from"), 0, kMaxRecordingFrames);
  return ShotsJson(
      HeldRecordingOf(studio, request).recording, from,
      Whole(request.at("to"), from, from + kMaxShots),
      static_cast<uint32_t>(Whole(request.at("unit"), 0, UINT32_MAX)),
      static_cast<int32_t>(Whole(request.value("team", Json(0)), INT32_MIN, INT32_MAX)));
}

Json Walls(Studio& studio, const Json& request) {
  return MapJson(HeldRecordingOf(studio, request).recording);
}

Json Log(Studio& studio, const Json& request) {
  const Recording& recording = HeldRecordingOf(studio, request).recording;
  const Json& kind = request.at("kind");
  LogQuery query{.kind = kind == "input"   ? LogKind::kInput
                         : kind == "event" ? LogKind::kEvent
                                           : LogKind::kGate,
                 .only_odd = request.at("onlyOdd"),
                 .only_players = request.at("onlyPlayers"),
                 .unit = static_cast<uint32_t>(Whole(request.at("unit"), 0, UINT32_MAX)),
                 .text = request.at("text"),
                 .frame = Whole(request.at("frame"), 0, INT64_MAX),
                 .rows = Whole(request.at("rows"), 1, kMaxLogRows)};
  if (request.contains("first")) query.first = Whole(request.at("first"), 0, INT32_MAX);
  return LogJson(recording, query);
}

Json Inputs(Studio& studio, const Json& request) {
  const int64_t from = Whole(request.at("from"), 0, kMaxRecordingFrames);
  return InputsJson(HeldRecordingOf(studio, request).recording, from,
                    Whole(request.at("to"), from, from + 2 * kMaxLogFrames));
}

Json Recorded(Studio& studio, const Json& request) {
  const auto number = [&](const char* key) {
    return static_cast<uint32_t>(Whole(request.at(key), 0, UINT32_MAX));
  };
  return ExcerptJson(*HeldRecordingOf(studio, request).recording.pack(), HeadingIn(request),
                     {number("fileIndex"), number("line"), number("column")},
                     request.at("key").get<std::string>());
}

Json Dates(Studio& studio, const Json& request) {
  Json dates = Json::array();
  for (const Json& name : request.at("names")) {
    const Result<std::filesystem::path> path = studio.folder.Locate(name);
    dates.push_back(path.ok() ? WrittenJson(*path) : Json());
  }
  return dates;
}

Json Synopsis(Studio& studio, const Json& request) {
  return Take(SynopsisJson(Take(studio.folder.Locate(request.at("name"))), studio.registry));
}

Json FirstRuns(Studio& studio, const Json& request) {
  return FirstRunsJson(HeldRecordingOf(studio, request).recording, kMaxLogFrames);
}

}  // namespace

std::span<const Route> RecordingRoutes() {
  static constexpr Route kRoutes[] = {
      {"/api/preview", Preview},   {"/api/replay", Replay},       {"/api/progress", Progress},
      {"/api/shots", Shots},       {"/api/walls", Walls},         {"/api/log", Log},
      {"/api/inputs", Inputs},     {"/api/excerpt", Recorded},    {"/api/dates", Dates},
      {"/api/synopsis", Synopsis}, {"/api/firstRuns", FirstRuns},
  };
  return kRoutes;
}

}  // namespace tickgate::studio
