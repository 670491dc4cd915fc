// What a match does on every tick and for every packet: it seals the frames that are due, and
// serves its clients.
#include <algorithm>

#include "server/match/match.h"

namespace tickgate {

Instant Match::deadline() const {
  if (stepping()) return kNoDeadline;
  if (phase_ == Phase::kPaused) return std::min(next_service_, abandonment());
  return std::min(next_service_,
                  phase_ == Phase::kRunning ? clock_.deadline(open_frame()) : phase_ends_);
}

void Match::PrefetchMembers() const {
  for (const auto& member : roster_.members()) Prefetch(*member);
  for (const auto& member : roster_.members()) {
    if (member->connection) member->connection->PrefetchSelf();
  }
}

// Whether the next frame can be sealed without a look at the clients. What they will soon need is
// seen to with a frame, which spares a wake-up.
bool Match::IsQuiet(Instant now) const {
  return phase_ == Phase::kRunning && now + kBurstInterval < next_service_ && !roster_.unsaved();
}

bool Match::PutOffFrame(Instant now) {
  const FrameNumber frame = open_frame();
  if (!may_put_off_ || frame.value + 1 >= config_.frames || !clock_.TakeTurn(frame, now)) {
    return false;
  }
  ++put_off_;
  put_off_lateness_ = now - clock_.DueAt(frame);
  return true;
}

void Match::CatchUp() {
  for (; put_off_ > 0; --put_off_) {
    if (!ledger_.simulation().decided()) ledger_.SealEmpty(put_off_lateness_);
  }
}

void Match::Advance(Instant now) {
  const bool quiet = IsQuiet(now);
  if (quiet && all_patient_ && !ledger_.SeatsHaveNews() && PutOffFrame(now)) return;
  Prefetch(*this);
  ledger_.Prefetch();
  CatchUp();
  const uint64_t news_end = ledger_.history().news_end();
  if (!quiet) {
    PrefetchMembers();
    // Who holds a seat is written down before anything that it does.
    if (roster_.unsaved() || ledger_.desyncs_unsaved()) SaveAdmissions();
    TakeAttendance(now);
  }
  if (phase_ == Phase::kWaiting && (now >= phase_ends_ || Full())) {
    Run(now + LeadIn());
    workspace_.observer.OnStarted(config_.id);
  }
  const bool aside = phase_ == Phase::kRunning && SealDue(now);
  if (!quiet) {
    if (phase_ != Phase::kWaiting && now >= abandonment()) End(EndReason::kAbandoned, now);
    Serve(now);
  } else if (!all_patient_ || phase_ == Phase::kEnded || ledger_.history().news_end() != news_end) {
    // It goes behind the other matches that are due. Steps are quicker one after another than with
    // the system's calls between them.
    next_service_ = now;
  }
  if (aside && phase_ == Phase::kRunning) {
    status_while_stepping_ = std::make_unique<MatchStatus>(Status());
    const Duration lateness = now - clock_.DueAt(ledger_.next_frame());
    workspace_.observer.OnStepAside(config_.id, lateness, ledger_.BeginSeal());
  }
  if (quiet || phase_ != Phase::kEnded) return;
  over_ = now >= phase_ends_ ||
          std::ranges::none_of(roster_.members(), [](auto& member) { return member->expected; });
  if (!over_) return;
  for (const auto& member : roster_.members()) {
    roster_.Disconnect(*member, CloseReason::kTimedOut);
    member->desync.Close();
  }
}

void Match::TakeAttendance(Instant now) {
  // While the clock stands still, whatever happens comes as early as the next frame allows.
  const Flicks time = phase_ == Phase::kRunning ? ToFlicks(now - clock_.origin()) : Flicks{};
  attendance_ = {};
  for (const Seat seat : ledger_.bot_seats()) attendance_.connected[seat.index] = true;
  // Bots alone play to the end.
  if (ledger_.has_only_bots() && phase_ != Phase::kPaused) last_attended_ = now;
  for (const auto& member : roster_.members()) {
    if (now >= member->desync.deadline()) member->desync.Close();
    if (member->connection != nullptr &&
        now - member->connection->channel().last_heard() >= kSilenceLimit) {
      roster_.Disconnect(*member, CloseReason::kTimedOut);
    }
    if (!member->ticket.seat || member->ticket.withdrawn) continue;
    InputWindow& inputs = ledger_.inputs(member->ticket.seat);
    if (member->connection != nullptr) {
      attendance_.connected[member->ticket.seat.index] = true;
      last_attended_ = now;
      if (member->connection->joined()) inputs.Attend(true);
    } else if (now >= grace_ends_) {
      inputs.Attend(false);
    }
  }
  for (Seat seat{0}; seat.index < config_.setup.seats; ++seat.index) {
    ledger_.inputs(seat).StampPresence(time);
  }
}

bool Match::SealDue(Instant now) {
  if (now - clock_.DueAt(ledger_.next_frame()) > FrameClock::kLongestCatchUp) Run(now);
  while (!NaturalEnd() && clock_.TakeTurn(ledger_.next_frame(), now)) {
    if (workspace_.observer.StepsAside(config_.id)) return true;
    ledger_.Seal(now - clock_.DueAt(ledger_.next_frame()));
    SampleLinks();
  }
  if (const std::optional<EndReason> reason = NaturalEnd()) End(*reason, now);
  return false;
}

void Match::FinishStep(Instant now) {
  status_while_stepping_.reset();
  ledger_.FinishSeal();
  SampleLinks();
  if (const std::optional<EndReason> reason = NaturalEnd()) End(*reason, now);
  next_service_ = now;
}

void Match::SampleLinks() {
  if (ledger_.next_frame().value % config_.setup.hz != 0) return;
  for (const auto& member : roster_.members()) {
    const Connection* connection = member->connection.get();
    if (!member->ticket.seat || connection == nullptr || !connection->joined()) continue;
    workspace_.observer.OnLinkSampled(connection->round_trip(), connection->channel().loss());
  }
}

std::optional<EndReason> Match::NaturalEnd() const {
  if (ledger_.simulation().decided()) return EndReason::kDecided;
  if (ledger_.next_frame().value == config_.frames) return EndReason::kTimeUp;
  return std::nullopt;
}

MatchView Match::ViewFor(const Member& member, Instant now) const {
  MatchView view{phase_, clock_.origin(), ledger_.next_frame(), end_reason_.value_or(EndReason{}),
                 attendance_};
  if (member.ticket.seat || spectator_delay_ == 0) return view;
  // Past the end, the clock goes on uncovering the last frames.
  const FrameNumber reached =
      phase_ == Phase::kEnded ? std::max(view.next_frame, clock_.LastDue(now)) : view.next_frame;
  view.origin += DurationOf(spectator_delay_, config_.setup.hz);
  view.next_frame = std::clamp(reached - spectator_delay_, FrameNumber{0}, view.next_frame);
  if (phase_ == Phase::kEnded && view.next_frame < ledger_.next_frame()) {
    view.phase = Phase::kRunning;
  }
  return view;
}

void Match::Serve(Instant now) {
  ledger_.Flush();
  served_ = now;
  next_service_ = phase_ == Phase::kRunning ? now + kHeartbeat : kNoDeadline;
  if (now < grace_ends_) next_service_ = std::min(next_service_, grace_ends_);
  all_patient_ = true;
  may_put_off_ = phase_ == Phase::kRunning && ledger_.foresees_empty_frames() &&
                 workspace_.observer.StepsLightly(config_.id);
  uint64_t wanted = UINT64_MAX;
  for (const auto& member : roster_.members()) {
    next_service_ = std::min(next_service_, member->desync.deadline());
    Connection* connection = member->connection.get();
    if (connection == nullptr) continue;
    const MatchView view = ViewFor(*member, now);
    connection->Serve(view, now);
    wanted = std::min(wanted, connection->wanted_offset());
    next_service_ = std::min(next_service_, connection->deadline(now));
    all_patient_ = all_patient_ && connection->patient();
    if (view.phase != phase_) {
      next_service_ = std::min(next_service_, clock_.DueAt(clock_.LastDue(now) + 1));
    }
  }
  ledger_.history().Trim(wanted);
}

// Not at once, or one client could make the match go round all the others on each of its packets.
void Match::ServeSoon() { next_service_ = std::min(next_service_, served_ + kBurstInterval); }

void Match::Greet(uint32_t ticket, const PeerAddress& from, Bytes packet, Instant now) {
  const size_t connections = workspace_.routes.size();
  roster_.Greet(ticket, from, packet, now);
  if (workspace_.routes.size() != connections) ServeSoon();
}

void Match::Receive(Member& member, const PeerAddress& from, Bytes packet, Instant now) {
  Connection& connection = *member.connection;
  const std::optional<ClientPacket> read = connection.channel().Receive(from, packet, now);
  if (!read) return;
  const FrameNumber next = ledger_.next_frame();
  const FrameNumber current =
      phase_ == Phase::kRunning ? std::max(next, clock_.LastDue(now)) : next;
  const auto close = connection.Receive(*read, ViewFor(member, now), current, now);
  if (close || connection.busy()) ServeSoon();
  if (close) roster_.Disconnect(member, *close);
}

}  // namespace tickgate
