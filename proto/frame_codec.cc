#include "proto/frame_codec.h"

#include <algorithm>

namespace tickgate {
namespace {

constexpr uint32_t kTimestampStep = kTimePerFrame / 256;
constexpr int64_t kAimStep = Fixed::kOne / 1000;

// The first byte of a message.
constexpr unsigned kRelease = 1U << 0U;
constexpr unsigned kHasAim = 1U << 1U;
constexpr unsigned kHasTarget = 1U << 2U;
constexpr unsigned kHasUnit = 1U << 3U;
constexpr unsigned kExact = 1U << 4U;
constexpr unsigned kMessageFlags = (1U << 5U) - 1;

// The low bits of a frame's first varint, under the number of messages.
constexpr unsigned kHasPresence = 1U << 0U;
constexpr unsigned kHasEffects = 1U << 1U;
constexpr unsigned kFrameFlagBits = 2;

void WriteHandle(UnitHandle handle, ByteWriter& writer) {
  writer.Varint(handle.slot);
  writer.Varint(handle.serial);
}

UnitHandle ReadHandle(ByteReader& reader) { return {reader.Varint32(), reader.Varint32()}; }

void WriteVector(Vec2 vector, int64_t step, ByteWriter& writer) {
  writer.Signed(vector.x.raw / step);
  writer.Signed(vector.y.raw / step);
}

Fixed ReadCoordinate(int64_t step, ByteReader& reader) {
  const int64_t steps = reader.Signed();
  if (steps <= INT64_MAX / step && steps >= INT64_MIN / step) return {steps * step};
  reader.Fail();
  return {};
}

Vec2 ReadVector(int64_t step, ByteReader& reader) {
  return {ReadCoordinate(step, reader), ReadCoordinate(step, reader)};
}

void WriteEffect(const Effect& effect, ByteWriter& writer) {
  writer.Varint(effect.kind);
  writer.Varint(effect.clip.index);
  writer.Varint(effect.entry);
  writer.Varint(effect.part);
  WriteHandle(effect.unit, writer);
  WriteHandle(effect.victim, writer);
  WriteVector(effect.value, 1, writer);
  WriteHandle(effect.context.source, writer);
  WriteHandle(effect.context.target, writer);
  WriteVector(effect.context.aim, 1, writer);
  writer.Varint(effect.context.board);
  writer.Signed(effect.context.level);
}

Effect ReadEffect(ByteReader& reader) {
  Effect effect;
  effect.kind = reader.Varint32();
  effect.clip.index = reader.Varint32();
  effect.entry = reader.Varint32();
  effect.part = reader.Varint32();
  effect.unit = ReadHandle(reader);
  effect.victim = ReadHandle(reader);
  effect.value = ReadVector(1, reader);
  effect.context.source = ReadHandle(reader);
  effect.context.target = ReadHandle(reader);
  effect.context.aim = ReadVector(1, reader);
  effect.context.board = reader.Varint32();
  effect.context.level = reader.Signed<int32_t>();
  return effect;
}

}  // namespace

Message Quantise(Message message) {
  message.early = std::min(message.early / kTimestampStep * kTimestampStep, kEarliestTimestamp);
  message.aim.x.raw -= message.aim.x.raw % kAimStep;
  message.aim.y.raw -= message.aim.y.raw % kAimStep;
  return message;
}

void WriteMessage(const Message& message, ByteWriter& writer) {
  const bool exact = Quantise(message) != message;
  const unsigned flags = (message.release ? kRelease : 0) | (message.aim != Vec2{} ? kHasAim : 0) |
                         (message.target != UnitHandle{} ? kHasTarget : 0) |
                         (message.unit != UnitHandle{} ? kHasUnit : 0) | (exact ? kExact : 0);
  writer.Integer(static_cast<uint8_t>(flags));
  writer.Varint(message.name.index);
  if (exact) {
    writer.Varint(message.early);
  } else {
    writer.Integer(static_cast<uint8_t>(message.early / kTimestampStep));
  }
  if ((flags & kHasAim) != 0) WriteVector(message.aim, exact ? 1 : kAimStep, writer);
  if ((flags & kHasTarget) != 0) WriteHandle(message.target, writer);
  if ((flags & kHasUnit) != 0) WriteHandle(message.unit, writer);
}

Message ReadMessage(Seat seat, ByteReader& reader) {
  const unsigned flags = reader.Integer<uint8_t>();
  if (flags > kMessageFlags) reader.Fail();
  const bool exact = (flags & kExact) != 0;
  Message message;
  message.seat = seat;
  message.release = (flags & kRelease) != 0;
  message.name.index = reader.Varint32();
  message.early = exact ? reader.Varint32() : reader.Integer<uint8_t>() * kTimestampStep;
  if ((flags & kHasAim) != 0) message.aim = ReadVector(exact ? 1 : kAimStep, reader);
  if ((flags & kHasTarget) != 0) message.target = ReadHandle(reader);
  if ((flags & kHasUnit) != 0) message.unit = ReadHandle(reader);
  return message;
}

void EncodeFrame(const Frame& frame, std::vector<uint8_t>& bytes) {
  ByteWriter writer(bytes);
  writer.Varint(uint64_t{frame.messages.size()} << kFrameFlagBits |
                (frame.presence.empty() ? 0 : kHasPresence) |
                (frame.effects.empty() ? 0 : kHasEffects));
  if (!frame.presence.empty()) writer.Varint(frame.presence.size());
  for (const Presence& presence : frame.presence) {
    writer.Varint(uint64_t{presence.seat.index} << 1U | (presence.present ? 1U : 0U));
  }
  if (!frame.effects.empty()) writer.Varint(frame.effects.size());
  for (const Effect& effect : frame.effects) WriteEffect(effect, writer);
  for (const Message& message : frame.messages) {
    writer.Varint(message.seat.index);
    WriteMessage(message, writer);
  }
}

bool DecodeFrame(Bytes bytes, FrameNumber number, Frame& frame) {
  frame.number = number;
  frame.presence.clear();
  frame.effects.clear();
  frame.messages.clear();

  // A false count costs no memory: each loop stops where the bytes do.
  ByteReader reader(bytes);
  const uint64_t head = reader.Varint();
  for (uint64_t left = (head & kHasPresence) != 0 ? reader.Varint() : 0; left > 0 && reader.ok();
       --left) {
    const uint64_t packed = reader.Varint(uint64_t{UINT32_MAX} << 1U | 1U);
    frame.presence.push_back({Seat{static_cast<uint32_t>(packed >> 1U)}, (packed & 1U) != 0});
  }
  for (uint64_t left = (head & kHasEffects) != 0 ? reader.Varint() : 0; left > 0 && reader.ok();
       --left) {
    frame.effects.push_back(ReadEffect(reader));
  }
  for (uint64_t left = head >> kFrameFlagBits; left > 0 && reader.ok(); --left) {
    const Seat seat{reader.Varint32()};
    frame.messages.push_back(ReadMessage(seat, reader));
  }
  return reader.finished();
}

}  // namespace tickgate
