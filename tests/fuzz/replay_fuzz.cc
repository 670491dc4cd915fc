// Any bytes as a replay, and as records behind valid hashes, which a fuzzer could never guess.
#include <cstddef>
#include <cstdint>
#include <vector>

#include "proto/codec/byte_codec.h"
#include "proto/pack_codec.h"
#include "proto/replay/compact.h"
#include "proto/replay/player.h"
#include "proto/replay/writer.h"
#include "sim/authoring/load.h"
#include "sim/core/check.h"

namespace tickgate {
namespace {

constexpr int kMostSteps = 64;

// The start of a replay of today's arena, so that the seeds needn't hold a pack.
std::vector<uint8_t> ArenaHeader() {
  const Registry registry;
  const auto pack = LoadPack(TICKGATE_SOURCE_DIR "/examples/arena", registry).pack;
  const std::vector<uint8_t> encoded = EncodePack(*pack);
  ReplayWriter writer(Compression::kNone);
  writer.Write(
      HeaderRecord{.pack = encoded, .setup = *MakeSetup(*pack, std::vector<SeatChoice>(2), 10, 0)});
  return {writer.pending().begin(), writer.pending().end()};
}

// `file`, followed by the input's records with their hashes made right.
std::vector<uint8_t> Rehashed(std::vector<uint8_t> file, Bytes input) {
  ByteReader reader(input);
  while (true) {
    reader.Integer<uint64_t>();
    Envelope envelope{.frame = {static_cast<int64_t>(reader.Integer<uint64_t>())}};
    const auto size = reader.Integer<uint32_t>();
    envelope.kind = static_cast<EnvelopeKind>(reader.Integer<uint8_t>());
    envelope.compressed = reader.Integer<uint8_t>() != 0;
    reader.Integer<uint16_t>();
    envelope.payload = reader.Raw(size);
    if (!reader.ok()) return file;
    AppendEnvelope(envelope, file.size(), file);
    reader.Raw((kRecordAlignment - size % kRecordAlignment) % kRecordAlignment);
  }
}

// Whether it reads as far as an end.
bool Read(Bytes file) {
  Result<ReplayReader> reader = ReplayReader::Open(file);
  if (!reader.ok()) return false;
  for (Result<Record> record = reader->Next(); record.ok(); record = reader->Next()) {
    if (std::holds_alternative<EndRecord>(*record)) return true;
  }
  reader->AtTornTail();
  return false;
}

void Exercise(Bytes file) {
  static const Registry registry;
  const bool whole = Read(file);
  std::vector<uint8_t> compacted;
  const auto error = CompactReplay(file, [&](Bytes piece) {
    ByteWriter(compacted).Raw(piece);
    return std::nullopt;
  });
  TICKGATE_CHECK(whole == !error);

  Result<ReplayPlayer> player = ReplayPlayer::Open(file, registry);
  if (!player.ok()) return;
  for (int steps = 0; steps < kMostSteps && player->Step();) ++steps;
  player->Seek({kMostSteps / 2});
}

}  // namespace
}  // namespace tickgate

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::vector<uint8_t> aligned(data, data + size);
  tickgate::Exercise(aligned);
  static const std::vector<uint8_t> header = tickgate::ArenaHeader();
  tickgate::Exercise(tickgate::Rehashed(header, aligned));
  tickgate::Exercise(
      tickgate::Rehashed({header.begin(), header.begin() + tickgate::kPreambleBytes}, aligned));
  return 0;
}
