#include <span>
#include <string>
#include <utility>
#include <vector>

#include "server/host/admin/match_request.h"
#include "server/host/admin/message_request.h"
#include "server/host/admin/numbers.h"
#include "server/host/admin/routes.h"
#include "server/host/common/hex_text.h"
#include "server/host/common/log.h"

namespace tickgate::routes {
namespace {

// Gives the answer once all that it tells of the match is on the disk.
HttpResponse Committed(const Call& call, MatchId match, HttpResponse response) {
  const std::optional<Error> error = call.store.Commit(match);
  return error ? Unavailable(*error) : std::move(response);
}

HttpResponse Located(MatchId match, HttpResponse response) {
  response.headers = {{"Location", "/v1/matches/" + MatchName(match)}};
  return response;
}

// The answer to the request that made the match, and to each repeat of it.
HttpResponse Created(const ShardSet::Member& member, const MatchStatus& status,
                     std::span<const std::optional<ConnectToken>> tokens) {
  std::vector<std::optional<std::string>> texts;
  texts.reserve(tokens.size());
  for (const std::optional<ConnectToken>& token : tokens) {
    texts.push_back(token ? std::optional(member.Encode(*token)) : std::nullopt);
  }
  return Located(status.id, {.status = 201, .body = CreatedJson(status, texts)});
}

// A key names its match, so it is known for as long as the match or its files are.
std::optional<HttpResponse> Repeat(const Call& call, MatchId id) {
  if (call.shards.IsResuming(id)) return Later();
  const Result<std::optional<ShardSet::Found>> search = call.shards.Find(id);
  if (!search.ok()) return Unavailable(search.error());
  const std::optional<ShardSet::Found>& found = *search;
  if (!found && !call.store.Knows(id)) return std::nullopt;
  if (found && found->report.request != HashRequest(call.request.body)) {
    return Located(id, Problem(422, "that Idempotency-Key was used with another body"));
  }
  std::vector<std::optional<ConnectToken>> tokens;
  if (found) {
    const auto first = found->member.shard->Ask(
        [id](Dispatcher& dispatcher, Instant) { return dispatcher.FirstTokens(id); });
    if (!first.ok()) return Unavailable(first.error());
    tokens = *first;
  }
  return Committed(call, id,
                   tokens.empty()
                       ? Located(id, Problem(409, "the match of that Idempotency-Key is over"))
                       : Created(found->member, found->report.status, tokens));
}

HttpResponse ShowResult(const Call& call) {
  Result<Results::Lookup> lookup = call.store.ResultOf(call.id);
  if (!lookup.ok()) return Unavailable(lookup.error());
  if (lookup->being_made) return Later();
  return lookup->result ? HttpResponse{.body = std::move(*lookup->result)} : NoSuchMatch();
}

bool IsOver(const MatchReport& report) { return report.status.phase == Phase::kEnded; }

// For a route that changes a match, and so needs one that a shard still holds.
HttpResponse IfHeld(const Call& call, HttpResponse (*handle)(const Call&)) {
  if (call.match) return Committed(call, call.id, handle(call));
  HttpResponse result = ShowResult(call);
  return result.status == 200 && !result.later ? Problem(409, "the match is ended") : result;
}

// The match as it is after a change, by which time it may have gone.
HttpResponse ShowChanged(const Call& call, const Result<Shard::Changed>& changed) {
  if (!changed.ok()) return Unavailable(changed.error());
  if (!changed->report || IsOver(*changed->report)) return ShowResult(call);
  return {.body = MatchJson(*changed->report)};
}

// Asking for the phase that a match is already in succeeds, so a matchmaker may retry.
template <bool (Dispatcher::*Change)(MatchId, Instant), Phase Goal>
HttpResponse ChangePhase(const Call& call) {
  const Result<Shard::Changed> changed =
      call.shard().Change(call.id, [id = call.id](Dispatcher& dispatcher, Instant now) {
        return (dispatcher.*Change)(id, now);
      });
  if (!changed.ok()) return Unavailable(changed.error());
  const Phase phase = changed->report ? changed->report->status.phase : Phase::kEnded;
  if (phase == Goal) return ShowChanged(call, changed);
  return Problem(409, fmt::format("the match is {}", NameOf(phase)));
}

HttpResponse IssueHeldToken(const Call& call) {
  const Result<Result<ConnectToken>> answer = call.shard().Ask(
      [id = call.id, seat = call.seat](Dispatcher& dispatcher, Instant now) {
        return dispatcher.IssueToken(id, seat, now);
      },
      call.id);
  if (!answer.ok()) return Unavailable(answer.error());
  const Result<ConnectToken>& token = *answer;
  if (!token.ok()) return Problem(409, token.error().message);
  return {.status = 201, .body = FieldJson("token", call.match->member.Encode(*token))};
}

// Kicking a seat that has no token succeeds, so a matchmaker may retry.
HttpResponse KickHeld(const Call& call) {
  if (IsOver(call.match->report)) return Problem(409, "the match is ended");
  const Result<Shard::Changed> changed = call.shard().Change(
      call.id, [id = call.id, seat = call.seat](Dispatcher& dispatcher, Instant now) {
        return dispatcher.Kick(id, seat, now);
      });
  if (changed.ok() && changed->done) LogLine(LogLevel::kInfo, {call.id, call.seat}, "kicked");
  return ShowChanged(call, changed);
}

HttpResponse SendToHeld(const Call& call) {
  const MatchReport& report = call.match->report;
  Result<AdminMessage> sent =
      ParseMessageRequest(call.request.body, *report.pack, report.roles.size());
  if (!sent.ok()) return Problem(400, sent.error().message);
  if (call.request.idempotency_key) sent->key = NumberFrom(*call.request.idempotency_key);
  const Result<AdminReceipt> receipt = call.shard().Ask(
      [id = call.id, message = *sent](Dispatcher& dispatcher, Instant) {
        return dispatcher.Send(id, message);
      },
      call.id);
  if (!receipt.ok()) return Unavailable(receipt.error());
  switch (receipt->verdict) {
    case AdminReceipt::Verdict::kAccepted:
      return {.status = 202, .body = fmt::format("{{\"frame\":{}}}\n", receipt->frame.value)};
    case AdminReceipt::Verdict::kOldRules:
      return Problem(409, "the match plays version 1 of the rules, which has no such messages");
    case AdminReceipt::Verdict::kKeyReused:
      return Problem(422, "that Idempotency-Key was used with another message");
    case AdminReceipt::Verdict::kTooMany:
      return Problem(429, fmt::format("a match takes {} messages in {} s of play",
                                      AdminMessages::kMostKept, AdminMessages::kKeptSeconds));
    default:
      return Problem(409, "the match is ended");
  }
}

}  // namespace

HttpResponse List(const Call& call) {
  Result<std::optional<std::vector<MatchStatus>>> listed = call.shards.List();
  if (!listed.ok()) return Unavailable(listed.error());
  std::optional<std::vector<MatchStatus>>& statuses = *listed;
  if (!statuses) return Later();
  // Nobody hears of an end that a power cut could undo.
  std::erase_if(*statuses, [&](const MatchStatus& status) {
    return status.phase == Phase::kEnded && call.store.Commit(status.id);
  });
  return {.body = ListJson(*statuses)};
}

HttpResponse Create(const Call& call) {
  const std::optional<std::string>& key = call.request.idempotency_key;
  const MatchId id{key ? NumberFrom(*key) : RandomNumber()};
  if (auto repeat = key ? Repeat(call, id) : std::nullopt) return *repeat;

  Result<MatchConfig> config = ParseMatchRequest(call.request.body, call.packs);
  if (!config.ok()) return Problem(400, config.error().message);
  if (auto error = CheckConfig(*config)) return Problem(400, error->message);
  config->id = id;
  if (key) config->request = HashRequest(call.request.body);
  const Result<const ShardSet::Member*> place = call.shards.Place(WorkOf(config->setup));
  if (!place.ok()) return Unavailable(place.error());
  const Result<Shard::Created> created = (*place)->shard->Create(*config, (*place)->advertised);
  if (!created.ok()) return Unavailable(created.error());
  Log(LogLevel::kInfo, {id}, "created: {} seats at {} Hz", config->setup.seats, config->setup.hz);
  std::vector<std::optional<ConnectToken>> tokens(created->tokens.begin(), created->tokens.end());
  for (const Seat seat : config->bots) tokens[seat.index].reset();
  return Created(**place, created->status, tokens);
}

HttpResponse Inspect(const Call& call) {
  if (!call.match || IsOver(call.match->report)) return ShowResult(call);
  return {.body = MatchJson(call.match->report)};
}

HttpResponse Download(const Call& call) {
  if (call.match && !IsOver(call.match->report)) return Problem(409, "the match hasn't ended");
  const Result<std::optional<FileBytes>> file = call.store.ReplayOf(call.id);
  if (!file.ok()) return Unavailable(file.error());
  if (!*file) return Problem(404, "there is no such replay");
  return {.content_type = "application/octet-stream",
          .headers = {{"Content-Disposition",
                       fmt::format(R"(attachment; filename="{}.tgr")", MatchName(call.id))}},
          .file = *file};
}

HttpResponse End(const Call& call) {
  if (!call.match) return ShowResult(call);
  const auto end = [id = call.id](Dispatcher& dispatcher, Instant now) {
    return dispatcher.End(id, now);
  };
  return ShowChanged(call, call.shard().Change(call.id, end));
}

HttpResponse Pause(const Call& call) {
  return IfHeld(call, ChangePhase<&Dispatcher::Pause, Phase::kPaused>);
}

HttpResponse Resume(const Call& call) {
  return IfHeld(call, ChangePhase<&Dispatcher::Resume, Phase::kRunning>);
}

HttpResponse SendMessage(const Call& call) { return IfHeld(call, SendToHeld); }
HttpResponse IssueToken(const Call& call) { return IfHeld(call, IssueHeldToken); }
HttpResponse Kick(const Call& call) { return IfHeld(call, KickHeld); }

}  // namespace tickgate::routes
