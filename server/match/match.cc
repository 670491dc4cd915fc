#include "server/match/match.h"

#include <algorithm>

#include "sim/core/check.h"

namespace tickgate {
namespace {

// How long an ended match waits for clients that haven't seen the end.
constexpr Duration kLinger = std::chrono::seconds(10);
constexpr Duration kLongestLeadIn = std::chrono::milliseconds(500);

}  // namespace

Match::Match(MatchConfig config, std::shared_ptr<PackOffer> pack, Workspace& workspace)
    : config_(std::move(config)),
      workspace_(workspace),
      ledger_(config_, workspace),
      roster_(*this, std::move(pack), ledger_, workspace),
      clock_(config_.setup.hz),
      spectator_delay_(SpectatorDelayFrames(config_)) {}

Match::~Match() {
  if (beat_) workspace_.beats.Leave(*beat_, config_.setup.seats);
}

void Match::Wait(Instant now) {
  phase_ends_ = ledger_.has_only_bots() ? now : now + config_.wait;
  last_attended_ = now;
  served_ = now;
}

std::vector<ConnectToken> Match::Open(std::unique_ptr<Journal> journal, Instant now) {
  const bool seated = ledger_.SeatBots(config_.bots);
  TICKGATE_CHECK(seated);
  Wait(now);
  ledger_.Begin();
  ledger_.Attach(std::move(journal));
  std::vector<ConnectToken> tokens;
  tokens.reserve(config_.setup.seats);
  for (Seat seat{0}; seat.index < config_.setup.seats; ++seat.index) {
    tokens.push_back(*roster_.Issue(seat, now));
    // A bot's never works. It only keeps the first tickets numbered as their seats.
    if (ledger_.IsBot(seat)) roster_.Withdraw(seat, CloseReason::kKicked);
  }
  SaveAdmissions();
  return tokens;
}

std::optional<Error> Match::Rebuild(const SavedMatch& saved, const std::stop_token& stop) {
  const std::optional<Admissions> admissions = DecodeAdmissions(saved.admissions);
  if (!admissions || !roster_.Restore(*admissions) || !ledger_.SeatBots(admissions->bots) ||
      admissions->desyncs.counts.size() > config_.setup.seats) {
    return Error{"the saved tickets are damaged"};
  }
  if (admissions->paused) phase_ = Phase::kPaused;
  ledger_.admin_messages().Restore(admissions->messages);
  ledger_.ChangeDesyncs() = admissions->desyncs;
  end_reason_ = saved.end;
  return ledger_.Recover(saved, stop);
}

void Match::Reopen(std::unique_ptr<Journal> journal, Instant now) {
  Wait(now);
  ledger_.Attach(std::move(journal));
  grace_ends_ = now + kSilenceLimit;
  for (const auto& member : roster_.members()) {
    member->last_heard = now;
    if (!member->ticket.seat || !member->expected) continue;
    InputWindow& inputs = ledger_.inputs(member->ticket.seat);
    inputs.Attend(inputs.present());
  }
  if (end_reason_) {
    End(*end_reason_, now);
  } else if (phase_ != Phase::kPaused && ledger_.next_frame() > FrameNumber{0}) {
    Run(now);
  }
}

MatchStatus Match::Status() {
  if (stepping()) return *status_while_stepping_;
  ledger_.Flush();
  MatchStatus status{
      config_.id,           phase_,         end_reason_,        config_.setup.hz,
      ledger_.next_frame(), config_.frames, ledger_.checksum(), ledger_.simulation().outcome(),
      ledger_.recoverable()};
  status.pack = roster_.pack_fingerprint();
  status.limits_hit = ledger_.limits_hit();
  status.seats.resize(config_.setup.seats);
  NoteHeroes(ledger_.simulation(), status.seats);
  const Desyncs& desyncs = ledger_.desyncs();
  status.desyncs = desyncs.notes;
  for (size_t seat = 0; seat < desyncs.counts.size(); ++seat) {
    status.seats[seat].desyncs = desyncs.counts[seat];
  }
  for (const auto& member : roster_.members()) {
    const Connection* connection = member->connection.get();
    if (!member->ticket.seat) {
      status.spectators += connection != nullptr ? 1 : 0;
      continue;
    }
    SeatStatus& seat = status.seats[member->ticket.seat.index];
    const InputTotals& totals = ledger_.inputs(member->ticket.seat).totals();
    seat.inputs_applied = totals.applied;
    seat.inputs_late = totals.late;
    seat.inputs_refused = totals.refused;
    if (connection == nullptr) continue;
    seat.connected = true;
    seat.round_trip = connection->round_trip();
    seat.loss = connection->channel().loss();
  }
  return status;
}

bool Match::Full() const {
  return std::ranges::count_if(roster_.members(), [](const auto& member) {
           return member->ticket.seat && member->connection && member->connection->joined();
         }) == config_.setup.seats - std::ssize(ledger_.bot_seats());
}

// A client asks for the first frame until it hears that the clock runs, so that frame waits for it.
Duration Match::LeadIn() const {
  Duration longest{};
  for (const auto& member : roster_.members()) {
    if (!member->ticket.seat || !member->connection || !member->connection->joined()) continue;
    longest = std::max(longest, member->connection->round_trip() * 3 / 2 + kBurstInterval);
  }
  return std::min(longest, kLongestLeadIn);
}

void Match::Run(Instant from) {
  phase_ = Phase::kRunning;
  last_attended_ = from;
  if (!beat_) beat_ = workspace_.beats.Join(config_.setup.hz, config_.setup.seats);
  clock_.Start(ledger_.next_frame(), *beat_, from);
}

Result<ConnectToken> Match::IssueToken(Seat seat, Instant now) {
  if (phase_ == Phase::kEnded) return Error{"the match has ended"};
  if (seat && seat.index >= config_.setup.seats) return Error{"the match has no such seat"};
  if (ledger_.IsBot(seat)) return Error{"a bot plays that seat"};
  Result<ConnectToken> token = roster_.Issue(seat, now);
  if (roster_.unsaved()) SaveAdmissions();
  ServeSoon();
  return token;
}

std::vector<std::optional<ConnectToken>> Match::FirstTokens() const {
  if (phase_ == Phase::kEnded) return {};
  return roster_.FirstTokens();
}

bool Match::Kick(Seat seat) {
  if (phase_ == Phase::kEnded || !seat || !roster_.Withdraw(seat, CloseReason::kKicked)) {
    return false;
  }
  SaveAdmissions();
  ServeSoon();
  return true;
}

AdminReceipt Match::Send(const AdminMessage& message) {
  CatchUp();
  ServeSoon();
  AdminMessages& messages = ledger_.admin_messages();
  if (const std::optional<AdminReceipt> earlier = messages.Recall(message)) return *earlier;
  if (phase_ == Phase::kEnded || NaturalEnd()) return {AdminReceipt::Verdict::kEnded};
  const AdminReceipt receipt =
      messages.Accept(message, ledger_.simulation(), ledger_.recoverable());
  if (receipt.verdict == AdminReceipt::Verdict::kAccepted) SaveAdmissions();
  return receipt;
}

bool Match::Pause() {
  if (phase_ != Phase::kRunning) return false;
  CatchUp();
  ServeSoon();
  if (NaturalEnd()) return false;
  phase_ = Phase::kPaused;
  SaveAdmissions();
  return true;
}

bool Match::Resume(Instant now) {
  if (phase_ != Phase::kPaused) return false;
  Run(now + LeadIn());
  SaveAdmissions();
  ServeSoon();
  return true;
}

bool Match::End(EndReason reason, Instant now) {
  if (phase_ == Phase::kEnded) return false;
  if (phase_ != Phase::kRunning) Run(now);
  CatchUp();
  phase_ = Phase::kEnded;
  end_reason_ = ledger_.simulation().decided() ? EndReason::kDecided : reason;
  phase_ends_ = now + kLinger + config_.spectator_delay;
  ledger_.Finish(*end_reason_);
  workspace_.observer.OnEnded(Status());
  ServeSoon();
  return true;
}

void Match::SaveAdmissions() {
  Admissions admissions = roster_.Save();
  admissions.paused = phase_ == Phase::kPaused;
  admissions.messages = ledger_.admin_messages().kept();
  admissions.bots = ledger_.bot_seats();
  admissions.desyncs = ledger_.desyncs();
  ledger_.SaveAdmissions(admissions);
}

}  // namespace tickgate
