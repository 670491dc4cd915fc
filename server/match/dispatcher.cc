#include "server/match/dispatcher.h"

#include <algorithm>
#include <map>
#include <mutex>
#include <set>
#include <utility>

#include "server/match/match.h"
#include "sim/core/check.h"

namespace tickgate {

namespace {

// For a match that is stepping.
constexpr size_t kMostHeldPackets = 4096;

}  // namespace

class Dispatcher::State {
 public:
  State(const DispatcherConfig& config, DatagramSink& out, MatchObserver& observer)
      : workspace(config, out, observer) {}

  Result<std::shared_ptr<Match>> Make(MatchConfig config) {
    if (auto error = CheckConfig(config)) return *error;
    std::shared_ptr<PackOffer> offer = OfferOf(config.pack);
    return std::make_shared<Match>(std::move(config), std::move(offer), workspace);
  }

  void Add(std::shared_ptr<Match> match) {
    const MatchId id = match->id();
    agenda.insert({match->deadline(), id, match.get()});
    TICKGATE_CHECK(matches.emplace(id, std::move(match)).second);
  }

  void Remove(const Match& match) {
    const MatchId id = match.id();
    agenda.erase({match.deadline(), id});
    matches.erase(id);
  }

  void Deliver(const PeerAddress& from, Bytes packet, Instant now) {
    if (const std::optional<uint32_t> connection = ConnectionOf(packet)) {
      const std::optional<Route> route = workspace.routes.Find(*connection);
      if (!route) return workspace.Count(Drop::kUnknown);
      if (route->match->stepping()) return Hold(route->match->id(), from, packet, now);
      Update(*route->match,
             [&](Match& match) { match.Receive(*route->member, from, packet, now); });
    } else if (const std::optional<TokenName> token = TokenOf(packet)) {
      const auto found = matches.find(token->match);
      if (found == matches.end()) return workspace.Count(Drop::kUnknown);
      if (found->second->stepping()) return Hold(token->match, from, packet, now);
      Update(*found->second, [&](Match& match) { match.Greet(token->ticket, from, packet, now); });
    } else {
      workspace.Count(Drop::kMalformed);
    }
  }

  // Every change to a match goes through here, which keeps its place in the agenda right.
  template <typename Change>
  void Update(Match& match, Change&& change) {
    const Instant before = match.deadline();
    change(match);
    if (match.deadline() == before) return;
    auto node = agenda.extract({before, match.id()});
    node.value().when = match.deadline();
    agenda.insert(std::move(node));
  }

  // False if there is no such match, or if `change` says so.
  template <typename Change>
  bool Update(MatchId id, Change&& change) {
    const auto found = matches.find(id);
    bool done = false;
    if (found == matches.end()) return false;
    TICKGATE_CHECK(!found->second->stepping());
    Update(*found->second, [&](Match& match) { done = change(match); });
    return done;
  }

  struct Appointment {
    Instant when;
    MatchId id;
    Match* match = nullptr;

    bool operator<(const Appointment& other) const {
      return std::pair(when, id) < std::pair(other.when, other.id);
    }
  };

  struct HeldPacket {
    PeerAddress from;
    std::vector<uint8_t> bytes;
    Instant arrived;
  };

  Workspace workspace;
  std::map<MatchId, std::shared_ptr<Match>> matches;
  std::map<MatchId, std::vector<HeldPacket>> held;
  std::set<Appointment> agenda;
  std::vector<const Member*> expected;  // Scratch for Prefetch.

 private:
  void Hold(MatchId match, const PeerAddress& from, Bytes packet, Instant now) {
    std::vector<HeldPacket>& packets = held[match];
    if (packets.size() == kMostHeldPackets) return workspace.Count(Drop::kTooFast);
    packets.push_back({from, {packet.begin(), packet.end()}, now});
  }

  std::shared_ptr<PackOffer> OfferOf(const std::shared_ptr<const Pack>& pack) {
    const std::lock_guard lock(offers_mutex_);
    std::erase_if(offers_, [](const auto& offer) { return offer.expired(); });
    for (const auto& known : offers_) {
      if (auto offer = known.lock(); offer && offer->pack() == pack.get()) return offer;
    }
    auto offer = std::make_shared<PackOffer>(pack);
    offers_.push_back(offer);
    return offer;
  }

  std::mutex offers_mutex_;
  std::vector<std::weak_ptr<PackOffer>> offers_;
};

Dispatcher::Dispatcher(const DispatcherConfig& config, DatagramSink& out, MatchObserver& observer)
    : state_(std::make_unique<State>(config, out, observer)) {}

Dispatcher::~Dispatcher() = default;

void Dispatcher::Prefetch(std::span<const Arrival> datagrams) {
  std::vector<const Member*>& members = state_->expected;
  members.clear();
  const Match* match = nullptr;
  for (const Arrival& datagram : datagrams) {
    const std::optional<uint32_t> connection = ConnectionOf(datagram.bytes);
    const auto route = connection ? state_->workspace.routes.Find(*connection) : std::nullopt;
    if (!route) continue;
    if (std::exchange(match, route->match) != route->match) tickgate::Prefetch(*match);
    tickgate::Prefetch(*route->member);
    members.push_back(route->member);
  }
  for (const Member* member : members) member->connection->PrefetchSelf();
  for (const Member* member : members) member->connection->PrefetchInputs();
  for (const Member* member : members) member->connection->PrefetchSeatBuffers();
}

void Dispatcher::Receive(const PeerAddress& from, Bytes packet, Instant now) {
  Workspace& workspace = state_->workspace;
  ++workspace.counters.packets_received;
  workspace.counters.bytes_received += packet.size();
  if (packet.size() > kMaxPacketBytes) return workspace.Count(Drop::kMalformed);
  state_->Deliver(from, packet, now);
}

void Dispatcher::Advance(Instant now) {
  while (deadline() <= now) {
    Match& due = *state_->agenda.begin()->match;
    state_->Update(due, [&](Match& match) { match.Advance(now); });
    if (!due.over()) continue;
    const MatchId id = due.id();
    state_->Remove(due);
    state_->workspace.observer.OnRemoved(id);
  }
}

Instant Dispatcher::deadline() const {
  return state_->agenda.empty() ? kNoDeadline : state_->agenda.begin()->when;
}

Result<std::vector<ConnectToken>> Dispatcher::Create(MatchConfig config,
                                                     std::unique_ptr<Journal> journal,
                                                     Instant now) {
  if (state_->matches.contains(config.id)) return Error{"a match with that id exists"};
  Result<std::shared_ptr<Match>> match = state_->Make(std::move(config));
  if (!match.ok()) return match.error();
  std::vector<ConnectToken> tokens = (*match)->Open(std::move(journal), now);
  state_->Add(std::move(*match));
  return tokens;
}

void Dispatcher::Forget(MatchId match) {
  TICKGATE_CHECK(!stepping(match));
  const auto found = state_->matches.find(match);
  if (found != state_->matches.end()) state_->Remove(*found->second);
}

Result<std::shared_ptr<Match>> Dispatcher::Rebuild(MatchConfig config, const SavedMatch& saved,
                                                   const std::stop_token& stop) {
  Result<std::shared_ptr<Match>> match = state_->Make(std::move(config));
  if (auto error = match.ok() ? (*match)->Rebuild(saved, stop) : std::nullopt) return *error;
  return match;
}

void Dispatcher::Adopt(std::shared_ptr<Match> match, std::unique_ptr<Journal> journal,
                       Instant now) {
  match->Reopen(std::move(journal), now);
  state_->Add(std::move(match));
}

bool Dispatcher::stepping(MatchId match) const {
  const auto found = state_->matches.find(match);
  return found != state_->matches.end() && found->second->stepping();
}

void Dispatcher::FinishStep(MatchId match, Instant now) {
  state_->Update(*state_->matches.at(match), [&](Match& found) { found.FinishStep(now); });
  const auto held = state_->held.extract(match);
  if (!held) return;
  for (const auto& [from, bytes, arrived] : held.mapped()) state_->Deliver(from, bytes, arrived);
}

Result<ConnectToken> Dispatcher::IssueToken(MatchId match, Seat seat, Instant now) {
  Result<ConnectToken> token = Error{"there is no such match"};
  state_->Update(match, [&](Match& found) {
    token = found.IssueToken(seat, now);
    return token.ok();
  });
  return token;
}

std::vector<std::optional<ConnectToken>> Dispatcher::FirstTokens(MatchId match) const {
  const auto found = state_->matches.find(match);
  if (found == state_->matches.end()) return {};
  return found->second->FirstTokens();
}

AdminReceipt Dispatcher::Send(MatchId match, const AdminMessage& message) {
  AdminReceipt receipt;
  state_->Update(match, [&](Match& found) {
    receipt = found.Send(message);
    return true;
  });
  return receipt;
}

bool Dispatcher::Kick(MatchId match, Seat seat, Instant /*now*/) {
  return state_->Update(match, [&](Match& found) { return found.Kick(seat); });
}

bool Dispatcher::Pause(MatchId match, Instant /*now*/) {
  return state_->Update(match, [](Match& found) { return found.Pause(); });
}

bool Dispatcher::Resume(MatchId match, Instant now) {
  return state_->Update(match, [&](Match& found) { return found.Resume(now); });
}

bool Dispatcher::End(MatchId match, Instant now) {
  return state_->Update(match, [&](Match& found) { return found.End(EndReason::kStopped, now); });
}

std::vector<MatchId> Dispatcher::List() const {
  std::vector<MatchId> ids;
  ids.reserve(state_->matches.size());
  for (const auto& [id, match] : state_->matches) ids.push_back(id);
  return ids;
}

std::optional<MatchStatus> Dispatcher::Status(MatchId match) const {
  const auto found = state_->matches.find(match);
  if (found == state_->matches.end()) return std::nullopt;
  return found->second->Status();
}

size_t Dispatcher::match_count() const { return state_->matches.size(); }
size_t Dispatcher::connection_count() const { return state_->workspace.routes.size(); }
const Counters& Dispatcher::counters() const { return state_->workspace.counters; }

}  // namespace tickgate
