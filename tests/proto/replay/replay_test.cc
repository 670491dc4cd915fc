#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "proto/codec/byte_codec.h"
#include "proto/replay/compact.h"
#include "proto/replay/player.h"
#include "proto/replay/recut.h"
#include "sim/core/random.h"
#include "tests/proto/replay/record.h"

namespace tickgate {
namespace {

const Registry& Builtins() {
  static const Registry registry;
  return registry;
}

std::vector<uint8_t> Compacted(Bytes journal) {
  std::vector<uint8_t> replay;
  const auto error = CompactReplay(journal, [&](Bytes piece) {
    ByteWriter(replay).Raw(piece);
    return std::nullopt;
  });
  EXPECT_FALSE(error) << error->message;
  return replay;
}

// Empty if it verifies.
std::string FlawOf(Bytes file) {
  Result<ReplayPlayer> player = ReplayPlayer::Open(file, Builtins());
  if (!player.ok()) return player.error().message;
  while (player->Step()) {
  }
  return player->end() ? "" : player->error()->message;
}

// The same without simulating, which is quick enough to try on every byte.
bool ReadsToItsEnd(Bytes file) {
  Result<ReplayReader> reader = ReplayReader::Open(file);
  while (reader.ok()) {
    const Result<Record> record = reader->Next();
    if (!record.ok()) break;
    if (std::holds_alternative<EndRecord>(*record)) return true;
  }
  return false;
}

TEST(Replay, AJournalAndItsCompactedReplayGiveEveryChecksumOfTheMatch) {
  const RecordedMatch match = RecordFight(1000);
  const std::vector<uint8_t> replay = Compacted(match.journal);
  EXPECT_LT(replay.size(), match.journal.size() / 2);
  for (const Bytes file : {Bytes(match.journal), Bytes(replay)}) {
    Result<ReplayPlayer> player = ReplayPlayer::Open(file, Builtins());
    ASSERT_TRUE(player.ok()) << player.error().message;
    std::vector<uint64_t> checksums = {player->simulation().Checksum()};
    while (player->Step()) checksums.push_back(player->simulation().Checksum());
    EXPECT_EQ(checksums, match.checksums);
    ASSERT_TRUE(player->end());
    EXPECT_EQ(player->end()->next_frame.value, 1000);
  }
}

TEST(Replay, SeekingEitherWayGivesTheWorldOfThatFrame) {
  const RecordedMatch match = RecordFight(500, /*hz=*/5);
  const std::vector<uint8_t> replay = Compacted(match.journal);
  Result<ReplayPlayer> player = ReplayPlayer::Open(replay, Builtins());
  std::vector<int64_t> frames = {500, 0, 150, 149, 151, 300};
  for (Random random{1}; frames.size() < 20;)
    frames.push_back(static_cast<int64_t>(random.Below(501)));
  for (const int64_t frame : frames) {
    ASSERT_TRUE(player->Seek({frame})) << frame;
    EXPECT_EQ(player->simulation().Checksum(), match.checksums[frame]) << frame;
  }
  EXPECT_FALSE(player->Seek({501}));
  EXPECT_FALSE(player->error());
}

TEST(Replay, SeekingSimulatesNothingBeforeTheNearestSnapshot) {
  BotMatch match(1, /*hz=*/1);
  Recorder recorder;
  recorder.writer().Write(HeaderFor(match.simulation().setup()));
  const std::vector<uint8_t> undecodable(40, 0xff);
  for (int frame = 0; frame < 40; ++frame) {
    const std::vector<uint8_t> encoded = Encoded(match.Step());
    recorder.Append(frame < 30 ? undecodable : encoded, {}, match.simulation());
  }
  Result<ReplayPlayer> player = ReplayPlayer::Open(recorder.writer().pending(), Builtins());
  ASSERT_TRUE(player->Seek({40}));
  EXPECT_EQ(player->simulation().Checksum(), match.simulation().Checksum());
  EXPECT_FALSE(player->Seek({29}));
  EXPECT_EQ(player->error()->message, "frame 0 is malformed");
}

TEST(Replay, ASnapshotThatCannotBeRestoredIsOnlyAMissedShortcut) {
  BotMatch match(1);
  Recorder recorder;
  recorder.writer().Write(HeaderFor(match.simulation().setup()));
  for (int frame = 0; frame < 20; ++frame) {
    recorder.Append(Encoded(match.Step()), {}, match.simulation());
    const std::vector<uint8_t> other_layout(64, 1);
    recorder.writer().Write(SnapshotRecord{{frame + 1}, match.simulation().Digest(), other_layout});
  }
  Result<ReplayPlayer> player = ReplayPlayer::Open(recorder.writer().pending(), Builtins());
  ASSERT_TRUE(player->Seek({20}));
  EXPECT_EQ(player->simulation().Checksum(), match.simulation().Checksum());
}

TEST(Replay, NoByteCanChangeUnnoticed) {
  std::vector<uint8_t> replay = Compacted(RecordFight(10).journal);
  ASSERT_TRUE(ReadsToItsEnd(replay));
  for (size_t at = 0; at < replay.size(); ++at) {
    const auto bit = static_cast<uint8_t>(1U << (at % 8));
    replay[at] ^= bit;
    ASSERT_FALSE(ReadsToItsEnd(replay)) << at;
    replay[at] ^= bit;
  }
}

TEST(Replay, OneThatIsCutShortOrLengthenedFails) {
  std::vector<uint8_t> replay = Compacted(RecordFight(10).journal);
  for (size_t size = 0; size < replay.size(); ++size) {
    ASSERT_FALSE(ReadsToItsEnd(Bytes(replay).first(size))) << size;
  }
  EXPECT_EQ(FlawOf(replay), "");
  replay.push_back(0);
  EXPECT_EQ(FlawOf(replay), "there are bytes after its end");
}

TEST(Replay, WellFormedFramesThatGiveAnotherWorldFailWithinASecond) {
  BotMatch match(1);
  Recorder recorder;
  recorder.writer().Write(HeaderFor(match.simulation().setup()));
  for (int index = 0; index < 90; ++index) {
    Frame frame = match.Step();
    if (index >= 30) frame.messages.clear();
    recorder.Append(Encoded(frame), {}, match.simulation());
  }
  recorder.Finish(EndReason::kTimeUp, match.simulation());
  EXPECT_EQ(FlawOf(recorder.writer().pending()),
            "after 60 frames the world isn't the one that was recorded");
}

TEST(Replay, AnEndAtAnotherTimeFails) {
  BotMatch match(1);
  Recorder recorder;
  recorder.writer().Write(HeaderFor(match.simulation().setup()));
  for (int frame = 0; frame < 3; ++frame) {
    recorder.Append(Encoded(match.Step()), {}, match.simulation());
  }
  recorder.writer().Write(EndRecord{{3}, match.simulation().Digest(), EndReason::kStopped, {1}});
  EXPECT_EQ(FlawOf(recorder.writer().pending()), "it doesn't end at the time that was recorded");
}

TEST(Replay, TheHeaderKeepsALengthAndAllOfEachPlacement) {
  tickgate::Setup setup = BotMatch(1).simulation().setup();
  for (const Flicks length : {Flicks{}, Flicks{12'345}, kMaxFlicks}) {
    setup.length = length;
    ReplayWriter writer(Compression::kNone);
    writer.Write(HeaderFor(setup));
    EXPECT_TRUE(ReplayReader::Open(writer.pending())->header().setup == setup);
    setup.units[1].key = ~uint64_t{0};
    setup.units[0].facing = {{-3}, {4}};
    setup.units[1].values = {{{0}, {-7}}};
  }
}

TEST(Replay, ARecutIsHeldToTheRecordedDigest) {
  BotMatch match(1);
  Recorder recorder;
  recorder.writer().Write(HeaderFor(match.simulation().setup()));
  for (int index = 0; index < 20; ++index) {
    Frame frame = match.Step();
    if (index >= 10) frame.messages.clear();
    recorder.Append(Encoded(frame), {}, match.simulation());
  }
  recorder.Finish(EndReason::kStopped, match.simulation());
  EXPECT_EQ(FlawOf(*RecutReplay(recorder.writer().pending(), 60)),
            "after 39 frames the world isn't the one that was recorded");
  EXPECT_EQ(FlawOf(*RecutReplay(RecordFight(20).journal, 60)), "");
  EXPECT_FALSE(RecutReplay(RecordFight(1).journal, 0).ok());
}

TEST(Replay, AMissingFrameIsRefused) {
  ReplayWriter writer(Compression::kNone);
  writer.Write(HeaderFor(BotMatch(1).simulation().setup()));
  const size_t offset = writer.offset();
  const std::vector<uint8_t> empty = Encoded({});
  writer.Write(FramesRecord{.first = {1}, .frames = {empty}});
  EXPECT_EQ(FlawOf(writer.pending()),
            "the record at byte " + std::to_string(offset) + " is malformed");
}

TEST(Replay, OtherVersionsAreRefusedByName) {
  HeaderRecord header = HeaderFor(BotMatch(1).simulation().setup());
  header.setup.rules = 99;
  ReplayWriter writer(Compression::kNone);
  writer.Write(header);
  EXPECT_EQ(FlawOf(writer.pending()),
            "its setup can't be used: the match has rules version 99, and this program has up to "
            "version " +
                std::to_string(kRulesVersion));
  std::vector<uint8_t> newer = RecordFight(1).journal;
  newer[8] = 77;
  EXPECT_TRUE(FlawOf(newer).starts_with("its format is version 77"));
}

TEST(Replay, AStateDumpOpensAtItsFrame) {
  BotMatch match(1);
  match.Play(45);
  std::vector<uint8_t> state;
  match.simulation().Save(Side::kClient, state);
  const auto dump = EncodeStateDump(HeaderFor(match.simulation().setup()), {45}, state);
  Result<ReplayPlayer> player = ReplayPlayer::Open(dump, Builtins());
  ASSERT_TRUE(player.ok()) << player.error().message;
  EXPECT_EQ(player->simulation().next_frame().value, 45);
  EXPECT_EQ(player->simulation().Checksum(), match.simulation().Checksum());
  EXPECT_FALSE(player->Step());
}

}  // namespace
}  // namespace tickgate
