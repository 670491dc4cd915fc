#include "server/host/admin/admin_json.h"

#include <utility>

#include <absl/strings/str_join.h>
#include <nlohmann/json.hpp>

#include "server/host/common/hex_text.h"

namespace tickgate {
namespace {

using Json = nlohmann::ordered_json;

}  // namespace

std::string CreatedJson(const MatchStatus& status,
                        std::span<const std::optional<std::string>> tokens) {
  Json json = SummaryJson(status);
  Json& list = json["tokens"];
  for (const std::optional<std::string>& token : tokens)
    list.push_back(token ? Json(*token) : Json());
  return JsonLine(json);
}

std::string ListJson(std::span<const MatchStatus> statuses) {
  Json list = Json::array();
  for (const MatchStatus& status : statuses) list.push_back(SummaryJson(status));
  return JsonLine({{"matches", std::move(list)}});
}

std::string PacksJson(const CurrentPacks& packs) {
  Json named = Json::object();
  for (const auto& [name, fingerprint] : packs.fingerprints()) named[name] = HashText(fingerprint);
  return JsonLine({{"pack", HashText(packs.fingerprint())}, {"packs", std::move(named)}});
}

std::string EventsJson(const EventFeed::Page& page) {
  const std::string list = absl::StrJoin(
      page.events, ",", [](std::string* text, const FeedEvent& event) { *text += event.json; });
  return fmt::format("{{\"events\":[{}],\"more\":{},\"missed\":{}}}\n", list, page.more,
                     page.missed);
}

std::string FieldJson(std::string_view name, std::string_view text) {
  Json json;
  json[std::string(name)] = text;
  return JsonLine(json);
}

}  // namespace tickgate
