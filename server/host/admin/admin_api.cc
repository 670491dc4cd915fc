#include "server/host/admin/admin_api.h"

#include <array>
#include <exception>
#include <vector>

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>

#include "server/host/common/hex_text.h"
#include "server/host/common/log.h"

namespace tickgate {
namespace routes {
namespace {

constexpr size_t kLongestIdempotencyKey = 255;

struct Route {
  const char* method;
  const char* path;
  HttpResponse (*handle)(const Call&);
  bool takes_body = false;
};

std::optional<HttpResponse> CheckRequest(const Route& route, const HttpRequest& request) {
  const std::optional<std::string>& key = request.idempotency_key;
  if (route.takes_body && key && (key->empty() || key->size() > kLongestIdempotencyKey)) {
    return Problem(
        400, fmt::format("an Idempotency-Key has 1 to {} characters", kLongestIdempotencyKey));
  }
  if (route.takes_body) return std::nullopt;
  // Some HTTP libraries send an empty object with every POST.
  std::string body = request.body;
  std::erase_if(body, absl::ascii_isspace);
  if (body.empty() || body == "{}") return std::nullopt;
  return Problem(400, "this route takes no body");
}

constexpr auto kRoutes = std::to_array<Route>({
    {"GET", "/healthz", Health},
    {"GET", "/metrics", Metrics},
    {"GET", "/v1/pack", ShowPack},
    {"POST", "/v1/pack/reload", ReloadPack},
    {"GET", "/v1/events", ListEvents},
    {"GET", "/v1/matches", List},
    {"POST", "/v1/matches", Create, true},
    {"GET", "/v1/matches/{id}", Inspect},
    {"DELETE", "/v1/matches/{id}", End},
    {"GET", "/v1/matches/{id}/replay", Download},
    {"POST", "/v1/matches/{id}/pause", Pause},
    {"POST", "/v1/matches/{id}/resume", Resume},
    {"POST", "/v1/matches/{id}/messages", SendMessage, true},
    {"POST", "/v1/matches/{id}/spectators", IssueToken},
    {"POST", "/v1/matches/{id}/seats/{seat}/token", IssueToken},
    {"DELETE", "/v1/matches/{id}/seats/{seat}", Kick},
});

// Where {id} and {seat} stand in every path that has them.
constexpr size_t kIdSegment = 3;
constexpr size_t kSeatSegment = 5;

HttpResponse Dispatch(Call call) {
  const HttpRequest& request = call.request;
  std::vector<std::string> segments = absl::StrSplit(request.path, '/');
  std::optional<std::string> id;
  std::optional<std::string> seat;
  if (request.path.starts_with("/v1/matches/")) id = std::exchange(segments[kIdSegment], "{id}");
  if (id && segments.size() > kSeatSegment) seat = std::exchange(segments[kSeatSegment], "{seat}");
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
  if (std::optional<HttpResponse> problem = CheckRequest(*chosen, request)) return *problem;

  if (id) {
    const std::optional<MatchId> match = ParseMatchName(*id);
    if (!match) return NoSuchMatch();
    call.id = *match;
    if (call.shards.IsResuming(*match)) return Later();
    Result<std::optional<ShardSet::Found>> found = call.shards.Find(*match);
    if (!found.ok()) return Unavailable(found.error());
    if (*found) call.match.emplace(std::move(**found));
  }
  if (seat && call.match &&
      (!absl::SimpleAtoi(*seat, &call.seat.index) ||
       call.seat.index >= call.match->report.status.seats.size())) {
    return Problem(404, "there is no such seat");
  }
  return chosen->handle(call);
}

}  // namespace
}  // namespace routes

HttpResponse AdminApi::Handle(const HttpRequest& request) {
  if (std::optional<HttpResponse> refusal = Refusal(request)) return *refusal;
  if (request.path != "/metrics" && thread_.IsStuck(std::chrono::steady_clock::now())) {
    HttpResponse response = Problem(503, "an earlier request is stuck, as on a disk that hangs");
    response.close = !Trusts(request);
    return response;
  }
  if (request.path == "/metrics" || request.path == "/healthz") return Answer(request);
  return {.elsewhere = [this, request](const std::function<void(HttpResponse)>& reply) {
    thread_.Post([this, request, reply] {
      if (!closed_) reply(Answer(request));
    });
  }};
}

HttpResponse AdminApi::Answer(const HttpRequest& request) const {
  try {
    HttpResponse response = routes::Dispatch({server_, request});
    // Or anyone could hold every connection by asking after the server's health.
    response.close = !Trusts(request);
    return response;
  } catch (const std::exception& error) {
    // The system refused memory. That must not end the matches that are running.
    Log(LogLevel::kError, {}, "an admin request failed: {}", error.what());
    return Problem(500, error.what());
  }
}

}  // namespace tickgate
