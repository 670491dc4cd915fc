// The list of commands. Their flags are in flags/, and what one does is in the file of its name.
#include "tools/cli/main.h"

#include <cstdio>
#include <exception>
#include <memory>
#include <string>
#include <vector>

#include <CLI/CLI.hpp>

#include "tools/cli/common/output.h"
#include "tools/cli/flags/flags.h"
#include "tools/cli/flags/manual.h"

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
