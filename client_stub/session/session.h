// One client's part in a match. It connects, keeps the confirmed world in step with the server's,
// and comes back by itself after an outage. It takes packets and the time, and gives packets,
// reports and one next deadline. It does no I/O, reads no clock, and belongs to one thread.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "client_stub/session/listener.h"
#include "client_stub/session/rewind.h"
#include "proto/bytes.h"
#include "proto/instant.h"
#include "proto/token.h"
#include "sim/registry.h"
#include "sim/simulation.h"

namespace tickgate {

struct SessionOptions {
  ConnectToken token;
  // Used if it is the match's pack. May be null.
  std::shared_ptr<const Pack> pack;
  // With a registry, which outlives the session, a missing or different pack is downloaded.
  // Without one, that closes the session with kPackMismatch.
  const Registry* registry = nullptr;

  // Keep a predicted world, in which the player's own inputs show at once.
  bool predict = false;
  // Remember where units were a frame ago, for Interpolate.
  bool interpolate = false;
  // If above zero, go back this many frames after every frame, simulate them again and compare.
  uint32_t sync_test_frames = 0;

  // How long the server may be silent before the session gives up: at first, and once it has
  // joined.
  Duration connect_timeout = std::chrono::seconds(10);
  Duration reconnect_timeout = std::chrono::seconds(60);

  // Don't leave out the units, events and cues that are out of the team's sight.
  bool keep_unseen = false;
  // With `interpolate`, let corrections fade out of the picture.
  bool smooth = true;
  // How much of the past to keep for OpenRewind.
  Duration rewind{};
  // Let frames in which nobody did anything come together, up to a tenth of a second late. It suits
  // a client that doesn't draw the confirmed world, and so a player who predicts always does.
  bool patient = false;
};

enum class SessionState : uint8_t {
  kConnecting,
  kJoined,        // It has a world, and the server is answering.
  kReconnecting,  // It has a world, and inputs wait for the server to answer again.
  kClosed,
};

struct Closure {
  CloseReason reason = CloseReason::kLeft;
  std::string message;  // For a person to read.
};

// The server's word on how the match ended.
struct MatchEnd {
  EndReason reason = EndReason::kTimeUp;
  FrameNumber next_frame;  // Also how many frames it ran.
  uint64_t checksum = 0;
};

struct SessionStats {
  Duration round_trip{};
  // From sending an input to the earliest deadline that it will be asked to meet.
  Duration input_delay{};
  double loss = 0;           // The share of recent packets to the server that never arrived.
  uint64_t inputs_sent = 0;  // Without resends.
  uint64_t inputs_applied = 0;
  uint64_t inputs_late = 0;  // Of those applied.
  uint64_t inputs_refused = 0;
  uint64_t desyncs = 0;
  uint64_t snapshots = 0;
  uint64_t reconnects = 0;
  uint64_t rollbacks = 0;
  uint64_t packets_sent = 0;
  uint64_t bytes_sent = 0;
  uint64_t packets_received = 0;
  uint64_t bytes_received = 0;
  uint64_t packets_dropped = 0;  // Of those received: malformed, forged or repeated.
};

class PacketSink {
 public:
  virtual ~PacketSink() = default;
  // One datagram or binary WebSocket message for the server, valid during the call. It may be
  // dropped.
  virtual void Send(Bytes packet) = 0;
};

// Whether a line of chat or a ping was sent.
enum class ChatVerdict : uint8_t {
  kSent,
  kInvalid,    // See IsValid.
  kTooMany,    // See kChatBurst.
  kNotSeated,  // A spectator, or a session that isn't kJoined.
};

class Session {
 public:
  // `out` and `listener` outlive it. Nothing is sent before the first Advance.
  Session(SessionOptions options, PacketSink& out, SessionListener& listener, Instant now);
  ~Session();

  // Any bytes. Call Advance once all that have arrived are handed over.
  void Receive(Bytes packet, Instant now);
  // Runs the frames that have come, tells the listener, and sends what is due.
  void Advance(Instant now);
  // When to call Advance, which may be at once. Any call that isn't const may change it.
  Instant deadline() const;

  // Gives the message its seat, stamps it with `now` plus the input delay, and queues it for the
  // next Advance. Nothing for a spectator, before joining, after the end, or with 1,024 inputs
  // still without a receipt.
  std::optional<InputNumber> Send(Message message, Instant now);
  // The same for a button whose release will follow, as a Controller's do. Until then the session
  // sends the press again if the server refuses it as too many, or lets go of it in an outage.
  std::optional<InputNumber> Hold(const Message& message, Instant now);
  // The frame that an input sent now would ask for.
  FrameNumber InputFrame(Instant now) const;
  // Whether an input sent now has time to spare before the match's last frame.
  bool InputCanLand(Instant now) const;
  // Sends it at once, in any phase. One that is under way as the connection fails may be lost.
  ChatVerdict Say(const Chat& chat, Instant now);
  // Tells the server, and closes.
  void Leave(Instant now);

  SessionState state() const;
  // Set once closed. kFinished means that it confirmed the match's last frame.
  const std::optional<Closure>& closure() const;
  const std::optional<MatchEnd>& end() const;
  Phase phase() const;
  Seat seat() const;           // None for a spectator, and before joining.
  int64_t max_frames() const;  // The match's length, unless it ends early. 0 before joining.
  SessionStats stats() const;
  // Whether the seat had a player when the server last said.
  bool IsConnected(Seat seat) const;

  // The match's, whether given or downloaded. Null before joining.
  std::shared_ptr<const Pack> pack() const;
  // Null before joining. Without prediction, both are the confirmed world.
  const Simulation* confirmed() const;
  const Simulation* predicted() const;
  // Whose view is shown: the seat's team. For a spectator it is 0, which sees all, until it
  // chooses.
  int32_t team() const;
  // False for a player, and before joining.
  bool WatchTeam(int32_t team);
  // Replaces `units` with those that team() sees in predicted(), between their last two frames.
  // Call it for every picture: smoothing goes on from the last.
  void Interpolate(Instant now, std::vector<UnitView>& units) const;
  // How far that picture lies behind predicted(), for Simulation::Activities.
  Flicks PictureLag(Instant now) const;
  // The last `span` of the confirmed world. Nothing before joining, or without the option `rewind`.
  std::optional<Rewind> OpenRewind(Duration span) const;

 private:
  class Core;
  friend class SeededSession;

  explicit Session(std::unique_ptr<Core> core);

  std::unique_ptr<Core> core_;
};

}  // namespace tickgate
