#include "proto/replay/envelope.h"

#include <xxhash.h>

#include <algorithm>
#include <array>
#include <string>

#include "proto/codec/byte_codec.h"

namespace tickgate {
namespace {

constexpr std::array<uint8_t, 8> kMagic = {'T', 'I', 'C', 'K', 'G', 'A', 'T', 'E'};
constexpr size_t kHashBytes = sizeof(uint64_t);

size_t PaddingAfter(size_t size) {
  return (kRecordAlignment - size % kRecordAlignment) % kRecordAlignment;
}

uint64_t HashOf(Bytes record, size_t offset) {
  return XXH3_64bits_withSeed(record.data() + kHashBytes, record.size() - kHashBytes, offset);
}

}  // namespace

void AppendPreamble(std::vector<uint8_t>& bytes) {
  ByteWriter writer(bytes);
  for (const uint8_t byte : kMagic) writer.Integer(byte);
  writer.Integer(kReplayVersion);
  writer.Integer(uint32_t{0});
}

std::optional<Error> CheckPreamble(Bytes file) {
  ByteReader reader(file);
  if (!std::ranges::equal(reader.Raw(kMagic.size()), kMagic)) {
    return Error{"it isn't a tickgate replay"};
  }
  const auto version = reader.Integer<uint32_t>();
  if (version > kReplayVersion) {
    return Error{"its format is version " + std::to_string(version) +
                 ", and this program reads up to version " + std::to_string(kReplayVersion)};
  }
  if (reader.Integer<uint32_t>() != 0 || version == 0 || !reader.ok()) {
    return Error{"its preamble is damaged"};
  }
  return std::nullopt;
}

void AppendEnvelope(const Envelope& envelope, size_t offset, std::vector<uint8_t>& bytes) {
  const size_t start = bytes.size();
  ByteWriter writer(bytes);
  writer.Integer(uint64_t{0});
  writer.Integer(static_cast<uint64_t>(envelope.frame.value));
  writer.Integer(static_cast<uint32_t>(envelope.payload.size()));
  writer.Integer(static_cast<uint8_t>(envelope.kind));
  writer.Integer(static_cast<uint8_t>(envelope.compressed));
  writer.Integer(uint16_t{0});
  writer.Raw(envelope.payload);
  bytes.resize(bytes.size() + PaddingAfter(envelope.payload.size()));

  const uint64_t hash = HashOf(Bytes(bytes).subspan(start), offset);
  for (size_t i = 0; i < kHashBytes; ++i) bytes[start + i] = static_cast<uint8_t>(hash >> (8 * i));
}

Result<Envelope> ReadEnvelope(Bytes file, size_t& offset) {
  ByteReader reader(file.subspan(std::min(offset, file.size())));
  const auto hash = reader.Integer<uint64_t>();
  Envelope envelope;
  envelope.frame.value = static_cast<int64_t>(reader.Integer<uint64_t>());
  const auto size = reader.Integer<uint32_t>();
  envelope.kind = static_cast<EnvelopeKind>(reader.Integer<uint8_t>());
  envelope.compressed = reader.Integer<uint8_t>() != 0;
  const auto reserved = reader.Integer<uint16_t>();
  envelope.payload = reader.Raw(size);
  reader.Raw(PaddingAfter(size));

  const auto fault = [offset](const char* what) {
    return Error{"the record at byte " + std::to_string(offset) + " is " + what};
  };
  if (!reader.ok()) return fault("cut short");
  const size_t end = file.size() - reader.rest().size();
  if (size > kMaxRecordBytes || envelope.kind > EnvelopeKind::kPrivate ||
      envelope.frame.value < 0 || reserved != 0 ||
      hash != HashOf(file.subspan(offset, end - offset), offset)) {
    return fault("damaged");
  }
  offset = end;
  return envelope;
}

}  // namespace tickgate
