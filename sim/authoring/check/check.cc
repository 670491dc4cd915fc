#include "sim/authoring/check/check.h"

#include <algorithm>
#include <string>
#include <tuple>

#include "sim/authoring/check/checks.h"

namespace tickgate {
namespace {

std::vector<std::string> FileNames(const Pack& pack) {
  std::vector<std::string> names;
  names.reserve(pack.files.size());
  for (const Name& file : pack.files) names.push_back(file.name);
  return names;
}

}  // namespace

Landing LandingOf(Flicks offset, int32_t hz) {
  const Time time = ToTime(offset, hz);
  const FrameNumber frame = FrameAt(time);
  return {frame, MulDiv((TimeOf(frame) - time).count, 1'000'000, kFlicksPerSecond * hz)};
}

std::vector<Diagnostic> FindWarnings(const LoadedPack& loaded) {
  const Pack& pack = *loaded.pack;
  authoring::Report report(FileNames(pack), Diagnostic::Severity::kWarning);
  authoring::CheckActions(pack, report);
  authoring::CheckBodies(pack, report);
  authoring::CheckContexts(pack, report);
  authoring::CheckLocks(pack, report);
  authoring::CheckMachines(pack, report);
  authoring::CheckSkills(pack, report);
  authoring::CheckStatuses(pack, report);
  authoring::CheckTimelines(pack, report);
  if (loaded.pack->scenario != nullptr)
    authoring::CheckScenario(pack, *loaded.pack->scenario, report);
  std::vector<Diagnostic> warnings = report.Sorted();
  warnings.insert(warnings.end(), loaded.warnings.begin(), loaded.warnings.end());
  std::ranges::stable_sort(warnings, {}, [](const Diagnostic& warning) {
    return std::tie(warning.file, warning.line, warning.column);
  });
  return warnings;
}

}  // namespace tickgate
