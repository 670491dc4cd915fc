#include "server/host/admin/match_request.h"

#include <algorithm>
#include <utility>
#include <vector>

#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "server/host/admin/fields.h"
#include "server/host/admin/numbers.h"
#include "server/host/common/clocks.h"
#include "server/host/store/labels.h"
#include "server/host/store/report.h"

namespace tickgate {
namespace {

constexpr std::string_view kExampleOrder = R"({"players": 10})";
constexpr size_t kLongestId = 256;

std::vector<AttributeChoice> ReadAttributes(Fields& owner) {
  std::vector<AttributeChoice> choices;
  std::optional<Fields> fields = owner.Object("attributes");
  if (!fields) return choices;
  for (const auto& [name, value] : fields->object().items()) {
    choices.push_back({name, fields->Number(name).value_or(Fixed{})});
  }
  return choices;
}

// As a unit's `slots` in a pack.
std::vector<SlotChoice> ReadLoadout(Fields& owner) {
  std::vector<SlotChoice> choices;
  std::optional<Fields> fields = owner.Object("loadout");
  if (!fields) return choices;
  for (const auto& [slot, value] : fields->object().items()) {
    SlotChoice& choice = choices.emplace_back(SlotChoice{slot});
    if (value.is_string()) choice.skill = value.get<std::string>();
    if (value.is_object()) {
      Fields levelled = fields->Within(value, slot);
      choice.skill = levelled.Text("skill").value_or("");
      if (const auto level = levelled.Whole("level", 0, INT32_MAX)) {
        choice.level = static_cast<int32_t>(*level);
      }
      levelled.RefuseTheRest();
    }
    if (choice.skill.empty() && !value.is_null()) {
      fields->Refuse(slot, "must be a skill's name, an object with 'skill' and 'level', or null");
    }
  }
  return choices;
}

SeatChoice ReadSeat(Fields fields, Fields::Json& labels) {
  SeatChoice seat{.hero = fields.Text("hero").value_or(""),
                  .name = fields.Text("name", kMaxNameBytes).value_or(""),
                  .attributes = ReadAttributes(fields),
                  .loadout = ReadLoadout(fields)};
  if (const auto team = fields.Whole("team", 1, INT32_MAX)) seat.team = static_cast<int32_t>(*team);
  if (const auto id = fields.Text("id", kLongestId)) labels["id"] = *id;
  if (fields.Flag("bot")) labels["bot"] = true;
  if (const Fields::Json* data = fields.Find("data")) labels["data"] = *data;
  fields.RefuseTheRest();
  return seat;
}

std::vector<SeatChoice> ReadSeats(Fields& request, Fields::Json& labels) {
  const std::optional<uint64_t> players = request.Whole("players", 1, kMaxSeats);
  const Fields::Json* list = request.Find("seats");
  if (list == nullptr) return std::vector<SeatChoice>(players.value_or(0));
  if (!list->is_array() || list->empty() || list->size() > kMaxSeats ||
      !std::all_of(list->begin(), list->end(), [](const auto& seat) { return seat.is_object(); })) {
    request.Refuse("seats", fmt::format("must be a list of 1 to {} objects", kMaxSeats));
    return {};
  }
  if (players && players != list->size())
    request.Refuse("players", "must be the length of 'seats'");

  std::vector<SeatChoice> seats;
  for (const Fields::Json& entry : *list) {
    labels.push_back(Fields::Json::object());
    seats.push_back(
        ReadSeat(request.Within(entry, fmt::format("seats[{}]", seats.size())), labels.back()));
  }
  return seats;
}

std::shared_ptr<const Pack> ChoosePack(Fields& request, const CurrentPacks& packs,
                                       Fields::Json& labels) {
  const std::optional<std::string> name = request.Text("pack");
  if (!name) return packs.plain();
  labels["pack_name"] = *name;
  if (const auto found = packs.named().find(*name); found != packs.named().end()) {
    return found->second;
  }
  const std::string known = absl::StrJoin(
      packs.named(), ", ", [](std::string* text, const auto& pack) { *text += pack.first; });
  request.Refuse("pack", known.empty() ? "names a pack of --packs, and this server has none"
                                       : "must be one of " + known);
  return nullptr;
}

// A sum over the leaves and their JSON pointers, which the order of the fields can't change.
uint64_t HashLeaves(const Fields::Json& value, const std::string& pointer) {
  if (!value.is_structured() || value.empty()) {
    return NumberFrom(pointer + " " + JsonLine(value.is_structured() ? Fields::Json() : value));
  }
  uint64_t hash = 0;
  for (const auto& [key, part] : value.items()) {
    std::string within = pointer + "/" + absl::StrReplaceAll(key, {{"~", "~0"}, {"/", "~1"}});
    // Or a long name over a long list would be hashed once for each item.
    if (within.size() > kLongestId) within = std::to_string(NumberFrom(within));
    hash += HashLeaves(part, within);
  }
  return hash;
}

}  // namespace

Result<MatchConfig> ParseMatchRequest(std::string_view body, const CurrentPacks& packs) {
  const Result<Fields::Json> json = ParseObject(body, kExampleOrder);
  if (!json.ok()) return json.error();
  std::optional<Error> error;
  Fields fields(*json, "", error);
  Fields::Json labels;
  MatchConfig config{.pack = ChoosePack(fields, packs, labels)};
  const std::vector<SeatChoice> seats = ReadSeats(fields, labels["seats"]);
  const MatchChoice choice{fields.Text("name", kMaxNameBytes).value_or(""), ReadAttributes(fields),
                           ReadLoadout(fields)};
  if (const auto id = fields.Text("external_id", kLongestId)) labels["external_id"] = *id;
  if (const Fields::Json* data = fields.Find("data")) labels["data"] = *data;
  const auto hz = static_cast<int32_t>(fields.Whole("hz", kMinHz, kMaxHz).value_or(Setup().hz));
  const uint64_t seed = fields.Whole("seed", 0, UINT64_MAX).value_or(RandomNumber());
  Duration length = std::chrono::minutes(10);
  fields.Time("seconds", 0.001, kMaxSeconds, length);
  fields.Time("wait_seconds", 0, kMaxSeconds, config.wait);
  fields.Time("token_seconds", 1, kMaxSeconds, config.token_lifetime);
  fields.Time("abandon_seconds", 1, kMaxSeconds, config.abandon_after);
  fields.Time("spectator_delay_seconds", 0, InSeconds(kMaxSpectatorDelay), config.spectator_delay);
  if (json->contains("id")) fields.Refuse("id", "is the server's to choose; give 'external_id'");
  fields.RefuseTheRest();
  if (seats.empty()) fields.Refuse("players", "is required");
  if (error) return *error;

  Result<Setup> setup = MakeSetup(*config.pack, seats, hz, seed, choice);
  if (!setup.ok()) {
    const char* field = json->contains("seats") ? "'seats'" : "'players'";
    if (MakeSetup(*config.pack, seats, hz, seed).ok()) field = "the match";
    return Error{fmt::format("{} doesn't fit the pack: {}", field, setup.error().message)};
  }
  config.setup = std::move(*setup);
  for (size_t seat = 0; seat < labels["seats"].size(); ++seat) {
    if (labels["seats"][seat].contains("bot")) config.bots.push_back(Seat::At(seat));
  }
  config.labels = MakeLabels(std::move(labels));
  SetLength(config, length);
  return config;
}

uint64_t HashRequest(std::string_view body) {
  const Result<Fields::Json> json = ParseObject(body, kExampleOrder);
  return json.ok() ? HashLeaves(*json, "") : 0;
}

}  // namespace tickgate
