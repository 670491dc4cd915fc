// What players learn of each other beside the frames: who is there, and what they say.
#include <gtest/gtest.h>

#include "proto/wire/control.h"
#include "tests/system/harness/raw_client.h"
#include "tests/system/harness/system.h"

namespace tickgate::testing {
namespace {

using namespace std::chrono_literals;

// Seats 0 and 2 are one team, and 1 and 3 the other.
class Company : public ::testing::Test {
 protected:
  static MatchConfig Watched() {
    MatchConfig config = Config(4, 10, 10min);
    config.spectator_delay = 5s;
    return config;
  }

  static ChatVerdict Say(Player& player, const Chat& chat) {
    return player.session().Say(chat, player.now());
  }

  static std::string HeardBy(const Player& player) {
    std::string text;
    for (const Chat& chat : player.heard) text += std::to_string(chat.seat.index) + chat.text;
    return text;
  }

  Player& At(size_t index) { return *system.players[index]; }

  System system{Watched()};
};

TEST_F(Company, IsKnownAndHeardBeforeTheMatchStarts) {
  Player& first = system.Join(0, {.inputs_per_second = 0});
  system.RunFor(500ms);
  Say(first, {"alone"});
  system.RunFor(500ms);
  Player& second = system.Join(3, {.inputs_per_second = 0});
  system.RunFor(500ms);
  ASSERT_EQ(first.session().phase(), Phase::kWaiting);
  EXPECT_TRUE(second.session().IsConnected({0}));
  EXPECT_FALSE(second.session().IsConnected({1}));
  Say(first, {"hello"});
  system.RunFor(500ms);
  EXPECT_EQ(HeardBy(second), "0hello");
  second.session().Leave(second.now());
  system.RunFor(500ms);
  EXPECT_EQ(first.attendance,
            (std::vector<std::pair<Seat, bool>>{{{0}, true}, {{3}, true}, {{3}, false}}));
}

TEST_F(Company, HearsOnlyItsOwnTeamsPingsEvenWhilePaused) {
  system.Start({.inputs_per_second = 0});
  system.server().Pause(kMatch, system.now());
  Chat ping{"danger", true, Vec2{{}, Fixed::FromInt(-3)}, {1, 2}, Seat{1}};
  EXPECT_EQ(Say(At(2), ping), ChatVerdict::kSent);
  Say(At(2), {"gg"});
  system.RunFor(100ms);
  ping.seat = {2};
  EXPECT_EQ(At(0).heard.at(0), ping);
  EXPECT_EQ(HeardBy(At(2)), "2danger2gg");
  EXPECT_EQ(HeardBy(At(1)), "2gg");
}

TEST_F(Company, ReachesSpectatorsAsLateAsTheFramesDo) {
  system.Start({.inputs_per_second = 0});
  Player& watcher = system.Watch();
  system.RunFor(8s);
  EXPECT_EQ(Say(watcher, {"behind you"}), ChatVerdict::kNotSeated);
  Say(At(0), {"plan", true});
  Say(At(0), {"hi"});
  system.RunFor(4500ms);
  EXPECT_EQ(HeardBy(watcher), "");
  system.RunFor(1s);
  EXPECT_EQ(HeardBy(watcher), "0hi");
}

TEST_F(Company, HearsEachLineOnceAcrossAnOutageAndARestart) {
  system.Start({.inputs_per_second = 0});
  Say(At(0), {"a"});
  system.RunUntil([&] { return !At(1).heard.empty(); });
  At(1).Suspend(5s);
  system.RunFor(4s);
  Say(At(0), {"b"});
  system.RunFor(4s);
  system.Kill();
  ASSERT_FALSE(system.Restart());
  system.RunFor(3s);
  Say(At(0), {"c"});
  system.RunFor(1s);
  EXPECT_GE(At(1).session().stats().reconnects, 2);
  EXPECT_EQ(HeardBy(At(1)), "0a0b0c");
}

TEST_F(Company, HearsOnceALineThatWasUnderWayAsItsSendersConnectionFailed) {
  system.Start({.inputs_per_second = 0});
  system.Kill();
  EXPECT_EQ(Say(At(0), {"a"}), ChatVerdict::kSent);
  system.RunFor(2s);
  ASSERT_FALSE(system.Restart());
  system.RunFor(3s);
  EXPECT_EQ(HeardBy(At(1)), "0a");

  // This one arrives, and its sender hears nothing of that.
  At(0).down.loss_percent = 100;
  Say(At(0), {"b"});
  system.RunUntil([&] { return system.server().counters().chats_relayed == 2; });
  At(0).up.loss_percent = 100;
  system.RunFor(4s);
  At(0).SetPath({});
  system.RunFor(3s);
  EXPECT_EQ(At(0).session().stats().reconnects, 2);
  EXPECT_EQ(HeardBy(At(1)), "0a0b");
}

TEST_F(Company, IsLimitedInSizeAndRateByTheSession) {
  system.Start({.inputs_per_second = 0});
  for (const std::string& bad : {std::string(), std::string("a\nb"), std::string(513, 'a')}) {
    EXPECT_EQ(Say(At(0), {bad}), ChatVerdict::kInvalid);
  }
  for (int64_t sent = 0; sent < kChatBurst; ++sent) Say(At(0), {std::string(kMaxChatBytes, 'a')});
  EXPECT_EQ(Say(At(0), {"more"}), ChatVerdict::kTooMany);
  system.RunFor(1s);
  EXPECT_EQ(At(1).heard.size(), kChatBurst);
  EXPECT_EQ(Say(At(0), {"more"}), ChatVerdict::kSent);
}

TEST_F(Company, IsLimitedByTheServerToo) {
  Player& hearer = system.Join(0, {.inputs_per_second = 0});
  RawClient raw(system, system.tokens[1]);
  raw.Connect();
  system.RunFor(500ms);
  StreamSender control;
  const auto say = [&](const std::string& text) {
    control.Append(EncodeNotice(Remark{{text}}));
    raw.Send({.control = control.Take(kPacketRoom, {true, false})});
  };
  for (int sent = 0; sent < 40; ++sent) say("spam");
  system.RunFor(200ms);
  EXPECT_EQ(hearer.heard.size(), 2 * kChatBurst);
  EXPECT_EQ(system.server().counters().chats_refused, 40 - 2 * kChatBurst);
  say(std::string(kMaxChatBytes + 1, 'a'));
  system.RunFor(200ms);
  EXPECT_EQ(raw.closed, CloseReason::kViolation);
}

}  // namespace
}  // namespace tickgate::testing
