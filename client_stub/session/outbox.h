// The player's inputs, from Send until they have a receipt and the confirmed world has run them.
// It outlasts connections, so that an outage loses none and repeats none.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "client_stub/session/listener.h"
#include "proto/common/queue.h"
#include "proto/link/stream.h"
#include "proto/wire/records.h"

namespace tickgate {

class Outbox {
 public:
  struct Entry {
    Input input;
    std::optional<Fate> fate;
  };

  std::span<const Entry> entries() const { return entries_.items(); }
  bool full() const { return next() - settled_ >= kMaxOpenInputs; }
  // No later input may ask for an earlier frame.
  FrameNumber last_asked() const { return last_asked_; }
  // By the server's count: the first input without a receipt.
  uint64_t next_receipt() const { return base_ + settled_; }

  InputNumber Add(const Input& input);
  // A new connection expects `next_input` next. False if that was never sent.
  [[nodiscard]] bool Rewind(uint64_t next_input);
  // The frame clock may have been set back: what is still to be written asks for `latest` at most.
  void AskNoLaterThan(FrameNumber latest);
  // Appends the inputs that this connection hasn't had.
  void WriteTo(StreamSender& stream);

  // False if the bytes are no receipts, or are for inputs never sent.
  [[nodiscard]] bool TakeReceipts(Bytes bytes);
  // The match ended before any that still has no receipt.
  void RefuseRest(FrameNumber end);
  // Gives each once, in order.
  std::optional<Receipt> NextReceipt();
  // Forgets those that were reported, and that the confirmed world is past.
  void Forget(FrameNumber confirmed);

 private:
  uint64_t next() const { return first_ + entries_.size(); }
  Entry& At(uint64_t number) { return entries_[static_cast<size_t>(number - first_)]; }

  Queue<Entry> entries_;
  // Input numbers, in rising order.
  uint64_t first_ = 0;
  uint64_t reported_ = 0;
  uint64_t settled_ = 0;
  uint64_t written_ = 0;
  // The server counts a seat's inputs through all its sessions. This is its number for our first.
  uint64_t base_ = 0;
  bool based_ = false;
  FrameNumber last_asked_;
  std::vector<Fate> fates_;
  std::vector<uint8_t> record_;
};

}  // namespace tickgate
