#include "proto/codec/frame_codec.h"

#include <algorithm>
#include <utility>

namespace tickgate {
namespace {

// At any rate, a whole millisecond lies a whole number of these before its frame.
constexpr uint32_t kThousandth = kTimePerFrame / 1000;
// The step in version 1 of the replay format, which is only read.
constexpr uint32_t kTwoHundredFiftySixth = kTimePerFrame / 256;
constexpr int64_t kAimStep = Fixed::kOne / 1000;

// The first byte of a message.
constexpr unsigned kRelease = 1U << 0U;
constexpr unsigned kHasAim = 1U << 1U;
constexpr unsigned kHasTarget = 1U << 2U;
constexpr unsigned kHasUnit = 1U << 3U;
constexpr unsigned kExact = 1U << 4U;
constexpr unsigned kThousandths = 1U << 5U;
// Above the flags are the two bits of the thousandths that their own byte has no room for.
constexpr unsigned kMessageFlagBits = 6;
// No stamp has both forms, so a byte that says so can stand before a message, with these flags for
// the rare parts that follow it.
constexpr unsigned kPreamble = kExact | kThousandths;
constexpr unsigned kHasAimEnd = 1U << 0U;
constexpr unsigned kHasChoice = 1U << 1U;

// The first byte of an effect of rules 2.
constexpr unsigned kHasTime = 1U << 0U;
constexpr unsigned kHasX = 1U << 1U;
constexpr unsigned kHasY = 1U << 2U;
constexpr unsigned kWhole = 1U << 3U;
constexpr unsigned kEffectFlags = (1U << 4U) - 1;

// No list is empty, so this can stand before a count, to say that the items have times.
constexpr uint64_t kTimedList = 0;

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

void WriteRules1Effect(const Effect& effect, ByteWriter& writer) {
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

Effect ReadRules1Effect(ByteReader& reader) {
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

// Times wrap, so that any two have a difference.
void WriteTimedEffect(const Effect& effect, Flicks last, ByteWriter& writer) {
  const auto [x, y] = effect.value;
  const bool whole = x.raw % Fixed::kOne == 0 && y.raw % Fixed::kOne == 0;
  const int64_t step = whole ? Fixed::kOne : 1;
  writer.Integer(static_cast<uint8_t>((effect.time != last ? kHasTime : 0) |
                                      (x.raw != 0 ? kHasX : 0) | (y.raw != 0 ? kHasY : 0) |
                                      (whole ? kWhole : 0)));
  if (effect.time != last) {
    writer.Varint(static_cast<uint64_t>(effect.time.count) - static_cast<uint64_t>(last.count));
  }
  writer.Varint(effect.order);
  if (x.raw != 0) writer.Signed(x.raw / step);
  if (y.raw != 0) writer.Signed(y.raw / step);
}

Effect ReadTimedEffect(Flicks last, ByteReader& reader) {
  const unsigned flags = reader.Integer<uint8_t>();
  if (flags > kEffectFlags) reader.Fail();
  const int64_t step = (flags & kWhole) != 0 ? Fixed::kOne : 1;
  const uint64_t later = (flags & kHasTime) != 0 ? reader.Varint() : 0;
  Effect effect{.time = {static_cast<int64_t>(static_cast<uint64_t>(last.count) + later)}};
  effect.order = reader.Varint();
  if ((flags & kHasX) != 0) effect.value.x = ReadCoordinate(step, reader);
  if ((flags & kHasY) != 0) effect.value.y = ReadCoordinate(step, reader);
  return effect;
}

void WriteEffects(const std::vector<Effect>& effects, ByteWriter& writer) {
  const bool timed = std::ranges::all_of(effects, [](const Effect& effect) {
    return effect == Effect{.value = effect.value, .time = effect.time, .order = effect.order};
  });
  if (timed) writer.Varint(kTimedList);
  writer.Varint(effects.size());
  Flicks last;
  for (const Effect& effect : effects) {
    if (timed) {
      WriteTimedEffect(effect, std::exchange(last, effect.time), writer);
    } else {
      WriteRules1Effect(effect, writer);
    }
  }
}

void ReadEffects(ByteReader& reader, std::vector<Effect>& effects) {
  const uint64_t head = reader.Varint();
  const bool timed = head == kTimedList;
  for (uint64_t left = timed ? reader.Varint() : head; left > 0 && reader.ok(); --left) {
    const Flicks last = effects.empty() ? Flicks{} : effects.back().time;
    effects.push_back(timed ? ReadTimedEffect(last, reader) : ReadRules1Effect(reader));
  }
}

void WritePresence(const std::vector<Presence>& list, ByteWriter& writer) {
  const bool timed = std::ranges::any_of(list, [](const Presence& one) { return one.early != 0; });
  if (timed) writer.Varint(kTimedList);
  writer.Varint(list.size());
  for (const Presence& presence : list) {
    writer.Varint(uint64_t{presence.seat.index} << 1U | (presence.present ? 1U : 0U));
    if (timed) writer.Varint(presence.early);
  }
}

void ReadPresence(ByteReader& reader, std::vector<Presence>& list) {
  const uint64_t head = reader.Varint();
  const bool timed = head == kTimedList;
  for (uint64_t left = timed ? reader.Varint() : head; left > 0 && reader.ok(); --left) {
    const uint64_t packed = reader.Varint(uint64_t{UINT32_MAX} << 1U | 1U);
    list.push_back({Seat{static_cast<uint32_t>(packed >> 1U)}, (packed & 1U) != 0,
                    timed ? reader.Varint32() : 0});
  }
}

uint32_t ReadEarly(unsigned flags, ByteReader& reader) {
  const unsigned high = flags >> kMessageFlagBits;
  if ((flags & (kExact | kThousandths)) == kThousandths) {
    return (high << 8U | reader.Integer<uint8_t>()) * kThousandth;
  }
  if (flags >= kThousandths) reader.Fail();
  return (flags & kExact) != 0 ? reader.Varint32()
                               : reader.Integer<uint8_t>() * kTwoHundredFiftySixth;
}

}  // namespace

Message Quantise(Message message) {
  for (Vec2* point : {&message.aim, &message.aim_end}) {
    point->x.raw -= point->x.raw % kAimStep;
    point->y.raw -= point->y.raw % kAimStep;
  }
  return message;
}

void WriteMessage(const Message& message, ByteWriter& writer) {
  const bool exact = message.early % kThousandth != 0 || message.early >= kTimePerFrame ||
                     Quantise(message) != message;
  const uint32_t thousandths = message.early / kThousandth;
  const unsigned flags = (message.release ? kRelease : 0) | (message.aim != Vec2{} ? kHasAim : 0) |
                         (message.target != UnitHandle{} ? kHasTarget : 0) |
                         (message.unit != UnitHandle{} ? kHasUnit : 0) |
                         (exact ? kExact : kThousandths | thousandths >> 8U << kMessageFlagBits);
  const unsigned rare =
      (message.aim_end != Vec2{} ? kHasAimEnd : 0) | (message.choice ? kHasChoice : 0);
  if (rare != 0) writer.Integer(static_cast<uint8_t>(kPreamble | rare));
  writer.Integer(static_cast<uint8_t>(flags));
  writer.Varint(message.name.index);
  if (exact) {
    writer.Varint(message.early);
  } else {
    writer.Integer(static_cast<uint8_t>(thousandths));
  }
  if ((flags & kHasAim) != 0) WriteVector(message.aim, exact ? 1 : kAimStep, writer);
  if ((flags & kHasTarget) != 0) WriteHandle(message.target, writer);
  if ((flags & kHasUnit) != 0) WriteHandle(message.unit, writer);
  if ((rare & kHasAimEnd) != 0) WriteVector(message.aim_end, exact ? 1 : kAimStep, writer);
  if ((rare & kHasChoice) != 0) writer.Varint(message.choice.index);
}

Message ReadMessage(Seat seat, ByteReader& reader) {
  unsigned flags = reader.Integer<uint8_t>();
  unsigned rare = 0;
  if (flags > kPreamble && flags <= (kPreamble | kHasAimEnd | kHasChoice)) {
    rare = std::exchange(flags, reader.Integer<uint8_t>());
  }
  const bool exact = (flags & kExact) != 0;
  Message message;
  message.seat = seat;
  message.release = (flags & kRelease) != 0;
  message.name.index = reader.Varint32();
  message.early = ReadEarly(flags, reader);
  if ((flags & kHasAim) != 0) message.aim = ReadVector(exact ? 1 : kAimStep, reader);
  if ((flags & kHasTarget) != 0) message.target = ReadHandle(reader);
  if ((flags & kHasUnit) != 0) message.unit = ReadHandle(reader);
  if ((rare & kHasAimEnd) != 0) message.aim_end = ReadVector(exact ? 1 : kAimStep, reader);
  if ((rare & kHasChoice) != 0) message.choice.index = reader.Varint32();
  return message;
}

void EncodeFrame(const Frame& frame, std::vector<uint8_t>& bytes) {
  ByteWriter writer(bytes);
  writer.Varint(uint64_t{frame.messages.size()} << kFrameFlagBits |
                (frame.presence.empty() ? 0 : kHasPresence) |
                (frame.effects.empty() ? 0 : kHasEffects));
  if (!frame.presence.empty()) WritePresence(frame.presence, writer);
  if (!frame.effects.empty()) WriteEffects(frame.effects, writer);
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
  if ((head & kHasPresence) != 0) ReadPresence(reader, frame.presence);
  if ((head & kHasEffects) != 0) ReadEffects(reader, frame.effects);
  for (uint64_t left = head >> kFrameFlagBits; left > 0 && reader.ok(); --left) {
    const Seat seat{reader.Varint32()};
    frame.messages.push_back(ReadMessage(seat, reader));
  }
  return reader.finished();
}

}  // namespace tickgate
