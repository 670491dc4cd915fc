#include "server/host/store/report.h"

#include <algorithm>
#include <span>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "server/host/common/clocks.h"
#include "server/host/common/hex_text.h"
#include "server/host/store/labels.h"
#include "sim/pack/pack.h"

namespace tickgate {
namespace {

using Json = nlohmann::ordered_json;

Json NameOrNull(const std::string& name) { return name.empty() ? Json() : Json(name); }

// A whole one has no point, so that a typed language can read it as an integer.
Json ToJson(Fixed number) {
  if (number.raw % Fixed::kOne == 0) return number.raw / Fixed::kOne;
  return static_cast<double>(number.raw) / Fixed::kOne;
}

Json SeatJson(const MatchReport& report, Seat which) {
  const SeatRole& role = report.roles[which.index];
  const SeatStatus& seat = report.status.seats[which.index];
  Json stats = Json::object();
  for (const auto& [name, value] : role.stats) stats[name] = ToJson(value);
  return {{"id", LabelOf(report.labels.get(), "id", which)},
          {"name", NameOrNull(role.name)},
          {"hero", role.hero},
          {"team", role.team},
          {"stats", std::move(stats)},
          {"data", LabelOf(report.labels.get(), "data", which)},
          {"bot", LabelOf(report.labels.get(), "bot", which) == true},
          {"connected", seat.connected},
          {"round_trip_ms", InSeconds(seat.round_trip) * 1000},
          {"loss", seat.loss},
          {"inputs_applied", seat.inputs_applied},
          {"inputs_late", seat.inputs_late},
          {"inputs_refused", seat.inputs_refused},
          {"desyncs", seat.desyncs}};
}

Json DesyncJson(MatchId match, const DesyncNote& note) {
  Json json = {{"seat", note.seat ? Json(note.seat.index) : Json()},
               {"frame", note.frame.value},
               {"dumps", DumpsName(match, note)}};
  if (const auto& difference = note.difference) {
    json["unit"] = difference->unit ? Json(difference->unit.serial) : Json();
    json["unit_type"] = difference->unit_type;
    json["field"] = difference->field;
    json["server"] = difference->ours;
    json["client"] = difference->theirs;
  }
  return json;
}

Json ToJson(const TeamScore& score) {
  return {{"team", score.team},
          {"name", score.name},
          {"score", static_cast<double>(score.score.raw) / Fixed::kOne}};
}

}  // namespace

std::vector<SeatRole> RolesOf(const Pack& pack, const Setup& setup,
                              const std::vector<SeatStatus>& seats) {
  std::vector<SeatRole> roles;
  roles.reserve(setup.seats);
  for (const Placement& hero : std::span(setup.units).first(setup.seats)) {
    const Seat seat = Seat::At(roles.size());
    const SeatStatus status = seat.index < seats.size() ? seats[seat.index] : SeatStatus();
    roles.push_back({std::string(pack[status.hero ? status.hero : hero.type].name), hero.team,
                     EntrantOf(setup, seat).name});
    for (size_t stat = 0; stat < status.stats.size(); ++stat) {
      roles.back().stats.emplace_back(pack.match.stats[stat].name, status.stats[stat]);
    }
  }
  return roles;
}

Json SummaryJson(const MatchStatus& status) {
  Json json = {{"id", MatchName(status.id)},
               {"phase", NameOf(status.phase)},
               {"pack", HashText(status.pack)},
               {"hz", status.hz},
               {"frame", status.next_frame.value},
               {"max_frames", status.frames},
               {"players", status.seats.size()},
               {"connected", std::ranges::count(status.seats, true, &SeatStatus::connected)},
               {"spectators", status.spectators},
               {"recoverable", status.recoverable}};
  if (status.end_reason) json["end_reason"] = NameOf(*status.end_reason);
  return json;
}

std::string DumpsName(MatchId match, const DesyncNote& note) {
  return fmt::format("{}.frame{}.{}", MatchName(match), note.frame.value,
                     note.seat ? fmt::format("seat{}", note.seat.index) : "spectator");
}

std::string MatchJson(const MatchReport& report) {
  const MatchStatus& status = report.status;
  Json json = SummaryJson(status);
  json["external_id"] = LabelOf(report.labels.get(), "external_id");
  json["name"] = NameOrNull(report.name);
  json["pack_name"] = LabelOf(report.labels.get(), "pack_name");
  json["data"] = LabelOf(report.labels.get(), "data");
  json["checksum"] = HashText(status.checksum);
  json["scores"] = Json::array();
  for (const TeamScore& score : status.outcome.scores) json["scores"].push_back(ToJson(score));
  json["winner"] = status.outcome.winner ? Json(*status.outcome.winner) : Json();
  for (size_t seat = 0; seat < status.seats.size(); ++seat) {
    json["seats"].push_back(SeatJson(report, Seat::At(seat)));
  }
  json["desyncs"] = Json::array();
  for (const DesyncNote& note : report.status.desyncs) {
    json["desyncs"].push_back(DesyncJson(report.status.id, note));
  }
  json["limits_hit"] = {{"full", status.limits_hit.full}, {"cutoff", status.limits_hit.cutoff}};
  return JsonLine(json);
}

bool IsResult(Bytes file, MatchId match) {
  // The parser takes a zero for the end of its input.
  if (std::ranges::find(file, 0) != file.end()) return false;
  Json json = Json::parse(file.begin(), file.end(), nullptr, /*allow_exceptions=*/false);
  return json.is_object() && json["id"] == MatchName(match) &&
         json["phase"] == NameOf(Phase::kEnded) && json["seats"].is_array();
}

std::string JsonLine(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace tickgate
