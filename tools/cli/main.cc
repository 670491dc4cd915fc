// Every subcommand's flags. What a command does is in the file of its name.
#include "tools/cli/main.h"

#include <cstdio>
#include <exception>
#include <memory>
#include <string>
#include <vector>

#include <CLI/CLI.hpp>

#include "sim/core/time.h"
#include "tools/cli/authoring.h"
#include "tools/cli/output.h"

namespace tickgate {
namespace {

class CommandLine {
 public:
  explicit CommandLine(const Registry& registry) : registry_(registry) {
    app_.set_version_flag("--version", "tickgate " TICKGATE_VERSION);
    app_.require_subcommand(0, 1);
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
    if (app_.get_subcommands().empty()) std::fputs(app_.help().c_str(), stderr);
    return status_;
  }

 private:
  const Registry& registry_;
  CLI::App app_{"A deterministic lockstep skill simulation server.", "tickgate"};
  ExitStatus status_ = ExitStatus::kBadInput;
};

[[maybe_unused]] void AddPack(CLI::App& command, std::string& path) {
  command.add_option("--pack", path, "A pack's file or folder; the built-in arena by default")
      ->type_name("PATH");
}

[[maybe_unused]] void AddJson(CLI::App& command, bool& json) {
  command.add_flag("--json", json, "Print the result as JSON");
}

[[maybe_unused]] void AddRate(CLI::App& command, int32_t& hz) {
  command.add_option("--hz", hz, "Ticks a second")->check(CLI::Range(kMinHz, kMaxHz));
}

[[maybe_unused]] void AddRates(CLI::App& command, std::vector<int32_t>& rates) {
  command.add_option("--hz", rates, "Tick rates, separated by commas")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->check(CLI::Range(kMinHz, kMaxHz));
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

void DeclareSchema(CLI::App& /*command*/, SchemaOptions& /*options*/) {}

}  // namespace

int Main(int argc, char** argv, const Registry& registry) {
  try {
    CommandLine line(registry);
    // A command is added as: line.Add("name", "Summary", DeclareName, RunName);
    line.Add("check", "Find a pack's mistakes, and show its frames at each rate", DeclareCheck,
             RunCheck);
    line.Add("run", "Run a scenario and print its trace", DeclareRun, RunRun);
    line.Add("test", "Test scenarios' expectations at several rates", DeclareTest, RunTest);
    line.Add("schema", "Print the JSON Schema of packs, for editors", DeclareSchema, RunSchema);
    const ExitStatus status = line.Run(argc, argv);
    if (std::fflush(stdout) != 0) return static_cast<int>(Fail("can't write to standard output"));
    return static_cast<int>(status);
  } catch (const std::exception& error) {
    // The system refused memory, a thread or a file descriptor.
    return static_cast<int>(Fail(error.what()));
  }
}

}  // namespace tickgate
