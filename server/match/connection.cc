#include "server/match/connection.h"

#include <algorithm>

#include "proto/codec/byte_codec.h"

namespace tickgate {
namespace {

constexpr size_t kReceiptRoom = 256;
// A world isn't chosen while more than this is ahead of it, or it would be stale on arrival.
constexpr uint64_t kMostAheadOfSync = 8 * kPacketRoom;
constexpr Duration kLongestRoundTrip = std::chrono::seconds(2);

}  // namespace

Connection::Connection(Member& member, const Hello& hello, const LinkTerms& terms,
                       const PeerAddress& address, std::vector<uint8_t> pack, Ledger& ledger,
                       ChatLog& chat, Workspace& workspace, Instant now)
    : member_(member),
      ledger_(ledger),
      chat_(chat),
      workspace_(workspace),
      seat_(member.ticket.seat ? &ledger.inputs(member.ticket.seat) : nullptr),
      resume_from_(hello.frame),
      chat_passed_(member.chat_heard),
      skips_chat_(!hello.resuming),
      channel_(member.ticket.secret, terms, address, ledger.config().setup.hz, workspace, now) {
  control_.Append(
      EncodeNotice(Welcome{member.ticket.seat, ledger.config().setup, ledger.config().frames,
                           seat_ != nullptr ? seat_->next_input() : 0, std::move(pack)}));
}

std::optional<CloseReason> Connection::Receive(const ClientPacket& packet, const MatchView& view,
                                               FrameNumber current, Instant now) {
  const bool was_in_step = in_step();
  if (packet.round_trip_ms != 0) {
    round_trip_ =
        std::min<Duration>(std::chrono::milliseconds(packet.round_trip_ms), kLongestRoundTrip);
  }
  queue_ = std::chrono::milliseconds(packet.queue_ms);
  control_.Acknowledge(packet.control_received, packet.control_islands);
  control_.ReleaseIfEmpty();
  if (chat_passed_ != 0 && control_.unacknowledged() == 0) member_.chat_heard = chat_passed_;
  // A packet from before the client had the last Sync speaks of a world that is gone.
  if (in_step() && Widen(packet.control_received, 32, control_.acknowledged()) >= sync_end_) {
    joined_ = true;
    frames_->Acknowledge(packet.frames_received, packet.frames_islands);
    if (seat_ != nullptr) seat_->AcknowledgeReceipts(packet.next_receipt);
    Judge(packet, view, now);
  }
  inputs_.Accept(packet.inputs);
  notices_.Accept(packet.control);
  if (!TakeInputs(view, current, now) || !TakeNotices(view, now)) {
    return CloseReason::kViolation;
  }
  const bool was_patient = std::exchange(patient_, packet.patient);
  busy_ = busy_ || !was_in_step || !in_step() || !packet.control.bytes.empty() ||
          (was_patient && !patient_);
  if (!packet.close) return std::nullopt;
  return packet.close == CloseReason::kFinished && view.phase == Phase::kEnded
             ? CloseReason::kFinished
             : CloseReason::kLeft;
}

uint64_t Connection::wanted_offset() const {
  if (frames_) return frames_->acknowledged();
  const History& history = ledger_.history();
  return resume_from_ && history.Reaches(*resume_from_) ? history.OffsetOf(*resume_from_)
                                                        : UINT64_MAX;
}

void Connection::PrefetchInputs() const {
  inputs_.PrefetchBuffers();
  if (seat_ != nullptr) Prefetch(*seat_);
}

void Connection::PrefetchSeatBuffers() const {
  if (seat_ != nullptr) seat_->PrefetchBuffers();
}

bool Connection::TakeInputs(const MatchView& view, FrameNumber current, Instant now) {
  while (const std::optional<Bytes> record = inputs_.Next()) {
    const std::optional<Input> input = ReadInput(member_.ticket.seat, *record);
    if (!input || seat_ == nullptr) return false;
    if (view.phase != Phase::kEnded && !seat_->Offer(*input, current, now)) return false;
  }
  return !inputs_.broken();
}

bool Connection::TakeNotices(const MatchView& view, Instant now) {
  while (const std::optional<Bytes> record = notices_.Next()) {
    const std::optional<Notice> notice = DecodeNotice(*record);
    if (const auto* remark = notice ? std::get_if<Remark>(&*notice) : nullptr) {
      if (seat_ == nullptr) return false;
      TakeChat(*remark, now);
      continue;
    }
    const auto* divergence = notice ? std::get_if<Divergence>(&*notice) : nullptr;
    if (divergence == nullptr) return false;
    // Its checksum has told us already, unless the frame was too long ago to judge.
    if (in_step() && divergence->frame > judged_ && divergence->frame <= view.next_frame) {
      Repair(divergence->frame, now);
    }
    member_.desync.Examine(*divergence);
  }
  return !notices_.broken();
}

void Connection::TakeChat(const Remark& remark, Instant now) {
  // A new connection repeats what the old one didn't acknowledge.
  if (remark.number != 0 && remark.number <= member_.chat_said) return;
  member_.chat_said = remark.number;
  if (!member_.chats.Take(now)) {
    ++workspace_.counters.chats_refused;
    return;
  }
  ++workspace_.counters.chats_relayed;
  Chat chat = remark.chat;
  chat.seat = member_.ticket.seat;
  const int32_t team = chat.team_only ? ledger_.config().setup.units[chat.seat.index].team : 0;
  chat_.Add(chat, team, ledger_.next_frame(), now - workspace_.unix_epoch);
}

void Connection::Judge(const ClientPacket& packet, const MatchView& view, Instant now) {
  const FrameNumber frame{packet.frame};
  if (frame <= judged_ || frame > view.next_frame) return;
  const std::optional<uint32_t> truth = ledger_.history().ChecksumAt(frame);
  if (!truth) return;
  ++workspace_.counters.checksums_judged;
  judged_ = frame;
  if (packet.checksum != *truth) Repair(frame, now);
}

void Connection::Repair(FrameNumber frame, Instant now) {
  judged_ = frame;
  frames_.reset();
  member_.desync.Open(frame, now);
}

void Connection::Serve(const MatchView& view, Instant now) {
  const bool asked = std::exchange(busy_, false);
  if (!channel_.confirmed()) return;
  const History& history = ledger_.history();
  if (frames_ && frames_->acknowledged() < history.log().begin()) frames_.reset();
  Announce(view);
  if (!frames_) Synchronise(view, now);
  if (sync_end_ != 0) TellOfOthers(view);

  congestion_.Update(control_.Review(now, round_trip_) +
                         (frames_ ? frames_->Review(now, round_trip_) : Delivery{}),
                     round_trip_, queue_, now);
  const uint64_t frames_end =
      frames_ && history.Reaches(view.next_frame) ? history.OffsetOf(view.next_frame) : 0;
  const uint64_t due_end = DueEnd(view, frames_end);
  const Duration quiet = now - channel_.last_sent();
  const bool acknowledge =
      asked && (notices_.received() > 0 || notices_.has_gap()) && quiet >= kBurstInterval;
  if (BacklogMayLeave(due_end, now) || acknowledge || quiet >= kHeartbeat - kBurstInterval) {
    SendPacket(frames_end, true, now);
  }
  for (int sent = 1; sent < kBurstPackets && BacklogMayLeave(due_end, now); ++sent) {
    SendPacket(frames_end, false, now);
  }
  busy_ = HasBacklog(due_end) || control_.unacknowledged() > kPacketRoom;
}

// Where the frames end that are worth a packet. Those after it ride on the next.
uint64_t Connection::DueEnd(const MatchView& view, uint64_t frames_end) const {
  if (!patient_ || view.phase != Phase::kRunning || !frames_ ||
      frames_end > frames_->sent() + kPacketRoom / 2) {
    return frames_end;
  }
  return std::min(frames_end, ledger_.history().news_end());
}

Instant Connection::deadline(Instant now) const {
  const Instant heartbeat = (channel_.confirmed() ? channel_.last_sent() : now) + kHeartbeat;
  return std::min(busy_ ? now + kBurstInterval : heartbeat, channel_.last_heard() + kSilenceLimit);
}

void Connection::Announce(const MatchView& view) {
  const Timetable timetable{view.phase, view.phase == Phase::kRunning
                                            ? std::chrono::floor<std::chrono::microseconds>(
                                                  view.origin - channel_.opened())
                                            : std::chrono::microseconds::zero()};
  if (timetable_ == timetable) return;
  timetable_ = timetable;
  control_.Append(EncodeNotice(timetable));
  if (view.phase != Phase::kEnded) return;
  control_.Append(EncodeNotice(Finale{view.end_reason, view.next_frame, ledger_.checksum(),
                                      seat_ != nullptr ? seat_->next_input() : 0}));
}

void Connection::TellOfOthers(const MatchView& view) {
  // So a client that acknowledges nothing costs no more memory.
  const auto has_room = [this] { return control_.unacknowledged() < kMostAheadOfSync; };
  if (attendance_ != view.attendance && has_room()) {
    attendance_ = view.attendance;
    control_.Append(EncodeNotice(view.attendance));
  }
  for (const ChatLog::Line& line : chat_.After(chat_passed_)) {
    if (line.next_frame > view.next_frame || !(skips_chat_ || has_room())) break;
    chat_passed_ = line.number;
    const Seat seat = member_.ticket.seat;
    const bool hears =
        line.team == 0 || (seat && line.team == ledger_.config().setup.units[seat.index].team);
    if (hears && !skips_chat_) control_.Append(line.record);
  }
  skips_chat_ = false;
}

void Connection::Synchronise(const MatchView& view, Instant now) {
  if (control_.acknowledged() < sync_end_ || control_.unacknowledged() > kMostAheadOfSync) return;
  const History& history = ledger_.history();
  Sync sync{view.next_frame};
  if (resume_from_ && *resume_from_ <= view.next_frame && history.Reaches(*resume_from_)) {
    sync.frame = *resume_from_;
  } else {
    if (!history.HasSnapshotAt(sync.frame) || !member_.snapshots.Take(now)) return;
    const Bytes compressed = workspace_.compressor.Compress(history.SnapshotAt(sync.frame));
    sync.snapshot.assign(compressed.begin(), compressed.end());
    ++workspace_.counters.snapshots_sent;
  }
  resume_from_.reset();
  sync.offset = history.OffsetOf(sync.frame);
  frames_.emplace(sync.offset);
  judged_ = sync.snapshot.empty() ? sync.frame - 1 : sync.frame;
  control_.Append(EncodeNotice(std::move(sync)));
  sync_end_ = control_.end();
}

bool Connection::HasBacklog(uint64_t frames_end) const {
  return control_.HasBacklog() || (frames_may_follow() && frames_->Backlog(frames_end) > 0);
}

bool Connection::BacklogMayLeave(uint64_t frames_end, Instant now) const {
  if (control_.probing() || (frames_may_follow() && frames_->probing())) return true;
  if (!HasBacklog(frames_end) || now < congestion_.ready(in_flight())) return false;
  // On a jammed path, frames wait for the heartbeat unless they fill half a packet.
  return !(congestion_.jammed() || congestion_.overdue()) || control_.HasBacklog() ||
         frames_->Backlog(frames_end) >= kPacketRoom / 2;
}

void Connection::SendPacket(uint64_t frames_end, bool first, Instant now) {
  ServerPacket packet{.inputs_received = static_cast<uint32_t>(inputs_.received()),
                      .control_received = static_cast<uint32_t>(notices_.received())};
  // Receipts go with every frame, so that a predicting client never sees its input twice.
  if (seat_ != nullptr && !seat_->receipts().empty()) {
    WriteReceipts(seat_->first_receipt(), seat_->receipts(), kReceiptRoom, workspace_.scratch);
    packet.receipts = workspace_.scratch;
  }
  std::vector<uint8_t> inputs_islands;
  std::vector<uint8_t> control_islands;
  packet.inputs_islands = inputs_.Islands(inputs_islands);
  packet.control_islands = notices_.Islands(control_islands);
  size_t room = kPacketRoom - packet.receipts.size() - RoomFor(packet.inputs_islands) -
                RoomFor(packet.control_islands);
  const uint64_t before = in_flight();
  const Allowance allowance{now >= congestion_.ready(before), congestion_.repeats()};
  if (first || control_.HasBacklog()) packet.control = control_.Take(room, allowance);
  room -= packet.control.bytes.size();
  if (frames_may_follow()) {
    packet.frames = frames_->Take(ledger_.history().log(), frames_end, room, allowance);
  }
  congestion_.NoteSent(before, in_flight(), now);
  channel_.Send(packet, now);
}

}  // namespace tickgate
