#include <algorithm>

#include <gtest/gtest.h>

#include "tests/system/harness/system.h"

namespace tickgate::testing {
namespace {

using namespace std::chrono_literals;

MatchConfig Checkpointed(uint32_t seats, Duration length) {
  MatchConfig config = Config(seats, 30, length);
  config.checkpoint_interval = 1s;
  return config;
}

void ExpectFinished(System& system) {
  EXPECT_EQ(system.Finish(), "");
  EXPECT_TRUE(system.reports.empty());
  for (const auto& player : system.players)
    EXPECT_EQ(player->close_reason(), CloseReason::kFinished);
}

// From the first handshake to past the first checkpoint, it dies before each write and each send.
TEST(Recovery, AKillAtAnyPointChangesNoFrameAndRepeatsNoInput) {
  for (int operations = 1; operations < 120; ++operations) {
    System system(Checkpointed(2, 3s), operations);
    system.Kill(operations);
    for (const uint32_t seat : {0, 1}) system.Join(seat, {.inputs_per_second = 40});
    ASSERT_TRUE(system.RunUntil([&] { return !system.server_is_up(); }));
    system.RunFor(100ms);
    ASSERT_FALSE(system.Restart());
    SCOPED_TRACE(operations);
    ExpectFinished(system);
  }
}

// The frames of a match of two bots, whose server is killed at that frame.
std::vector<std::vector<uint8_t>> FramesOfBots(const std::string& pack, size_t killed_at,
                                               bool keeps_checkpoint) {
  MatchConfig config = Config(2, 30, 6s, LoadOrDie(pack));
  config.checkpoint_interval = 1s;
  config.bots = {{0}, {1}};
  System system(config);
  if (killed_at != 0) {
    system.RunUntil([&] { return system.disk.frames.size() >= killed_at; });
    system.Kill();
    if (!keeps_checkpoint) {
      system.disk.checkpoint.clear();
      system.disk.checkpoint_frame = 0;
    }
    EXPECT_FALSE(system.Restart());
  }
  EXPECT_TRUE(system.RunUntil([&] { return system.ended.has_value(); }));
  std::vector<std::vector<uint8_t>> frames;
  frames.reserve(system.disk.frames.size());
  for (const SavedMatch::Entry& entry : system.disk.frames) frames.push_back(entry.encoded);
  return frames;
}

TEST(Recovery, APacksBotsPlayOnAsIfTheServerHadNeverStopped) {
  for (const char* pack : {"tests/server/match/counting_bot.yaml", "examples/fighter"}) {
    const auto unbroken = FramesOfBots(pack, 0, true);
    EXPECT_GT(std::ranges::count_if(unbroken, [](const auto& frame) { return frame.size() > 1; }),
              9);
    for (const size_t frame : {10, 60, 77, 119}) {
      EXPECT_EQ(FramesOfBots(pack, frame, true), unbroken) << pack << " at " << frame;
    }
    EXPECT_EQ(FramesOfBots(pack, 77, false), unbroken) << pack;
  }
}

TEST(Recovery, AMatchOfRules1GoesOnUnderThemWithItsEffectsAFrameLate) {
  MatchConfig config = Checkpointed(3, 10s);
  config.setup.rules = 1;
  System system(config);
  system.Start({.path = {.delay = 30ms}, .inputs_per_second = 20, .predict = true});
  system.RunFor(3500ms);
  system.Kill();
  const size_t killed_at = system.disk.frames.size();
  ASSERT_FALSE(system.Restart());
  ExpectFinished(system);
  Simulation server(config.pack, config.setup, Side::kServer);
  size_t effects = 0;
  for (size_t number = 0; number < system.disk.frames.size(); ++number) {
    const Frame frame = system.disk.FrameAt(number);
    ASSERT_TRUE(std::ranges::equal(frame.effects, server.effects())) << number;
    server.Step(frame);
    if (number > killed_at) effects += frame.effects.size();
  }
  EXPECT_GT(effects, 0U);
  EXPECT_EQ(server.Checksum(), system.ended->checksum);
}

TEST(Recovery, ClientsAreBackWithinTwoSecondsOnANewClockAndKeepTheirSeats) {
  System system(Checkpointed(3, 20s));
  system.Start({.path = {.delay = 30ms}});
  system.RunFor(5500ms);
  system.Kill();
  const size_t frames = system.disk.frames.size();
  system.RunFor(20s);
  ASSERT_FALSE(system.Restart());
  EXPECT_EQ(system.status().next_frame.value, frames);
  EXPECT_EQ(system.status().checksum, system.disk.checksums.back());
  system.RunFor(600ms);
  EXPECT_NEAR(system.disk.frames.size(), frames + 18, 1);
  for (const auto& player : system.players) {
    EXPECT_TRUE(player->joined());
    EXPECT_LE(player->session().InputFrame(player->now()).value,
              std::ssize(system.disk.frames) + 2);
  }
  ExpectFinished(system);
  for (size_t frame = 1; frame < system.disk.frames.size(); ++frame) {
    ASSERT_TRUE(system.disk.FrameAt(frame).presence.empty()) << frame;
  }
}

TEST(Recovery, TheServersOwnStateSurvives) {
  const auto final_checksum = [](uint32_t rules, bool killed) {
    MatchConfig config = Checkpointed(1, 3s);
    config.setup.rules = rules;
    System system(config);
    system.Start({.inputs_per_second = 0});
    // So that the effect is in the first frame after the checkpoint. Rules 1 send it a frame late.
    const size_t frames = rules == 1 ? 26 : 27;
    system.RunUntil([&] { return system.players[0]->confirmed.size() == frames; });
    system.players[0]->Press("gamble");
    system.RunUntil([&] { return system.disk.frames.size() == 30; });
    if (killed) system.Restart();
    system.Finish();
    EXPECT_FALSE(system.disk.FrameAt(30).effects.empty());
    return system.ended->checksum;
  };
  for (const uint32_t rules : {1U, kRulesVersion}) {
    EXPECT_EQ(final_checksum(rules, true), final_checksum(rules, false)) << rules;
  }
}

TEST(Recovery, EachSeatsCountsOfInputsSurvive) {
  System system(Checkpointed(2, 20s));
  system.Start({.inputs_per_second = 60});
  system.RunFor(1100ms);
  // The path slows suddenly, so inputs miss their frames until the client has learnt of it.
  system.players[1]->SetPath({.delay = 150ms});
  system.RunFor(800ms);
  ASSERT_EQ(system.disk.checkpoint_frame, 30U);
  const std::vector<SeatStatus> before = system.status().seats;
  ASSERT_GT(before[1].inputs_late, before[0].inputs_late);
  ASSERT_FALSE(system.Restart());
  for (const size_t seat : {0, 1}) {
    EXPECT_EQ(system.status().seats[seat].inputs_applied, before[seat].inputs_applied);
    EXPECT_EQ(system.status().seats[seat].inputs_late, before[seat].inputs_late);
  }
}

TEST(Recovery, APausedMatchStaysPausedAndAKickStands) {
  System system(Checkpointed(2, 5s));
  system.Start();
  system.RunFor(1s);
  system.server().Kick(kMatch, Seat{1}, system.now());
  system.server().Pause(kMatch, system.now());
  ASSERT_FALSE(system.Restart());
  const Player& kicked = system.Join(1);
  system.RunFor(3s);
  EXPECT_EQ(system.status().phase, Phase::kPaused);
  EXPECT_TRUE(system.players[0]->joined());
  EXPECT_EQ(kicked.close_reason(), CloseReason::kKicked);
  EXPECT_TRUE(system.server().Resume(kMatch, system.now()));
  EXPECT_EQ(system.Finish(), "");
}

TEST(Recovery, AfterAPowerCutClientsGoBackToWhatTheDiskKept) {
  System system(Checkpointed(2, 10s));
  system.Start();
  system.RunFor(2s);
  const Disk kept = system.disk;
  system.RunFor(3s);
  system.Kill();
  system.disk = kept;
  ASSERT_FALSE(system.Restart());
  system.Finish();
  for (const auto& player : system.players) {
    EXPECT_EQ(player->close_reason(), CloseReason::kFinished);
    EXPECT_EQ(player->session().confirmed()->Checksum(), system.ended->checksum);
    EXPECT_EQ(player->receipts.size(), player->sent.size());
  }
}

TEST(Recovery, AFullDiskIsReportedAndTheMatchPlaysOn) {
  System system(Checkpointed(1, 5s));
  system.Start();
  system.RunFor(1s);
  system.disk.full = true;
  system.Watch();
  system.RunFor(1s);
  EXPECT_FALSE(system.status().recoverable);
  system.disk.full = false;
  EXPECT_EQ(system.Finish(), "");
  EXPECT_EQ(system.server().counters().journal_errors, 1U);
  EXPECT_TRUE(system.ended->recoverable);
  EXPECT_EQ(system.players[0]->confirmed.size(), 151U);
}

TEST(Recovery, TheLimitsThatWereHitAreCountedAcrossACheckpoint) {
  MatchConfig config = Config(2, 30, 5s, LoadOrDie("tests/operations/crowd.yaml"));
  config.checkpoint_interval = 1s;
  config.wait = {};
  System system(config);
  system.RunFor(2700ms);
  const uint64_t full = system.status().limits_hit.full;
  EXPECT_GT(full, 10U);
  ASSERT_FALSE(system.Restart());
  EXPECT_EQ(system.status().limits_hit.full, full);
}

TEST(Recovery, DamagedFilesAreRefusedByName) {
  System system(Checkpointed(2, 5s));
  system.Start();
  system.RunFor(1500ms);
  const Disk sound = system.disk;
  const auto refusal = [&](auto damage) {
    system.disk = sound;
    damage(system.disk);
    std::string message = system.Restart().value_or(Error{}).message;
    EXPECT_EQ(system.server().match_count(), 0U);
    return message;
  };
  EXPECT_EQ(refusal([](Disk& disk) { disk.tickets.clear(); }), "the saved tickets are damaged");
  EXPECT_EQ(refusal([](Disk& disk) { disk.checkpoint.resize(50); }), "the checkpoint is damaged");
  EXPECT_EQ(refusal([](Disk& disk) { disk.frames[40].encoded.pop_back(); }),
            "frame 40 of the journal is damaged");
  EXPECT_EQ(refusal([](Disk& disk) { disk.frames[41].notes = {9, 0, 1}; }),
            "frame 41 of the journal is damaged");
  EXPECT_EQ(refusal([](Disk& disk) { disk.frames[42].late = {{.message = 99}}; }),
            "frame 42 of the journal is damaged");
  EXPECT_EQ(refusal([](Disk& disk) { disk.frames.resize(152); }),
            "the journal has more frames than the match");
}

}  // namespace
}  // namespace tickgate::testing
