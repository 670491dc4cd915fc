#include "server/match/input_window.h"

#include <algorithm>

#include "proto/codec/frame_codec.h"
#include "proto/common/stamps.h"
#include "sim/pack/pack.h"

namespace tickgate {
namespace {

// Enough for two sticks that move on every tick, and buttons beside them.
constexpr int64_t kInputsPerSecond = 120;
constexpr int64_t kInputsPerTick = 4;
constexpr int64_t kInputBurst = 128;
constexpr int64_t kHorizonSeconds = 3;

void Write(const RefusalNote& note, ByteWriter& notes) {
  notes.Varint(note.seat.index);
  notes.Varint(note.after);
  notes.Varint(static_cast<uint64_t>(note.refusal));
}

}  // namespace

RefusalNote ReadRefusalNote(ByteReader& notes) {
  const RefusalNote note{
      {notes.Varint32()},
      notes.Varint32(),
      static_cast<Refusal>(notes.Varint(static_cast<uint64_t>(Refusal::kEnded)))};
  if (note.refusal == Refusal::kNone) notes.Fail();
  return note;
}

InputWindow::InputWindow(Seat seat, const Simulation& simulation)
    : seat_(seat),
      horizon_(kHorizonSeconds * simulation.setup().hz + 2),
      per_frame_(kMaxMessagesPerFrame / simulation.setup().seats),
      rate_(kInputsPerSecond + kInputsPerTick * simulation.setup().hz,
            std::max<int64_t>(kInputBurst, simulation.setup().hz)),
      // After a restart any of them may be held.
      pressed_(simulation.pack().messages.size(), 1) {}

void InputWindow::PrefetchBuffers() const {
  PrefetchLine(pressed_.data());
  waiting_.PrefetchEnds();
  receipts_.PrefetchEnds();
}

bool InputWindow::Offer(Input input, FrameNumber current, Instant now) {
  if (waiting_.size() == kMaxOpenInputs) return false;
  input.message = Quantise(input.message);
  const uint32_t name = input.message.name.index;
  const bool known = name < pressed_.size();
  // Refusing the release of an accepted press would leave its button stuck.
  const bool owed = known && input.message.release && pressed_[name] != 0;
  Refusal refusal = Refusal::kNone;
  if (input.asked - current > horizon_) {
    refusal = Refusal::kTooEarly;
  } else if (!rate_.Take(now) && !owed) {
    refusal = Refusal::kTooMany;
  } else if (known) {
    pressed_[name] = input.message.release ? 0 : 1;
  }
  waiting_.Push({input, refusal});
  return true;
}

void InputWindow::AcknowledgeReceipts(uint16_t next_receipt) {
  const uint64_t count = Widen(next_receipt, 16, first_receipt_) - first_receipt_;
  if (count > receipts_.size()) return;
  receipts_.Pop(count);
  first_receipt_ += count;
}

void InputWindow::ChangePlayer() {
  waiting_.Clear();
  first_receipt_ += receipts_.size();
  receipts_.Clear();
  changed_player_ = true;
}

void InputWindow::RefuseWaiting(Counters& counters) {
  counters.inputs_refused += waiting_.size();
  totals_.refused += waiting_.size();
  waiting_.Clear();
}

void InputWindow::SealPresence(Frame& frame, int32_t hz) {
  const auto tell = [&](bool present) {
    uint32_t early = EarlyOnGrid(changed_at_.value_or(Flicks{}), frame.number, hz);
    // A player comes no later than its first input.
    for (const auto& [input, refusal] : waiting_.items()) {
      if (refusal != Refusal::kNone) continue;
      early = std::max(early, EarlyWhenSealed(input.asked, input.message.early, frame.number, hz));
      break;
    }
    present_ = present;
    frame.presence.push_back({seat_, present, early});
  };
  if (std::exchange(changed_player_, false) && present_) tell(false);
  // A player goes only after its last input, which might otherwise stay held.
  const bool here = attended_ || !waiting_.empty();
  if (here != present_ || frame.number == FrameNumber{0}) tell(here);
  changed_at_.reset();
}

void InputWindow::Seal(const Simulation& simulation, Frame& frame, ByteWriter& notes,
                       std::vector<LateInput>& late, Counters& counters) {
  const Setup& setup = simulation.setup();
  SealPresence(frame, setup.hz);
  counters.player_ticks += present_ ? 1 : 0;
  uint32_t sealed = 0;
  uint32_t earliest = UINT32_MAX;
  for (; !waiting_.empty() && sealed < per_frame_; waiting_.Pop()) {
    auto [input, refusal] = waiting_[0];
    Message& message = input.message;
    if (refusal == Refusal::kNone) {
      if (input.asked > frame.number) break;
      // A seat's messages act in the order sent, so none is stamped before the last.
      message.early =
          std::min(earliest, EarlyWhenSealed(input.asked, message.early, frame.number, setup.hz));
      if (StampOf(frame.number, message.early, setup.hz) > setup.length) {
        refusal = Refusal::kEnded;
      } else if (!simulation.MaySend(message)) {
        refusal = Refusal::kNotAllowed;
      }
    }
    Settle({static_cast<uint32_t>(frame.number.value), refusal});
    if (refusal != Refusal::kNone) {
      Write({seat_, sealed, refusal}, notes);
      ++counters.inputs_refused;
      continue;
    }
    if (input.asked < frame.number) {
      late.push_back({frame.number, static_cast<uint32_t>(frame.messages.size()),
                      static_cast<uint32_t>(frame.number - input.asked)});
      ++totals_.late;
      ++counters.inputs_late;
    }
    earliest = message.early;
    frame.messages.push_back(message);
    ++sealed;
    ++counters.inputs_applied;
  }
}

void InputWindow::Settle(Fate fate) {
  ++(fate.refusal == Refusal::kNone ? totals_.applied : totals_.refused);
  receipts_.Push(fate);
  // A client can't have sent this input without having the receipt that is dropped.
  if (receipts_.size() > kMaxOpenInputs) {
    receipts_.Pop();
    ++first_receipt_;
  }
}

SavedSeat InputWindow::Save() const {
  return {present_, first_receipt_, {receipts().begin(), receipts().end()}, totals_};
}

void InputWindow::Restore(const SavedSeat& saved) {
  present_ = saved.present;
  first_receipt_ = saved.first_receipt;
  receipts_.Append(saved.receipts);
  totals_ = saved.totals;
}

}  // namespace tickgate
