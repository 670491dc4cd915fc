// The truth of one match: its world, and the frames that made it. A frame is sealed from the seats'
// inputs, simulated and journalled, and joins the history that clients are sent.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <vector>

#include "server/match/admin_messages.h"
#include "server/match/config.h"
#include "server/match/history.h"
#include "server/match/input_window.h"
#include "server/match/journal.h"
#include "server/match/workspace.h"
#include "sim/bot/bots.h"

namespace tickgate {

class Ledger final : private EventSink {
 public:
  // `config` and `workspace` outlive it.
  Ledger(const MatchConfig& config, Workspace& workspace);

  // Before anything else. False unless they are the match's seats, in order.
  [[nodiscard]] bool SeatBots(const std::vector<Seat>& seats);
  // Either of these comes next. The second simulates the saved frames again. It leaves the
  // workspace alone, so any thread may call it.
  void Begin() { history_.Begin(workspace_.scratch, workspace_.compressor); }
  [[nodiscard]] std::optional<Error> Recover(const SavedMatch& saved, const std::stop_token& stop);
  // The journal may be null.
  void Attach(std::unique_ptr<Journal> journal);

  const MatchConfig& config() const { return config_; }
  const Simulation& simulation() const { return simulation_; }
  FrameNumber next_frame() const { return simulation_.next_frame(); }
  uint64_t checksum() const { return checksum_; }
  bool recoverable() const { return recoverable_; }
  const LimitsHit& limits_hit() const { return limits_hit_; }
  const std::vector<Seat>& bot_seats() const { return bot_seats_; }
  bool IsBot(Seat seat) const { return std::ranges::binary_search(bot_seats_, seat); }
  bool has_only_bots() const { return bot_seats_.size() == seats_.size(); }
  const Desyncs& desyncs() const { return desyncs_; }
  // The admissions hold them, and are then to be saved again.
  Desyncs& ChangeDesyncs() {
    desyncs_unsaved_ = true;
    return desyncs_;
  }
  bool desyncs_unsaved() const { return desyncs_unsaved_; }
  History& history() { return history_; }
  AdminMessages& admin_messages() { return admin_messages_; }
  InputWindow& inputs(Seat seat) { return seats_[seat.index]; }
  const InputWindow& inputs(Seat seat) const { return seats_[seat.index]; }

  void Prefetch() const;
  // The first frame says of every seat whether it is filled.
  bool SeatsHaveNews() const;
  void Seal(Duration lateness);
  // Whether the next frames will hold nothing unless a player gives them something.
  bool foresees_empty_frames() const;
  // Seals a frame whose deadline passed with nothing for it. What has come since is for the next.
  void SealEmpty(Duration lateness);
  // Seal in three parts, of which any thread may run the second. Nothing comes between them.
  std::function<void()> BeginSeal();
  void FinishSeal();
  // Writes the frames sealed so far to the journal. It comes before anyone hears of them.
  void Flush();
  void SaveAdmissions(const Admissions& admissions);
  void Finish(EndReason reason);

 private:
  // What a step on another thread needs of the workspace, and what it has to tell.
  struct Aside final : EventSink {
    void OnEvent(const Event& event) override { events.push_back(event); }

    Frame frame;
    std::vector<uint8_t> notes;
    std::vector<LateInput> late;
    std::vector<Event> events;
  };

  void OnEvent(const Event& event) override;
  void StartFrame();
  void Gather();
  void Step(Frame& frame, EventSink& events);
  void StepAndRecord(Duration lateness);
  void Record();
  void CountBotMessages(const Frame& frame);
  void CheckJournal(bool succeeded);
  void SaveCheckpoint();
  std::optional<Error> RestoreCheckpoint(const std::vector<uint8_t>& bytes);
  bool ReplayReceipts(const Frame& frame, Bytes notes);
  bool ReplayLate(const Frame& frame, std::span<const LateInput> late);

  const MatchConfig& config_;
  Workspace& workspace_;
  Simulation simulation_;
  uint64_t checksum_;
  History history_;
  std::vector<InputWindow> seats_;
  AdminMessages admin_messages_;
  std::vector<Seat> bot_seats_;
  std::unique_ptr<Bots> bots_;  // Null without any.
  std::unique_ptr<Journal> journal_;
  EventSink* events_ = nullptr;
  LimitsHit limits_hit_;
  std::unique_ptr<Aside> aside_;
  int64_t checkpoint_interval_;
  bool unflushed_ = false;
  bool recoverable_ = true;
  bool desyncs_unsaved_ = false;
  Desyncs desyncs_;
};

}  // namespace tickgate
