#include "server/host/admin_api.h"

#include <arpa/inet.h>
#include <sodium.h>

#include <array>
#include <exception>
#include <vector>

#include <absl/strings/match.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>

#include "server/host/admin_json.h"
#include "server/host/log.h"
#include "server/host/match_name.h"

namespace tickgate {
namespace {

// What a route's handler is given. `match` and `seat` are set if its path names them.
struct Call {
  ShardSet& shards;
  const std::shared_ptr<const Pack>& pack;
  const std::string& body;
  std::optional<ShardSet::Found> match;
  Seat seat;

  MatchId id() const { return match->report.status.id; }
  Shard& shard() const { return *match->member.shard; }
};

HttpResponse Problem(unsigned status, std::string_view message) {
  return {.status = status, .body = FieldJson("error", message)};
}

HttpResponse Health(const Call& call) {
  // Waits for every shard, so a stuck one fails the check.
  call.shards.CountMatches();
  if (call.shards.draining()) return Problem(503, "the server is draining");
  return {.body = FieldJson("status", "ok")};
}

HttpResponse Metrics(const Call& call) {
  return {.content_type = "text/plain; version=0.0.4; charset=utf-8",
          .body = call.shards.Metrics()};
}

HttpResponse List(const Call& call) { return {.body = ListJson(call.shards.List())}; }

HttpResponse Create(const Call& call) {
  const Result<MatchConfig> config = ParseMatchRequest(call.body, call.pack);
  if (!config.ok()) return Problem(400, config.error().message);
  const Result<const ShardSet::Member*> place = call.shards.Place(WorkOf(config->setup));
  if (!place.ok()) return Problem(503, place.error().message);
  const ShardSet::Member& member = **place;
  const Result<std::vector<ConnectToken>> tokens = member.shard->Create(*config);
  if (!tokens.ok()) return Problem(400, tokens.error().message);

  std::vector<std::string> texts;
  texts.reserve(tokens->size());
  for (const ConnectToken& token : *tokens) texts.push_back(member.Encode(token));
  const std::string name = MatchName(config->id);
  Log(LogLevel::kInfo, "match {} created: {} seats at {} Hz", name, texts.size(), config->setup.hz);
  return {.status = 201,
          .body = CreatedJson(member.shard->Report(config->id).value().status, texts),
          .headers = {{"Location", "/v1/matches/" + name}}};
}

HttpResponse Inspect(const Call& call) { return {.body = MatchJson(call.match->report)}; }

// Asking for the phase that a match is already in succeeds, so a matchmaker may retry.
template <bool (Dispatcher::*Change)(MatchId, Instant), Phase Goal>
HttpResponse ChangePhase(const Call& call) {
  call.shard().Call(
      [&](Dispatcher& dispatcher, Instant now) { (dispatcher.*Change)(call.id(), now); });
  const MatchReport report = call.shard().Report(call.id()).value_or(call.match->report);
  if (report.status.phase == Goal) return {.body = MatchJson(report)};
  return Problem(409, fmt::format("the match is {}", NameOf(report.status.phase)));
}

HttpResponse IssueToken(const Call& call) {
  Result<ConnectToken> token = Error{};
  call.shard().Call([&](Dispatcher& dispatcher, Instant now) {
    token = dispatcher.IssueToken(call.id(), call.seat, now);
  });
  if (!token.ok()) return Problem(409, token.error().message);
  return {.status = 201, .body = FieldJson("token", call.match->member.Encode(*token))};
}

HttpResponse Kick(const Call& call) {
  bool kicked = false;
  call.shard().Call([&](Dispatcher& dispatcher, Instant now) {
    kicked = dispatcher.Kick(call.id(), call.seat, now);
  });
  if (!kicked) return Problem(409, "the match is ended");
  return {.body = MatchJson(call.shard().Report(call.id()).value_or(call.match->report))};
}

struct Route {
  const char* method;
  const char* path;
  HttpResponse (*handle)(const Call&);
};

constexpr auto kRoutes = std::to_array<Route>({
    {"GET", "/healthz", Health},
    {"GET", "/metrics", Metrics},
    {"GET", "/v1/matches", List},
    {"POST", "/v1/matches", Create},
    {"GET", "/v1/matches/{id}", Inspect},
    {"DELETE", "/v1/matches/{id}", ChangePhase<&Dispatcher::End, Phase::kEnded>},
    {"POST", "/v1/matches/{id}/pause", ChangePhase<&Dispatcher::Pause, Phase::kPaused>},
    {"POST", "/v1/matches/{id}/resume", ChangePhase<&Dispatcher::Resume, Phase::kRunning>},
    {"POST", "/v1/matches/{id}/spectators", IssueToken},
    {"POST", "/v1/matches/{id}/seats/{seat}/token", IssueToken},
    {"DELETE", "/v1/matches/{id}/seats/{seat}", Kick},
});

// Where {id} and {seat} stand in every path that has them.
constexpr size_t kIdSegment = 3;
constexpr size_t kSeatSegment = 5;

HttpResponse Dispatch(const HttpRequest& request, Call call) {
  std::vector<std::string> segments = absl::StrSplit(request.path, '/');
  std::optional<std::string> id;
  std::optional<std::string> seat;
  if (segments.size() > kIdSegment) id = std::exchange(segments[kIdSegment], "{id}");
  if (segments.size() > kSeatSegment) seat = std::exchange(segments[kSeatSegment], "{seat}");
  const std::string pattern = absl::StrJoin(segments, "/");

  const Route* chosen = nullptr;
  std::vector<std::string> methods;
  for (const Route& route : kRoutes) {
    if (pattern != route.path) continue;
    methods.emplace_back(route.method);
    if (route.method == (request.method == "HEAD" ? "GET" : request.method)) chosen = &route;
  }
  if (methods.empty()) return Problem(404, "there is no such route");
  if (chosen == nullptr) {
    HttpResponse response = Problem(405, "this route takes " + absl::StrJoin(methods, " and "));
    response.headers = {{"Allow", absl::StrJoin(methods, ", ")}};
    return response;
  }

  if (id) {
    const std::optional<MatchId> match = ParseMatchName(*id);
    std::optional<ShardSet::Found> found = match ? call.shards.Find(*match) : std::nullopt;
    if (!found) return Problem(404, "there is no such match");
    call.match.emplace(std::move(*found));
  }
  if (seat && (!absl::SimpleAtoi(*seat, &call.seat.index) ||
               call.seat.index >= call.match->report.status.seats.size())) {
    return Problem(404, "there is no such seat");
  }
  return chosen->handle(call);
}

bool NamesLoopback(const std::string& host_header) {
  Result<Endpoint> endpoint = ParseEndpoint(host_header);
  if (!endpoint.ok()) endpoint = ParseEndpoint(host_header + ":80");
  if (!endpoint.ok()) return false;
  in_addr address = {};
  if (inet_pton(AF_INET, endpoint->host.c_str(), &address) == 1) {
    return ntohl(address.s_addr) >> 24U == 127;
  }
  return endpoint->host == "::1" || absl::EqualsIgnoreCase(endpoint->host, "localhost");
}

bool Bears(const std::string& authorization, const std::string& key) {
  const std::string scheme = "Bearer ";
  return absl::StartsWithIgnoreCase(authorization, scheme) &&
         authorization.size() == scheme.size() + key.size() &&
         sodium_memcmp(&authorization[scheme.size()], key.data(), key.size()) == 0;
}

}  // namespace

HttpResponse AdminApi::Handle(const HttpRequest& request) {
  if (std::optional<HttpResponse> refusal = Refusal(request)) return *refusal;
  try {
    return Dispatch(request, {shards_, pack_, request.body});
  } catch (const std::exception& error) {
    // The system refused memory. That must not end the matches that are running.
    Log(LogLevel::kError, "an admin request failed: {}", error.what());
    return Problem(500, error.what());
  }
}

std::optional<HttpResponse> AdminApi::Refusal(const HttpRequest& request) const {
  if (!request.origin.empty() && request.origin != "http://" + request.host) {
    return Problem(403, "requests from other origins are refused");
  }
  if (key_.empty()) {
    // A page can have its own name resolve to loopback, and would then be of the same origin.
    if (request.host.empty() || NamesLoopback(request.host)) return std::nullopt;
    return Problem(403, "without an admin key, the Host header must name loopback");
  }
  if (request.path == "/healthz" || Bears(request.authorization, key_)) return std::nullopt;
  HttpResponse response = Problem(401, "the admin key is missing or wrong");
  response.headers = {{"WWW-Authenticate", "Bearer"}};
  return response;
}

}  // namespace tickgate
