#include "sim/core/time.h"
#include "tools/cli/flags/common_flags.h"
#include "tools/cli/flags/flags.h"

namespace tickgate {
namespace {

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

}  // namespace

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

void DeclareDiff(CLI::App& command, DiffOptions& options) {
  command.add_option("A", options.first, "A replay or a state dump")->required();
  command.add_option("B", options.second, "Another")->required();
  AddJson(command, options.json);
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

}  // namespace tickgate
