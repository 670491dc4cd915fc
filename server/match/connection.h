// One client's conversation with a match: it is welcomed, given a world, and kept in step.
#pragma once

#include <cstdint>
#include <optional>

#include "proto/link/congestion.h"
#include "proto/link/handshake.h"
#include "proto/link/stream.h"
#include "proto/wire/control.h"
#include "server/match/channel.h"
#include "server/match/chat_log.h"
#include "server/match/desync_case.h"
#include "server/match/ledger.h"

namespace tickgate {

struct Member;

// A client that is silent for this long has gone.
inline constexpr Duration kSilenceLimit = std::chrono::seconds(3);
// The longest that a client goes without a packet.
inline constexpr Duration kHeartbeat = std::chrono::milliseconds(100);

// The match as one kind of client may know it.
struct MatchView {
  Phase phase = Phase::kWaiting;
  Instant origin;          // Of the frame clock.
  FrameNumber next_frame;  // The first that it may not see.
  EndReason end_reason = EndReason::kTimeUp;
  Attendance attendance;
};

class Connection {
 public:
  // `pack` is compressed, and empty if the client has its own.
  Connection(Member& member, const Hello& hello, const LinkTerms& terms, const PeerAddress& address,
             std::vector<uint8_t> pack, Ledger& ledger, ChatLog& chat, Workspace& workspace,
             Instant now);

  Channel& channel() { return channel_; }
  const Channel& channel() const { return channel_; }
  // Whether the client has had a world, and so can play.
  bool joined() const { return joined_; }
  Duration round_trip() const { return round_trip_; }
  // Where in the frame stream it still needs bytes from.
  uint64_t wanted_offset() const;
  // Whether Serve has more to do than wait for the next frame.
  bool busy() const { return busy_; }
  // Whether an empty frame can wait for its next packet.
  bool patient() const { return patient_; }
  // When Serve is next needed, unless a frame needs it sooner.
  Instant deadline(Instant now) const;

  // `current` is the frame that is due now. Gives a reason if the connection is over.
  std::optional<CloseReason> Receive(const ClientPacket& packet, const MatchView& view,
                                     FrameNumber current, Instant now);
  // What Receive uses, in three steps. Each follows pointers that the one before has fetched. The
  // first is enough for Serve.
  void PrefetchSelf() const { channel_.link().PrefetchFrom(this); }
  void PrefetchInputs() const;
  void PrefetchSeatBuffers() const;
  // Sends what is due.
  void Serve(const MatchView& view, Instant now);

 private:
  bool in_step() const { return frames_ && control_.acknowledged() >= sync_end_; }
  bool TakeInputs(const MatchView& view, FrameNumber current, Instant now);
  bool TakeNotices(const MatchView& view, Instant now);
  void TakeChat(const Remark& remark, Instant now);
  void Judge(const ClientPacket& packet, const MatchView& view, Instant now);
  void Repair(FrameNumber frame, Instant now);
  void Announce(const MatchView& view);
  void TellOfOthers(const MatchView& view);
  void Synchronise(const MatchView& view, Instant now);
  bool frames_may_follow() const { return frames_ && control_.sent() >= sync_end_; }
  uint64_t in_flight() const { return control_.in_flight() + (frames_ ? frames_->in_flight() : 0); }
  uint64_t DueEnd(const MatchView& view, uint64_t frames_end) const;
  bool HasBacklog(uint64_t frames_end) const;
  bool BacklogMayLeave(uint64_t frames_end, Instant now) const;
  void SendPacket(uint64_t frames_end, bool first, Instant now);

  Member& member_;
  Ledger& ledger_;
  ChatLog& chat_;
  Workspace& workspace_;
  InputWindow* seat_;  // Null for a spectator.
  StreamReceiver inputs_{kMaxInputBytes};
  StreamReceiver notices_{kMaxDivergenceBytes};
  StreamSender control_;
  std::optional<StreamCursor> frames_;      // None while the client needs a Sync.
  std::optional<FrameNumber> resume_from_;  // Where its own world can go on from.
  uint64_t sync_end_ = 0;                   // In the control stream.
  std::optional<Timetable> timetable_;
  std::optional<Attendance> attendance_;
  uint64_t chat_passed_;  // The last line that was sent to it, or isn't for it.
  bool skips_chat_;       // A new client doesn't hear what was said before it came.
  FrameNumber judged_;
  Duration round_trip_ = std::chrono::milliseconds(200);
  Duration queue_{};
  CongestionControl congestion_;
  bool joined_ = false;
  bool patient_ = false;
  bool busy_ = true;
  Channel channel_;
};

// Whoever holds one token, connected or not.
struct Member {
  Member(const Ticket& its_ticket, Ledger& ledger, Workspace& workspace)
      : ticket(its_ticket), desync(ticket.seat, ledger, workspace) {}

  Ticket ticket;
  uint64_t connections_made = 0;
  RateLimit connects{1, 8};
  RateLimit snapshots{1, 4};
  // Twice a client's own burst, since a network can bunch up what was sent in time.
  RateLimit chats{kChatsPerSecond, 2 * kChatBurst};
  uint64_t chat_heard = 0;  // The last line that it needn't be sent on a new connection.
  uint64_t chat_said = 0;   // The number that its session gave the last line that it sent.
  DesyncCase desync;
  // Its client may still come back: it was here, and hasn't said goodbye.
  bool expected = false;
  Instant last_heard;  // On a connection that is over.
  std::unique_ptr<Connection> connection;
};

}  // namespace tickgate
