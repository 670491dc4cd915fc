#include "tools/studio/recording/recording_json.h"

#include <algorithm>
#include <bit>
#include <optional>
#include <set>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include <nlohmann/json.hpp>

#include "sim/pack/pack.h"
#include "sim/runtime/kernel.h"
#include "tools/studio/logs/wording.h"
#include "tools/studio/recording/body_views.h"

namespace tickgate::studio {
namespace {

constexpr int64_t kTallyBins = 200;
constexpr int64_t kMostFogCells = 128;  // Along a side.

double Real(Fixed number) { return static_cast<double>(number.raw) / Fixed::kOne; }
Json PointJson(Vec2 point) { return {Real(point.x), Real(point.y)}; }

Json PlaceJson(const Pack& pack, Place place) {
  if (place.line == 0 || place.file >= pack.files.size()) return nullptr;
  return {{"file", pack.files[place.file].name}, {"line", place.line}, {"column", place.column}};
}

// [now, most] of what damage takes from, or else of `hp`. The most is its bound, or its first
// value.
Json HealthJson(const Simulation& world, const UnitView& unit) {
  const Pack& pack = world.pack();
  for (const AttributeDef& def : pack[unit.type].attributes) {
    const bool is_health = pack.damage_types.empty() ? pack[def.name].name == "hp"
                                                     : pack.damage_types[0].attribute == def.name;
    if (!is_health) continue;
    Fixed most = def.max.given ? def.max.value : def.value;
    if (def.max.attribute) most = world.Attribute(unit.handle, def.max.attribute);
    return {Real(world.Attribute(unit.handle, def.name)), Real(most)};
  }
  return nullptr;
}

void AddActivity(const Pack& pack, const Inspection& activity, Json& unit) {
  for (const char* key : {"timelines", "nodes", "states", "statuses", "cooldowns"}) {
    unit[key] = Json::array();
  }
  for (const auto& [name, place, playhead] : activity.timelines) {
    const std::optional<Heading> owner = OwnerOf(pack, name);
    unit["timelines"].push_back({{"name", name},
                                 {"title", owner ? TitleOf(*owner) : std::string(name)},
                                 {"place", PlaceJson(pack, place)},
                                 {"at", Real(playhead)}});
  }
  for (const Place place : activity.nodes) unit["nodes"].push_back(PlaceJson(pack, place));
  for (const auto& [machine, state, progress] : activity.states) {
    unit["states"].push_back({{"machine", machine}, {"name", state}, {"progress", Real(progress)}});
  }
  for (const auto& status : activity.statuses) {
    unit["statuses"].push_back({{"name", status.status},
                                {"stacks", status.stacks},
                                {"left", status.left ? Json(Real(*status.left)) : Json()}});
  }
  for (const auto& cooldown : activity.cooldowns) {
    unit["cooldowns"].push_back({{"name", cooldown.skill}, {"left", Real(cooldown.left)}});
  }
}

Json UnitJson(const Recording& recording, const Simulation& world, const UnitView& unit,
              bool in_full) {
  Json json = Json::object();
  json["id"] = unit.handle.serial;
  json["name"] = recording.NameOf(unit.handle);
  json["type"] = unit.type_name;
  json["team"] = unit.team;
  json["seat"] = unit.seat ? Json(unit.seat.index) : Json();
  json["position"] = PointJson(unit.position);
  json["facing"] = PointJson(unit.facing);
  json["radius"] = Real(unit.radius);
  json["height"] = Real(unit.height);
  json["tangible"] = unit.tangible;
  json["sight"] = Real(unit.sight);
  json["stealthy"] = unit.stealthy;
  json["health"] = HealthJson(world, unit);
  if (unit.seat && world.HeroOf(unit.seat) == unit.handle) json["hero"] = true;
  if (unit.tall.raw > 0) json["tall"] = Real(unit.tall);
  for (const Vec2 place : PathOf(world, unit)) json["path"].push_back(PointJson(place));
  for (const HurtboxView& box : HurtboxesOf(world, unit)) {
    json["hurtboxes"].push_back({{"position", PointJson(box.position)},
                                 {"radius", Real(box.radius)},
                                 {"heights", PointJson(box.heights)}});
  }
  AddActivity(world.pack(), KernelOf(world).Inspect(unit.handle), json);
  if (!in_full) return json;
  json["attributes"] = Json::array();
  for (const auto& [name, value] : world.Attributes(unit.handle)) {
    json["attributes"].push_back({{"name", name}, {"value", Real(value)}});
  }
  return json;
}

// A row for each wall, which is compact since a map may have 65,536: its flags, its radius, and
// then the x and y of its ends or corners. page/src/preview/walls.ts names the flags.
Json WallsJson(std::span<const WallView> edges) {
  Json rows = Json::array();
  for (size_t i = 0; i < edges.size(); ++i) {
    const WallView& edge = edges[i];
    if (i == 0 || edge.wall != edges[i - 1].wall) {
      const int flags = static_cast<int>(edge.form) + (edge.blocks_walking ? 4 : 0) +
                        (edge.blocks_moves ? 8 : 0) + (edge.blocks_sight ? 16 : 0) +
                        (edge.brush ? 32 : 0);
      rows.push_back({flags, Real(edge.radius)});
    }
    const auto add = [&](Vec2 point) {
      rows.back().push_back(Real(point.x));
      rows.back().push_back(Real(point.y));
    };
    add(edge.from);
    if (edge.form == WallView::Form::kCapsule) add(edge.to);
  }
  return rows;
}

// How the walls differ from the map: which of those are cut, and those that units have raised.
Json TerrainJson(const Simulation& world) {
  std::vector<WallView> edges;
  world.ListWalls(edges);
  Json cut = Json::array();
  auto edge = edges.begin();
  for (uint32_t wall = 0; wall < world.pack().walls.size(); ++wall) {
    if (edge == edges.end() || edge->wall != wall) cut.push_back(wall);
    while (edge != edges.end() && edge->wall == wall) ++edge;
  }
  return {{"cut", std::move(cut)}, {"raised", WallsJson({edge, edges.end()})}};
}

// A grid over all that the team may see, as the lengths of runs of fog and of none, by turns.
Json FogJson(const Simulation& world, int32_t team, const std::vector<UnitView>& units) {
  std::optional<Box> box;
  for (const UnitView& eye : units) {
    if (eye.team != team || eye.sight.raw <= 0) continue;
    const Box round = Box::Around(eye.position, eye.position, eye.sight);
    box = box ? box->With(round) : round;
  }
  const Box area = box.value_or(Box{});
  const Vec2 size = area.high - area.low;
  // Cells keep their size and their places while units move, so that the fog doesn't shimmer.
  const auto side = static_cast<int64_t>(
      std::bit_ceil(static_cast<uint64_t>(std::max(size.x, size.y).raw / kMostFogCells + 1)));
  const FogGrid grid{{{area.low.x.raw & -side}, {area.low.y.raw & -side}},
                     {side},
                     static_cast<int32_t>(size.x.raw / side + 2),
                     static_cast<int32_t>(size.y.raw / side + 2)};
  std::vector<uint8_t> cells;
  world.FillFog(team, grid, cells);
  std::vector<int32_t> runs{0};
  for (const uint8_t cell : cells) {
    if ((cell == FogGrid::kFog) != (runs.size() % 2 == 1)) runs.push_back(0);
    ++runs.back();
  }
  return {{"corner", PointJson(grid.corner)},
          {"cell", Real(grid.cell)},
          {"columns", grid.columns},
          {"rows", grid.rows},
          {"runs", runs}};
}

Json ShotJson(const Recording& recording, const Shot& shot, uint32_t serial, int32_t team) {
  Json json = {{"frame", shot.frame.number.value}};
  for (const char* key : {"units", "hitboxes", "scores"}) json[key] = Json::array();
  std::vector<UnitView> units;
  shot.world.ListUnits(units);
  for (const UnitView& unit : units) {
    json["units"].push_back(UnitJson(recording, shot.world, unit, unit.handle.serial == serial));
    if (team != 0) json["units"].back()["unseen"] = !shot.world.Sees(team, unit.handle);
  }
  if (team != 0 && HasFog(shot.world.pack())) json["fog"] = FogJson(shot.world, team, units);
  for (const HitboxView& hitbox : shot.hitboxes) {
    json["hitboxes"].push_back({{"shape", hitbox.shape},
                                {"size", PointJson(hitbox.size)},
                                {"position", PointJson(hitbox.position)},
                                {"facing", PointJson(hitbox.facing)}});
    if (hitbox.heights) json["hitboxes"].back()["heights"] = PointJson(*hitbox.heights);
  }
  for (const auto& [number, name, score] : shot.world.outcome().scores) {
    json["scores"].push_back({{"team", number}, {"name", name}, {"score", Real(score)}});
  }
  return json;
}

// `bins` cover the recording evenly, each with [inputs, late ones, the worst lateness].
Json SeatJson(const Recording& recording, Seat seat, int64_t seconds_per_bin) {
  const auto& seconds = recording.tallies();
  std::vector<InputTally> tallies((seconds.size() + seconds_per_bin - 1) / seconds_per_bin);
  for (size_t second = 0; second < seconds.size(); ++second) {
    if (seconds[second].empty()) continue;
    const InputTally& part = seconds[second][seat.index];
    InputTally& bin = tallies[second / seconds_per_bin];
    bin = {bin.inputs + part.inputs, bin.late + part.late, std::max(bin.worst, part.worst)};
  }
  Json bins = Json::array();
  for (const InputTally& bin : tallies) bins.push_back({bin.inputs, bin.late, bin.worst});
  const Placement& start = recording.world().setup().units[seat.index];
  return {{"name", recording.NameOf(seat)},
          {"unit", recording.world().HeroOf(seat).serial},
          {"team", start.team},
          {"bins", std::move(bins)}};
}

Json DesyncJson(const Recording& recording, const Desync& desync) {
  Json json = {{"frame", desync.frame}, {"who", desync.who}};
  if (const std::optional<Difference>& difference = desync.difference) {
    json["difference"] = {{"unit", difference->unit.serial},
                          {"name", recording.NameOf(difference->unit)},
                          {"field", difference->field},
                          {"server", difference->ours},
                          {"client", difference->theirs}};
  }
  return json;
}

}  // namespace

Json SummaryJson(const Recording& recording, const ReplayFeed* feed) {
  const Setup& setup = recording.world().setup();
  const int64_t seconds_per_bin = std::ssize(recording.tallies()) / kTallyBins + 1;
  Json json = {
      {"hz", setup.hz},
      {"frames", recording.simulated()},
      {"loading", recording.simulated() < recording.added() || (feed && !feed->caught_up())},
      {"live", feed != nullptr && feed->live()},
      {"unfinished", feed != nullptr && feed->unfinished() && recording.cut().empty()},
      {"end", feed != nullptr && feed->end() ? NameOf(*feed->end()) : ""},
      {"cut", recording.cut()},
      {"divergence", recording.divergence() ? Json(recording.divergence()->value) : Json()},
      {"framesPerBin", seconds_per_bin * setup.hz}};
  for (const char* key : {"starts", "seats", "desyncs"}) json[key] = Json::array();
  json["sideOn"] = FindMeta(*recording.pack(), "match", "", "view") == "side";
  json["hasVision"] = recording.pack()->has_senses;
  for (const Placement& unit : setup.units) json["starts"].push_back(PointJson(unit.position));
  if (feed == nullptr) return json;
  for (Seat seat{0}; seat.index < setup.seats; ++seat.index) {
    json["seats"].push_back(SeatJson(recording, seat, seconds_per_bin));
  }
  for (const auto& [stem, desync] : feed->desyncs()) {
    json["desyncs"].push_back(DesyncJson(recording, desync));
  }
  return json;
}

Json MapJson(const Recording& recording) { return WallsJson(WallsOf(*recording.pack())); }

Json ShotsJson(Recording& recording, int64_t from, int64_t to, uint32_t serial, int32_t team) {
  Json shots = Json::array();
  uint64_t signature = 0;  // The map's own.
  recording.Play(from, to, [&](const Shot& shot) {
    shots.push_back(ShotJson(recording, shot, serial, team));
    if (std::exchange(signature, shot.world.WallsSignature()) != shot.world.WallsSignature()) {
      shots.back()["terrain"] = TerrainJson(shot.world);
    }
  });
  return shots;
}

Json FirstRunsJson(Recording& recording, int64_t to) {
  Json firstRuns = Json::array();
  std::set<std::tuple<std::string_view, uint32_t, uint32_t, uint32_t>> seen;
  std::vector<UnitView> units;
  recording.Play(0, to, [&](const Shot& shot) {
    const auto see = [&](std::string_view name, Place place, Fixed at) {
      if (!seen.emplace(name, place.file, place.line, place.column).second) return;
      firstRuns.push_back({{"name", name},
                           {"place", PlaceJson(*recording.pack(), place)},
                           {"at", Real(at)},
                           {"frame", shot.frame.number.value}});
    };
    shot.world.ListUnits(units);
    for (const UnitView& unit : units) {
      const Inspection activity = KernelOf(shot.world).Inspect(unit.handle);
      for (const auto& [name, place, playhead] : activity.timelines) see(name, place, playhead);
      for (const Place place : activity.nodes) see("", place, {});
    }
  });
  return firstRuns;
}

}  // namespace tickgate::studio
