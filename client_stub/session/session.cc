#include "client_stub/session/session.h"

#include <utility>

#include "client_stub/session/core.h"

namespace tickgate {

Session::Session(SessionOptions options, PacketSink& out, SessionListener& listener, Instant now)
    : Session(std::make_unique<Core>(std::move(options), DialerOptions(), out, listener, now)) {}

Session::Session(std::unique_ptr<Core> core) : core_(std::move(core)) {}

Session::~Session() = default;

void Session::Receive(Bytes packet, Instant now) { core_->Receive(packet, now); }
void Session::Advance(Instant now) { core_->Advance(now); }
Instant Session::deadline() const { return core_->deadline(); }

std::optional<InputNumber> Session::Send(Message message, Instant now) {
  return core_->Send(message, now);
}

std::optional<InputNumber> Session::Hold(const Message& message, Instant now) {
  return core_->Hold(message, now);
}

FrameNumber Session::InputFrame(Instant now) const { return core_->InputFrame(now); }
bool Session::InputCanLand(Instant now) const { return core_->InputCanLand(now); }
void Session::Leave(Instant now) { core_->Close(CloseReason::kLeft, "the player left", now); }

ChatVerdict Session::Say(const Chat& chat, Instant now) { return core_->Say(chat, now); }
bool Session::IsConnected(Seat seat) const { return core_->IsConnected(seat); }

SessionState Session::state() const { return core_->state(); }
const std::optional<Closure>& Session::closure() const { return core_->closure(); }
const std::optional<MatchEnd>& Session::end() const { return core_->end(); }
Phase Session::phase() const { return core_->phase(); }
Seat Session::seat() const { return core_->seat(); }
int64_t Session::max_frames() const { return core_->max_frames(); }
SessionStats Session::stats() const { return core_->stats(); }

std::shared_ptr<const Pack> Session::pack() const { return core_->pack(); }

const Simulation* Session::confirmed() const {
  return core_->replica() != nullptr ? &core_->replica()->confirmed() : nullptr;
}

const Simulation* Session::predicted() const {
  return core_->replica() != nullptr ? &core_->replica()->shown() : nullptr;
}

int32_t Session::team() const { return core_->replica() != nullptr ? core_->replica()->team() : 0; }
bool Session::WatchTeam(int32_t team) { return core_->WatchTeam(team); }

void Session::Interpolate(Instant now, std::vector<UnitView>& units) const {
  core_->Interpolate(now, units);
}

Flicks Session::PictureLag(Instant now) const { return core_->PictureLag(now); }

std::optional<Rewind> Session::OpenRewind(Duration span) const {
  return core_->replica() != nullptr ? core_->replica()->OpenRewind(span) : std::nullopt;
}

}  // namespace tickgate
