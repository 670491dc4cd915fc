// `tickgate run`: a scenario's trace, printed as it happens.
#include "sim/authoring/scenario/trace.h"
#include "sim/pack/pack.h"
#include "tools/cli/authoring/authoring.h"
#include "tools/cli/authoring/trace_printer.h"
#include "tools/cli/common/packs.h"

namespace tickgate {

ExitStatus RunRun(const RunOptions& options, const Registry& registry) {
  const LoadedPack loaded = OpenPack(options.path, registry);
  if (loaded.pack == nullptr) return ExitStatus::kBadInput;
  if (loaded.pack->scenario == nullptr) return Fail(options.path + " has no 'scenario' to run");
  const int32_t hz = options.hz != 0 ? options.hz : loaded.pack->scenario->rates.front();
  const TracePrinter printer(*loaded.pack, hz, options.json, loaded.pack->scenario->unit_names);
  printer.PrintHeading();
  const Result<Ending> ending = RunScenario(loaded.pack, *loaded.pack->scenario, hz,
                                            [&](const TraceLine& line) { printer.Print(line); });
  if (!ending.ok()) return Fail(ending.error().message);
  printer.Print(*ending);
  return ExitStatus::kSuccess;
}

}  // namespace tickgate
