#include "tools/studio/api.h"

#include <algorithm>
#include <exception>
#include <stdexcept>
#include <string_view>
#include <utility>

#include <absl/strings/escaping.h>
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "sim/authoring/check/check.h"
#include "sim/authoring/scenario/trial.h"
#include "sim/authoring/text/literals.h"
#include "tools/import/import.h"
#include "tools/studio/film/film_json.h"
#include "tools/studio/film/synopsis.h"
#include "tools/studio/logs/log_json.h"
#include "tools/studio/pack/casting.h"
#include "tools/studio/pack/names_json.h"
#include "tools/studio/play/play_json.h"

namespace tickgate::studio {
namespace {

constexpr size_t kMaxScreenings = 8;
constexpr int64_t kMaxShots = 64;
constexpr int64_t kMaxLogFrames = 10'000;
constexpr int64_t kMaxLogRows = 1000;
constexpr int64_t kMaxTrialFrames = 300'000;
constexpr int kMaxRequestDepth = 8;
// How long one request may spend on a long replay, while the others wait.
constexpr auto kWorkSlice = std::chrono::milliseconds(100);

// A route throws this, or one of the JSON library's errors, to refuse its request.
using Refusal = std::runtime_error;

template <typename T>
T Take(Result<T> result) {
  if (!result.ok()) throw Refusal(result.error().message);
  return std::move(*result);
}

int64_t Whole(const Json& value, int64_t least, int64_t most) {
  if (!value.is_number_integer() || value < least || value > most) {
    throw Refusal(fmt::format("expected a whole number from {} to {}", least, most));
  }
  return value.get<int64_t>();
}

int32_t Rate(const Json& value) { return static_cast<int32_t>(Whole(value, kMinHz, kMaxHz)); }

std::vector<int32_t> Rates(const Json& list) {
  std::vector<int32_t> rates;
  for (const Json& rate : list) rates.push_back(Rate(rate));
  return rates;
}

std::vector<SourceFile> SourcesIn(const Json& list) {
  std::vector<SourceFile> files;
  for (const Json& file : list) files.push_back({file.at("name"), file.at("text")});
  return files;
}

LoadedPack LoadFiles(Studio& studio, const Json& request, std::vector<Imported>& read) {
  std::vector<SourceFile> files = SourcesIn(request.at("files"));
  const std::vector<Imported> tables = studio.folder.AddTables(files);
  LoadedPack loaded;
  for (const Imported& table : tables) {
    loaded.errors.insert(loaded.errors.end(), table.errors.begin(), table.errors.end());
  }
  if (loaded.errors.empty()) {
    loaded = LoadPack(files, studio.registry, studio.folder.importer(), &read);
  }
  read.insert(read.end(), tables.begin(), tables.end());
  return loaded;
}

Json DiagnosticsJson(const std::vector<Diagnostic>& diagnostics) {
  Json list = Json::array();
  for (const Diagnostic& one : diagnostics) {
    list.push_back(
        {{"file", one.file}, {"line", one.line}, {"column", one.column}, {"message", one.message}});
  }
  return list;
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

Json Advance(uint64_t number, Screening& screening) {
  const Deadline deadline = std::chrono::steady_clock::now() + kWorkSlice;
  if (screening.feed) screening.feed->Feed(screening.film, deadline);
  screening.film.Develop(deadline);
  Json summary = SummaryJson(screening.film, screening.feed ? &*screening.feed : nullptr);
  summary["film"] = number;
  return summary;
}

Json Screen(Studio& studio, Film film, std::optional<ReplayFeed> feed) {
  if (studio.screenings.size() == kMaxScreenings) {
    studio.screenings.erase(std::ranges::min_element(
        studio.screenings, {}, [](const auto& entry) { return entry.second.last_used; }));
  }
  const uint64_t number = ++studio.uses;
  Screening screening{std::move(film), std::move(feed), number};
  return Advance(number, studio.screenings.emplace(number, std::move(screening)).first->second);
}

// The page answers this by making its film again.
struct Forgotten : Refusal {
  Forgotten() : Refusal("the studio no longer holds this preview") {}
};

Screening& ScreeningOf(Studio& studio, const Json& request) {
  const auto found = studio.screenings.find(Whole(request.at("film"), 0, INT64_MAX));
  if (found == studio.screenings.end()) throw Forgotten();
  found->second.last_used = ++studio.uses;
  return found->second;
}

Json Preview(Studio& studio, const Json& request) {
  std::vector<Imported> read;
  const LoadedPack loaded = LoadFiles(studio, request, read);
  if (loaded.pack == nullptr) throw Refusal(loaded.errors.front().message);
  if (loaded.scenario == nullptr) throw Refusal("the pack has no scenario");
  return Screen(studio,
                Take(Film::OfScenario(loaded.pack, *loaded.scenario, Rate(request.at("hz")))),
                std::nullopt);
}

Json Replay(Studio& studio, const Json& request) {
  ReplayFeed feed(Take(studio.folder.Locate(request.at("name"))), studio.registry);
  Film film = Take(feed.Begin());
  return Screen(studio, std::move(film), std::move(feed));
}

Json Progress(Studio& studio, const Json& request) {
  Screening& screening = ScreeningOf(studio, request);
  return Advance(request.at("film"), screening);
}

Json Shots(Studio& studio, const Json& request) {
  const int64_t from = Whole(request.at("from"), 0, kMaxFilmFrames);
  return ShotsJson(
      ScreeningOf(studio, request).film, from, Whole(request.at("to"), from, from + kMaxShots),
      static_cast<uint32_t>(Whole(request.at("unit"), 0, UINT32_MAX)),
      static_cast<int32_t>(Whole(request.value("team", Json(0)), INT32_MIN, INT32_MAX)));
}

Json Walls(Studio& studio, const Json& request) {
  return MapJson(ScreeningOf(studio, request).film);
}

Json Log(Studio& studio, const Json& request) {
  const Film& film = ScreeningOf(studio, request).film;
  const Json& kind = request.at("kind");
  LogQuery query{.kind = kind == "input"   ? LogKind::kInput
                         : kind == "event" ? LogKind::kEvent
                                           : LogKind::kGate,
                 .only_odd = request.at("onlyOdd"),
                 .only_players = request.at("onlyPlayers"),
                 .unit = static_cast<uint32_t>(Whole(request.at("unit"), 0, UINT32_MAX)),
                 .text = request.at("text"),
                 .frame = Whole(request.at("frame"), 0, INT64_MAX),
                 .rows = Whole(request.at("rows"), 1, kMaxLogRows)};
  if (request.contains("first")) query.first = Whole(request.at("first"), 0, INT32_MAX);
  return LogJson(film, query);
}

Json Inputs(Studio& studio, const Json& request) {
  const int64_t from = Whole(request.at("from"), 0, kMaxFilmFrames);
  return InputsJson(ScreeningOf(studio, request).film, from,
                    Whole(request.at("to"), from, from + 2 * kMaxLogFrames));
}

// Its views point into the request.
Heading HeadingIn(const Json& request) {
  return {request.at("section").get_ref<const std::string&>(),
          request.at("name").get_ref<const std::string&>()};
}

Json Recorded(Studio& studio, const Json& request) {
  const auto number = [&](const char* key) {
    return static_cast<uint32_t>(Whole(request.at(key), 0, UINT32_MAX));
  };
  return ExcerptJson(*ScreeningOf(studio, request).film.pack(), HeadingIn(request),
                     {number("fileIndex"), number("line"), number("column")},
                     request.at("key").get<std::string>());
}

Json SoloCast(Studio& studio, const Json& request) {
  std::vector<Imported> read;
  const LoadedPack loaded = LoadFiles(studio, request, read);
  return loaded.pack != nullptr ? CastingJson(*loaded.pack, HeadingIn(request)) : Json();
}

// Holds the scenario to its expectations at all its rates, as `tickgate test` does.
Json Try(Studio& studio, const Json& request) {
  std::vector<Imported> read;
  const LoadedPack loaded = LoadFiles(studio, request, read);
  if (loaded.pack == nullptr || loaded.scenario == nullptr) return nullptr;
  const Scenario& scenario = *loaded.scenario;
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

Json Dates(Studio& studio, const Json& request) {
  Json dates = Json::array();
  for (const Json& name : request.at("names")) {
    const Result<std::filesystem::path> path = studio.folder.Locate(name);
    dates.push_back(path.ok() ? WrittenJson(*path) : Json());
  }
  return dates;
}

Json Synopsis(Studio& studio, const Json& request) {
  return Take(SynopsisJson(Take(studio.folder.Locate(request.at("name"))), studio.registry));
}

Json Debuts(Studio& studio, const Json& request) {
  return DebutsJson(ScreeningOf(studio, request).film, kMaxLogFrames);
}

Json Begin(Studio& studio, const Json& request) {
  std::vector<Imported> read;
  const LoadedPack loaded = LoadFiles(studio, request, read);
  if (loaded.pack == nullptr) throw Refusal(loaded.errors.front().message);
  Lineup lineup{.hero = request.at("hero"),
                .team = static_cast<int32_t>(Whole(request.at("team"), 0, INT32_MAX)),
                .seats = static_cast<uint32_t>(Whole(request.at("seats"), 0, kMaxPlaySeats)),
                .seed = static_cast<uint64_t>(Whole(request.at("seed"), 0, INT64_MAX)),
                .hz = Rate(request.at("hz")),
                .watching = request.at("watching")};
  Play play = Take(Play::Begin(loaded.pack, lineup));
  Json json = LineupJson(play);
  json["film"] = Screen(studio, play.BlankFilm(), std::nullopt).at("film");
  ScreeningOf(studio, json).play = std::move(play);
  return json;
}

Play& PlayOf(Screening& screening) {
  if (!screening.play) throw Refusal("this preview is no play");
  return *screening.play;
}

Json PlayOn(Studio& studio, const Json& request) {
  Screening& screening = ScreeningOf(studio, request);
  Play& play = PlayOf(screening);
  const int64_t frames = Whole(request.at("frames"), 0, kMaxScenarioFrames);
  for (const Json& input : request.at("inputs")) {
    const int64_t milliseconds = Whole(input.at("at"), 0, kMaxSeconds * 1000);
    play.Send(Take(ReadInput(play.world(), input)), milliseconds);
  }
  play.Run(frames, screening.film, std::chrono::steady_clock::now() + kWorkSlice);
  screening.film.Develop(Deadline::max());
  Json json = SeatViewJson(play, screening.film,
                           static_cast<uint32_t>(Whole(request.at("actor"), 0, UINT32_MAX)));
  json["summary"] = Advance(request.at("film"), screening);
  const int64_t end = screening.film.developed();
  json["shots"] = ShotsJson(screening.film, end - 1, end, 0,
                            static_cast<int32_t>(Whole(request.at("team"), INT32_MIN, INT32_MAX)));
  return json;
}

Json Keep(Studio& studio, const Json& request) {
  Screening& screening = ScreeningOf(studio, request);
  return Take(PlayOf(screening).AsScenario(screening.film, request.at("tests").get<std::string>()));
}

struct Route {
  std::string_view path;
  Json (*answer)(Studio&, const Json&);
};

constexpr Route kRoutes[] = {
    {"/api/list", List},         {"/api/read", Read},         {"/api/save", Save},
    {"/api/schema", Schema},     {"/api/check", Check},       {"/api/landings", Landings},
    {"/api/import", Import},     {"/api/preview", Preview},   {"/api/replay", Replay},
    {"/api/progress", Progress}, {"/api/shots", Shots},       {"/api/log", Log},
    {"/api/debuts", Debuts},     {"/api/walls", Walls},       {"/api/inputs", Inputs},
    {"/api/excerpt", Recorded},  {"/api/casting", SoloCast},  {"/api/trial", Try},
    {"/api/dates", Dates},       {"/api/synopsis", Synopsis}, {"/api/begin", Begin},
    {"/api/play", PlayOn},       {"/api/keep", Keep},         {"/api/names", ListNames},
    {"/api/parts", ListParts},
};

HttpResponse Reply(unsigned status, const Json& body) {
  return {.status = status, .body = body.dump(-1, ' ', false, Json::error_handler_t::replace)};
}

HttpResponse Problem(unsigned status, std::string_view message) {
  return Reply(status, {{"error", message}});
}

HttpResponse Call(Studio& studio, const Route& route, const std::string& body) {
  const auto shallow = [](int depth, Json::parse_event_t, Json&) {
    if (depth > kMaxRequestDepth) throw Refusal("the request is nested too deeply");
    return true;
  };
  try {
    return Reply(200, route.answer(studio, Json::parse(body, shallow)));
  } catch (const Forgotten& error) {
    return Problem(410, error.what());
  } catch (const std::exception& error) {
    return Problem(400, error.what());
  }
}

HttpResponse Serve(const Studio& studio, const std::string& path) {
  const std::string name = path == "/" ? "dist/index.html" : "dist" + path;
  const auto file = std::ranges::find(studio.page, name, &SourceFile::name);
  if (file == studio.page.end()) return Problem(404, "there is no such page");
  const std::string extension = name.substr(name.rfind('.') + 1);
  const std::string type = extension == "js"    ? "javascript"
                           : extension == "txt" ? "plain"
                                                : extension;
  return {.content_type = "text/" + type + "; charset=utf-8",
          .body = file->text,
          .headers = {{"Content-Security-Policy",
                       "default-src 'self'; img-src data:; font-src data:; base-uri 'none'; "
                       "form-action 'none'; frame-ancestors 'none'"}}};
}

}  // namespace

HttpResponse Answer(Studio& studio, const HttpRequest& request) {
  if (!request.from_owner) return Problem(403, "only the user who started the studio may use it");
  // A site can have its own name resolve to loopback, and would then be of the same origin.
  Result<Endpoint> named = ParseEndpoint(request.host);
  if (!named.ok()) named = ParseEndpoint(request.host + ":80");
  if (!named.ok() || (named->host != studio.host && named->host != "localhost")) {
    return Problem(403, fmt::format("the Host header must be {} or localhost", studio.host));
  }
  if (!request.origin.empty() && request.origin != "http://" + request.host) {
    return Problem(403, "requests from other origins are refused");
  }
  const Route* route = std::ranges::find(kRoutes, request.path, &Route::path);
  const bool is_call = route != std::end(kRoutes);
  // A browser names the origin of every POST.
  if (request.method != (is_call ? "POST" : "GET")) return Problem(405, "wrong method");
  return is_call ? Call(studio, *route, request.body) : Serve(studio, request.path);
}

}  // namespace tickgate::studio
