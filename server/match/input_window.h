// One seat's inputs, from their arrival to their receipts. They are numbered for the whole match,
// and each is settled once, in order: put into a frame, or refused.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "proto/codec/byte_codec.h"
#include "proto/common/late_input.h"
#include "proto/common/queue.h"
#include "proto/common/rate_limit.h"
#include "proto/wire/records.h"
#include "server/match/saved.h"
#include "server/match/status.h"
#include "sim/simulation.h"

namespace tickgate {

class InputWindow {
 public:
  InputWindow(Seat seat, const Simulation& simulation);

  uint64_t next_input() const { return first_receipt_ + receipts_.size() + waiting_.size(); }
  uint64_t first_receipt() const { return first_receipt_; }
  std::span<const Fate> receipts() const { return receipts_.items(); }
  const InputTotals& totals() const { return totals_; }
  bool present() const { return present_; }
  // Whether an input, or its player's coming or going, waits for a frame.
  bool has_news() const { return !waiting_.empty() || presence_changes(); }

  void PrefetchBuffers() const;
  // `current` is the frame that is due now. False if the client has too many inputs open.
  [[nodiscard]] bool Offer(Input input, FrameNumber current, Instant now);
  void AcknowledgeReceipts(uint16_t next_receipt);

  // Whether a player is there. The world hears of it with the next frame.
  void Attend(bool attended) { attended_ = attended; }
  // Forgets what the last player left waiting, and releases its buttons.
  void ChangePlayer();
  // Gives the match's time to what those two have changed, unless that has one already.
  void StampPresence(Flicks now) {
    if (!presence_changes()) {
      changed_at_.reset();
    } else if (!changed_at_) {
      changed_at_ = now;
    }
  }
  // At the end of the match.
  void RefuseWaiting(Counters& counters);

  // Adds the seat's part to the frame, and a note of each input that is refused or late.
  void Seal(const Simulation& simulation, Frame& frame, ByteWriter& notes,
            std::vector<LateInput>& late, Counters& counters);

  SavedSeat Save() const;
  void Restore(const SavedSeat& saved);
  // For the frames that were sealed after Save.
  void ReplayPresence(bool present) { present_ = present; }
  void ReplayLate() { ++totals_.late; }
  void Settle(Fate fate);
  // A bot's messages pass through no window, and have no receipts.
  void CountBotMessage() { ++totals_.applied; }

 private:
  struct Waiting {
    Input input;
    Refusal refusal = Refusal::kNone;
  };

  bool presence_changes() const { return attended_ != present_ || (changed_player_ && present_); }
  void SealPresence(Frame& frame, int32_t hz);

  Seat seat_;
  int64_t horizon_;
  size_t per_frame_;
  RateLimit rate_;
  std::vector<uint8_t> pressed_;  // By message.
  Queue<Waiting> waiting_;
  Queue<Fate> receipts_;
  uint64_t first_receipt_ = 0;
  InputTotals totals_;
  std::optional<Flicks> changed_at_;
  bool attended_ = false;
  bool present_ = false;
  bool changed_player_ = false;
};

// A frame's notes list its refusals by seat, and within a seat in order.
struct RefusalNote {
  Seat seat;
  uint32_t after = 0;  // How many of the seat's messages in the frame were sent before it.
  Refusal refusal = Refusal::kNone;
};

RefusalNote ReadRefusalNote(ByteReader& notes);

}  // namespace tickgate
