#include "tools/cli/bench/bench.h"

#include <algorithm>
#include <fstream>
#include <system_error>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "tools/cli/bench/head_start.h"
#include "tools/cli/bench/processor_split.h"
#include "tools/cli/common/packs.h"
#include "tools/cli/common/signals.h"
#include "tools/cli/common/temporary_folder.h"
#include "tools/cli/matches/local_server.h"
#include "tools/cli/matches/play.h"
#include "tools/io/files.h"

namespace tickgate {
namespace {

using Clock = std::chrono::steady_clock;
using Json = nlohmann::ordered_json;
using Seconds = std::chrono::duration<double>;

// That of 50 matches of ten at 30 Hz. One core can run the bots for it.
constexpr int64_t kPlayerTicksPerSecond = 15'000;
constexpr int64_t kMostBots = 1000;
// Long enough for the clocks to settle and, in the arena, for the teams to meet.
constexpr auto kWarmUp = std::chrono::seconds(2);
constexpr double kSpareSeconds = 300;
constexpr double kLeastDelivered = 0.95;

uint32_t MatchesFor(const BenchOptions& options, int32_t hz) {
  const int64_t bots = std::min(kPlayerTicksPerSecond / hz, kMostBots);
  return options.matches.value_or(std::max<int64_t>(bots / options.players, 1));
}

std::string ProcessorName() {
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    const size_t colon = line.find(": ");
    if (line.starts_with("model name") && colon != std::string::npos) return line.substr(colon + 2);
  }
  return "an unknown processor";
}

// Creates the matches, and has another server take them up in the middle.
Result<std::vector<ConnectToken>> StartInTheMiddle(const BenchOptions& options,
                                                   const FleetOptions& fleet, uint32_t count,
                                                   const MatchOrder& order,
                                                   const std::filesystem::path& data,
                                                   std::optional<LocalServer>& server) {
  std::vector<CreatedMatch> matches;
  std::vector<ConnectToken> tokens;
  while (matches.size() < count) {
    MatchOrder own = order;
    own.seed = matches.size() + 1;
    const Result<CreatedMatch> match = server->admin().CreateMatch(own);
    if (!match.ok()) return match.error();
    matches.push_back(*match);
    tokens.insert(tokens.end(), match->tokens.begin(), match->tokens.end());
  }
  server.reset();
  for (const CreatedMatch& match : matches) {
    const MatchPaths paths(data, match.tokens.front().match);
    if (auto error = GiveHeadStart(paths, fleet.pack, options.from)) return *error;
  }
  Result<LocalServer> next =
      LocalServer::Start(options.pack, data, false, ParseEndpoint(tokens.front().server)->port);
  if (!next.ok()) return next.error();
  server.emplace(std::move(*next));
  for (const CreatedMatch& match : matches) {
    // The answer waits until the match is resumed.
    const Result<std::string> resumed = server->admin().Call("GET", "/v1/matches/" + match.id);
    if (!resumed.ok()) return resumed.error();
  }
  return tokens;
}

// Each rate gets a new server, so that its memory and its histograms are its own.
Result<RateFigures> Measure(const BenchOptions& options, const FleetOptions& fleet, int32_t hz,
                            const std::function<void(double)>& progress) {
  CatchInterrupts();
  const TemporaryFolder data;
  const ProcessorSplit processors;
  processors.Take(ProcessorSplit::Role::kServer);
  Result<LocalServer> started = LocalServer::Start(options.pack, data.path());
  if (!started.ok()) return started.error();
  std::optional<LocalServer> server = std::move(*started);
  const Result<MetricSamples> idle = server->admin().ReadMetrics();
  if (!idle.ok()) return idle.error();

  const uint32_t count = MatchesFor(options, hz);
  const MatchOrder order{options.players, hz, options.from + options.seconds + kSpareSeconds};
  progress(0);
  const Result<std::vector<ConnectToken>> under_way =
      options.from > 0 ? StartInTheMiddle(options, fleet, count, order, data.path(), server)
                       : std::vector<ConnectToken>();
  if (!under_way.ok()) return under_way.error();
  processors.Take(ProcessorSplit::Role::kLoad);
  BotMatches matches(server->admin(), fleet);
  if (auto error = options.from > 0 ? matches.Join(*under_way) : matches.Add(count, order)) {
    return *error;
  }
  const auto healthy = [&](const FleetReport& report) {
    return report.failures.empty() && server->running();
  };
  Instant warm = kNoDeadline;
  matches.Play([&](const FleetReport& report) {
    progress(0);
    if (report.frames > 0) warm = std::min(warm, Clock::now() + kWarmUp);
    return healthy(report) && Clock::now() < warm;
  });

  matches.ForgetLatencies();
  const uint64_t inputs_before = matches.Report().inputs_sent;
  const Result<MetricSamples> first = server->admin().ReadMetrics();
  const Instant start = Clock::now();
  const auto elapsed = [start] { return Seconds(Clock::now() - start).count(); };
  // A match that is won early would leave the rest of the time a lighter load.
  matches.Play([&](const FleetReport& report) {
    progress(elapsed() / options.seconds);
    return healthy(report) && report.finished == 0 && elapsed() < options.seconds;
  });
  const Result<MetricSamples> last = server->admin().ReadMetrics();
  const double seconds = elapsed();

  const FleetReport report = matches.Report();
  if (Interrupted()) return Error{"interrupted"};
  if (!report.failures.empty()) return Error{"bots gave up: " + report.failures.begin()->first};
  if (report.desyncs > 0) return Error{"bots fell out of step"};
  if (!first.ok()) return first.error();
  if (!last.ok()) return last.error();
  Result<RateFigures> figures = Figure({*idle, *first, *last, seconds}, count, order);
  if (!figures.ok()) return figures;
  figures->inputs_per_player_second = static_cast<double>(report.inputs_sent - inputs_before) /
                                      static_cast<double>(report.bots) / seconds;
  figures->confirm_p50_ms = 1e3 * Seconds(report.confirm_p50).count();
  figures->confirm_p99_ms = 1e3 * Seconds(report.confirm_p99).count();
  return figures;
}

Json ToJson(const BenchOptions& options, std::span<const RateFigures> rates) {
  Json json = {{"processor", ProcessorName()},
               {"players", options.players},
               {"busy", options.busy},
               {"extrapolated", Json::array({"matches_per_core"})}};
  for (const RateFigures& rate : rates) {
    (rate.moba ? json["moba"] : json["rates"].emplace_back()) = {
        {"hz", rate.hz},
        {"matches", rate.matches},
        {"seconds", rate.seconds},
        {"step_us", rate.step_us},
        {"cpu_us_per_player_tick", rate.cpu_us_per_player_tick},
        {"cpu_ms_per_match_second", rate.cpu_ms_per_match_second},
        {"load", rate.load},
        {"lateness_p50_ms", rate.lateness_p50_ms},
        {"lateness_p99_ms", rate.lateness_p99_ms},
        {"ip_bytes_per_player_tick", rate.ip_bytes_per_player_tick},
        {"packets_in_per_player_tick", rate.packets_in_per_player_tick},
        {"packets_out_per_player_tick", rate.packets_out_per_player_tick},
        {"inputs_per_player_second", rate.inputs_per_player_second},
        {"confirm_p50_ms", rate.confirm_p50_ms},
        {"confirm_p99_ms", rate.confirm_p99_ms},
        {"kib_per_match", rate.kib_per_match},
        {"kib_per_match_at_start", rate.kib_per_match_at_start},
        {"delivered", rate.delivered},
        {"matches_per_core", rate.matches_per_core}};
  }
  return json;
}

void PrintFigures(std::span<const RateFigures> rates, const std::string& caption) {
  Table table = {{"Hz", "matches", "load", "step µs", "CPU µs", "late p99 ms", "press p50 ms",
                  "press p99 ms", "IP bytes", "KiB/match", "matches/core"}};
  for (const RateFigures& rate : rates) {
    table.push_back(
        {fmt::format("{}{}", rate.moba ? "MOBA " : "", rate.hz), std::to_string(rate.matches),
         fmt::format("{:.0f}%", rate.load * 100), fmt::format("{:.1f}", rate.step_us),
         fmt::format("{:.1f}", rate.cpu_us_per_player_tick),
         fmt::format("{:.2f}", rate.lateness_p99_ms), fmt::format("{:.1f}", rate.confirm_p50_ms),
         fmt::format("{:.1f}", rate.confirm_p99_ms),
         fmt::format("{:.0f}", rate.ip_bytes_per_player_tick),
         fmt::format("{:.0f}", rate.kib_per_match), fmt::format("{:.0f}", rate.matches_per_core)});
  }
  PrintTable(table);
  fmt::print(
      "\n{}\nCPU and IP bytes (both ways) are per player-tick. A press is timed until every client "
      "has run it.\nMatches per core is extrapolated from the CPU to a full core, because the bots "
      "share this machine.\nThe rest is measured.\n",
      caption);
}

void WarnOfFlaws(const RateFigures& rate, const BenchOptions& options) {
  if (rate.seconds < options.seconds) {
    fmt::print(stderr,
               "tickgate: warning: at {} Hz a match was won, so only {:.1f} s were measured\n",
               rate.hz, rate.seconds);
  } else if (rate.delivered < kLeastDelivered && rate.seconds * rate.hz >= 20) {
    fmt::print(stderr,
               "tickgate: warning: at {} Hz the machine played only {:.0f}% of the player-ticks; "
               "try fewer --matches\n",
               rate.hz, rate.delivered * 100);
  }
}

std::optional<Error> WriteText(const std::filesystem::path& path, const std::string& text) {
  return ReplaceFile(path, kByUmask, {reinterpret_cast<const uint8_t*>(text.data()), text.size()});
}

std::optional<Error> WriteMoba(const std::filesystem::path& folder) {
  for (const auto& [name, text] : BuiltInMobaFiles()) {
    std::filesystem::create_directories((folder / name).parent_path());
    if (auto error = WriteText(folder / name, text)) return error;
  }
  return std::nullopt;
}

// Appends a row for each rate. If it fails, it has said why.
bool MeasureRates(const BenchOptions& options, const Registry& registry,
                  std::vector<RateFigures>& rates) {
  const FleetOptions fleet{
      .pack = OpenPack(options.pack, registry).pack, .registry = &registry, .busy = options.busy};
  if (!fleet.pack) return false;
  double finished = 0;
  for (const int32_t hz : options.rates) {
    const Result<RateFigures> rate = [&] {
      ProgressBar bar;
      return Measure(options, fleet, hz, [&](double done) {
        bar.Show((finished + done) / static_cast<double>(options.rates.size()),
                 fmt::format("{} matches at {} Hz", MatchesFor(options, hz), hz));
      });
    }();
    if (!rate.ok()) {
      Fail(fmt::format("at {} Hz: {}", hz, rate.error().message));
      return false;
    }
    WarnOfFlaws(*rate, options);
    rates.push_back(*rate);
    ++finished;
  }
  return true;
}

}  // namespace

ExitStatus RunBench(const BenchOptions& options, const Registry& registry) {
  const std::filesystem::path out = options.out;
  std::error_code failure;
  if (!out.empty()) std::filesystem::create_directories(out, failure);
  if (failure) return Fail("can't create " + options.out + ": " + failure.message());

  std::vector<RateFigures> rates;
  if (!MeasureRates(options, registry, rates)) return ExitStatus::kBadInput;
  if (options.pack.empty() && std::ranges::equal(options.rates, kBenchRates)) {
    const TemporaryFolder folder;
    if (auto error = WriteMoba(folder.path())) return Fail(error->message);
    const BenchOptions moba{
        .pack = folder.path() / "moba",
        .rates = {30},
        .from = kMidGameSeconds,
        .seconds = std::min(options.seconds, kMidGameSeconds / 2),
        .matches = std::min(options.matches.value_or(kMobaMatches), kMobaMatches)};
    if (!MeasureRates(moba, registry, rates)) return ExitStatus::kBadInput;
    rates.back().moba = true;
  }

  const Json json = ToJson(options, rates);
  const std::string caption =
      fmt::format("Matches of {} {} bots, simulated, encrypted and recorded, on {}.",
                  options.players, options.busy ? "busy" : "ordinary", ProcessorName());
  if (options.json) {
    PrintJson(json);
  } else {
    PrintFigures(rates, caption);
  }
  if (out.empty()) return ExitStatus::kSuccess;
  std::optional<Error> error = WriteText(out / "bench.json", json.dump(2) + "\n");
  if (!error) error = WriteText(out / "bench.svg", BenchChart(rates, caption));
  return error ? Fail(error->message) : ExitStatus::kSuccess;
}

}  // namespace tickgate
