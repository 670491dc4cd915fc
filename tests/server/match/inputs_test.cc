#include <algorithm>

#include <gtest/gtest.h>

#include "proto/common/stamps.h"
#include "sim/pack/pack.h"
#include "tests/system/harness/raw_client.h"
#include "tests/system/harness/system.h"

namespace tickgate::testing {
namespace {

using namespace std::chrono_literals;

Message Named(std::string_view name, uint32_t early = 0) {
  return {.name = Skirmish()->Find<MessageDef>(name), .early = early};
}

int64_t Guarding(const Player& observer, Seat seat) {
  const Simulation& world = *observer.session().confirmed();
  return world.Attribute(world.HeroOf(seat), world.pack().Find<AttributeName>("guarding")).ToInt();
}

class Inputs : public ::testing::Test {
 protected:
  void SetUp() override {
    client.Connect();
    observer = &system.Join(1, {.inputs_per_second = 0});
    system.RunFor(1s);
    client.Send();
  }

  FrameNumber next() const { return system.status().next_frame; }

  System system{Config(2, 30, 20s)};
  RawClient client{system, system.tokens[0]};
  Player* observer = nullptr;
};

TEST_F(Inputs, ASeatSendsOnlyWhatThePackAllowsAndOnlyAsItself) {
  Message puppet = Named("guard");
  puppet.unit = observer->session().confirmed()->HeroOf(Seat{1});
  Message disguised = Named("guard");
  disguised.seat = Seat{1};
  client.SendInputs(
      {{next(), Named("cheat")}, {next(), puppet}, {next(), {.name = {999}}}, {next(), disguised}});
  system.RunFor(200ms);
  ASSERT_EQ(client.fates.size(), 4U);
  for (int refused = 0; refused < 3; ++refused)
    EXPECT_EQ(client.fates[refused].refusal, Refusal::kNotAllowed);
  EXPECT_EQ(Guarding(*observer, Seat{0}), 1);
  EXPECT_EQ(Guarding(*observer, Seat{1}), 0);
}

TEST_F(Inputs, NoTimestampOrOldFrameGainsAWholeFrameOrReordersASeat) {
  // It covers the milliseconds from 1,501 to 1,533.
  const FrameNumber frame{46};
  ASSERT_TRUE(system.RunUntil([&] { return next() == frame; }));
  client.SendInputs({{{0}, Named("wave")},
                     {frame, Named("wave", UINT32_MAX)},
                     {frame, Named("wave", EarlyOf({1510 * kStampGrid.count + 99}, 30))},
                     {frame, Named("wave", UINT32_MAX)},
                     {{0}, Named("wave")},
                     {frame, Named("wave", 0)}});
  system.RunFor(200ms);
  std::vector<int64_t> stamps;
  for (const Message& message : system.disk.FrameAt(frame.value).messages) {
    stamps.push_back(StampOf(frame, message.early, 30).count / kStampGrid.count);
  }
  EXPECT_EQ(stamps, (std::vector<int64_t>{1501, 1501, 1510, 1510, 1510, 1533}));
  EXPECT_EQ(system.status().seats[0].inputs_late, 2U);
}

TEST(Length, AnInputStampedAfterItIsRefusedThoughItsFrameRuns) {
  System system(Config(1, 10, 1250ms));
  RawClient client(system, system.tokens[0]);
  client.Connect();
  const auto wave_at = [](int64_t milliseconds) {
    return Input{{13}, Named("wave", EarlyOf({milliseconds * kStampGrid.count}, 10))};
  };
  client.SendInputs({wave_at(1250), wave_at(1251)});
  system.RunFor(2s);
  EXPECT_EQ(client.fates, (std::vector<Fate>{{13, Refusal::kNone}, {13, Refusal::kEnded}}));
  ASSERT_TRUE(system.ended);
  EXPECT_EQ(system.ended->next_frame.value, 14);
}

TEST_F(Inputs, ALateOneIsCountedAndJournalledWithHowLateItWas) {
  system.RunUntil([&, frame = next()] { return next() > frame; });
  const FrameNumber frame = next();
  client.SendInputs({{frame - 3, Named("wave")}, {frame, Named("wave")}});
  system.RunFor(200ms);
  EXPECT_EQ(system.disk.frames[frame.value].late, (std::vector{LateInput{frame, 0, 3}}));
  EXPECT_EQ(system.server().counters().inputs_late, 1U);
  EXPECT_EQ(system.server().counters().inputs_applied, 2U);
}

TEST(Crowd, InputsBeyondASeatsShareOfAFrameWaitForTheNext) {
  MatchConfig config = Config(kMaxSeats, 30, 2s);
  config.wait = {};
  System system(config);
  Player& player = system.Join(0, {.inputs_per_second = 0});
  system.RunFor(500ms);
  constexpr size_t kShare = kMaxMessagesPerFrame / kMaxSeats;
  for (size_t input = 0; input <= kShare; ++input) player.Press("wave");
  ASSERT_EQ(system.Finish(), "");
  EXPECT_EQ(player.receipts[kShare - 1].frame, player.receipts[0].frame);
  EXPECT_EQ(player.receipts[kShare].frame, player.receipts[0].frame + 1);
}

TEST_F(Inputs, OneForTheFarFutureIsRefusedAndHoldsUpNoOther) {
  const FrameNumber soon = next() + 5;
  client.SendInputs({{next() + 1000, Named("wave")}, {soon, Named("wave")}});
  system.RunFor(500ms);
  ASSERT_EQ(client.fates.size(), 2U);
  EXPECT_EQ(client.fates[0].refusal, Refusal::kTooEarly);
  EXPECT_EQ(client.fates[1].frame, soon.value);
}

TEST_F(Inputs, MoreThanMayBeOpenIsAViolation) {
  client.SendInputs(std::vector<Input>(kMaxOpenInputs + 1, {next() + 60, Named("wave")}));
  system.RunFor(100ms);
  EXPECT_EQ(client.closed, CloseReason::kViolation);
  EXPECT_TRUE(observer->joined());
}

TEST_F(Inputs, ASpectatorCanSendNone) {
  RawClient spectator(system, *system.server().IssueToken(kMatch, {}, system.now()));
  spectator.Connect();
  spectator.SendInputs({{next(), Named("wave")}});
  system.RunFor(100ms);
  EXPECT_EQ(spectator.closed, CloseReason::kViolation);
  EXPECT_EQ(system.server().counters().inputs_applied, 0U);
}

TEST_F(Inputs, ABurstOf400IsRefusedInPartAndLeavesNoButtonHeld) {
  observer->Press("guard");
  for (int input = 0; input < 398; ++input) observer->Press("wave");
  observer->Release("guard");
  system.RunFor(500ms);
  const std::vector<Receipt>& receipts = observer->receipts;
  ASSERT_EQ(receipts.size(), 400U);
  EXPECT_EQ(std::ranges::count_if(receipts, &Receipt::applied), 129);
  EXPECT_EQ(std::ranges::count(receipts, Refusal::kTooMany, &Receipt::refusal), 271);
  EXPECT_EQ(Guarding(*observer, Seat{1}), 0);
  EXPECT_TRUE(system.disconnects.empty());
  EXPECT_EQ(system.Audit(), "");
}

TEST_F(Inputs, ASilentPlayersButtonsAreReleased) {
  client.SendInputs({{next(), Named("guard")}});
  system.RunFor(2900ms);
  EXPECT_EQ(Guarding(*observer, Seat{0}), 1);
  system.RunFor(200ms);
  EXPECT_EQ(Guarding(*observer, Seat{0}), 0);
  EXPECT_EQ(system.disconnects, (std::vector{std::pair(Seat{0}, CloseReason::kTimedOut)}));
  EXPECT_EQ(system.Audit(), "");
}

TEST_F(Inputs, APressSentJustBeforeLeavingIsReleasedToo) {
  client.SendInputs({{next() + 10, Named("guard")}});
  client.Send({.close = CloseReason::kLeft});
  EXPECT_TRUE(system.RunUntil([&] { return Guarding(*observer, Seat{0}) == 1; }, 1s));
  system.RunFor(100ms);
  EXPECT_EQ(Guarding(*observer, Seat{0}), 0);
}

TEST_F(Inputs, ANewPlayerInheritsNoHeldButton) {
  client.SendInputs({{next(), Named("guard")}});
  system.RunFor(100ms);
  system.Join(0, {.inputs_per_second = 0});
  system.RunFor(200ms);
  EXPECT_EQ(Guarding(*observer, Seat{0}), 0);
}

TEST(StandIn, ItPlaysOnlyWhileItsPlayerIsAway) {
  System system(Config(2, 30, 20s, LoadOrDie("tests/server/match/stand_in.yaml")));
  system.Start({.inputs_per_second = 0});
  const Player& observer = *system.players[1];
  const auto gained_over = [&](Duration duration) {
    const int64_t before = Guarding(observer, Seat{0});
    system.RunFor(duration);
    return Guarding(observer, Seat{0}) - before;
  };
  EXPECT_EQ(gained_over(2s), 0);
  system.players[0]->Suspend(8s);
  EXPECT_NEAR(gained_over(10s), 6, 1);
  EXPECT_EQ(gained_over(2s), 0);
  EXPECT_EQ(system.Finish(), "");
}

}  // namespace
}  // namespace tickgate::testing
