#include <vector>

#include <gtest/gtest.h>

#include "proto/codec/byte_codec.h"
#include "proto/codec/compression.h"
#include "proto/codec/frame_codec.h"
#include "proto/common/stamps.h"
#include "proto/link/link.h"
#include "proto/link/packet.h"
#include "proto/link/secrets.h"
#include "proto/token.h"
#include "proto/wire/control.h"
#include "proto/wire/records.h"
#include "sim/core/random.h"

namespace tickgate {
namespace {

// Of every size, since varints have a case for each.
template <typename T>
T Any(Random& random) {
  const uint64_t bits = random.Next();
  const uint64_t value = bits >> random.Below(64);
  return static_cast<T>(random.Below(4) == 0 ? ~value : value);
}

Vec2 AnyVector(Random& random) { return {{Any<int64_t>(random)}, {Any<int64_t>(random)}}; }
UnitHandle AnyUnit(Random& random) { return {Any<uint32_t>(random), Any<uint32_t>(random)}; }

Message AnyMessage(Random& random) {
  Message message{{Any<uint32_t>(random)}, {Any<uint32_t>(random)}, random.Below(2) == 0,
                  Any<uint32_t>(random),   AnyVector(random),       AnyUnit(random),
                  AnyUnit(random)};
  if (random.Below(2) == 0) message.early = random.Below(1000) * (kTimePerFrame / 1000);
  if (random.Below(3) == 0) message.aim_end = AnyVector(random);
  if (random.Below(3) == 0) message.choice = {Any<uint32_t>(random)};
  return random.Below(2) == 0 ? message : Quantise(message);
}

Frame AnyFrame(Random& random) {
  Frame frame{{Any<uint16_t>(random)}};
  while (random.Below(2) == 0) {
    frame.presence.push_back({{Any<uint32_t>(random)},
                              random.Below(2) == 0,
                              random.Below(2) == 0 ? 0 : Any<uint32_t>(random)});
  }
  while (random.Below(4) != 0) frame.messages.push_back(AnyMessage(random));
  while (random.Below(2) == 0) {
    const Vec2 whole{Fixed::FromInt(Any<int8_t>(random)), Fixed::FromInt(Any<int8_t>(random))};
    frame.effects.push_back({.value = random.Below(2) == 0 ? whole : AnyVector(random),
                             .time = {random.Below(2) == 0 ? 0 : Any<int64_t>(random)},
                             .order = Any<uint64_t>(random)});
  }
  if (!frame.effects.empty()) return frame;
  // Those of rules 1.
  while (random.Below(2) == 0) {
    frame.effects.push_back({Any<uint32_t>(random),
                             {Any<uint32_t>(random)},
                             Any<uint32_t>(random),
                             Any<uint32_t>(random),
                             AnyUnit(random),
                             AnyUnit(random),
                             AnyVector(random),
                             {AnyUnit(random), AnyUnit(random), AnyVector(random),
                              Any<uint32_t>(random), Any<int32_t>(random)}});
  }
  return frame;
}

TEST(FrameCodec, EveryFrameComesBackAndNoPartOfOneIsAFrame) {
  Random random{1};
  Frame decoded;
  for (int round = 0; round < 500; ++round) {
    const Frame frame = AnyFrame(random);
    std::vector<uint8_t> bytes;
    EncodeFrame(frame, bytes);
    ASSERT_TRUE(DecodeFrame(bytes, frame.number, decoded));
    ASSERT_TRUE(decoded == frame);
    ASSERT_FALSE(DecodeFrame(Bytes(bytes).first(random.Below(bytes.size())), {}, decoded));
    bytes.push_back(0);
    ASSERT_FALSE(DecodeFrame(bytes, {}, decoded));
  }
}

TEST(FrameCodec, AnEmptyFrameIsOneByteAndAPressFourMore) {
  std::vector<uint8_t> bytes;
  EncodeFrame({}, bytes);
  EXPECT_EQ(bytes, (std::vector<uint8_t>{0}));
  bytes.clear();
  EncodeFrame({.messages = {{.seat = {3}, .name = {5}, .early = kTimePerFrame / 2}}}, bytes);
  EXPECT_EQ(bytes, (std::vector<uint8_t>{4, 3, 32 + 64, 5, 500 - 256}));
}

TEST(FrameCodec, AnEffectAtTheTimeOfTheLastTakesThreeBytes) {
  const Effect found{.value = {kFixedOne, {}}, .time = {kFlicksPerSecond * 600}};
  Frame frame{.effects = {found}};
  std::vector<uint8_t> one;
  EncodeFrame(frame, one);
  EXPECT_EQ(one.size(), 12U);
  frame.effects.push_back({.value = found.value, .time = found.time, .order = 1});
  std::vector<uint8_t> two;
  EncodeFrame(frame, two);
  EXPECT_EQ(two.size(), one.size() + 3);
}

TEST(FrameCodec, AStoredTimestampIn256thsIsRead) {
  Frame frame;
  ASSERT_TRUE(DecodeFrame(std::vector<uint8_t>{4, 3, 0, 5, 255}, {}, frame));
  EXPECT_EQ(frame.messages.at(0).early, kTimePerFrame / 256 * 255);
}

TEST(FrameCodec, FlagsThatContradictEachOtherAreRefused) {
  Frame frame;
  for (const uint8_t flags : {16 + 32, 16 + 64, 128}) {
    EXPECT_FALSE(DecodeFrame(std::vector<uint8_t>{4, 3, flags, 5, 0}, {}, frame)) << int{flags};
  }
  EXPECT_TRUE(DecodeFrame(std::vector<uint8_t>{2, 0, 1, 0, 0}, {}, frame));
  EXPECT_FALSE(DecodeFrame(std::vector<uint8_t>{2, 0, 1, 16, 0}, {}, frame));
}

TEST(Stamps, EveryMillisecondIsKeptAndTakesTheSameBytesAtEveryRate) {
  Random random{3};
  for (int32_t hz = kMinHz; hz <= kMaxHz; ++hz) {
    for (int round = 0; round < 20; ++round) {
      const Flicks stamp{static_cast<int64_t>(random.Below(kMaxSeconds * 1000)) * kStampGrid.count};
      const FrameNumber frame = FrameAt(stamp, hz);
      const Flicks within{static_cast<int64_t>(random.Below(kStampGrid.count))};
      const uint32_t early = EarlyOnGrid(stamp + within, frame, hz);
      ASSERT_EQ(StampOf(frame, early, hz), stamp) << hz;
      std::vector<uint8_t> bytes;
      EncodeFrame({.messages = {{.seat = {0}, .name = {0}, .early = early}}}, bytes);
      ASSERT_EQ(bytes.size(), 5U) << hz;
    }
  }
}

TEST(Stamps, ATimeOutsideItsFrameGetsTheNearestThatTheFrameHas) {
  const auto milliseconds = [](Flicks time, FrameNumber frame) {
    return StampOf(frame, EarlyOnGrid(time, frame, 30), 30).count / kStampGrid.count;
  };
  EXPECT_EQ(milliseconds({}, {2}), 34);
  EXPECT_EQ(milliseconds(kMaxFlicks, {2}), 66);
  EXPECT_EQ(milliseconds({}, {4}), 101);
  EXPECT_EQ(milliseconds(kMaxFlicks, {0}), 0);
}

TEST(Stamps, RealTimeBecomesTheNearestFlickOfAMatch) {
  EXPECT_EQ(ToFlicks(Duration(333'333'333)).count, kFlicksPerSecond / 3);
  EXPECT_EQ(ToFlicks(Duration::min()), Flicks{});
  EXPECT_EQ(ToFlicks(Duration::max()), kMaxFlicks);
}

TEST(Records, EveryInputFitsItsLimitAndComesBack) {
  Random random{2};
  for (int round = 0; round < 1000; ++round) {
    const Input input{{Any<uint32_t>(random)}, AnyMessage(random)};
    std::vector<uint8_t> bytes;
    ByteWriter writer(bytes);
    WriteInput(input, writer);
    ASSERT_LE(bytes.size(), kMaxInputBytes);
    ASSERT_TRUE(ReadInput(input.message.seat, bytes) == input);
  }
}

TEST(Records, ReceiptsAreCutToTheirRoom) {
  std::vector<Fate> fates;
  fates.reserve(100);
  for (uint32_t i = 0; i < 100; ++i) fates.push_back({70'000 + i * i, static_cast<Refusal>(i % 5)});
  std::vector<uint8_t> bytes;
  std::vector<Fate> read;
  WriteReceipts(90'000, fates, SIZE_MAX, bytes);
  EXPECT_EQ(ReadReceipts(bytes, read), 90'000U);
  EXPECT_TRUE(read == fates);

  WriteReceipts(90'000, fates, 40, bytes);
  EXPECT_LE(bytes.size(), 40U);
  ASSERT_TRUE(ReadReceipts(bytes, read));
  EXPECT_GT(read.size(), 10U);
  EXPECT_TRUE(std::equal(read.begin(), read.end(), fates.begin()));
  EXPECT_FALSE(ReadReceipts(std::vector<uint8_t>{0, 7}, read));
}

TEST(Counters, WideningFindsTheNearestNumber) {
  EXPECT_EQ(Widen(2, 16, 65'535), 65'538U);
  EXPECT_EQ(Widen(65'535, 16, 65'538), 65'535U);
  EXPECT_EQ(Widen(65'535, 16, 3), 65'535U);
  EXPECT_EQ(Widen(5, 32, (uint64_t{7} << 32U) - 9), (uint64_t{7} << 32U) + 5);
}

TEST(Counters, AFramesDeadlineIsInThatFrameForAWeekAtEveryRate) {
  for (int32_t hz = kMinHz; hz <= kMaxHz; ++hz) {
    for (const int64_t frame : {int64_t{1}, int64_t{70'001}, kMaxSeconds * hz - 1}) {
      ASSERT_EQ(FramesIn(DurationOf(frame, hz), hz), frame);
      ASSERT_EQ(FramesIn(DurationOf(frame, hz) - Duration(1), hz), frame - 1);
    }
  }
}

TEST(Packets, TheFullestStillFitADatagram) {
  const std::vector<uint8_t> filler(kPacketRoom, 1);
  SecureLink client(SecureLink::End::kClient, {}, {});
  SecureLink server(SecureLink::End::kServer, {}, {});
  PacketWriter writer;
  PacketBuffer sealed;
  PacketBuffer opened;
  for (size_t a = 1; a <= 8; ++a) {
    for (size_t b = 1; b <= 8; ++b) {
      const Bytes all = filler;
      const Bytes down = server.Seal(
          writer.Write(ServerPacket{
              1, 2, 3, 4, 5, 6, {7, all.subspan(a + b)}, {8, all.first(a)}, all.first(b)}),
          sealed);
      const auto from_server = ReadServerPacket(client.Open(down, opened).payload);
      ASSERT_TRUE(from_server);
      EXPECT_EQ(from_server->frames.bytes.size(), kPacketRoom - a - b);
      EXPECT_EQ(from_server->control.offset, 8U);

      const Bytes up = client.Seal(
          writer.Write(ClientPacket{
              1, 2, 3, 4, 5, 6, {7, all.subspan(a)}, {8, all.first(a)}, 9, CloseReason::kLeft}),
          sealed);
      const auto from_client = ReadClientPacket(server.Open(up, opened).payload);
      ASSERT_TRUE(from_client);
      EXPECT_EQ(from_client->path_proof, 9U);
      EXPECT_EQ(from_client->close, CloseReason::kLeft);
    }
  }
}

TEST(Packets, AnUnknownCloseReasonIsRefused) {
  PacketWriter writer;
  const Bytes bytes = writer.Write(ServerPacket{.close = static_cast<CloseReason>(10)});
  EXPECT_FALSE(ReadServerPacket(std::vector(bytes.begin(), bytes.end())));
}

TEST(Notices, EachComesBack) {
  tickgate::Setup setup{60, 99, 1, {{{2}, 3, {{-4}, {5}}, ~0ULL}, {}}, false, 7, {12'345}};
  setup.units[0].facing = {{-1}, {2}};
  setup.units[1].values = {{{0}, {-7}}, {{300}, {INT64_MAX}}};
  for (const Notice& notice : std::vector<Notice>{
           Welcome{{0}, setup, 100, 70'000, {1, 2}}, Welcome{{}, setup, 100},
           Timetable{Phase::kPaused, std::chrono::microseconds(-5)}, Sync{{8}, 1ULL << 40U, {3}},
           Finale{EndReason::kAbandoned, {9}, ~0ULL, 4}, Divergence{{6}, {7}}}) {
    EXPECT_TRUE(DecodeNotice(EncodeNotice(notice)) == notice) << notice.index();
  }
}

TEST(Notices, NumbersOutOfRangeAreRefused) {
  for (const Notice& notice : std::vector<Notice>{
           Welcome{.setup = {.hz = 0}}, Welcome{.seat = {2}, .setup = {.seats = 2}},
           Welcome{.setup = {.seats = kMaxSeats + 1}}, Timetable{static_cast<Phase>(4)},
           Timetable{.origin = std::chrono::microseconds::min()}, Sync{{-1}}, Sync{{}, ~0ULL},
           Finale{static_cast<EndReason>(4)}, Divergence{{INT64_MAX}}}) {
    EXPECT_FALSE(DecodeNotice(EncodeNotice(notice))) << notice.index();
  }
  EXPECT_FALSE(DecodeNotice({}));
}

TEST(Compression, ABombOrADamagedBlobIsRefused) {
  const std::vector<uint8_t> zeros(1'000'000);
  Compressor compressor;
  const Bytes small = compressor.Compress(zeros);
  EXPECT_LT(small.size(), 100U);
  EXPECT_TRUE(Decompress(small) == zeros);
  EXPECT_FALSE(Decompress(small, zeros.size() - 1));
  EXPECT_FALSE(Decompress(small.first(small.size() - 1)));
  EXPECT_FALSE(Decompress({}));
}

TEST(Token, ItComesBackFromTextAndDamageIsNamed) {
  const ConnectToken token{"[::1]:7777", {~0ULL}, 12, RandomKey()};
  const std::string text = EncodeToken(token);
  EXPECT_TRUE(*DecodeToken(text) == token);
  EXPECT_EQ(text.find_first_of("+/=\"\\ "), std::string::npos);
  EXPECT_EQ(DecodeToken("hello").error().message, "not a connect token: it must begin with tg1.");
  EXPECT_EQ(DecodeToken(text + "!").error().message, "the connect token is damaged");
  EXPECT_EQ(DecodeToken(text.substr(0, 24)).error().message, "the connect token is cut short");
}

}  // namespace
}  // namespace tickgate
