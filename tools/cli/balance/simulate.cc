#include "tools/cli/balance/simulate.h"

#include <utility>

#include <absl/strings/numbers.h>
#include <fmt/core.h>

#include "tools/cli/common/packs.h"
#include "tools/simulate/experiment.h"
#include "tools/simulate/sweep.h"

namespace tickgate {
namespace {

// Without replays to keep, frames only say how often a match looks whether it should stop.
constexpr int32_t kUnrecordedHz = 1;

// Narrows the experiment to the Kth of N runs of seeds, which differ in length by one at most.
std::optional<Error> TakePart(const std::string& text, simulate::Experiment& experiment) {
  const std::vector<std::string> numbers = simulate::SplitList(text, '/');
  uint64_t part = 0;
  uint64_t parts = 0;
  if (numbers.size() != 2 || !absl::SimpleAtoi(numbers[0], &part) ||
      !absl::SimpleAtoi(numbers[1], &parts) || part < 1 || part > parts ||
      parts > experiment.seeds) {
    return Error{"--part wants K/N, with K from 1 to N, and N at most --matches"};
  }
  const uint64_t start = experiment.seeds * (part - 1) / parts;
  experiment.first_seed += start;
  experiment.seeds = experiment.seeds * part / parts - start;
  return std::nullopt;
}

Result<simulate::Contender> LoadContender(const std::string& path, const simulate::SweepStep& step,
                                          const Registry& registry) {
  std::string description = path.empty() ? "the built-in arena" : path;
  for (const ConstantOverride& change : step.overrides) {
    description += fmt::format("{} {}={}", &change == step.overrides.data() ? " with" : ",",
                               change.path, change.value);
  }
  const LoadedPack loaded = ReadPack(path, registry, step.overrides);
  PrintDiagnostics(loaded.errors);
  if (!loaded.pack) return Error{"can't load " + description};
  return simulate::Contender{loaded.pack, step.name, description};
}

Result<std::vector<simulate::Contender>> LoadContenders(const SimulateOptions& options,
                                                        const Registry& registry) {
  Result<std::vector<simulate::SweepStep>> steps =
      simulate::ReadSweeps(options.sets, options.sweeps);
  if (!steps.ok()) return steps.error();
  std::vector<simulate::Contender> versions;
  if (!options.against.empty()) {
    const Result<simulate::Contender> old = LoadContender(options.against, {"before"}, registry);
    if (!old.ok()) return old.error();
    versions.push_back(*old);
    if (options.sweeps.empty()) steps->front().name = "after";
  }
  for (const simulate::SweepStep& step : *steps) {
    const Result<simulate::Contender> version = LoadContender(options.pack, step, registry);
    if (!version.ok()) return version.error();
    versions.push_back(*version);
  }
  return versions;
}

}  // namespace

ExitStatus RunSimulate(const SimulateOptions& options, const Registry& registry) {
  if (options.matches - 1 > UINT64_MAX - options.seed) {
    return Fail(fmt::format("--seed and --matches pass the last seed, {}", UINT64_MAX));
  }
  simulate::Experiment experiment{
      .lineup = options.lineup,
      .first_seed = options.seed,
      .seeds = options.matches,
      .seconds = options.seconds,
      .keep = options.keep,
      .hz = options.hz.value_or(options.keep.empty() ? kUnrecordedHz : MatchOrder().hz),
      .threads = options.reporting.ThreadCount()};
  if (!options.part.empty()) {
    if (auto error = TakePart(options.part, experiment)) return Fail(error->message);
  }
  Result<std::vector<simulate::Contender>> versions = LoadContenders(options, registry);
  if (!versions.ok()) return Fail(versions.error().message);
  experiment.versions = std::move(*versions);
  const auto source = simulate::Prepare(std::move(experiment));
  return source.ok() ? ReportOn(**source, options.reporting) : Fail(source.error().message);
}

}  // namespace tickgate
