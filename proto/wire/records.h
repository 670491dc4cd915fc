// What goes by on every tick, packed by hand: inputs, their receipts, and sealed frames.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "proto/codec/byte_codec.h"
#include "proto/protocol.h"
#include "sim/model/frame.h"

namespace tickgate {

// A record of the input stream.
struct Input {
  FrameNumber asked;
  Message message;

  bool operator==(const Input&) const = default;
};

inline constexpr size_t kMaxInputBytes = 96;

void WriteInput(const Input& input, ByteWriter& writer);
std::optional<Input> ReadInput(Seat seat, Bytes record);

// What became of an input, and on which frame.
struct Fate {
  uint32_t frame = 0;
  Refusal refusal = Refusal::kNone;

  bool operator==(const Fate&) const = default;
};

// Writes the fates of the inputs from number `first` on, or as many as fit in `room` bytes.
void WriteReceipts(uint64_t first, std::span<const Fate> fates, size_t room,
                   std::vector<uint8_t>& bytes);
// Replaces `fates`, and gives the first one's number.
std::optional<uint64_t> ReadReceipts(Bytes bytes, std::vector<Fate>& fates);

// A record of the frame stream.
struct FrameRecord {
  uint32_t checksum = 0;  // The low half of the world's, after the frame.
  Bytes encoded;          // As EncodeFrame gives it.
};

// Frames are far smaller, even when full.
inline constexpr size_t kMaxFrameRecordBytes = size_t{16} << 20U;

void WriteFrameRecord(const FrameRecord& record, ByteWriter& writer);
// A record that is cut short gives no bytes, which are no frame.
FrameRecord ReadFrameRecord(Bytes record);

}  // namespace tickgate
