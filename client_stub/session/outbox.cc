#include "client_stub/session/outbox.h"

#include <algorithm>

#include "proto/codec/byte_codec.h"

namespace tickgate {

InputNumber Outbox::Add(const Input& input) {
  last_asked_ = input.asked;
  entries_.Push({input});
  return {next() - 1};
}

bool Outbox::Rewind(uint64_t next_input) {
  // After a power cut, the server may have forgotten inputs that it gave receipts for.
  if (!std::exchange(based_, true) || next_input < next_receipt()) base_ = next_input - settled_;
  if (next_input - base_ > next()) return false;
  written_ = next_input - base_;
  return true;
}

void Outbox::AskNoLaterThan(FrameNumber latest) {
  last_asked_ = std::min(last_asked_, latest);
  for (uint64_t number = written_; number < next(); ++number) {
    At(number).input.asked = std::min(At(number).input.asked, latest);
  }
}

void Outbox::WriteTo(StreamSender& stream) {
  for (; written_ < next(); ++written_) {
    record_.clear();
    ByteWriter writer(record_);
    WriteInput(At(written_).input, writer);
    stream.Append(record_);
  }
}

bool Outbox::TakeReceipts(Bytes bytes) {
  if (bytes.empty()) return true;
  const std::optional<uint64_t> first = ReadReceipts(bytes, fates_);
  if (!first || *first > next_receipt()) return false;
  for (uint64_t index = next_receipt() - *first; index < fates_.size(); ++index) {
    if (settled_ == written_) return false;
    At(settled_++).fate = fates_[static_cast<size_t>(index)];
  }
  return true;
}

void Outbox::RefuseRest(FrameNumber end) {
  for (; settled_ < next(); ++settled_) {
    At(settled_).fate = Fate{static_cast<uint32_t>(end.value), Refusal::kEnded};
  }
  written_ = settled_;
}

std::optional<Receipt> Outbox::NextReceipt() {
  if (reported_ == settled_) return std::nullopt;
  const Entry& entry = At(reported_);
  return Receipt{{reported_++},
                 entry.fate->refusal,
                 entry.input.asked,
                 {entry.fate->frame},
                 entry.input.message.name};
}

void Outbox::Forget(FrameNumber confirmed) {
  for (; first_ < reported_ && entries_[0].fate->frame < confirmed.value; ++first_) entries_.Pop();
}

}  // namespace tickgate
