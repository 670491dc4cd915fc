#include "proto/wire/records.h"

#include "proto/codec/frame_codec.h"
#include "proto/wire/control.h"

namespace tickgate {
namespace {

// A receipt is a varint: the frames since the receipt before it, above the refusal.
constexpr unsigned kRefusalBits = 3;
constexpr size_t kMaxReceiptBytes = 5;

}  // namespace

void WriteInput(const Input& input, ByteWriter& writer) {
  writer.Varint(static_cast<uint64_t>(input.asked.value));
  WriteMessage(input.message, writer);
}

std::optional<Input> ReadInput(Seat seat, Bytes record) {
  ByteReader reader(record);
  const Input input{{reader.Varint32()}, ReadMessage(seat, reader)};
  if (!reader.finished()) return std::nullopt;
  return input;
}

void WriteReceipts(uint64_t first, std::span<const Fate> fates, size_t room,
                   std::vector<uint8_t>& bytes) {
  bytes.clear();
  ByteWriter writer(bytes);
  writer.Varint(first);
  uint32_t frame = 0;
  for (const Fate& fate : fates) {
    if (bytes.size() + kMaxReceiptBytes > room) break;
    writer.Varint(uint64_t{fate.frame - frame} << kRefusalBits |
                  static_cast<uint64_t>(fate.refusal));
    frame = fate.frame;
  }
}

std::optional<uint64_t> ReadReceipts(Bytes bytes, std::vector<Fate>& fates) {
  fates.clear();
  ByteReader reader(bytes);
  const uint64_t first = reader.Varint(INT64_MAX);
  uint64_t frame = 0;
  while (!reader.rest().empty()) {
    const uint64_t packed = reader.Varint();
    const auto refusal = static_cast<Refusal>(packed & ((1U << kRefusalBits) - 1));
    frame += packed >> kRefusalBits;
    if (refusal > Refusal::kEnded || frame > kLastPossibleFrame.value) return std::nullopt;
    fates.push_back({static_cast<uint32_t>(frame), refusal});
  }
  if (!reader.ok()) return std::nullopt;
  return first;
}

void WriteFrameRecord(const FrameRecord& record, ByteWriter& writer) {
  writer.Integer(record.checksum);
  writer.Raw(record.encoded);
}

FrameRecord ReadFrameRecord(Bytes record) {
  ByteReader reader(record);
  return {reader.Integer<uint32_t>(), reader.rest()};
}

}  // namespace tickgate
