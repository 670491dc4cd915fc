#include "sim/core/time.h"
#include "tools/cli/flags/common_flags.h"
#include "tools/cli/flags/flags.h"

namespace tickgate {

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

void DeclareStudio(CLI::App& command, StudioOptions& options) {
  command.add_option("PATH", options.path, "A pack, a replay, or a folder of either")
      ->required()
      ->type_name("");
  AddAddress(command, "--listen", options.listen, "On loopback; port 0 picks a free one");
  command.add_flag("--json", options.json, "Print the address as JSON, once ready");
}

}  // namespace tickgate
