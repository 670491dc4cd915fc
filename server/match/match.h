// One match's life: it waits for its players, runs by the clock, and ends. match.cc has what
// happens once or on request, and match_tick.cc what happens all the time.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "server/match/frame_clock.h"
#include "server/match/ledger.h"
#include "server/match/roster.h"

namespace tickgate {

class Match {
 public:
  // `config` has passed CheckConfig.
  Match(MatchConfig config, std::shared_ptr<PackOffer> pack, Workspace& workspace);
  Match(const Match&) = delete;
  Match& operator=(const Match&) = delete;
  ~Match();

  // Either Open comes first, or the other two. Any thread may call Rebuild.
  std::vector<ConnectToken> Open(std::unique_ptr<Journal> journal, Instant now);
  [[nodiscard]] std::optional<Error> Rebuild(const SavedMatch& saved, const std::stop_token& stop);
  void Reopen(std::unique_ptr<Journal> journal, Instant now);

  MatchId id() const { return config_.id; }
  MatchStatus Status();
  // It has ended, and has nothing more to tell anyone.
  bool over() const { return over_; }

  // Another thread has its world. Until FinishStep, only Status and const methods may be called.
  bool stepping() const { return status_while_stepping_ != nullptr; }
  void FinishStep(Instant now);

  Instant deadline() const;
  void Advance(Instant now);
  void Greet(uint32_t ticket, const PeerAddress& from, Bytes packet, Instant now);
  void Receive(Member& member, const PeerAddress& from, Bytes packet, Instant now);

  Result<ConnectToken> IssueToken(Seat seat, Instant now);
  std::vector<std::optional<ConnectToken>> FirstTokens() const;
  bool Kick(Seat seat);
  AdminReceipt Send(const AdminMessage& message);
  bool Pause();
  bool Resume(Instant now);
  bool End(EndReason reason, Instant now);

 private:
  MatchView ViewFor(const Member& member, Instant now) const;
  void PrefetchMembers() const;
  bool Full() const;
  Duration LeadIn() const;
  void Run(Instant from);
  void Wait(Instant now);
  // True if it has taken the turn of a frame that must be stepped aside.
  bool SealDue(Instant now);
  void SampleLinks();
  std::optional<EndReason> NaturalEnd() const;
  // When it ends if no player comes.
  Instant abandonment() const { return last_attended_ + config_.abandon_after + Duration(1); }
  bool IsQuiet(Instant now) const;
  FrameNumber open_frame() const { return ledger_.next_frame() + put_off_; }
  bool PutOffFrame(Instant now);
  void CatchUp();
  void TakeAttendance(Instant now);
  void Serve(Instant now);
  void ServeSoon();
  void SaveAdmissions();

  const MatchConfig config_;
  Workspace& workspace_;
  Ledger ledger_;
  Roster roster_;
  FrameClock clock_;
  std::optional<size_t> beat_;  // From when its clock first runs.
  Attendance attendance_;
  int64_t spectator_delay_;
  Phase phase_ = Phase::kWaiting;
  std::optional<EndReason> end_reason_;
  Instant phase_ends_;                   // The wait, or the time for clients to see the end.
  Instant grace_ends_ = Instant::min();  // Until then, a restart hasn't cost anyone its seat.
  Instant last_attended_;
  Instant served_;
  Instant next_service_ = kNoDeadline;
  std::unique_ptr<MatchStatus> status_while_stepping_;
  // Empty frames that were closed at their deadlines, and are yet to be stepped. A match's data has
  // left the caches by its next tick, so several steps at once cost little more than one.
  int64_t put_off_ = 0;
  Duration put_off_lateness_{};
  bool may_put_off_ = false;
  bool all_patient_ = false;  // No client wants an empty frame at its deadline.
  bool over_ = false;
};

}  // namespace tickgate
