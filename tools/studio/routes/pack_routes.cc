// The routes that list, save, check and import packs.
#include <absl/strings/escaping.h>
#include <fmt/core.h>

#include "sim/authoring/check/check.h"
#include "sim/authoring/scenario/trial.h"
#include "sim/authoring/text/literals.h"
#include "tools/import/import.h"
#include "tools/studio/pack/names_json.h"
#include "tools/studio/pack/solo_roles.h"
#include "tools/studio/routes/routes.h"

namespace tickgate::studio {
namespace {

constexpr int64_t kMaxTrialFrames = 300'000;

std::vector<int32_t> Rates(const Json& list) {
  std::vector<int32_t> rates;
  for (const Json& rate : list) rates.push_back(Rate(rate));
  return rates;
}

Json ImportedJson(const Imported& imported) {
  Json origins = Json::array();
  for (const Imported::Origin& origin : imported.origins) {
    origins.push_back({origin.source, origin.line});
  }
  return {{"text", imported.text},
          {"errors", DiagnosticsJson(imported.errors)},
          {"warnings", DiagnosticsJson(imported.warnings)},
          {"sources", imported.sources},
          {"origins", origins}};
}

Json List(Studio& studio, const Json& request) {
  const Listing& listing = studio.folder.List();
  Json packs = Json::array();
  Json stamps = Json::object();
  for (const Listing::PackFiles& pack : listing.packs) {
    packs.push_back({{"name", pack.name},
                     {"isFolder", pack.is_folder},
                     {"files", pack.files},
                     {"tables", pack.tables},
                     {"mappings", pack.mappings},
                     {"tests", pack.tests},
                     {"strays", pack.strays}});
  }
  for (const Json& name : request.at("watch"))
    stamps[name.get<std::string>()] = studio.folder.Stamp(name);
  return {{"title", studio.folder.title()}, {"packs", packs},
          {"replays", listing.replays},     {"live", listing.live},
          {"problems", listing.problems},   {"stamps", stamps}};
}

Json Read(Studio& studio, const Json& request) {
  // Taken first, so that a write in between shows as a change.
  const std::string stamp = studio.folder.Stamp(request.at("name"));
  return {{"text", Take(studio.folder.Read(request.at("name")))}, {"stamp", stamp}};
}

Json Save(Studio& studio, const Json& request) {
  std::vector<EditedFile> files;
  for (const Json& file : request.at("files")) {
    files.push_back({file.at("name"), file.at("text")});
    if (!file.at("base").is_null()) files.back().base = file.at("base").get<std::string>();
  }
  if (auto error = studio.folder.Save(files)) throw Refusal(error->message);
  return Json::object();
}

Json Schema(Studio& studio, const Json& /*request*/) { return studio.schema; }

Json Check(Studio& studio, const Json& request) {
  std::vector<Imported> read;
  const LoadedPack loaded = LoadFiles(studio, request, read);
  std::vector<Diagnostic> warnings;
  if (loaded.pack != nullptr) warnings = FindWarnings(loaded);
  Json imports = Json::array();
  for (const Imported& imported : read) imports.push_back(ImportedJson(imported));
  return {{"errors", DiagnosticsJson(loaded.errors)},
          {"warnings", DiagnosticsJson(warnings)},
          {"imports", imports}};
}

Json ListNames(Studio& studio, const Json& request) {
  std::vector<SourceFile> files = SourcesIn(request.at("files"));
  const std::vector<SourceFile> tests = SourcesIn(request.at("tests"));
  // A test may have tables of its own.
  files.insert(files.begin(), tests.begin(), tests.end());
  studio.folder.AddTables(files);
  return NamesJson(IndexNames(std::span(files).subspan(tests.size()), tests, studio.registry,
                              studio.folder.importer()));
}

Json ListParts(Studio& studio, const Json& request) {
  std::vector<SourceFile> files = SourcesIn(request.at("files"));
  studio.folder.AddTables(files);
  return PartsJson(WriteOut(files, request.at("section").get<std::string>(),
                            request.at("name").get<std::string>(), studio.registry,
                            studio.folder.importer()));
}

// For each [at, for] as written, and each rate: [first frame, last frame, microseconds late].
Json Landings(Studio& /*studio*/, const Json& request) {
  const std::vector<int32_t> rates = Rates(request.at("rates"));
  Json spans = Json::array();
  for (const Json& span : request.at("spans")) {
    const Result<Flicks> at = ParseTime(span.at(0).get<std::string>());
    const Result<Flicks> length = ParseTime(span.at(1).get<std::string>());
    spans.push_back(Json::array());
    if (!at.ok() || !length.ok()) continue;
    for (const int32_t hz : rates) {
      const Landing enter = LandingOf(*at, hz);
      spans.back().push_back(
          {enter.frame.value, LandingOf(*at + *length, hz).frame.value, enter.late_microseconds});
    }
  }
  return spans;
}

// The files come as bytes, so that one which isn't UTF-8 is treated as `tickgate import` treats it.
Json Import(Studio& /*studio*/, const Json& request) {
  std::vector<SourceFile> files;
  for (const Json& file : request.at("files")) {
    files.push_back({file.at("name"), ""});
    if (!absl::Base64Unescape(file.at("base64").get<std::string>(), &files.back().text)) {
      throw Refusal("expected base64");
    }
  }
  const ImportBatch batch = ImportEach(files, ImportOutput::kBarePack);
  Json imports = Json::array();
  for (const Imported& imported : batch.imports) imports.push_back(ImportedJson(imported));
  return {{"imports", imports}, {"unused", batch.unused}};
}

Json CastSolo(Studio& studio, const Json& request) {
  std::vector<Imported> read;
  const LoadedPack loaded = LoadFiles(studio, request, read);
  return loaded.pack != nullptr ? SoloRolesJson(*loaded.pack, HeadingIn(request)) : Json();
}

// Holds the scenario to its expectations at all its rates, as `tickgate test` does.
Json Try(Studio& studio, const Json& request) {
  std::vector<Imported> read;
  const LoadedPack loaded = LoadFiles(studio, request, read);
  if (loaded.pack == nullptr || loaded.pack->scenario == nullptr) return nullptr;
  const Scenario& scenario = *loaded.pack->scenario;
  int64_t frames = 0;
  for (const int32_t hz : scenario.rates) frames += FrameAt(scenario.until, hz).value;
  if (frames > kMaxTrialFrames) {
    throw Refusal(
        fmt::format("its rates pass the studio's limit of {} frames in all; run "
                    "`tickgate test`",
                    kMaxTrialFrames));
  }
  const Trial trial = Take(TryScenario(loaded.pack, scenario, scenario.rates));
  return {{"expectations", scenario.expectations.size()},
          {"failures", DiagnosticsJson(trial.failures)},
          {"difference", trial.difference.value_or("")}};
}

}  // namespace

std::span<const Route> PackRoutes() {
  static constexpr Route kRoutes[] = {
      {"/api/list", List},          {"/api/read", Read},         {"/api/save", Save},
      {"/api/schema", Schema},      {"/api/check", Check},       {"/api/names", ListNames},
      {"/api/parts", ListParts},    {"/api/landings", Landings}, {"/api/import", Import},
      {"/api/soloRoles", CastSolo}, {"/api/trial", Try},
  };
  return kRoutes;
}

}  // namespace tickgate::studio
