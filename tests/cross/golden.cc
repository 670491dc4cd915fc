#include "tests/cross/golden.h"

#include <array>
#include <cstdio>
#include <cstdlib>

#include "proto/codec/frame_codec.h"
#include "sim/core/check.h"
#include "sim/core/random.h"

namespace tickgate {
namespace {

class EventHash final : public EventSink {
 public:
  void OnEvent(const Event& event) override {
    Add(static_cast<uint64_t>(event.kind), static_cast<uint64_t>(event.verdict),
        static_cast<uint64_t>(event.reason), event.time.count, event.unit.serial,
        event.other.serial, event.amount.raw);
    for (const char letter : event.name) Add(static_cast<uint8_t>(letter));
  }
  uint64_t value() const { return value_; }

 private:
  void Add(auto... numbers) {
    ((value_ = Scramble(value_ + static_cast<uint64_t>(numbers) + 1)), ...);
  }

  uint64_t value_ = 0;
};

[[noreturn]] void GiveUp(const char* path) {
  std::perror(path);
  std::exit(2);
}

}  // namespace

Hashes StepAndHash(Simulation& simulation, Side side, Frame& frame) {
  EventHash events;
  if (side == Side::kServer) {
    frame.effects.clear();
    simulation.Seal(frame, &events);
  } else {
    simulation.Step(frame, &events);
  }
  return {simulation.Checksum(), simulation.Digest(), events.value()};
}

void WriteMatch(const GoldenMatch& match, ByteWriter& writer) {
  WriteBlock(std::vector<uint8_t>(match.name.begin(), match.name.end()), writer);
  WriteBlock(match.pack, writer);
  writer.Integer(match.fingerprint);
  writer.Signed(match.setup.hz);
  writer.Integer(match.setup.seed);
  writer.Varint(match.setup.seats);
  writer.Varint(match.setup.any_message ? 1 : 0);
  writer.Varint(match.setup.rules);
  writer.Signed(match.setup.length.count);
  writer.Varint(match.setup.units.size());
  for (const Placement& unit : match.setup.units) {
    writer.Varint(unit.type.index);
    writer.Signed(unit.team);
    writer.Signed(unit.position.x.raw);
    writer.Signed(unit.position.y.raw);
    writer.Integer(unit.key);
    writer.Signed(unit.facing.x.raw);
    writer.Signed(unit.facing.y.raw);
    writer.Varint(unit.values.size());
    for (const StartingValue& start : unit.values) {
      writer.Varint(start.attribute.index);
      writer.Signed(start.value.raw);
    }
  }
  writer.Varint(match.snapshot_frame);
  writer.Varint(match.frames.size());
  for (size_t index = 0; index < match.frames.size(); ++index) {
    std::vector<uint8_t> frame;
    EncodeFrame(match.frames[index], frame);
    WriteBlock(frame, writer);
    const Hashes& hashes = match.hashes[index];
    for (const uint64_t hash : {hashes.checksum, hashes.digest, hashes.events})
      writer.Integer(hash);
  }
}

GoldenMatch ReadMatch(ByteReader& reader) {
  GoldenMatch match;
  const Bytes name = ReadBlock(reader);
  match.name.assign(name.begin(), name.end());
  const Bytes pack = ReadBlock(reader);
  match.pack.assign(pack.begin(), pack.end());
  match.fingerprint = reader.Integer<uint64_t>();
  match.setup.hz = reader.Signed<int32_t>();
  match.setup.seed = reader.Integer<uint64_t>();
  match.setup.seats = reader.Varint32();
  match.setup.any_message = reader.Varint() != 0;
  match.setup.rules = reader.Varint32();
  match.setup.length.count = reader.Signed();
  match.setup.units.resize(reader.Varint32());
  for (Placement& unit : match.setup.units) {
    unit.type.index = reader.Varint32();
    unit.team = reader.Signed<int32_t>();
    unit.position.x.raw = reader.Signed();
    unit.position.y.raw = reader.Signed();
    unit.key = reader.Integer<uint64_t>();
    unit.facing.x.raw = reader.Signed();
    unit.facing.y.raw = reader.Signed();
    unit.values.resize(reader.Varint32());
    for (StartingValue& start : unit.values) {
      start.attribute.index = reader.Varint32();
      start.value.raw = reader.Signed();
    }
  }
  match.snapshot_frame = reader.Varint32();
  match.frames.resize(reader.Varint32());
  FrameNumber number;
  for (Frame& frame : match.frames) {
    if (!DecodeFrame(ReadBlock(reader), number, frame)) reader.Fail();
    ++number;
    match.hashes.push_back(
        {reader.Integer<uint64_t>(), reader.Integer<uint64_t>(), reader.Integer<uint64_t>()});
  }
  TICKGATE_CHECK(reader.ok());
  return match;
}

void WriteBlock(Bytes bytes, ByteWriter& writer) {
  writer.Varint(bytes.size());
  writer.Raw(bytes);
}

Bytes ReadBlock(ByteReader& reader) { return reader.Raw(reader.Varint32()); }

std::vector<uint8_t> LoadFile(const char* path) {
  std::FILE* file = std::fopen(path, "rb");
  if (file == nullptr) GiveUp(path);
  std::vector<uint8_t> bytes;
  std::array<uint8_t, 16384> piece;
  while (const size_t size = std::fread(piece.data(), 1, piece.size(), file)) {
    bytes.insert(bytes.end(), piece.data(), piece.data() + size);
  }
  if (std::ferror(file) != 0 || std::fclose(file) != 0) GiveUp(path);
  return bytes;
}

void SaveFile(const char* path, Bytes bytes) {
  std::FILE* file = std::fopen(path, "wb");
  if (file == nullptr || std::fwrite(bytes.data(), 1, bytes.size(), file) != bytes.size() ||
      std::fclose(file) != 0) {
    GiveUp(path);
  }
}

}  // namespace tickgate
