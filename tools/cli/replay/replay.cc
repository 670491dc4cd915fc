#include "tools/cli/replay/replay.h"

#include <algorithm>
#include <vector>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "tools/cli/authoring/trace_printer.h"
#include "tools/cli/replay/recording.h"

namespace tickgate {
namespace {

using Json = nlohmann::ordered_json;

double ToDouble(Fixed number) { return static_cast<double>(number.raw) / Fixed::kOne; }

void PrintEvents(ReplayPlayer& player, bool json) {
  const Simulation& world = player.simulation();
  const TracePrinter printer(world.pack(), world.setup().hz, json);
  Narrator narrator(UnitNames(world.pack(), world.setup()),
                    [&](const TraceLine& line) { printer.Print(line); });
  printer.PrintHeading();
  while (player.Step(&narrator)) {
  }
  if (player.end()) printer.Print(EndingOf(world, narrator.names()));
}

ExitStatus ShowFrame(const ReplayOptions& options, const Registry& registry) {
  Result<Recording> recording = Recording::Open(options.file, registry, options.hz);
  if (!recording.ok()) return Fail(recording.error().message);
  if (auto error = recording->Seek({*options.frame})) return Fail(error->message);
  const Simulation& world = recording->world();
  std::vector<UnitView> units;
  world.ListUnits(units);

  Json json = {{"frame", *options.frame},
               {"checksum", HashText(world.Checksum())},
               {"units", Json::array()}};
  Table table = {{"unit", "type", "team", "state", "position", "attributes"}};
  for (const UnitView& unit : units) {
    Json attributes = Json::object();
    std::string listed;
    for (const AttributeView& attribute : world.Attributes(unit.handle)) {
      attributes[std::string(attribute.name)] = ToDouble(attribute.value);
      listed += fmt::format("{}={:g} ", attribute.name, ToDouble(attribute.value));
    }
    const double x = ToDouble(unit.position.x);
    const double y = ToDouble(unit.position.y);
    json["units"].push_back({{"unit", unit.handle.serial},
                             {"type", unit.type_name},
                             {"team", unit.team},
                             {"state", unit.state},
                             {"position", {x, y}},
                             {"attributes", attributes}});
    table.push_back({std::to_string(unit.handle.serial), std::string(unit.type_name),
                     std::to_string(unit.team), std::string(unit.state),
                     fmt::format("{:.2f}, {:.2f}", x, y), listed});
  }
  AddOutcome(world.outcome(), json);
  if (options.json) {
    PrintJson(json);
  } else {
    PrintTable(table);
  }
  return ExitStatus::kSuccess;
}

ReplaySummary PlayToEnd(ReplayPlayer& player, const ReplayOptions* printing) {
  const Simulation& world = player.simulation();
  LimitCounter limits;
  if (printing != nullptr) {
    PrintEvents(player, printing->json);
  } else {
    ProgressBar bar;
    while (player.Step(&limits)) {
      if (world.next_frame().value % 4096 != 0) continue;
      bar.Show(static_cast<double>(world.next_frame().value) /
                   static_cast<double>(std::max<int64_t>(player.header().most_frames, 1)),
               "verifying");
    }
  }
  return {.match = MatchName(player.header().match),
          .hz = world.setup().hz,
          .seed = world.setup().seed,
          .frames = world.next_frame().value,
          .time = world.time(),
          .checksum = world.Checksum(),
          .digest = world.Digest(),
          .outcome = world.outcome(),
          .end_reason = player.end() ? std::string(NameOf(player.end()->reason)) : "",
          .error = player.error(),
          .limits_hit = limits.hit};
}

Result<ReplaySummary> Verify(const ReplayOptions& options, const Registry& registry) {
  const Result<MappedFile> file = MappedFile::Open(options.file);
  if (!file.ok()) return file.error();
  Result<ReplayPlayer> player = ReplayPlayer::Open(file->bytes(), registry);
  if (!player.ok()) return ReplaySummary{.error = player.error()};
  if (player->header().state_dump) {
    return Error{options.file + " is a state dump; tickgate diff compares those"};
  }
  const ReplayOptions* printing = options.events ? &options : nullptr;
  if (!options.hz) return PlayToEnd(*player, printing);

  Result<Recording> recut = Recording::Open(options.file, registry, options.hz);
  if (!recut.ok()) return recut.error();
  // Only the recorded frames can meet the digests on the way, or give one for a journal with no
  // end.
  const ReplaySummary recorded = PlayToEnd(*player, nullptr);
  ReplaySummary summary = PlayToEnd(recut->player, printing);
  if (summary.time == recorded.time && summary.digest != recorded.digest) {
    summary.error =
        Error{fmt::format("its digest is {} at {} Hz, and {} at {} Hz", HashText(recorded.digest),
                          recorded.hz, HashText(summary.digest), summary.hz)};
  } else if (recorded.error) {
    summary.error = recorded.error;
  }
  return summary;
}

void PrintSummary(const ReplaySummary& replay, bool as_json) {
  const bool played = !replay.match.empty();
  const double seconds = ToDouble(ToSeconds(replay.time));
  if (as_json) {
    Json json = {{"frames", replay.frames},
                 {"checksum", played ? Json(HashText(replay.checksum)) : Json()},
                 {"verified", !replay.error}};
    if (played) {
      json.update({{"match", replay.match},
                   {"hz", replay.hz},
                   {"seed", replay.seed},
                   {"seconds", seconds},
                   {"digest", HashText(replay.digest)}});
      AddOutcome(replay.outcome, json);
      AddLimitsHit(replay.limits_hit, json);
    }
    if (replay.error) {
      json["error"] = replay.error->message;
    } else {
      json["end_reason"] = replay.end_reason;
    }
    PrintJson(json);
  } else if (played) {
    Table table = {{"Match", replay.match},
                   {"Frames", fmt::format("{} at {} Hz", replay.frames, replay.hz)},
                   {"End", replay.error ? "not reached"
                                        : fmt::format("{} after {} s", replay.end_reason, seconds)},
                   {"Score", ScoreText(replay.outcome)},
                   {"Checksum", HashText(replay.checksum)},
                   {"Digest", HashText(replay.digest)},
                   {"Replay", replay.error ? "NOT verified" : "verified"}};
    AddLimitsHit(replay.limits_hit, table);
    PrintTable(table);
  }
}

}  // namespace

std::string ScoreText(const Outcome& outcome) {
  std::string text;
  std::string verdict = "a draw";
  for (const TeamScore& team : outcome.scores) {
    const std::string name = team.name.empty() ? fmt::format("team {}", team.team) : team.name;
    text += fmt::format("{}{} {:g}", text.empty() ? "" : ", ", name, ToDouble(team.score));
    if (outcome.winner == team.team) verdict = name + " wins";
  }
  return text.empty() ? "none kept" : text + ": " + verdict;
}

void AddOutcome(const Outcome& outcome, Json& json) {
  json["scores"] = Json::array();
  for (const TeamScore& team : outcome.scores) {
    json["scores"].push_back(
        {{"team", team.team}, {"name", team.name}, {"score", ToDouble(team.score)}});
  }
  json["winner"] = outcome.winner ? Json(*outcome.winner) : Json();
}

void AddLimitsHit(const LimitsHit& hit, Json& json) {
  json["limits_hit"] = {{"full", hit.full}, {"cutoff", hit.cutoff}};
}

void AddLimitsHit(const LimitsHit& hit, Table& table) {
  if (hit.full + hit.cutoff == 0) return;
  table.push_back({"Limits hit", fmt::format("{} full, {} cutoff", hit.full, hit.cutoff)});
}

Result<ReplaySummary> VerifyReplay(const std::filesystem::path& path, const Registry& registry) {
  return Verify({.file = path.string()}, registry);
}

ExitStatus RunReplay(const ReplayOptions& options, const Registry& registry) {
  if (options.frame) return ShowFrame(options, registry);
  const Result<ReplaySummary> replay = Verify(options, registry);
  if (!replay.ok()) return Fail(replay.error().message);
  if (!options.events) PrintSummary(*replay, options.json);
  if (!replay->error) return ExitStatus::kSuccess;
  return Fail(options.file + " doesn't verify: " + replay->error->message, ExitStatus::kWrong);
}

}  // namespace tickgate
