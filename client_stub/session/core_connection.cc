#include <algorithm>
#include <utility>

#include "client_stub/session/core.h"
#include "proto/pack_codec.h"

namespace tickgate {
namespace {

// The server is never quiet for a tenth of this. The old connection stays in use while a new one is
// tried, since the silence may be the network's.
constexpr Duration kSilence = std::chrono::seconds(1);
constexpr int kCloseCopies = 3;

std::string Explain(const Denial& denial) {
  const auto versions = [&](const std::string& what, uint32_t ours) {
    return "the server has version " + std::to_string(denial.version) + " of the " + what +
           ", and this client version " + std::to_string(ours);
  };
  switch (denial.reason) {
    case CloseReason::kProtocolMismatch:
      return versions("protocol", kProtocolVersion);
    case CloseReason::kRulesMismatch:
      return versions("rules", kRulesVersion);
    case CloseReason::kPackMismatch:
      return "the match plays another pack than this client's, and downloading it is off";
    case CloseReason::kTokenExpired:
      return "the connect token expired before it was used";
    case CloseReason::kReplaced:
      return "another client has taken the seat";
    case CloseReason::kKicked:
      return "the server removed this player from the match";
    default:
      return "the server closed the connection: " + std::string(NameOf(denial.reason));
  }
}

}  // namespace

Session::Core::Core(SessionOptions options, const DialerOptions& dialling, PacketSink& out,
                    SessionListener& listener, Instant now)
    : options_(std::move(options)),
      out_(out),
      listener_(listener),
      dialer_(options_.token, dialling),
      work_due_(now) {
  if (options_.pack != nullptr) fingerprint_ = PackFingerprint(*options_.pack);
}

void Session::Core::Receive(Bytes packet, Instant now) {
  if (closure_) return;
  ++stats_.packets_received;
  stats_.bytes_received += packet.size();
  if (HearPacket(packet, now) || HearAnswer(packet, now)) {
    work_due_ = std::min(work_due_, now);
  } else {
    ++stats_.packets_dropped;
  }
}

bool Session::Core::HearAnswer(Bytes packet, Instant now) {
  const Dialer::Outcome outcome = dialer_.Hear(packet, now);
  if (const auto* denial = std::get_if<Denial>(&outcome)) {
    uplink_.reset();
    Close(denial->reason, Explain(*denial), now);
  } else if (const auto* terms = std::get_if<LinkTerms>(&outcome)) {
    stats_.reconnects += joined_ ? 1 : 0;
    auto uplink = std::make_unique<Uplink>(options_.token.secret, *terms, clock_, now);
    if (uplink_ != nullptr) chat_outbox_.Move(uplink_->control(), uplink->control());
    uplink_ = std::move(uplink);
    stage_ = Stage::kAccepted;
  }
  return !std::holds_alternative<Dialer::Ignored>(outcome);
}

bool Session::Core::HearPacket(Bytes packet, Instant now) {
  const auto read = uplink_ != nullptr ? uplink_->Open(packet, now) : std::nullopt;
  if (!read) return false;
  if (read->close) {
    uplink_.reset();
    Close(*read->close, Explain({*read->close}), now);
    return true;
  }
  if (read->path_challenge == 0) dialling_since_.reset();
  while (const std::optional<Bytes> record = uplink_->notices().Next()) {
    const std::optional<Notice> notice = DecodeNotice(*record);
    if (notice && std::holds_alternative<Welcome>(*notice) == (stage_ == Stage::kAccepted)) {
      std::visit([&](const auto& body) { Hear(body, now); }, *notice);
    } else {
      Violated("a notice that is damaged or out of turn", now);
    }
    if (closure_) return true;
  }
  if (stage_ == Stage::kInStep) uplink_->TakeFrames(read->frames);
  if (uplink_->notices().broken() ||
      (stage_ != Stage::kAccepted && !outbox_.TakeReceipts(read->receipts))) {
    Violated("a damaged notice or receipt", now);
  }
  return true;
}

void Session::Core::Hear(const Welcome& welcome, Instant now) {
  if (replica_ == nullptr) {
    if (!TakePack(welcome.pack, now)) return;
    if (const auto error = CheckSetup(*options_.pack, welcome.setup)) {
      return Violated("a setup that doesn't fit the pack: " + error->message, now);
    }
    seat_ = welcome.seat;
    frames_ = welcome.frames;
    replica_ = std::make_unique<Replica>(options_.pack, welcome.setup, options_,
                                         static_cast<bool>(seat_), listener_);
    if (seat_.index < welcome.setup.seats)
      replica_->WatchTeam(welcome.setup.units[seat_.index].team);
  } else if (welcome.seat != seat_ || welcome.setup != replica_->confirmed().setup()) {
    return Violated("another match than before", now);
  }
  if (!outbox_.Rewind(welcome.next_input)) return Violated("a count of inputs never sent", now);
  uplink_->SetTickRate(hz());
  end_.reset();
  stage_ = Stage::kWelcomed;
}

bool Session::Core::TakePack(Bytes compressed, Instant now) {
  if (compressed.empty() && options_.pack != nullptr) return true;
  const std::optional<std::vector<uint8_t>> bytes = Decompress(compressed);
  if (!bytes || options_.registry == nullptr) {
    Violated("no pack that can be read", now);
    return false;
  }
  Result<std::shared_ptr<const Pack>> pack = DecodePack(*bytes, *options_.registry);
  if (!pack.ok()) {
    Close(CloseReason::kPackMismatch, "the match's pack can't be played: " + pack.error().message,
          now);
    return false;
  }
  options_.pack = std::move(*pack);
  fingerprint_ = PackFingerprint(*options_.pack);
  return true;
}

void Session::Core::Hear(const Timetable& timetable, Instant /*now*/) { timetable_ = timetable; }

void Session::Core::Hear(const Sync& sync, Instant now) {
  const bool restores = !sync.snapshot.empty();
  if (restores) {
    if (const auto error = replica_->Restore(sync.snapshot)) {
      return Violated("a snapshot that can't be used: " + error->message, now);
    }
    ++stats_.snapshots;
  }
  // Without a snapshot, the old connection may have brought frames since the hello.
  if (restores ? sync.frame != replica_->next_frame() : sync.frame > replica_->next_frame()) {
    return Violated("frames that don't follow the world", now);
  }
  streamed_ = sync.frame;
  uplink_->frames().Restart(sync.offset);
  joined_ = true;
  if (std::exchange(stage_, Stage::kInStep) != Stage::kInStep) {
    outbox_.AskNoLaterThan(ClockFrame(now));
    if (replica_->diverged()) ReportDivergence();
  }
  if (restores) listener_.OnSnapshot(replica_->confirmed());
}

void Session::Core::Hear(const Finale& finale, Instant /*now*/) {
  end_ = {finale.reason, finale.next_frame, finale.checksum};
  final_input_ = finale.next_input;
}

void Session::Core::Hear(const Divergence& /*divergence*/, Instant now) {
  Violated("a notice that only clients send", now);
}

void Session::Core::Violated(const std::string& what, Instant now) {
  Close(CloseReason::kViolation, "the server sent " + what, now);
}

void Session::Core::Advance(Instant now) {
  if (closure_) return;
  work_due_ = kNoDeadline;
  if (stage_ == Stage::kInStep) RunFrames(now);
  if (closure_) return;
  ReportReceipts();
  if (SawEverything()) {
    outbox_.RefuseRest(end_->next_frame);
    return Close(CloseReason::kFinished, "the match has ended", now);
  }
  PressAgain(now);
  if (joined_) Predict(now);
  KeepInTouch(now);
}

Instant Session::Core::SilentFrom() const {
  return uplink_ == nullptr ? Instant::min() : uplink_->last_heard() + kSilence;
}

Instant Session::Core::GiveUpAt() const {
  const Duration timeout = joined_ ? options_.reconnect_timeout : options_.connect_timeout;
  if (!dialling_since_ || timeout > Duration::max() / 2) return kNoDeadline;
  return *dialling_since_ + timeout;
}

void Session::Core::KeepInTouch(Instant now) {
  // Time that the client spent asleep, or loading a level, isn't held against the server.
  const Instant hello_due = std::max(SilentFrom(), dialer_.ready());
  if (dialling_since_ && hello_due < now - kSilence) *dialling_since_ += now - hello_due;
  if (now >= SilentFrom() && !dialling_since_) dialling_since_ = now;
  if (now >= GiveUpAt()) {
    return Close(CloseReason::kTimedOut,
                 joined_ ? "the server stopped answering"
                         : "the server didn't answer: it can't be reached, or has no such match",
                 now);
  }
  if (now >= SilentFrom() && now >= dialer_.ready()) {
    Transmit(dialer_.Dial({.resuming = replica_ != nullptr,
                           .pack = fingerprint_,
                           .downloads = options_.registry != nullptr && replica_ == nullptr,
                           .frame = replica_ != nullptr ? replica_->next_frame() : FrameNumber{}},
                          now));
  }
  if (uplink_ == nullptr) return;
  if (stage_ == Stage::kInStep) outbox_.WriteTo(uplink_->inputs());
  for (int sent = 0; uplink_->Due(sent, now); ++sent) SendPacket(std::nullopt, now);
}

void Session::Core::SendPacket(std::optional<CloseReason> close, Instant now) {
  ClientPacket packet{.next_receipt = static_cast<uint16_t>(outbox_.next_receipt()),
                      .close = close};
  if (replica_ != nullptr) {
    packet.frame = static_cast<uint32_t>(replica_->next_frame().value);
    packet.checksum = replica_->checksum();
    // Where packets get lost, the next tick's is what makes up for one. A sync test simulates each
    // frame many times, and a run of them would stall the game.
    packet.patient = (options_.patient || replica_->predicts()) && !uplink_->loses_packets() &&
                     options_.sync_test_frames == 0;
  }
  Transmit(uplink_->Seal(packet, now));
}

void Session::Core::Transmit(Bytes packet) {
  ++stats_.packets_sent;
  stats_.bytes_sent += packet.size();
  out_.Send(packet);
}

Instant Session::Core::deadline() const {
  if (closure_) return kNoDeadline;
  const Instant dial = dialling_since_ ? std::max(SilentFrom(), dialer_.ready()) : SilentFrom();
  if (uplink_ == nullptr)
    return dialling_since_ ? std::min({work_due_, dial, GiveUpAt()}) : work_due_;
  return std::min({work_due_, dial, GiveUpAt(), uplink_->deadline()});
}

void Session::Core::Close(CloseReason reason, std::string message, Instant now) {
  if (closure_) return;
  closure_ = {reason, std::move(message)};
  if (uplink_ != nullptr && stage_ == Stage::kInStep) outbox_.WriteTo(uplink_->inputs());
  for (int copy = 0; copy < kCloseCopies && uplink_ != nullptr; ++copy) SendPacket(reason, now);
  ReportReceipts();
  if (joined_) replica_->Finish();
}

SessionState Session::Core::state() const {
  if (closure_) return SessionState::kClosed;
  if (!joined_) return SessionState::kConnecting;
  return stage_ == Stage::kInStep && !dialling_since_ ? SessionState::kJoined
                                                      : SessionState::kReconnecting;
}

}  // namespace tickgate
