#include "tools/studio/api.h"

#include <algorithm>
#include <exception>
#include <string_view>

#include <fmt/core.h>

#include "tools/studio/routes/routes.h"

namespace tickgate::studio {
namespace {

constexpr int kMaxRequestDepth = 8;

const Route* FindRoute(std::string_view path) {
  for (const std::span<const Route> routes : {PackRoutes(), RecordingRoutes(), PlayRoutes()}) {
    const auto route = std::ranges::find(routes, path, &Route::path);
    if (route != routes.end()) return &*route;
  }
  return nullptr;
}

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
  const Route* route = FindRoute(request.path);
  const bool is_call = route != nullptr;
  // A browser names the origin of every POST.
  if (request.method != (is_call ? "POST" : "GET")) return Problem(405, "wrong method");
  return is_call ? Call(studio, *route, request.body) : Serve(studio, request.path);
}

}  // namespace tickgate::studio
