#include "server/host/store/match_events.h"

#include <array>
#include <set>
#include <utility>

#include <absl/time/clock.h>
#include <nlohmann/json.hpp>

#include "server/host/common/hex_text.h"
#include "server/host/store/labels.h"
#include "server/host/store/report.h"

namespace tickgate {
namespace {

FeedEvent MakeFeedEvent(FeedEvent::Kind kind, MatchId match, const nlohmann::ordered_json& rest) {
  constexpr std::array kTypes = {"created", "started", "joined", "left", "ended"};
  nlohmann::ordered_json json = {
      {"type", kTypes.at(static_cast<size_t>(kind))},
      {"timestamp", absl::FormatTime("%Y-%m-%dT%H:%M:%E3SZ", absl::Now(), absl::UTCTimeZone())},
      {"match", MatchName(match)}};
  for (const auto& [name, value] : rest.items()) json[name] = value;
  FeedEvent event{kind, match, JsonLine(json)};
  event.json.pop_back();
  return event;
}

// Null if the event lacks it.
nlohmann::ordered_json FieldOf(const FeedEvent& event, const char* name) {
  auto json = nlohmann::ordered_json::parse(event.json, nullptr, /*allow_exceptions=*/false);
  return json.is_object() ? std::move(json[name]) : nlohmann::ordered_json();
}

}  // namespace

FeedEvent DescribeEvent(FeedEvent::Kind kind, const MatchConfig& config, Seat seat,
                        std::string_view reason) {
  nlohmann::ordered_json rest;
  rest["external_id"] = LabelOf(config.labels.get(), "external_id");
  if (seat) {
    rest["seat"] = seat.index;
    rest["seat_id"] = LabelOf(config.labels.get(), "id", seat);
  }
  if (!reason.empty()) rest["reason"] = reason;
  return MakeFeedEvent(kind, config.id, rest);
}

FeedEvent DescribeEnding(MatchId match, std::string_view result) {
  auto parsed = nlohmann::ordered_json::parse(result);
  nlohmann::ordered_json rest;
  rest["external_id"] = parsed.contains("external_id") ? parsed["external_id"] : nullptr;
  rest["result"] = std::move(parsed);
  return MakeFeedEvent(FeedEvent::Kind::kEnded, match, rest);
}

std::string ResultIn(const FeedEvent& ending) { return JsonLine(FieldOf(ending, "result")); }

std::vector<FeedEvent> DescribeRestart(const MatchConfig& config, std::span<const FeedEvent> life) {
  std::set<uint32_t> connected;
  for (const FeedEvent& event : life) {
    const nlohmann::ordered_json seat = FieldOf(event, "seat");
    if (!seat.is_number_unsigned()) continue;
    if (event.kind == FeedEvent::Kind::kJoined) connected.insert(seat.get<uint32_t>());
    if (event.kind == FeedEvent::Kind::kLeft) connected.erase(seat.get<uint32_t>());
  }
  std::vector<FeedEvent> events;
  events.reserve(connected.size());
  for (const uint32_t seat : connected) {
    events.push_back(DescribeEvent(FeedEvent::Kind::kLeft, config, {seat}, "restarted"));
  }
  return events;
}

}  // namespace tickgate
