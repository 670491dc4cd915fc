// What the admin API does for each route. See docs/openapi.yaml.
#pragma once

#include <optional>

#include "server/host/admin/admin_json.h"
#include "server/host/admin/current_packs.h"
#include "server/host/admin/feed_readers.h"
#include "server/host/admin/webhook.h"
#include "server/host/shard/shard_set.h"
#include "tools/io/web.h"

namespace tickgate {

// What the routes work on.
struct Administered {
  ShardSet& shards;
  MatchStore& store;
  CurrentPacks& packs;
  FeedReaders& readers;
  const Webhook* webhook;  // Null if there is none.
};

namespace routes {

// What a route's handler is given. `match` and `seat` are set if its path names them.
struct Call : Administered {
  const HttpRequest& request;
  MatchId id;
  std::optional<ShardSet::Found> match;
  Seat seat;

  Shard& shard() const { return *match->member.shard; }
};

inline HttpResponse Unavailable(const Error& error) { return Problem(503, error.message); }

inline HttpResponse Later() { return {.later = true}; }

inline HttpResponse NoSuchMatch() { return Problem(404, "there is no such match"); }

// Of the server as a whole. The first two run on the listener's thread, and all the rest on the
// RouteThread.
HttpResponse Health(const Call& call);
HttpResponse Metrics(const Call& call);
HttpResponse ShowPack(const Call& call);
HttpResponse ReloadPack(const Call& call);
HttpResponse ListEvents(const Call& call);

// Of its matches.
HttpResponse List(const Call& call);
HttpResponse Create(const Call& call);
HttpResponse Inspect(const Call& call);
HttpResponse Download(const Call& call);
HttpResponse End(const Call& call);
HttpResponse Pause(const Call& call);
HttpResponse Resume(const Call& call);
HttpResponse SendMessage(const Call& call);
HttpResponse IssueToken(const Call& call);
HttpResponse Kick(const Call& call);

}  // namespace routes
}  // namespace tickgate
