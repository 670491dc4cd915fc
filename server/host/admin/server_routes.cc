#include <algorithm>

#include <absl/strings/numbers.h>
#include <absl/strings/strip.h>

#include "server/host/admin/metrics.h"
#include "server/host/admin/routes.h"

namespace tickgate::routes {

HttpResponse Health(const Call& call) {
  if (auto error = call.shards.Unavailable()) return Unavailable(*error);
  const Result<Pulse> pulse = call.shards.TakePulse();
  if (!pulse.ok()) return Unavailable(pulse.error());
  if (pulse->late) return Problem(503, "the server's matches are running late");
  return {.body = FieldJson("status", "ok")};
}

HttpResponse Metrics(const Call& call) {
  return {
      .content_type = "text/plain; version=0.0.4; charset=utf-8",
      .body = MetricsText({call.shards.TakeFigures(), call.shards.refused(), call.shards.draining(),
                           call.packs.fingerprint(), call.packs.stale(), call.store.health(),
                           call.webhook != nullptr ? call.webhook->figures() : WebhookFigures()})};
}

HttpResponse ShowPack(const Call& call) { return {.body = PacksJson(call.packs)}; }

HttpResponse ReloadPack(const Call& call) {
  const std::optional<Error> error = call.packs.Reload();
  return error ? Problem(422, error->message) : ShowPack(call);
}

HttpResponse ListEvents(const Call& call) {
  constexpr size_t kEventsPerPage = 1000;
  const std::string& query = call.request.query;
  absl::string_view cursor = query;
  uint64_t after = 0;
  if (!query.empty() && (!absl::ConsumePrefix(&cursor, "after=") ||
                         (!cursor.empty() && !absl::SimpleAtoi(cursor, &after)))) {
    return Problem(400, "the query must be after=CURSOR, with the cursor of an event");
  }
  const uint64_t ending = call.store.feed().last_ending();
  const Result<EventFeed::Page> page = call.store.feed().Read(after, kEventsPerPage);
  if (!page.ok()) return Unavailable(page.error());
  uint64_t given = page->events.empty() ? 0 : page->events.back().cursor;
  // The reader has had that ending already, or it has been deleted.
  if (!page->more) given = std::max(given, ending);
  call.readers.Note(given, call.store.feed().last_ending(), std::chrono::steady_clock::now());
  return {.body = EventsJson(*page)};
}

}  // namespace tickgate::routes
