// `tickgate test`: every scenario under some paths, at each of its rates.
#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "sim/authoring/load.h"
#include "sim/authoring/scenario/trial.h"
#include "sim/authoring/text/files.h"
#include "sim/pack/pack.h"
#include "tools/cli/authoring/authoring.h"
#include "tools/cli/common/packs.h"

namespace tickgate {
namespace {

enum class Grade : uint8_t { kPass, kFail, kError, kSkip };
constexpr const char* kGradeNames[] = {"pass", "fail", "error", "skip"};

struct Tested {
  std::string path;
  Grade grade = Grade::kError;
  std::vector<int32_t> rates;
  std::vector<Diagnostic> errors;  // In the pack, or missed expectations.
  std::optional<std::string> difference;
};

Tested TestPack(const std::filesystem::path& path, const TestOptions& options,
                const Registry& registry) {
  const LoadedPack loaded = LoadPack(path, registry);
  Tested tested{.path = path.string(), .errors = loaded.errors};
  if (loaded.pack == nullptr) return tested;
  if (loaded.pack->scenario == nullptr) return {.path = tested.path, .grade = Grade::kSkip};
  tested.rates = options.rates.empty() ? loaded.pack->scenario->rates : options.rates;
  const Result<Trial> trial = TryScenario(loaded.pack, *loaded.pack->scenario, tested.rates);
  if (!trial.ok()) {
    tested.errors.push_back({.file = tested.path, .message = trial.error().message});
    return tested;
  }
  tested.errors = trial->failures;
  tested.grade = tested.errors.empty() && !trial->difference ? Grade::kPass : Grade::kFail;
  tested.difference = trial->difference;
  return tested;
}

void Print(const Tested& tested) {
  std::string note;
  if (tested.grade == Grade::kSkip) note = "  (no scenario)";
  if (!tested.rates.empty()) note = fmt::format("  ({} Hz)", fmt::join(tested.rates, ", "));
  fmt::print("{:<5}  {}{}\n", kGradeNames[static_cast<int>(tested.grade)], Printable(tested.path),
             note);
  if (tested.grade == Grade::kFail) {
    for (const Diagnostic& failure : tested.errors) fmt::print("{}\n", failure.ToString());
  }
  if (tested.difference) fmt::print("       rates differ: {}\n", Printable(*tested.difference));
}

nlohmann::ordered_json ToJson(const Tested& tested) {
  nlohmann::ordered_json json{{"path", tested.path},
                              {"result", kGradeNames[static_cast<int>(tested.grade)]},
                              {"hz", tested.rates},
                              {"errors", DiagnosticsJson(tested.errors)},
                              {"difference", nullptr}};
  if (tested.difference) json["difference"] = *tested.difference;
  return json;
}

}  // namespace

ExitStatus RunTest(const TestOptions& options, const Registry& registry) {
  std::vector<Tested> results;
  ExitStatus status = ExitStatus::kSuccess;
  for (const std::string& path : options.paths) {
    bool found = false;
    for (const std::filesystem::path& pack : FindPacks(path)) {
      const Tested& tested = results.emplace_back(TestPack(pack, options, registry));
      found = found || tested.grade != Grade::kSkip;
      if (tested.grade == Grade::kError) PrintDiagnostics(tested.errors);
      if (!options.json) Print(tested);
    }
    if (!found) status = Fail(path + " has no 'scenario' to test");
  }
  const auto count = [&](Grade grade) {
    return std::ranges::count(results, grade, &Tested::grade);
  };
  const auto failed = count(Grade::kFail) + count(Grade::kError);
  if (options.json) {
    nlohmann::ordered_json scenarios = nlohmann::ordered_json::array();
    for (const Tested& tested : results) scenarios.push_back(ToJson(tested));
    PrintJson({{"passed", count(Grade::kPass)}, {"failed", failed}, {"scenarios", scenarios}});
  } else {
    fmt::print("{} passed, {} failed\n", count(Grade::kPass), failed);
  }
  if (count(Grade::kError) > 0) return ExitStatus::kBadInput;
  return std::max(status, failed > 0 ? ExitStatus::kWrong : ExitStatus::kSuccess);
}

}  // namespace tickgate
