#include "tools/cli/matches/bots.h"

#include <array>
#include <cmath>
#include <fstream>
#include <iostream>

#include <absl/strings/ascii.h>
#include <absl/strings/strip.h>
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "tools/cli/common/packs.h"
#include "tools/cli/common/signals.h"
#include "tools/cli/common/temporary_folder.h"
#include "tools/cli/matches/local_server.h"
#include "tools/cli/matches/play.h"
#include "tools/cli/matches/serve.h"
#include "tools/cli/replay/replay.h"
#include "tools/io/files.h"

namespace tickgate {
namespace {

using Json = nlohmann::ordered_json;
using Milliseconds = std::chrono::duration<double, std::milli>;

Duration FromMilliseconds(double count) {
  return std::chrono::round<Duration>(Milliseconds(count));
}

// Its pack is null if that has errors, which are then printed.
FleetOptions MakeFleetOptions(const PlayOptions& options, const Registry& registry) {
  return {.pack = OpenPack(options.pack, registry).pack,
          .registry = &registry,
          .websocket = options.websocket,
          .busy = options.busy,
          .impairment = {FromMilliseconds(options.delay_ms), FromMilliseconds(options.jitter_ms),
                         options.loss_percent / 100}};
}

Result<FleetReport> Play(const AdminClient& admin, const FleetOptions& options, uint32_t count,
                         const MatchOrder& order, const std::function<bool()>& server_is_up) {
  BotMatches matches(admin, options);
  if (auto error = matches.Add(count, order)) return *error;
  ProgressBar bar;
  const double frames = std::ceil(order.seconds * order.hz) + 1;
  matches.Play([&](const FleetReport& report) {
    bar.Show(static_cast<double>(report.frames) / frames,
             fmt::format("{} of {} bots, frame {} of {}", report.joined, report.bots, report.frames,
                         frames));
    return server_is_up();
  });
  return matches.Report();
}

Result<std::vector<ConnectToken>> ReadTokens(const std::string& path) {
  std::ifstream file;
  if (path != "-") file.open(path);
  std::istream& lines = path == "-" ? std::cin : file;
  if (!lines) return SystemError("read", path);
  const std::string name = path == "-" ? "standard input" : path;
  std::vector<ConnectToken> tokens;
  std::array<char, 1024> line;
  int number = 1;
  for (; lines.getline(line.data(), line.size()); ++number) {
    const auto text = absl::StripAsciiWhitespace(absl::StripPrefix(line.data(), "\xef\xbb\xbf"));
    if (text.empty()) continue;
    const Result<ConnectToken> token = DecodeToken({text.data(), text.size()});
    if (!token.ok()) return Error{fmt::format("{}:{}: {}", name, number, token.error().message)};
    tokens.push_back(*token);
  }
  if (lines.bad()) return SystemError("read", path);
  if (!lines.eof()) return Error{fmt::format("{}:{}: too long for a connect token", name, number)};
  if (tokens.empty()) return Error{name + " holds no connect token"};
  return tokens;
}

Result<FleetReport> PlaySeats(const AdminClient& admin, const FleetOptions& options,
                              const std::string& tokens_file) {
  const Result<std::vector<ConnectToken>> tokens = ReadTokens(tokens_file);
  if (!tokens.ok()) return tokens.error();
  BotMatches matches(admin, options);
  if (auto error = matches.Join(*tokens)) return *error;
  matches.Play([](const FleetReport&) { return true; });
  return matches.Report();
}

Json ToJson(const FleetReport& report) {
  Json json = {{"bots", report.bots},
               {"frames", report.frames},
               {"finished", report.finished},
               {"desyncs", report.desyncs},
               {"inputs_sent", report.inputs_sent},
               {"inputs_applied", report.inputs_applied},
               {"inputs_late", report.inputs_late},
               {"inputs_refused", report.inputs_refused},
               {"reconnects", report.reconnects},
               {"round_trip_ms", Milliseconds(report.round_trip).count()},
               {"confirm_p50_ms", Milliseconds(report.confirm_p50).count()},
               {"confirm_p99_ms", Milliseconds(report.confirm_p99).count()},
               {"checksums", Json::object()}};
  for (const FleetReport::Match& match : report.matches) {
    if (match.checksum) json["checksums"][match.id] = HashText(*match.checksum);
  }
  return json;
}

Table ToTable(const FleetReport& report) {
  Table table = {
      {"Bots", fmt::format("{} of {} saw the end", report.finished, report.bots)},
      {"Frames", std::to_string(report.frames)},
      {"Inputs", fmt::format("{} sent, {} applied, {} late, {} refused", report.inputs_sent,
                             report.inputs_applied, report.inputs_late, report.inputs_refused)},
      {"Round trip", fmt::format("{:.1f} ms", Milliseconds(report.round_trip).count())},
      {"Press to all",
       fmt::format("{:.1f} ms; p99 {:.1f} ms", Milliseconds(report.confirm_p50).count(),
                   Milliseconds(report.confirm_p99).count())},
      {"Reconnects", std::to_string(report.reconnects)},
      {"Desyncs", std::to_string(report.desyncs)}};
  for (const FleetReport::Match& match : report.matches) {
    if (!match.checksum) continue;
    table.push_back({"Match", fmt::format("{}, checksum {}", match.id, HashText(*match.checksum))});
    table.push_back({"Score", ScoreText(match.outcome)});
  }
  return table;
}

// Says what went wrong, if anything did.
ExitStatus Judge(const FleetReport& report) {
  for (const auto& [reason, count] : report.failures) {
    Fail(fmt::format("{} of {} bots gave up: {}", count, report.bots, reason));
  }
  if (report.desyncs > 0) Fail("bots fell out of step; the server's log says where");
  if (Interrupted()) return Fail("interrupted", ExitStatus::kWrong);
  return report.finished == report.bots && report.desyncs == 0 ? ExitStatus::kSuccess
                                                               : ExitStatus::kWrong;
}

// Why the replay doesn't show the match that the bots saw, if it doesn't.
std::optional<Error> CheckReplay(const Result<ReplaySummary>& replay,
                                 const FleetReport::Match& match) {
  if (!replay.ok()) return replay.error();
  if (replay->error) return replay->error;
  if (replay->checksum != match.checksum) return Error{"it ends in another world than the bots'"};
  return std::nullopt;
}

}  // namespace

ExitStatus RunBots(const BotsOptions& options, const Registry& registry) {
  FleetOptions fleet = MakeFleetOptions(options.play, registry);
  if (!fleet.pack) return ExitStatus::kBadInput;
  fleet.via = options.via;
  fleet.patience = FromMilliseconds(options.timeout_seconds * 1000);
  const Result<std::string> key = ReadAdminKey(options.admin_key_file);
  if (!key.ok()) return Fail(key.error().message);

  const AdminClient admin(options.admin, *key);
  const Result<FleetReport> report =
      options.tokens_file.empty()
          ? Play(admin, fleet, options.matches, options.play.order, [] { return true; })
          : PlaySeats(admin, fleet, options.tokens_file);
  if (!report.ok()) return Fail(report.error().message);
  if (options.play.json) {
    PrintJson(ToJson(*report));
  } else {
    PrintTable(ToTable(*report));
  }
  return Judge(*report);
}

ExitStatus RunDemo(const DemoOptions& options, const Registry& registry) {
  const FleetOptions fleet = MakeFleetOptions(options.play, registry);
  if (!fleet.pack) return ExitStatus::kBadInput;
  std::optional<TemporaryFolder> temporary;
  const std::filesystem::path data =
      options.data.empty() ? temporary.emplace().path() : std::filesystem::path(options.data);
  Result<LocalServer> server = LocalServer::Start(options.play.pack, data, fleet.websocket);
  if (!server.ok()) return Fail(server.error().message);

  const Result<FleetReport> report =
      Play(server->admin(), fleet, 1, options.play.order, [&] { return server->running(); });
  if (!report.ok()) return Fail(report.error().message);
  server->Stop();
  if (Interrupted()) return Fail("interrupted", ExitStatus::kWrong);
  const FleetReport::Match& match = report->matches.front();
  const std::filesystem::path replay = data / (match.id + ".tgr");
  const Result<ReplaySummary> summary = VerifyReplay(replay, registry);
  const std::optional<Error> flaw = CheckReplay(summary, match);
  const LimitsHit limits_hit = summary.ok() ? summary->limits_hit : LimitsHit();

  if (options.play.json) {
    Json json = ToJson(*report);
    json["verified"] = !flaw;
    if (!flaw) json["seed"] = summary->seed;
    AddOutcome(match.outcome, json);
    AddLimitsHit(limits_hit, json);
    PrintJson(json);
  } else {
    Table table = ToTable(*report);
    if (!flaw) table.push_back({"Seed", std::to_string(summary->seed)});
    AddLimitsHit(limits_hit, table);
    const std::string kept = temporary ? "; --data DIR would keep it" : ", " + replay.string();
    table.push_back({"Replay", (flaw ? "NOT verified" : "verified") + kept});
    PrintTable(table);
  }
  const ExitStatus status = Judge(*report);
  return flaw ? Fail("the replay doesn't verify: " + flaw->message, ExitStatus::kWrong) : status;
}

}  // namespace tickgate
