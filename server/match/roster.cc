#include "server/match/roster.h"

#include <algorithm>
#include <string>

#include "proto/codec/byte_codec.h"
#include "proto/link/secrets.h"

namespace tickgate {
namespace {

constexpr Duration kCookieLifetime = std::chrono::seconds(10);
// A session tries to come back for a minute after it notices a silence.
constexpr Duration kPlaceKept = kSilenceLimit + std::chrono::minutes(1);

uint64_t Word(Bytes bytes, size_t index) {
  return ByteReader(bytes.subspan(8 * index)).Integer<uint64_t>();
}

uint64_t Word(Instant instant) { return static_cast<uint64_t>(instant.time_since_epoch().count()); }

}  // namespace

Roster::Roster(Match& match, std::shared_ptr<PackOffer> pack, Ledger& ledger, Workspace& workspace)
    : match_(match), pack_(std::move(pack)), ledger_(ledger), workspace_(workspace) {}

Admissions Roster::Save() {
  unsaved_ = false;
  Admissions admissions{.issued = issued_};
  for (const auto& member : members_) admissions.tickets.push_back(member->ticket);
  return admissions;
}

bool Roster::Restore(const Admissions& admissions) {
  const uint32_t seats = ledger_.config().setup.seats;
  if (admissions.tickets.size() > 2 * seats + kMaxSpectators) return false;
  issued_ = admissions.issued;
  for (const Ticket& ticket : admissions.tickets) {
    if (ticket.seat && ticket.seat.index >= seats) return false;
    Member& member = *members_.emplace_back(std::make_unique<Member>(ticket, ledger_, workspace_));
    member.expected = ticket.session != 0 && !ticket.withdrawn;
  }
  return true;
}

Result<ConnectToken> Roster::Issue(Seat seat, Instant now) {
  if (seat) {
    // Only the token withdrawn last is remembered, so that its holder can be told why.
    const auto seat_of = [](const auto& member) { return member->ticket.seat; };
    if (std::ranges::count(members_, seat, seat_of) > 1) {
      members_.erase(std::ranges::find(members_, seat, seat_of));
    }
    Withdraw(seat, CloseReason::kReplaced);
  } else if (!MakeRoomForSpectator(now)) {
    return Error{"the match has its " + std::to_string(kMaxSpectators) + " spectators"};
  }
  const Ticket ticket{issued_++, seat, workspace_.random.Next(),
                      now - workspace_.unix_epoch + ledger_.config().token_lifetime};
  members_.push_back(std::make_unique<Member>(ticket, ledger_, workspace_));
  unsaved_ = true;
  return TokenFor(ticket);
}

bool Roster::MakeRoomForSpectator(Instant now) {
  std::erase_if(members_, [&](const auto& member) {
    return !member->ticket.seat && Expired(member->ticket, now);
  });
  uint32_t spectators = 0;
  Member* longest_gone = nullptr;
  for (const auto& member : members_) {
    if (member->ticket.seat) continue;
    ++spectators;
    const bool gone = member->ticket.session != 0 && member->connection == nullptr &&
                      (!member->expected || now - member->last_heard > kPlaceKept);
    if (gone && (longest_gone == nullptr || member->last_heard < longest_gone->last_heard)) {
      longest_gone = member.get();
    }
  }
  if (spectators < kMaxSpectators) return true;
  if (longest_gone == nullptr) return false;
  longest_gone->desync.Close();
  std::erase_if(members_, [&](const auto& member) { return member.get() == longest_gone; });
  return true;
}

std::vector<std::optional<ConnectToken>> Roster::FirstTokens() const {
  std::vector<std::optional<ConnectToken>> tokens(ledger_.config().setup.seats);
  for (const auto& member : members_) {
    const Ticket& ticket = member->ticket;
    if (ticket.number < tokens.size() && !ticket.withdrawn)
      tokens[ticket.number] = TokenFor(ticket);
  }
  return tokens;
}

bool Roster::Withdraw(Seat seat, CloseReason reason) {
  const auto found = std::ranges::find_if(members_, [&](const auto& member) {
    return member->ticket.seat == seat && !member->ticket.withdrawn;
  });
  if (found == members_.end()) return false;
  Member& member = **found;
  Disconnect(member, reason);
  member.desync.Close();
  member.ticket.withdrawn = reason;
  member.expected = false;
  ledger_.inputs(seat).Attend(false);
  ledger_.inputs(seat).ChangePlayer();
  unsaved_ = true;
  return true;
}

void Roster::Disconnect(Member& member, CloseReason reason) {
  if (member.connection == nullptr) return;
  const bool by_client = reason == CloseReason::kFinished || reason == CloseReason::kLeft;
  // A client that timed out may come back, and a close would tell it not to.
  member.expected = reason == CloseReason::kTimedOut;
  if (!by_client && !member.expected) member.connection->channel().SendClose(reason);
  member.last_heard = member.connection->channel().last_heard();
  member.connection.reset();
  if (member.ticket.seat) ledger_.inputs(member.ticket.seat).Attend(false);
  workspace_.observer.OnDisconnected(ledger_.config().id, member.ticket.seat, reason);
}

void Roster::Greet(uint32_t ticket, const PeerAddress& from, Bytes packet, Instant now) {
  const auto found =
      std::ranges::find(members_, ticket, [](const auto& member) { return member->ticket.number; });
  if (found == members_.end()) return workspace_.Count(Drop::kUnknown);
  Member& member = **found;
  const std::optional<Hello> hello = OpenHello(packet, member.ticket.secret);
  if (!hello) return workspace_.Count(Drop::kForged);

  Answer answer{hello->nonce};
  const bool repeated = member.connection != nullptr &&
                        member.connection->channel().terms().client_nonce == hello->nonce;
  if (const std::optional<Denial> denial = Screen(member.ticket, *hello, now)) {
    workspace_.Count(Drop::kRefused);
    answer.verdict = *denial;
  } else if (repeated && member.connection->channel().confirmed()) {
    return workspace_.Count(Drop::kReplayed);
  } else if (!repeated && !Proven(member, *hello, from, now)) {
    answer.verdict = Challenge{CookieFor(member, *hello, from, now)};
  } else if (repeated || Admit(member, *hello, from, now)) {
    const LinkTerms& terms = member.connection->channel().terms();
    answer.verdict = Acceptance{terms.server_nonce, terms.connection, terms.cipher};
  } else {
    return workspace_.Count(Drop::kTooFast);
  }
  workspace_.Send(from, SealAnswer(answer, TokenFor(member.ticket), workspace_.random));
}

ConnectToken Roster::TokenFor(const Ticket& ticket) const {
  return {"", ledger_.config().id, ticket.number, ticket.secret};
}

bool Roster::Expired(const Ticket& ticket, Instant now) const {
  return ticket.session == 0 && now - workspace_.unix_epoch > ticket.expires;
}

std::optional<Denial> Roster::Screen(const Ticket& ticket, const Hello& hello, Instant now) const {
  if (hello.protocol != kProtocolVersion) {
    return Denial{CloseReason::kProtocolMismatch, kProtocolVersion};
  }
  // A client has every version of the rules up to its own.
  const uint32_t rules = ledger_.config().setup.rules;
  if (hello.rules < rules) return Denial{CloseReason::kRulesMismatch, rules};
  if (ticket.withdrawn) return Denial{*ticket.withdrawn};
  if (Expired(ticket, now)) return Denial{CloseReason::kTokenExpired};
  // Otherwise two clients with one token would take the seat from each other for ever.
  if (hello.resuming && ticket.session != 0 && ticket.session != hello.session) {
    return Denial{CloseReason::kReplaced};
  }
  if (hello.pack != pack_->fingerprint() && !hello.downloads) {
    return Denial{CloseReason::kPackMismatch};
  }
  return std::nullopt;
}

// It covers the count of connections, so it is good for one.
Cookie Roster::CookieFor(const Member& member, const Hello& hello, const PeerAddress& from,
                         Instant issued) {
  const Key proof = workspace_.ProofOf(
      from, {ledger_.config().id.value, member.ticket.number, member.connections_made,
             Word(hello.nonce, 0), Word(hello.nonce, 1), Word(issued)});
  std::vector<uint8_t> bytes;
  ByteWriter writer(bytes);
  writer.Integer(Word(issued));
  writer.Raw(proof);
  Cookie cookie{};
  ByteReader(bytes).Fill(cookie);
  return cookie;
}

bool Roster::Proven(const Member& member, const Hello& hello, const PeerAddress& from,
                    Instant now) {
  if (!hello.cookie) return false;
  const Instant issued(Duration(static_cast<int64_t>(Word(*hello.cookie, 0))));
  return SameSecret(*hello.cookie, CookieFor(member, hello, from, issued)) &&
         now - issued <= kCookieLifetime;
}

bool Roster::Admit(Member& member, const Hello& hello, const PeerAddress& from, Instant now) {
  if (!member.connects.Take(now)) return false;
  const auto route = workspace_.routes.Add(
      match_, member, static_cast<uint32_t>(Word(workspace_.random.Next(), 0)));
  if (!route) return false;

  Ticket& ticket = member.ticket;
  ++(ticket.session == 0 ? workspace_.counters.joins : workspace_.counters.rejoins);
  if (ticket.session != hello.session) {
    Disconnect(member, CloseReason::kReplaced);
    if (ticket.seat) ledger_.inputs(ticket.seat).ChangePlayer();
    ticket.session = hello.session;
    member.chat_said = 0;
    unsaved_ = true;
  } else if (member.connection != nullptr) {
    // The same client on a new connection keeps its seat, and its buttons.
    workspace_.observer.OnDisconnected(ledger_.config().id, ticket.seat, CloseReason::kTimedOut);
  }
  std::vector<uint8_t> pack;
  if (hello.pack != pack_->fingerprint()) {
    pack = pack_->Compressed(workspace_.compressor);
    ++workspace_.counters.packs_sent;
  }
  const LinkTerms terms{
      hello.nonce, NextNonce(workspace_.random), *route,
      hello.aes && workspace_.aes ? Cipher::kAes256Gcm : Cipher::kChaCha20Poly1305};
  member.connection = std::make_unique<Connection>(member, hello, terms, from, std::move(pack),
                                                   ledger_, chat_, workspace_, now);
  member.expected = true;
  ++member.connections_made;
  workspace_.observer.OnConnected(ledger_.config().id, ticket.seat);
  return true;
}

}  // namespace tickgate
