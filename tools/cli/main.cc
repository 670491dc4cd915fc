// Every subcommand's flags. What a command does is in the file of its name.
#include "tools/cli/main.h"

#include <charconv>
#include <cstdio>
#include <exception>
#include <limits>
#include <memory>
#include <string>
#include <vector>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "sim/core/time.h"
#include "tools/cli/authoring/authoring.h"
#include "tools/cli/authoring/compile.h"
#include "tools/cli/authoring/studio.h"
#include "tools/cli/balance/report.h"
#include "tools/cli/balance/simulate.h"
#include "tools/cli/bench/bench.h"
#include "tools/cli/common/output.h"
#include "tools/cli/flags/manual.h"
#include "tools/cli/flags/settings.h"
#include "tools/cli/matches/bots.h"
#include "tools/cli/matches/serve.h"
#include "tools/cli/replay/diff.h"
#include "tools/cli/replay/replay.h"

namespace tickgate {
namespace {

FlagHelp HelpOf(const CLI::Option& option) {
  // Such as "TEXT:{debug,info}" or "HOST:PORT".
  const std::string type = option.get_items_expected_max() > 0 ? option.get_type_name() : "";
  const size_t brace = type.find(":{");
  FlagHelp flag{.name = option.get_name(),
                .value = type.starts_with("HOST:PORT") ? type : type.substr(0, type.find(':')),
                .help = option.get_description(),
                .preset = type.empty() ? "" : option.get_default_str(),
                .required = option.get_required()};
  if (flag.value == "INT" || flag.value == "UINT") flag.value = "N";
  if (flag.value == "FLOAT") flag.value = "NUMBER";
  if (flag.preset == "[]" || flag.preset == "{}") flag.preset.clear();
  if (brace != std::string::npos) {
    flag.choices = CLI::detail::split(type.substr(brace + 2, type.size() - brace - 3), ',');
  }
  return flag;
}

std::vector<CommandHelp> HelpOf(const CLI::App& app) {
  std::vector<CommandHelp> commands;
  for (const CLI::App* command : app.get_subcommands({})) {
    commands.push_back({command->get_name(), command->get_description()});
    for (const CLI::Option* option : command->get_options()) {
      if (option != command->get_help_ptr()) commands.back().flags.push_back(HelpOf(*option));
    }
  }
  return commands;
}

// Shows a flag as the manual page does, and not by its parser's types.
class HelpFormatter final : public CLI::Formatter {
 public:
  std::string make_option_opts(const CLI::Option* option) const override {
    const FlagHelp flag = HelpOf(*option);
    if (option->get_positional() || flag.value.empty()) return "";
    return " " + (flag.choices.empty() ? flag.value : CLI::detail::join(flag.choices, "|"));
  }

  std::string make_option_desc(const CLI::Option* option) const override {
    const FlagHelp flag = HelpOf(*option);
    if (flag.required && !option->get_positional()) return flag.help + " (required)";
    return flag.preset.empty() ? flag.help : flag.help + " (default: " + flag.preset + ")";
  }
};

class CommandLine {
 public:
  explicit CommandLine(const Registry& registry) : registry_(registry) {
    app_.set_version_flag("--version", "tickgate " TICKGATE_VERSION);
    app_.formatter(std::make_shared<HelpFormatter>());
    app_.require_subcommand(0, 1);
    // For the build, so it is left out of --help.
    app_.add_option("--describe", form_)
        ->check(CLI::IsMember({"man", "bash", "zsh", "fish"}))
        ->group("");
    app_.option_defaults()->always_capture_default();
  }

  // Adds a subcommand that calls `run`, once `declare` has bound flags to its options.
  template <typename Options>
  void Add(const char* name, const char* summary, void (*declare)(CLI::App&, Options&),
           ExitStatus (*run)(const Options&, const Registry&)) {
    auto options = std::make_shared<Options>();
    CLI::App* command = app_.add_subcommand(name, summary);
    declare(*command, *options);
    command->callback([this, options, run] { status_ = run(*options, registry_); });
  }

  ExitStatus Run(int argc, char** argv) {
    try {
      app_.parse(argc, argv);
    } catch (const CLI::Success& request) {
      app_.exit(request);
      return ExitStatus::kSuccess;
    } catch (const CLI::ParseError& error) {
      return Fail(std::string(error.what()) + " (see --help)");
    }
    if (!form_.empty()) {
      std::fputs(DescribeCommands(form_, TICKGATE_VERSION, HelpOf(app_)).c_str(), stdout);
      return ExitStatus::kSuccess;
    }
    if (app_.get_subcommands().empty()) std::fputs(app_.help().c_str(), stderr);
    return status_;
  }

 private:
  const Registry& registry_;
  CLI::App app_{"A deterministic lockstep skill simulation server.", "tickgate"};
  std::string form_;
  ExitStatus status_ = ExitStatus::kBadInput;
};

// An empty path is most often a script's unset variable, and mustn't pass for the default.
std::string RefuseEmpty(const std::string& path) { return path.empty() ? "the path is empty" : ""; }

void AddPack(CLI::App& command, std::string& path) {
  command
      .add_option("--pack", path, "A pack's file, folder or .tgp; the built-in arena by default")
      ->check(RefuseEmpty)
      ->type_name("PATH");
}

void AddJson(CLI::App& command, bool& json) {
  command.add_flag("--json", json, "Print the result as JSON");
}

void AddRate(CLI::App& command, int32_t& hz) {
  command.add_option("--hz", hz, "Ticks a second")->check(CLI::Range(kMinHz, kMaxHz));
}

void AddRates(CLI::App& command, std::vector<int32_t>& rates) {
  command.add_option("--hz", rates, "Tick rates, separated by commas")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->check(CLI::Range(kMinHz, kMaxHz))
      ->type_name("LIST")
      ->default_str(fmt::format("{}", fmt::join(rates, ",")));
}

void DeclareRun(CLI::App& command, RunOptions& options) {
  command.add_option("FILE", options.path, "A pack with a scenario")->required()->type_name("");
  command.add_option("--hz", options.hz, "Ticks a second; the scenario's first rate by default")
      ->check(CLI::Range(kMinHz, kMaxHz))
      ->default_str("");
  command.add_flag("--json", options.json, "Print one JSON object a line");
}

void DeclareTest(CLI::App& command, TestOptions& options) {
  command.add_option("PATH", options.paths, "Packs, or folders of them")
      ->required()
      ->type_name("")
      ->default_str("");
  AddRates(command, options.rates);
  AddJson(command, options.json);
}

void DeclareCheck(CLI::App& command, CheckOptions& options) {
  command.add_option("PACK", options.path, "A pack's file or folder")->required()->type_name("");
  AddRates(command, options.rates);
  AddJson(command, options.json);
}

void DeclareImport(CLI::App& command, ImportOptions& options) {
  command
      .add_option("FILE", options.path,
                  "A file of Unity, Slate, the Animator editor, DragonBones, Spine or Tiled")
      ->required()
      ->type_name("");
  command
      .add_option("--mapping", options.mapping,
                  "What its clips and objects become, and its animations' lengths")
      ->type_name("FILE");
  command
      .add_option("--project", options.project,
                  "The Unity or Tiled project, if the file is outside it")
      ->type_name("DIR");
  command.add_option("--name", options.name,
                     "For its machine or timeline, or before its animations' names");
  command.add_flag("--bare", options.bare,
                   "Leave out the unit and messages that let a scenario try it");
  command.add_flag("--starter-mapping", options.starter_mapping,
                   "Print a mapping to start from, not the pack");
  AddJson(command, options.json);
}

void DeclareCompile(CLI::App& command, CompileOptions& options) {
  command
      .add_option("PACK", options.path, "A pack's file or folder; the built-in arena by default")
      ->check(RefuseEmpty)
      ->type_name("");
  command.add_option("-o,--out", options.out, "The file to write, NAME.tgp or NAME.bytes")
      ->required()
      ->type_name("FILE");
}

void DeclareSchema(CLI::App& /*command*/, SchemaOptions& /*options*/) {}

// Unlike CLI::Range, it refuses "nan", and a negative number for an unsigned flag.
CLI::Validator Between(double least, double most) {
  const std::string range = fmt::format("in [{} - {}]", least, most);
  return {[=](const std::string& text) {
            double value = 0;
            const bool fits =
                CLI::detail::lexical_cast(text, value) && value >= least && value <= most;
            return fits ? "" : text + " isn't a number " + range;
          },
          range};
}

template <typename Target>
CLI::Option* AddAddress(CLI::App& command, const char* flag, Target& address, const char* help) {
  const auto store = [flag, &address](const std::string& text) {
    const Result<Endpoint> parsed = ParseEndpoint(text);
    if (!parsed.ok()) throw CLI::ValidationError(flag, parsed.error().message);
    address = *parsed;
  };
  const std::optional<Endpoint> preset = address;
  return command.add_option_function<std::string>(flag, store, help)
      ->type_name("HOST:PORT")
      ->default_str(preset ? preset->ToString() : "");
}

void DeclareStudio(CLI::App& command, StudioOptions& options) {
  command.add_option("PATH", options.path, "A pack, a replay, or a folder of either")
      ->required()
      ->type_name("");
  AddAddress(command, "--listen", options.listen, "On loopback; port 0 picks a free one");
  command.add_flag("--json", options.json, "Print the address as JSON, once ready");
}

void AddAdmin(CLI::App& command, Endpoint& address, std::string& key_file) {
  AddAddress(command, "--admin", address, "The admin API's address");
  command
      .add_option("--admin-key-file", key_file,
                  "The admin API's bearer key; TICKGATE_ADMIN_KEY by default")
      ->check(RefuseEmpty)
      ->type_name("FILE");
}

void AddPlayers(CLI::App& command, uint32_t& players, bool& busy) {
  command.add_option("--players", players, "Bots in a match")->check(Between(1, kMaxSeats));
  command.add_flag("--busy", busy, "Change every bot's input on every tick");
}

void AddSeconds(CLI::App& command, const char* flag, std::chrono::seconds& time, const char* help) {
  const auto store = [&time](int64_t seconds) { time = std::chrono::seconds(seconds); };
  command.add_option_function<int64_t>(flag, store, help)
      ->default_str(std::to_string(time.count()))
      ->check(Between(0, kMaxSeconds));
}

void AddMaxLoad(CLI::App& command, double& share) {
  const auto store = [&share](const std::string& text) {
    const bool off = text == "off";
    if (!off && !Between(0.01, 1)(text).empty()) {
      throw CLI::ValidationError("--max-load",
                                 text + " is neither a share of a core, from 0.01 to 1, nor 'off'");
    }
    share = off ? std::numeric_limits<double>::infinity() : std::stod(text);
  };
  command
      .add_option_function<std::string>(
          "--max-load", store,
          "Refuse a match that would take a shard past this share of a core, or off")
      ->type_name("NUMBER")
      ->default_str(fmt::format("{}", share));
}

void Apply(const Setting& setting, CLI::Option& option) {
  try {
    option.add_result(setting.value)->run_callback();
  } catch (const CLI::ParseError& error) {
    throw CLI::ValidationError(setting.source, error.what());
  }
}

// A flag that wasn't given takes its value from the environment or, failing that, from --config.
void ApplySettings(CLI::App& command, ServeOptions& options) {
  CLI::Option* config = command.get_option("--config");
  std::vector<std::string_view> names;
  for (CLI::Option* option : command.get_options()) {
    if (option == command.get_help_ptr()) continue;
    if (option != config) names.emplace_back(option->get_single_name());
    const std::optional<Setting> setting = SettingFromEnvironment(option->get_single_name());
    if (setting && option->empty()) Apply(*setting, *option);
  }
  options.unknown_variables = UnknownVariables(names);
  if (config->empty()) return;
  const auto settings = ReadSettingsFile(config->as<std::string>(), names);
  if (!settings.ok()) throw CLI::ValidationError(settings.error().message);
  for (const auto& [name, setting] : *settings) {
    CLI::Option* option = command.get_option("--" + name);
    if (option->empty()) Apply(setting, *option);
  }
}

void DeclareServe(CLI::App& command, ServeOptions& options) {
  ServerOptions& server = options.server;
  command.parse_complete_callback([&command, &options] { ApplySettings(command, options); });
  command.footer(
      "Each flag is also a variable, such as TICKGATE_MAX_LOAD, and a key of --config, such as\n"
      "max-load. A flag wins over a variable, and a variable over the file.");
  command.add_option("--config", "A YAML file of settings")->type_name("FILE");
  AddPack(command, options.pack);
  command
      .add_option("--packs", options.packs, "A folder of packs that a match may ask for by name")
      ->check(RefuseEmpty)
      ->type_name("DIR");
  AddAddress(command, "--listen", server.listen, "Where players connect; port 0 picks a free one");
  AddAddress(command, "--public", server.public_address, "What tokens name, if not --listen");
  AddAdmin(command, server.admin, options.admin_key_file);
  command.add_option("--data", server.data, "The folder for replays and running matches")
      ->check(RefuseEmpty)
      ->type_name("DIR");
  command.add_option("--threads", server.threads, "Shards, each on the next port")
      ->check(Between(1, 1024));
  command.add_flag("--websocket", server.websocket,
                   "Also take WebSockets, on the same ports of TCP");
  command.add_option("--max-matches", server.max_matches, "Refuse matches beyond this many")
      ->check(Between(1, 1e6));
  AddMaxLoad(command, server.max_load);
  AddSeconds(command, "--drain-seconds", server.drain, "How long matches may go on after SIGTERM");
  AddSeconds(command, "--linger-seconds", server.linger,
             "How long a drain goes on after the last match, for its result to be fetched");
  command
      .add_option("--keep-days", options.keep_days,
                  "Delete ended matches' files after this long; never by default")
      ->check(Between(0.00001, 36'500));
  command
      .add_option("--keep-megabytes", options.keep_megabytes,
                  "Delete the oldest ended matches' files beyond this much; never by default")
      ->check(Between(0.001, 1e9));
  command.add_option("--webhook", options.webhook, "Post each match's events and result here")
      ->check(RefuseEmpty)
      ->type_name("URL");
  command
      .add_option("--webhook-secret-file", options.webhook_secret_file,
                  "Holds the whsec_ secret that signs them")
      ->check(RefuseEmpty)
      ->type_name("FILE");
  command
      .add_option("--webhook-ca-file", options.webhook_ca_file,
                  "Certificates to trust for it, in place of the system's")
      ->check(RefuseEmpty)
      ->type_name("FILE");
  command.add_flag("--agones", options.agones, "Run as an Agones GameServer");
  command
      .add_option("--agones-wait-seconds", options.agones_wait_seconds,
                  "How long an allocation may wait for its match")
      ->check(Between(1, 3600));
  command.add_option("--log-format", options.log_format, "auto is text on a terminal, else json")
      ->check(CLI::IsMember({"auto", "json", "text"}));
  command.add_option("--log-level", options.log_level, "The least that is logged")
      ->check(CLI::IsMember({"debug", "info", "warning", "error"}));
  command.add_flag("--json", options.json, "Print the addresses as JSON, once ready");
}

// The parser's own would take "-1" and "010", and a number that is too large as the largest.
template <typename Target>
CLI::Option* AddSeed(CLI::App& command, Target& seed, const char* help) {
  const auto store = [&seed](const std::string& text) {
    uint64_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size()) {
      throw CLI::ValidationError(
          "--seed", fmt::format("{} isn't a whole number from 0 to {}", text, UINT64_MAX));
    }
    seed = value;
  };
  return command.add_option_function<std::string>("--seed", store, help)->type_name("N");
}

void DeclarePlay(CLI::App& command, PlayOptions& options) {
  AddPack(command, options.pack);
  AddRate(command, options.order.hz);
  command.add_option("--seconds", options.order.seconds, "A match's length")
      ->check(Between(0.001, kMaxSeconds));
  AddPlayers(command, options.order.players, options.busy);
  AddSeed(command, options.order.seed, "Of the first match; random by default");
  command.add_flag("--websocket", options.websocket, "Play over WebSocket instead of UDP");
  command.add_option("--delay-ms", options.delay_ms, "Milliseconds added each way")
      ->check(Between(0, 10'000));
  command.add_option("--jitter-ms", options.jitter_ms, "Milliseconds by which the delay varies")
      ->check(Between(0, 10'000));
  command.add_option("--loss-percent", options.loss_percent, "Percent of packets lost each way")
      ->check(Between(0, 100));
  AddJson(command, options.json);
}

void DeclareBots(CLI::App& command, BotsOptions& options) {
  AddAdmin(command, options.admin, options.admin_key_file);
  AddAddress(command, "--via", options.via, "Send here, not to the address in the tokens");
  command.add_option("--matches", options.matches, "Matches to play at once")
      ->check(Between(1, 10'000));
  command
      .add_option("--timeout-seconds", options.timeout_seconds,
                  "Seconds to wait for a silent server")
      ->check(Between(0.1, 3600));
  DeclarePlay(command, options.play);
  command
      .add_option("--tokens", options.tokens_file,
                  "Create no match, but play these seats: a token a line; - is standard input")
      ->type_name("FILE")
      ->excludes("--admin", "--admin-key-file", "--matches", "--players", "--hz", "--seconds",
                 "--seed");
}

void DeclareDemo(CLI::App& command, DemoOptions& options) {
  command.add_option("--data", options.data, "Keep the replay in this folder")->type_name("DIR");
  DeclarePlay(command, options.play);
}

void DeclareReplay(CLI::App& command, ReplayOptions& options) {
  command.add_option("FILE", options.file, "A replay, DIR/MATCH.tgr")->required();
  command.add_option("--hz", options.hz, "Cut the match into frames of this rate, and play those")
      ->check(Between(kMinHz, kMaxHz));
  command.add_option("--frame", options.frame, "Only show the units as this frame begins")
      ->check(Between(0, kMaxSeconds * kMaxHz + 1));
  command.add_flag("--events", options.events, "Print the match's events instead of its summary")
      ->excludes("--frame");
  AddJson(command, options.json);
}

void AddReporting(CLI::App& command, Reporting& reporting) {
  command.add_option("--threads", reporting.threads, "Matches at once; one a core by default")
      ->check(Between(1, 1024))
      ->default_str("");
  command.add_option("--html", reporting.html, "Also write the report as one page")
      ->check(RefuseEmpty)
      ->type_name("FILE");
  command.add_option("--csv", reporting.csv, "Also write its tables into this folder")
      ->check(RefuseEmpty)
      ->type_name("DIR");
  AddJson(command, reporting.json);
}

void AddRepeated(CLI::App& command, const char* flag, const char* form,
                 std::vector<std::string>& values, const char* help) {
  command.add_option(flag, values, help)->allow_extra_args(false)->type_name(form);
}

void DeclareSimulate(CLI::App& command, SimulateOptions& options) {
  AddPack(command, options.pack);
  command.add_option("--matches", options.matches, "Seeds to play, each in every version")
      ->check(Between(1, 1e9));
  AddSeed(command, options.seed, "Of the first match; the others count on")->default_str("1");
  command.add_option("--seconds", options.seconds, "A match's length, unless it is decided sooner")
      ->check(Between(0.001, kMaxSeconds));
  command.add_option("--players", options.lineup.players, "Bots in a match; 10, or as listed")
      ->check(Between(1, kMaxSeats));
  command.add_option("--lineup", options.lineup.lineup,
                     "pack, random, pairs, or each team's heroes: a,b/c,d");
  command.add_flag("--swap-sides", options.lineup.swap_sides,
                   "Move heroes and bots to the next side with each seed");
  AddRepeated(command, "--general", "TEAM", options.lineup.general,
              "Give this team the general bot, and not the pack's own");
  AddRepeated(command, "--set", "PATH=VALUE", options.sets, "Change a constant, a cell or a value");
  AddRepeated(command, "--sweep", "PATH=LIST", options.sweeps,
              "Play a version for each of A,B,C or of FROM:TO:STEP");
  command
      .add_option("--against", options.against, "Compare with this older pack on the same seeds")
      ->check(RefuseEmpty)
      ->type_name("PATH");
  command.add_option("--part", options.part, "Play only the Kth of N parts, for report to join")
      ->check([](const std::string& text) { return text.empty() ? "it is empty" : ""; })
      ->type_name("K/N");
  command.add_option("--keep", options.keep, "Keep each match's replay in this folder")
      ->check(RefuseEmpty)
      ->type_name("DIR");
  command.add_option("--hz", options.hz, "The replays' rate, 30 by default; it changes no result")
      ->check(Between(kMinHz, kMaxHz));
  AddReporting(command, options.reporting);
}

void DeclareReport(CLI::App& command, ReportOptions& options) {
  command
      .add_option("PATH", options.paths, "Replays, files from simulate --json, or folders of them")
      ->required()
      ->type_name("")
      ->default_str("");
  AddReporting(command, options.reporting);
}

void DeclareDiff(CLI::App& command, DiffOptions& options) {
  command.add_option("A", options.first, "A replay or a state dump")->required();
  command.add_option("B", options.second, "Another")->required();
  AddJson(command, options.json);
}

void DeclareBench(CLI::App& command, BenchOptions& options) {
  AddPack(command, options.pack);
  AddRates(command, options.rates);
  command.add_option("--seconds", options.seconds, "How long to measure each rate")
      ->check(Between(0.1, 86'400));
  command.add_option("--from", options.from, "Begin this many seconds into each match")
      ->check(Between(0, 7200));
  command
      .add_option("--matches", options.matches,
                  "Matches at once; by default, enough for 15,000 player-ticks a second")
      ->check(Between(1, 10'000));
  AddPlayers(command, options.players, options.busy);
  command.add_option("--out", options.out, "Write bench.json and the chart bench.svg here")
      ->type_name("DIR");
  AddJson(command, options.json);
}

}  // namespace

int Main(int argc, char** argv, const Registry& registry) {
  try {
    CommandLine line(registry);
    line.Add("demo", "Start a server, play a match with bots, and verify its replay", DeclareDemo,
             RunDemo);
    line.Add("check", "Find a pack's mistakes, and show its frames at each rate", DeclareCheck,
             RunCheck);
    line.Add("run", "Run a scenario and print its trace", DeclareRun, RunRun);
    line.Add("test", "Test scenarios' expectations at several rates", DeclareTest, RunTest);
    line.Add("import", "Print an editor's file as a pack", DeclareImport, RunImport);
    line.Add("schema", "Print the JSON Schema of packs, for editors", DeclareSchema, RunSchema);
    line.Add("studio", "See, edit and debug a pack or a replay in a browser", DeclareStudio,
             RunStudio);
    line.Add("compile", "Write a pack as one file for a game to ship", DeclareCompile, RunCompile);
    line.Add("serve", "Run the match server", DeclareServe, RunServe);
    line.Add("bots", "Create matches on a server, and play them with bots", DeclareBots, RunBots);
    line.Add("replay", "Simulate a recorded match again, and verify it", DeclareReplay, RunReplay);
    line.Add("simulate", "Play many matches with bots and no server, and report who wins",
             DeclareSimulate, RunSimulate);
    line.Add("report", "Make that report from replays, or join a simulation's parts", DeclareReport,
             RunReport);
    line.Add("diff", "Find where two replays or state dumps first differ", DeclareDiff, RunDiff);
    line.Add("bench", "Measure cost and latency at each tick rate", DeclareBench, RunBench);
    const ExitStatus status = line.Run(argc, argv);
    if (std::fflush(stdout) != 0) return static_cast<int>(Fail("can't write to standard output"));
    return static_cast<int>(status);
  } catch (const std::exception& error) {
    // The system refused memory, a thread or a file descriptor.
    return static_cast<int>(Fail(error.what()));
  }
}

}  // namespace tickgate
