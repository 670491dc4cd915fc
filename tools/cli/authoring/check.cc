// `tickgate check`: a pack's errors and warnings, and each clip's frames at each rate.
#include "sim/authoring/check/check.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "sim/authoring/scenario/scenario.h"
#include "sim/authoring/text/files.h"
#include "sim/authoring/text/literals.h"
#include "sim/pack/pack.h"
#include "tools/cli/authoring/authoring.h"
#include "tools/cli/common/packs.h"
#include "tools/import/import.h"

namespace tickgate {
namespace {

using Json = nlohmann::ordered_json;

constexpr int32_t kUsualRates[] = {15, 20, 30, 60, 90, 128};

double LatenessMs(const Landing& landing) {
  return static_cast<double>(landing.late_microseconds) / 1000;
}

double InSeconds(Flicks time) { return static_cast<double>(time.count) / kFlicksPerSecond; }

// Its name, or else what it does.
std::string Label(const Pack& pack, const Clip& clip) {
  if (!clip.name.empty()) return clip.name;
  if (clip.action) return fmt::format("({})", pack[pack[clip.action].verb].name);
  return clip.traits ? "(traits)" : "(jump)";
}

Json ClipJson(const Pack& pack, const Clip& clip, std::span<const int32_t> rates) {
  Json landings = Json::array();
  for (const int32_t hz : rates) {
    const Landing enter = LandingOf(clip.at, hz);
    landings.push_back({{"hz", hz},
                        {"enter", enter.frame.value},
                        {"exit", LandingOf(clip.at + clip.length, hz).frame.value},
                        {"late_ms", LatenessMs(enter)}});
  }
  return {{"timeline", pack[clip.timeline].name},
          {"name", clip.name},
          {"file", pack.files[clip.place.file].name},
          {"line", clip.place.line},
          {"at", InSeconds(clip.at)},
          {"for", InSeconds(clip.length)},
          {"rates", landings}};
}

Json ClipsJson(const Pack& pack, std::span<const int32_t> rates) {
  Json clips = Json::array();
  for (const Timeline& timeline : pack.timelines) {
    for (const ClipId clip : timeline.clips) clips.push_back(ClipJson(pack, pack[clip], rates));
  }
  return clips;
}

std::string Cell(const Clip& clip, int32_t hz) {
  const Landing enter = LandingOf(clip.at, hz);
  std::string cell = std::to_string(enter.frame.value);
  if (clip.length > Flicks{}) {
    cell += fmt::format("-{}", LandingOf(clip.at + clip.length, hz).frame.value);
  }
  if (enter.late_microseconds > 0) cell += fmt::format(" +{:.1f}ms", LatenessMs(enter));
  return cell;
}

void PrintClips(const Pack& pack, std::span<const int32_t> rates) {
  if (pack.clips.empty()) return;
  Table rows{{"timeline", "clip", "at", "for"}};
  for (const int32_t hz : rates) rows[0].push_back(fmt::format("{} Hz", hz));
  for (const Timeline& timeline : pack.timelines) {
    for (const ClipId id : timeline.clips) {
      const Clip& clip = pack[id];
      rows.push_back({timeline.name, Label(pack, clip), SecondsText(clip.at),
                      clip.length > Flicks{} ? SecondsText(clip.length) : ""});
      for (const int32_t hz : rates) rows.back().push_back(Cell(clip, hz));
    }
  }
  PrintTable(rows);
  fmt::print(
      "\nFrames count from the timeline's start; +ms is how long after the entry its frame "
      "ends.\n");
}

std::string Count(size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace

Json DiagnosticsJson(std::span<const Diagnostic> diagnostics) {
  Json list = Json::array();
  for (const Diagnostic& diagnostic : diagnostics) {
    list.push_back({{"file", diagnostic.file},
                    {"line", diagnostic.line},
                    {"column", diagnostic.column},
                    {"message", diagnostic.message}});
  }
  return list;
}

ExitStatus RunCheck(const CheckOptions& options, const Registry& registry) {
  LoadedPack loaded;
  const std::vector<SourceFile> files = ReadPackFiles(options.path, loaded.errors);
  const bool readable = loaded.errors.empty();
  if (readable) loaded = LoadPack(files, registry, DiskImporter());

  std::vector<int32_t> rates = options.rates;
  if (rates.empty() && loaded.pack != nullptr && loaded.pack->scenario != nullptr) {
    rates = loaded.pack->scenario->rates;
  }
  if (rates.empty()) rates.assign(std::begin(kUsualRates), std::end(kUsualRates));
  std::vector<Diagnostic> warnings;
  if (loaded.pack != nullptr) warnings = FindWarnings(loaded);
  PrintDiagnostics(loaded.errors);
  PrintDiagnostics(warnings);

  if (options.json) {
    PrintJson({{"errors", DiagnosticsJson(loaded.errors)},
               {"warnings", DiagnosticsJson(warnings)},
               {"hz", rates},
               {"clips", loaded.pack != nullptr ? ClipsJson(*loaded.pack, rates) : Json::array()}});
  } else {
    if (loaded.pack != nullptr) PrintClips(*loaded.pack, rates);
    fmt::print("{}, {}\n", Count(loaded.errors.size(), "error"), Count(warnings.size(), "warning"));
  }
  if (!readable) return ExitStatus::kBadInput;
  return loaded.pack != nullptr ? ExitStatus::kSuccess : ExitStatus::kWrong;
}

}  // namespace tickgate
