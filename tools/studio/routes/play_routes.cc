// The routes by which a designer plays against bots.
#include "tools/studio/play/play_json.h"
#include "tools/studio/routes/held_recordings.h"
#include "tools/studio/routes/routes.h"

namespace tickgate::studio {
namespace {

Play& PlayOf(HeldRecording& held) {
  if (!held.play) throw Refusal("this preview is no play");
  return *held.play;
}

Json Begin(Studio& studio, const Json& request) {
  std::vector<Imported> read;
  const LoadedPack loaded = LoadFiles(studio, request, read);
  if (loaded.pack == nullptr) throw Refusal(loaded.errors.front().message);
  Lineup lineup{.hero = request.at("hero"),
                .team = static_cast<int32_t>(Whole(request.at("team"), 0, INT32_MAX)),
                .seats = static_cast<uint32_t>(Whole(request.at("seats"), 0, kMaxPlaySeats)),
                .seed = static_cast<uint64_t>(Whole(request.at("seed"), 0, INT64_MAX)),
                .hz = Rate(request.at("hz")),
                .watching = request.at("watching")};
  Play play = Take(Play::Begin(loaded.pack, lineup));
  Json json = LineupJson(play);
  json["recording"] = Hold(studio, play.BlankRecording(), std::nullopt).at("recording");
  HeldRecordingOf(studio, json).play = std::move(play);
  return json;
}

Json PlayOn(Studio& studio, const Json& request) {
  HeldRecording& held = HeldRecordingOf(studio, request);
  Play& play = PlayOf(held);
  const int64_t frames = Whole(request.at("frames"), 0, kMaxScenarioFrames);
  for (const Json& input : request.at("inputs")) {
    const int64_t milliseconds = Whole(input.at("at"), 0, kMaxSeconds * 1000);
    play.Send(Take(ReadInput(play.world(), input)), milliseconds);
  }
  play.Run(frames, held.recording, std::chrono::steady_clock::now() + kWorkSlice);
  held.recording.Simulate(Deadline::max());
  Json json = SeatViewJson(play, held.recording,
                           static_cast<uint32_t>(Whole(request.at("actor"), 0, UINT32_MAX)));
  json["summary"] = Advance(request.at("recording"), held);
  const int64_t end = held.recording.simulated();
  json["shots"] = ShotsJson(held.recording, end - 1, end, 0,
                            static_cast<int32_t>(Whole(request.at("team"), INT32_MIN, INT32_MAX)));
  return json;
}

Json Keep(Studio& studio, const Json& request) {
  HeldRecording& held = HeldRecordingOf(studio, request);
  return Take(PlayOf(held).AsScenario(held.recording, request.at("tests").get<std::string>()));
}

}  // namespace

std::span<const Route> PlayRoutes() {
  static constexpr Route kRoutes[] = {
      {"/api/begin", Begin},
      {"/api/play", PlayOn},
      {"/api/keep", Keep},
  };
  return kRoutes;
}

}  // namespace tickgate::studio
