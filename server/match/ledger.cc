#include "server/match/ledger.h"

#include <algorithm>
#include <string>
#include <utility>

#include "proto/codec/byte_codec.h"
#include "proto/codec/frame_codec.h"
#include "sim/pack/pack.h"

namespace tickgate {

Ledger::Ledger(const MatchConfig& config, Workspace& workspace)
    : config_(config),
      workspace_(workspace),
      simulation_(config.pack, config.setup, Side::kServer),
      checksum_(simulation_.Checksum()),
      history_(config, simulation_),
      checkpoint_interval_(
          std::max<int64_t>(1, FramesIn(config.checkpoint_interval, config.setup.hz))) {
  seats_.reserve(config.setup.seats);
  for (uint32_t seat = 0; seat < config.setup.seats; ++seat) {
    seats_.emplace_back(Seat{seat}, simulation_);
  }
}

bool Ledger::SeatBots(const std::vector<Seat>& seats) {
  if (seats.empty()) return true;
  if (!AreSeatsInOrder(seats, config_.setup)) return false;
  bot_seats_ = seats;
  std::vector<BotSeat> bots(seats.size());
  std::ranges::transform(seats, bots.begin(), [](Seat seat) { return BotSeat{seat}; });
  bots_ = std::make_unique<Bots>(config_.setup, bots);
  return true;
}

void Ledger::Attach(std::unique_ptr<Journal> journal) {
  journal_ = std::move(journal);
  events_ = workspace_.observer.EventsOf(config_.id);
}

void Ledger::Prefetch() const {
  PrefetchItems(seats_);
  history_.PrefetchBuffers();
  for (const InputWindow& seat : seats_) {
    if (seat.has_news()) seat.PrefetchBuffers();
  }
}

void Ledger::OnEvent(const Event& event) {
  limits_hit_.Count(event);
  if (events_ != nullptr) events_->OnEvent(event);
}

bool Ledger::SeatsHaveNews() const {
  return next_frame() == FrameNumber{0} || std::ranges::any_of(seats_, &InputWindow::has_news);
}

void Ledger::Seal(Duration lateness) {
  Gather();
  StepAndRecord(lateness);
}

bool Ledger::foresees_empty_frames() const {
  return bots_ == nullptr && !config_.pack->has_server_clips && config_.setup.rules > 1 &&
         !admin_messages_.HasFrom(next_frame());
}

void Ledger::SealEmpty(Duration lateness) {
  StartFrame();
  workspace_.counters.player_ticks += std::ranges::count_if(seats_, &InputWindow::present);
  StepAndRecord(lateness);
}

void Ledger::StepAndRecord(Duration lateness) {
  workspace_.observer.OnStepBegin(config_.id, lateness);
  Step(workspace_.frame, *this);
  workspace_.observer.OnStepEnd(config_.id);
  Record();
}

std::function<void()> Ledger::BeginSeal() {
  Gather();
  aside_ = std::make_unique<Aside>();
  aside_->frame = workspace_.frame;
  aside_->notes = workspace_.notes;
  aside_->late = workspace_.late;
  return [this] { Step(aside_->frame, *aside_); };
}

void Ledger::FinishSeal() {
  const std::unique_ptr<Aside> aside = std::move(aside_);
  workspace_.frame = aside->frame;
  workspace_.notes = aside->notes;
  workspace_.late = aside->late;
  for (const Event& event : aside->events) OnEvent(event);
  Record();
}

void Ledger::StartFrame() {
  Frame& frame = workspace_.frame;
  frame.number = next_frame();
  frame.presence.clear();
  frame.effects.clear();
  frame.messages.clear();
  workspace_.notes.clear();
  workspace_.late.clear();
}

void Ledger::Gather() {
  StartFrame();
  Frame& frame = workspace_.frame;
  ByteWriter notes(workspace_.notes);
  for (Seat seat{0}; seat.index < seats_.size(); ++seat.index) {
    if (IsBot(seat)) continue;
    inputs(seat).Seal(simulation_, frame, notes, workspace_.late, workspace_.counters);
  }
  admin_messages_.Seal(simulation_, frame);
}

void Ledger::Step(Frame& frame, EventSink& events) {
  bots_ != nullptr ? bots_->Seal(simulation_, frame, &events) : simulation_.Seal(frame, &events);
  checksum_ = simulation_.Checksum();
}

void Ledger::Record() {
  const Frame& frame = workspace_.frame;
  ++workspace_.counters.frames;
  CountBotMessages(frame);
  workspace_.encoded.clear();
  EncodeFrame(frame, workspace_.encoded);
  if (journal_) {
    journal_->Append(
        {frame, workspace_.encoded, workspace_.notes, simulation_, checksum_, workspace_.late});
    unflushed_ = true;
  }
  const bool news = !frame.messages.empty() || !frame.presence.empty() || !frame.effects.empty() ||
                    !workspace_.notes.empty();
  history_.Append({static_cast<uint32_t>(checksum_), workspace_.encoded}, news, workspace_.scratch,
                  workspace_.compressor);
  if (journal_ && next_frame().value % checkpoint_interval_ == 0) SaveCheckpoint();
}

void Ledger::Flush() {
  if (std::exchange(unflushed_, false)) CheckJournal(journal_->Flush());
}

void Ledger::CountBotMessages(const Frame& frame) {
  if (bots_ == nullptr) return;
  for (const Message& message : frame.messages) {
    if (IsBot(message.seat)) inputs(message.seat).CountBotMessage();
  }
}

void Ledger::SaveCheckpoint() {
  Flush();
  simulation_.Save(Side::kServer, workspace_.scratch);
  const Bytes snapshot = workspace_.compressor.Compress(workspace_.scratch);
  SavedWorld checkpoint{{snapshot.begin(), snapshot.end()}, {}, limits_hit_};
  for (const InputWindow& seat : seats_) checkpoint.seats.push_back(seat.Save());
  if (bots_ != nullptr) checkpoint.bots = bots_->Save(*config_.pack);
  journal_->SaveCheckpoint(next_frame(), Encode(checkpoint));
}

void Ledger::SaveAdmissions(const Admissions& admissions) {
  desyncs_unsaved_ = false;
  Flush();
  if (journal_) CheckJournal(journal_->SaveAdmissions(Encode(admissions)));
}

void Ledger::Finish(EndReason reason) {
  for (InputWindow& seat : seats_) seat.RefuseWaiting(workspace_.counters);
  Flush();
  if (journal_ != nullptr) journal_->Finish(reason, simulation_);
  journal_.reset();
}

void Ledger::CheckJournal(bool succeeded) {
  if (std::exchange(recoverable_, succeeded) && !succeeded) ++workspace_.counters.journal_errors;
}

std::optional<Error> Ledger::Recover(const SavedMatch& saved, const std::stop_token& stop) {
  if (!saved.checkpoint.empty()) {
    if (auto error = RestoreCheckpoint(saved.checkpoint)) return error;
  }
  if (next_frame().value > config_.frames - std::ssize(saved.frames)) {
    return Error{"the journal has more frames than the match"};
  }
  checksum_ = simulation_.Checksum();
  std::vector<uint8_t> scratch;
  Compressor compressor;
  history_.Begin(scratch, compressor);
  Frame frame;
  for (const SavedMatch::Entry& entry : saved.frames) {
    if (stop.stop_requested()) return Error{"the server is stopping"};
    if (!DecodeFrame(entry.encoded, next_frame(), frame) || !ReplayReceipts(frame, entry.notes) ||
        !ReplayLate(frame, entry.late)) {
      return Error{"frame " + std::to_string(next_frame().value) + " of the journal is damaged"};
    }
    CountBotMessages(frame);
    bots_ != nullptr ? bots_->Follow(simulation_, frame, this) : simulation_.Step(frame, this);
    checksum_ = simulation_.Checksum();
    history_.Append({static_cast<uint32_t>(checksum_), entry.encoded}, true, scratch, compressor);
    history_.Trim(UINT64_MAX);
  }
  return std::nullopt;
}

std::optional<Error> Ledger::RestoreCheckpoint(const std::vector<uint8_t>& bytes) {
  const std::optional<SavedWorld> checkpoint = DecodeCheckpoint(bytes);
  const auto snapshot = checkpoint ? Decompress(checkpoint->snapshot) : std::nullopt;
  if (!snapshot || checkpoint->seats.size() != seats_.size()) {
    return Error{"the checkpoint is damaged"};
  }
  if (auto error = simulation_.Restore(*snapshot)) {
    return Error{"the checkpoint doesn't fit the match: " + error->message};
  }
  for (size_t seat = 0; seat < seats_.size(); ++seat) seats_[seat].Restore(checkpoint->seats[seat]);
  limits_hit_ = checkpoint->limits_hit;
  // A decided world stands still, wherever its bots had got to.
  if (bots_ != nullptr && !simulation_.decided() &&
      !bots_->Restore(simulation_, checkpoint->bots)) {
    return Error{"the checkpoint doesn't fit the match's bots"};
  }
  return std::nullopt;
}

bool Ledger::ReplayReceipts(const Frame& frame, Bytes notes) {
  for (const Presence& presence : frame.presence) {
    if (presence.seat.index >= seats_.size()) return false;
    inputs(presence.seat).ReplayPresence(presence.present);
  }
  // Messages and notes are both in the order of seats. The admin's and the bots' come last.
  const auto number = static_cast<uint32_t>(frame.number.value);
  auto message = frame.messages.begin();
  ByteReader reader(notes);
  for (Seat seat{0}; seat.index < seats_.size(); ++seat.index) {
    if (IsBot(seat)) continue;
    for (uint32_t sealed = 0;; ++sealed, ++message) {
      for (ByteReader ahead = reader; !ahead.rest().empty(); reader = ahead) {
        const RefusalNote note = ReadRefusalNote(ahead);
        if (!ahead.ok() || note.seat != seat || note.after != sealed) break;
        inputs(seat).Settle({number, note.refusal});
      }
      if (message == frame.messages.end() || message->seat != seat) break;
      inputs(seat).Settle({number, Refusal::kNone});
    }
  }
  while (message != frame.messages.end() && (message->seat == kAdminSeat || IsBot(message->seat))) {
    ++message;
  }
  return message == frame.messages.end() && reader.finished();
}

bool Ledger::ReplayLate(const Frame& frame, std::span<const LateInput> late) {
  for (const LateInput& input : late) {
    if (input.message >= frame.messages.size()) return false;
    const Seat seat = frame.messages[input.message].seat;
    if (seat.index >= seats_.size()) return false;
    inputs(seat).ReplayLate();
  }
  return true;
}

}  // namespace tickgate
