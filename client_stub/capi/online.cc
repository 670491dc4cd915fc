#include "client_stub/capi/online.h"

#include <algorithm>
#include <utility>

#include "client_stub/capi/registry.h"
#include "sim/lookup.h"

namespace tickgate::capi {
namespace {

// A transport that isn't drained loses packets, as a full socket would.
constexpr size_t kMostWaitingPackets = 256;

tg_status StatusOf(CloseReason reason) {
  switch (reason) {
    case CloseReason::kFinished:
      return TG_FINISHED;
    case CloseReason::kLeft:
      return TG_LEFT;
    case CloseReason::kTimedOut:
      return TG_TIMED_OUT;
    case CloseReason::kReplaced:
      return TG_REPLACED;
    case CloseReason::kKicked:
      return TG_KICKED;
    case CloseReason::kTokenExpired:
      return TG_TOKEN_EXPIRED;
    case CloseReason::kProtocolMismatch:
      return TG_PROTOCOL_MISMATCH;
    case CloseReason::kRulesMismatch:
      return TG_RULES_MISMATCH;
    case CloseReason::kPackMismatch:
      return TG_PACK_MISMATCH;
    case CloseReason::kViolation:
      break;
  }
  return TG_VIOLATION;
}

int32_t StateOf(const Session& session) {
  switch (session.state()) {
    case SessionState::kConnecting:
      return TG_STATE_CONNECTING;
    case SessionState::kReconnecting:
      return TG_STATE_RECONNECTING;
    case SessionState::kClosed:
      return TG_STATE_OVER;
    case SessionState::kJoined:
      break;
  }
  if (session.phase() == Phase::kWaiting) return TG_STATE_WAITING;
  return session.phase() == Phase::kPaused ? TG_STATE_PAUSED : TG_STATE_PLAYING;
}

class CustomMatch final : public OnlineMatch {
 public:
  using OnlineMatch::OnlineMatch;

  tg_status CheckClock(Clock clock) const override {
    if (clock == Clock::kCallers) return TG_OK;
    return Fail(TG_UNSUPPORTED, "a match from tg_connect_custom is polled with tg_poll_at");
  }

  tg_status Receive(Bytes packet, Instant now) override {
    Deliver(packet, now);
    return TG_OK;
  }

  int32_t NextPacket(uint8_t* buffer) override {
    if (packets_.empty()) return 0;
    const auto size = static_cast<int32_t>(packets_[0].size());
    std::ranges::copy(packets_[0], buffer);
    packets_.Pop();
    return size;
  }

 private:
  void Send(Bytes packet) override {
    if (packets_.size() == kMostWaitingPackets) packets_.Pop();
    packets_.Push({packet.begin(), packet.end()});
  }

  Queue<std::vector<uint8_t>> packets_;
};

}  // namespace

tg_status ReadSessionOptions(const char* token, const tg_options& options, SessionOptions& config) {
  if (token == nullptr) return FailAsNull("token");
  Result<ConnectToken> decoded = DecodeToken(token);
  if (!decoded.ok()) return Fail(TG_BAD_DATA, decoded.error().message);
  config.token = std::move(*decoded);
  if ((options.flags & TG_NO_DOWNLOAD) == 0) config.registry = &ClientRegistry();
  config.predict = (options.flags & TG_NO_PREDICTION) == 0;
  config.interpolate = true;
  config.smooth = (options.flags & TG_NO_SMOOTHING) == 0;
  config.rewind = ToDuration(options.rewind_seconds);
  config.keep_unseen = (options.flags & TG_KEEP_UNSEEN) != 0;
  if (options.connect_timeout > 0) config.connect_timeout = ToDuration(options.connect_timeout);
  if (options.reconnect_timeout > 0) {
    config.reconnect_timeout = ToDuration(options.reconnect_timeout);
  }
  return ReadPack(options, config.pack);
}

OnlineMatch::OnlineMatch(const tg_options& options, SessionOptions config)
    : tg_match(options),
      server_(config.token.server),
      keep_unseen_(config.keep_unseen),
      session_(std::move(config), *this, *this, Instant()) {}

void OnlineMatch::Deliver(Bytes packet, Instant now) {
  session_.Receive(packet, now);
  if (!has_world_ && confirmed() != nullptr) OnSnapshot(*confirmed());
}

tg_status OnlineMatch::Poll(Instant now) {
  if (input_) SendInputs(now);
  session_.Advance(now);
  if (!session_.closure()) return TG_OK;
  const tg_status status = StatusOf(session_.closure()->reason);
  return status == TG_FINISHED ? status : Fail(status, session_.closure()->message);
}

// In an outage only a stick's last place matters, and the rest would use up the seat's burst.
Instant OnlineMatch::SticksDue() const {
  const bool due = input_->has_tilted() && session_.state() == SessionState::kJoined && !backed_up_;
  return due ? next_sticks_ : kNoDeadline;
}

void OnlineMatch::SendInputs(Instant now) {
  if (now >= SticksDue()) {
    input_->QueueSticks();
    // Two sticks that never rest then take three quarters of the seat's rate at most.
    next_sticks_ = now + DurationOf(1, 45 + confirmed()->setup().hz * 3 / 2);
  }
  Queue<SeatInput::Queued>& waiting = input_->waiting();
  for (; !waiting.empty(); waiting.Pop()) {
    const auto& [message, held] = waiting[0];
    if (!(held ? session_.Hold(message, now) : session_.Send(message, now))) break;
  }
  if (session_.closure() || session_.end()) waiting.Clear();
  backed_up_ = !waiting.empty();
}

Instant OnlineMatch::deadline() const {
  if (session_.closure()) return polled_at;
  if (!input_) return session_.deadline();
  if (!input_->waiting().empty() && !backed_up_) return polled_at;
  return std::min(session_.deadline(), SticksDue());
}

tg_status OnlineMatch::WatchTeam(int32_t team) {
  if (const tg_status status = CheckWorld()) return status;
  return session_.WatchTeam(team) ? TG_OK
                                  : Fail(TG_UNSUPPORTED, "a player has its own team's view");
}

tg_status OnlineMatch::Say(const Chat& chat) {
  const ChatVerdict verdict = session_.Say(chat, polled_at);
  if (verdict == ChatVerdict::kSent) return TG_OK;
  return Fail(TG_NOT_READY, verdict == ChatVerdict::kTooMany ? "the seat has said too much lately"
                                                             : "the server can't be reached");
}

void OnlineMatch::Describe(tg_info& info) {
  info.length = session_.max_frames();
  info.state = StateOf(session_);
  info.seat = ToNumber(session_.seat());
  info.server = names(server_);
  if (session_.closure() && session_.end()) info.end_reason = names(NameOf(session_.end()->reason));
}

tg_stats OnlineMatch::stats() const {
  const SessionStats from = session_.stats();
  return {.round_trip = ToDouble(from.round_trip),
          .input_delay = ToDouble(from.input_delay),
          .loss = from.loss,
          .inputs_sent = from.inputs_sent,
          .inputs_applied = from.inputs_applied,
          .inputs_late = from.inputs_late,
          .inputs_refused = from.inputs_refused,
          .desyncs = from.desyncs,
          .snapshots = from.snapshots,
          .reconnects = from.reconnects,
          .rollbacks = from.rollbacks,
          .packets_sent = from.packets_sent,
          .bytes_sent = from.bytes_sent,
          .packets_received = from.packets_received,
          .bytes_received = from.bytes_received,
          .packets_dropped = from.packets_dropped};
}

// Cues come through OnCue, with their stages.
void OnlineMatch::OnEvent(const Event& event) {
  if (event.kind != EventKind::kCue) events.OnEvent(event);
}

void OnlineMatch::OnSnapshot(const Simulation& world) {
  if (!std::exchange(has_world_, true) && session_.seat()) input_.emplace(session_.pack());
  events.AddWorld(world);
}

void OnlineMatch::OnReceipt(const Receipt& receipt) {
  if (receipt.applied()) return;
  events.AddRefusal(receipt.frame, *confirmed(), session_.seat(), receipt.message, receipt.refusal);
}

extern "C" TG_API tg_status tg_connect_custom(const char* token, const tg_options* options,
                                              size_t options_size, tg_match** match) {
  return OpenMatch(options, options_size, match, [&](const tg_options& read, auto& made) {
    SessionOptions config;
    const tg_status status = ReadSessionOptions(token, read, config);
    if (status == TG_OK) made = std::make_unique<CustomMatch>(read, std::move(config));
    return status;
  });
}

}  // namespace tickgate::capi
