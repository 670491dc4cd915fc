// A session with its own clock and path, that plays at random and writes down all it is told.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "client_stub/session/session.h"
#include "tests/system/harness/network.h"
#include "tests/system/harness/seeded_session.h"

namespace tickgate::testing {

class System;

// Anything at the far end of a path.
class Peer {
 public:
  virtual ~Peer() = default;
  virtual void Deliver(Bytes packet) = 0;
  virtual Instant deadline() const { return kNoDeadline; }
  virtual void Wake() {}

  void SetPath(const Path& path) { up = down = path; }

  PeerAddress address;
  Path up;
  Path down;
};

struct PlayerOptions {
  Path path;
  int inputs_per_second = 10;
  int clock_permille = 1000;  // How fast its clock runs.
  bool has_pack = true;
  bool downloads = false;
  bool predict = false;
  bool interpolate = false;
  uint32_t sync_test_frames = 0;
  bool allow_aes = true;
  Duration connect_timeout = std::chrono::seconds(10);
  const Registry* registry = nullptr;  // For a download; by default the built-in one.
  bool patient = false;
};

class Player final : public Peer, private PacketSink, private SessionListener {
 public:
  struct Confirmed {
    FrameNumber frame;
    uint64_t checksum = 0;
  };

  Player(System& system, SessionOptions config, const PlayerOptions& how, uint64_t seed);

  Session& session() { return session_; }
  const Session& session() const { return session_; }
  // By its own clock.
  Instant now() const;
  bool joined() const { return session_.state() == SessionState::kJoined; }
  bool closed() const { return session_.state() == SessionState::kClosed; }
  std::optional<CloseReason> close_reason() const;
  int64_t next_frame() const { return session_.confirmed()->next_frame().value; }

  // Each gives false if the session didn't take it.
  bool Send(const Message& message);
  bool Press(std::string_view name, Vec2 aim = {});
  bool Release(std::string_view name);
  void SetPace(int inputs_per_second);
  // Its process stops, and the first packets that come meanwhile wait in its socket.
  void Suspend(Duration duration);
  // Changes the confirmed world behind the session's back.
  Simulation& Tamper() { return const_cast<Simulation&>(*session_.confirmed()); }
  // The frame after next gives the first hero one wave more than the server's does.
  void Diverge() { diverges_ = true; }

  void Deliver(Bytes packet) override;
  Instant deadline() const override;
  void Wake() override;

  const PlayerOptions options;
  std::function<void()> on_frame;
  std::vector<Message> sent;
  std::vector<Receipt> receipts;
  std::vector<Confirmed> confirmed;
  std::vector<FrameNumber> snapshots;
  std::vector<FrameNumber> desyncs;
  std::vector<Cue> cues;
  std::vector<Difference> sync_test_failures;
  std::vector<Chat> heard;
  std::vector<std::pair<Seat, bool>> attendance;
  size_t cue_events = 0;

 private:
  void Send(Bytes packet) override;
  void OnEvent(const Event& event) override { cue_events += event.kind == EventKind::kCue ? 1 : 0; }
  void OnFrame(const Frame& frame, const Simulation& world) override;
  void OnSnapshot(const Simulation& world) override { snapshots.push_back(world.next_frame()); }
  void OnReceipt(const Receipt& receipt) override { receipts.push_back(receipt); }
  void OnCue(const Cue& cue) override { cues.push_back(cue); }
  void OnChat(const Chat& chat) override { heard.push_back(chat); }
  void OnAttendance(Seat seat, bool connected) override {
    attendance.emplace_back(seat, connected);
  }
  void OnDesync(FrameNumber frame) override { desyncs.push_back(frame); }
  void OnSyncTestFailure(FrameNumber /*frame*/, const Difference& difference) override {
    sync_test_failures.push_back(difference);
  }

  Message Named(std::string_view name) const;
  void PlayOnce();

  System& system_;
  Random random_;
  bool diverges_ = false;
  std::optional<Simulation> before_;  // The confirmed world a frame ago, once it is to diverge.
  Instant born_;
  Instant own_birth_;
  int inputs_per_second_ = 0;
  Instant next_input_ = kNoDeadline;
  Instant asleep_until_;
  std::vector<std::vector<uint8_t>> socket_;
  SeededSession session_;
};

}  // namespace tickgate::testing
