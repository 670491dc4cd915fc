#include <utility>

#include "client_stub/session/core.h"

namespace tickgate {

void Session::Core::Hear(const Attendance& attendance, Instant now) {
  if (!joined_) return Violated("a notice that is out of turn", now);
  const Attendance before = std::exchange(attendance_, attendance);
  for (Seat seat{0}; seat.index < replica_->confirmed().setup().seats; ++seat.index) {
    if (IsConnected(seat) != before.connected[seat.index]) {
      listener_.OnAttendance(seat, IsConnected(seat));
    }
  }
}

void Session::Core::Hear(const Remark& remark, Instant now) {
  if (!joined_ || remark.chat.seat.index >= replica_->confirmed().setup().seats) {
    return Violated("chat that is out of turn, or from no seat", now);
  }
  // A new connection repeats what the old one didn't acknowledge.
  if (remark.number <= last_remark_) return;
  last_remark_ = remark.number;
  listener_.OnChat(remark.chat);
}

bool Session::Core::IsConnected(Seat seat) const {
  return seat.index < kMaxSeats && attendance_.connected[seat.index];
}

ChatVerdict Session::Core::Say(const Chat& chat, Instant now) {
  if (!IsValid(chat)) return ChatVerdict::kInvalid;
  if (!seat_ || state() != SessionState::kJoined) return ChatVerdict::kNotSeated;
  if (!chat_rate_.Take(now)) return ChatVerdict::kTooMany;
  chat_outbox_.Send(chat, uplink_->control());
  uplink_->SendSoon();
  return ChatVerdict::kSent;
}

}  // namespace tickgate
