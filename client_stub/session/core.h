// All that is behind a Session. core_connection.cc follows the connection, core_match.cc the
// match, and core_company.cc the other players.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "client_stub/session/chat_outbox.h"
#include "client_stub/session/dialer.h"
#include "client_stub/session/held_buttons.h"
#include "client_stub/session/outbox.h"
#include "client_stub/session/replica.h"
#include "client_stub/session/server_clock.h"
#include "client_stub/session/session.h"
#include "client_stub/session/uplink.h"
#include "proto/common/rate_limit.h"
#include "proto/wire/control.h"

namespace tickgate {

class Session::Core {
 public:
  Core(SessionOptions options, const DialerOptions& dialling, PacketSink& out,
       SessionListener& listener, Instant now);

  void Receive(Bytes packet, Instant now);
  void Advance(Instant now);
  Instant deadline() const;
  void Close(CloseReason reason, std::string message, Instant now);

  std::optional<InputNumber> Send(Message message, Instant now);
  std::optional<InputNumber> Hold(const Message& message, Instant now);
  FrameNumber InputFrame(Instant now) const;
  bool InputCanLand(Instant now) const;
  bool WatchTeam(int32_t team);
  void Interpolate(Instant now, std::vector<UnitView>& units) const;
  Flicks PictureLag(Instant now) const;

  ChatVerdict Say(const Chat& chat, Instant now);
  bool IsConnected(Seat seat) const;

  SessionState state() const;
  const std::optional<Closure>& closure() const { return closure_; }
  const std::optional<MatchEnd>& end() const { return end_; }
  Phase phase() const { return timetable_.phase; }
  Seat seat() const { return joined_ ? seat_ : Seat{}; }
  int64_t max_frames() const { return joined_ ? frames_ : 0; }
  SessionStats stats() const;
  // Null before joining.
  std::shared_ptr<const Pack> pack() const { return joined_ ? options_.pack : nullptr; }
  const Replica* replica() const { return joined_ ? replica_.get() : nullptr; }

 private:
  // How far this connection has come.
  enum class Stage : uint8_t { kAccepted, kWelcomed, kInStep };

  // The connection.
  bool HearAnswer(Bytes packet, Instant now);
  bool HearPacket(Bytes packet, Instant now);
  void Hear(const Welcome& welcome, Instant now);
  void Hear(const Timetable& timetable, Instant now);
  void Hear(const Sync& sync, Instant now);
  void Hear(const Finale& finale, Instant now);
  void Hear(const Divergence& divergence, Instant now);
  void Hear(const Attendance& attendance, Instant now);
  void Hear(const Remark& remark, Instant now);
  bool TakePack(Bytes compressed, Instant now);
  void Violated(const std::string& what, Instant now);
  Instant SilentFrom() const;
  Instant GiveUpAt() const;
  void KeepInTouch(Instant now);
  void SendPacket(std::optional<CloseReason> close, Instant now);
  void Transmit(Bytes packet);

  // The match.
  void RunFrames(Instant now);
  void ReportDivergence();
  void ReportReceipts();
  void PressAgain(Instant now);
  bool SawEverything() const;
  void Predict(Instant now);
  int32_t hz() const { return replica_->confirmed().setup().hz; }
  bool clock_runs() const {
    return stage_ == Stage::kInStep && timetable_.phase == Phase::kRunning;
  }
  Duration SafetyMargin() const;
  // The match's time by which an input sent now will have reached the server.
  Duration InputTime(Instant now) const;
  FrameNumber ClockFrame(Instant now) const;
  // How much of the last frame that was run is to be shown.
  Fixed PictureProgress(Instant now) const;

  SessionOptions options_;
  PacketSink& out_;
  SessionListener& listener_;
  std::optional<uint64_t> fingerprint_;  // Of `options_.pack`.
  Dialer dialer_;
  ServerClock clock_;
  std::unique_ptr<Uplink> uplink_;
  Stage stage_ = Stage::kAccepted;
  std::optional<Instant> dialling_since_;
  Instant work_due_;  // Something has come, or was sent, that Advance must see to.

  Seat seat_;
  int64_t frames_ = 0;
  Timetable timetable_;
  std::unique_ptr<Replica> replica_;
  bool joined_ = false;
  FrameNumber streamed_;  // The frame that comes next in the stream.
  Instant last_frame_at_;
  Outbox outbox_;
  HeldButtons held_;
  uint64_t final_input_ = 0;
  std::optional<MatchEnd> end_;
  std::optional<Closure> closure_;
  SessionStats stats_;

  Attendance attendance_;
  RateLimit chat_rate_{kChatsPerSecond, kChatBurst};
  ChatOutbox chat_outbox_;
  uint64_t last_remark_ = 0;
};

}  // namespace tickgate
