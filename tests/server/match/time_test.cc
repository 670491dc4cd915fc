// What happens at which time of a match, whatever its tick rate.
#include <algorithm>

#include <gtest/gtest.h>

#include "proto/common/stamps.h"
#include "sim/pack/pack.h"
#include "tests/system/harness/system.h"

namespace tickgate::testing {
namespace {

using namespace std::chrono_literals;

double Milliseconds(Flicks time) { return static_cast<double>(time.count) / kStampGrid.count; }

template <typename Item>
std::vector<double> StampsOf(const System& system, std::vector<Item> Frame::* items) {
  std::vector<double> stamps;
  for (size_t number = 0; number < system.disk.frames.size(); ++number) {
    const Frame frame = system.disk.FrameAt(number);
    for (const Item& item : frame.*items) {
      stamps.push_back(Milliseconds(StampOf(frame.number, item.early, system.config().setup.hz)));
    }
  }
  return stamps;
}

double MillisecondsPlayed(const System& system) {
  return Milliseconds(ToFlicks(system.now() - system.sealed_at.front()));
}

class AtAnyRate : public ::testing::TestWithParam<int32_t> {};

TEST_P(AtAnyRate, APressIsStampedWithItsTimePlusTheInputDelay) {
  System system(Config(1, GetParam(), 6s));
  system.Start({.path = {.delay = 40ms}, .inputs_per_second = 0});
  system.RunFor(2s);
  Player& player = *system.players[0];
  std::vector<double> expected;
  for (int press = 0; press < 20; ++press) {
    system.RunFor(37'300us);
    player.Press("wave");
    expected.push_back(MillisecondsPlayed(system) +
                       Milliseconds(ToFlicks(player.session().stats().input_delay)));
  }
  ASSERT_EQ(system.Finish(), "");
  const std::vector<double> stamps = StampsOf(system, &Frame::messages);
  ASSERT_EQ(stamps.size(), expected.size());
  for (size_t i = 0; i < stamps.size(); ++i) EXPECT_NEAR(stamps[i], expected[i], 1.1) << i;
  EXPECT_EQ(system.ended->seats[0].inputs_late, 0U);
}

TEST_P(AtAnyRate, APlayerGoesAndComesWhenTheServerLearnsOfIt) {
  System system(Config(1, GetParam(), 6s));
  system.Start({.inputs_per_second = 0});
  system.RunFor(1440ms);
  const double left = MillisecondsPlayed(system);
  system.players[0]->session().Leave(system.players[0]->now());
  system.RunFor(2s);
  const double dialled = MillisecondsPlayed(system);
  system.Join(0, {.inputs_per_second = 0});
  ASSERT_EQ(system.Finish(), "");
  const std::vector<double> stamps = StampsOf(system, &Frame::presence);
  ASSERT_EQ(stamps.size(), 3U);
  EXPECT_EQ(stamps[0], 0);
  // The way takes 5 ms, and the match looks round within 10.
  EXPECT_NEAR(stamps[1], left + 10, 6);
  EXPECT_NEAR(stamps[2], dialled + 50, 20);
}

TEST_P(AtAnyRate, AMatchLastsExactlyItsLength) {
  System system(Config(1, GetParam(), 2345ms));
  system.Start({.inputs_per_second = 0});
  system.players[0]->Press("walk", {kFixedOne, {}});
  ASSERT_EQ(system.Finish(), "");
  const Simulation& world = *system.players[0]->session().confirmed();
  EXPECT_EQ(Milliseconds(world.time()), 2345);
  EXPECT_EQ(world.next_frame().value, (2345 * GetParam() + 999) / 1000 + 1);
  const double walked = 2345 - StampsOf(system, &Frame::messages).at(0);
  EXPECT_NEAR(world.FindUnit(world.HeroOf(Seat{0}))->position.x.raw, 3000 * walked, 2);
}

TEST_P(AtAnyRate, AServerClipsResultIsInItsOwnFrameAndIsNotPredicted) {
  System system(Config(1, GetParam(), 6s));
  system.Start({.path = {.delay = 200ms}, .inputs_per_second = 0, .predict = true});
  system.RunFor(2s);
  Player& player = *system.players[0];
  const auto luck = [](const Simulation* world) {
    return world->Attribute(world->HeroOf(Seat{0}), world->pack().Find<AttributeName>("luck"));
  };
  player.Press("gamble");
  ASSERT_TRUE(system.RunUntil([&] { return luck(player.session().predicted()) == kFixedOne; }));
  EXPECT_EQ(luck(player.session().confirmed()), kFixedOne);
  const Frame frame = system.disk.FrameAt(static_cast<size_t>(player.next_frame() - 1));
  ASSERT_EQ(system.Finish(), "");
  const double due = StampsOf(system, &Frame::messages).at(0) + 100;
  ASSERT_FALSE(frame.effects.empty());
  EXPECT_EQ(Milliseconds(frame.effects[0].time), due);
}

INSTANTIATE_TEST_SUITE_P(Time, AtAnyRate, ::testing::Values(1, 7, 30, 128, 1000));

TEST(Time, TwoWinsAtOneInstantAreADrawWithNoWinner) {
  System system(Config(2, 30, 10s, LoadOrDie("tests/server/match/draw.yaml")));
  system.Start({.inputs_per_second = 0});
  ASSERT_EQ(system.Finish(), "");
  EXPECT_EQ(system.ended->end_reason, EndReason::kDecided);
  EXPECT_EQ(system.ended->outcome.winner, std::nullopt);
  const Simulation& world = *system.players[1]->session().confirmed();
  EXPECT_EQ(Milliseconds(world.time()), 1010);
  EXPECT_EQ(world.outcome().winner, std::nullopt);
}

}  // namespace
}  // namespace tickgate::testing
