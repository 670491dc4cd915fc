// A match on a server. A subclass carries its packets.
#pragma once

#include <optional>
#include <string>

#include "client_stub/capi/match.h"
#include "client_stub/session/session.h"

namespace tickgate::capi {

tg_status ReadSessionOptions(const char* token, const tg_options& options, SessionOptions& config);

class OnlineMatch : public tg_match, private SessionListener, private PacketSink {
 public:
  OnlineMatch(const tg_options& options, SessionOptions config);

  tg_status Poll(Instant now) override;
  Instant deadline() const override;
  void Leave() override { session_.Leave(polled_at); }

  const Simulation* confirmed() const override { return session_.confirmed(); }
  const Simulation* predicted() const override { return session_.predicted(); }
  void Interpolate(std::vector<UnitView>& views) const override {
    session_.Interpolate(polled_at, views);
  }
  Flicks PictureLag() const override { return session_.PictureLag(polled_at); }
  bool IsConnected(Seat seat) override { return session_.IsConnected(seat); }
  std::optional<Rewind> OpenRewind(Duration span) const override {
    return session_.OpenRewind(span);
  }
  Viewpoint viewpoint() const override { return {session_.team(), keep_unseen_}; }
  tg_status WatchTeam(int32_t team) override;
  tg_status Say(const Chat& chat) override;
  void Describe(tg_info& info) override;
  tg_stats stats() const override;
  SeatInput* input() override { return input_ ? &*input_ : nullptr; }

 protected:
  void Deliver(Bytes packet, Instant now);

 private:
  void OnEvent(const Event& event) override;
  void OnSnapshot(const Simulation& world) override;
  void OnReceipt(const Receipt& receipt) override;
  void OnCue(const Cue& cue) override { events.AddCue(cue); }
  void OnChat(const Chat& chat) override { Hear(chat); }
  void OnDesync(FrameNumber frame) override { events.AddDesync(frame); }

  Instant SticksDue() const;
  void SendInputs(Instant now);

  std::string server_;
  bool keep_unseen_;
  Session session_;
  bool has_world_ = false;
  std::optional<SeatInput> input_;
  Instant next_sticks_;
  bool backed_up_ = false;  // The session took no more inputs at the last poll.
};

}  // namespace tickgate::capi
