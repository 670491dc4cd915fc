// Links that have a rate and a queue. Every figure is on the virtual clock.
#include <algorithm>
#include <array>
#include <iostream>
#include <string>

#include <gtest/gtest.h>

#include "proto/codec/compression.h"
#include "proto/pack_codec.h"
#include "sim/authoring/load.h"
#include "tests/system/harness/system.h"

namespace tickgate::testing {
namespace {

using namespace std::chrono_literals;

TEST(Link, SendsAtItsRateAndDropsWhatItsQueueHasNoRoomFor) {
  Network network(1);
  const Path path{.delay = 5ms, .bits_per_second = 80'000, .queue_bytes = 200};
  const Datagram datagram{.bytes = std::vector<uint8_t>(100 - kIpAndUdpHeaders)};
  for (int packet = 0; packet < 5; ++packet) network.Send(datagram, path, Instant());
  for (const Duration arrival : {15ms, 25ms, 35ms}) {
    ASSERT_EQ(network.next_arrival(), Instant(arrival));
    network.TakeNext();
  }
  EXPECT_EQ(network.next_arrival(), kNoDeadline);
}

// The IP bytes that are sent to a player and by it.
struct Traffic {
  Traffic(System& system, const Player& player) {
    system.tap = [this, &player](const Datagram& datagram) {
      if (datagram.client != player.address) return;
      (datagram.to_server ? up : down) += std::ssize(datagram.bytes) + kIpAndUdpHeaders;
    };
  }

  int64_t up = 0;
  int64_t down = 0;
};

// The age of the oldest frame that the player lacks.
Duration Lag(const System& system, const Player& player) {
  const auto next = static_cast<size_t>(player.next_frame());
  return next < system.sealed_at.size() ? system.now() - system.sealed_at[next] : Duration{};
}

enum class Gap : uint8_t { kLost, kLostDown, kLostUp, kHeld };

struct Play {
  int32_t hz = 30;
  uint32_t seats = 2;
  int inputs_per_second = 30;
  Duration delay{};
};

// How long after the gap the player's frames or inputs were last slower than they should be.
Duration TimeToRecover(const Play& play, Duration queue, Gap gap, bool thin_uplink) {
  System system(Config(play.seats, play.hz, 1h));
  system.Start({.path = {.delay = play.delay}, .inputs_per_second = play.inputs_per_second});
  Player& player = *system.players[0];
  system.RunFor(1s);
  const Traffic traffic(system, player);
  system.RunFor(3s);
  Path& thin = thin_uplink ? player.up : player.down;
  const int64_t bytes_per_second = (thin_uplink ? traffic.up : traffic.down) / 3 * 4 / 3;
  thin.bits_per_second = 8 * bytes_per_second;
  thin.queue_bytes = bytes_per_second * queue / 1s;
  system.RunFor(1s);

  if (gap == Gap::kHeld) thin.held_until = system.now() + 800ms;
  if (gap == Gap::kLost || gap == Gap::kLostDown) player.down.loss_percent = 100;
  if (gap == Gap::kLost || gap == Gap::kLostUp) player.up.loss_percent = 100;
  system.RunFor(800ms);
  player.up.loss_percent = player.down.loss_percent = 0;

  constexpr Duration kStep = 50ms;
  constexpr Duration kSlack = 250ms;
  const auto receipt_steps =
      static_cast<size_t>((2 * play.delay + DurationOf(1, play.hz) + 2 * kSlack) / kStep);
  std::vector<size_t> sent;
  Duration recovered{};
  for (Duration time = kStep; time <= 9s; time += kStep) {
    system.RunFor(kStep);
    sent.push_back(player.sent.size());
    const size_t due = sent[sent.size() - std::min(sent.size(), receipt_steps)];
    if (Lag(system, player) > play.delay + kSlack || player.receipts.size() < due) recovered = time;
  }
  EXPECT_EQ(system.Audit(), "");
  return recovered;
}

class ThinLink : public ::testing::TestWithParam<bool> {};
INSTANTIATE_TEST_SUITE_P(Congestion, ThinLink, ::testing::Bool(),
                         [](const auto& way) { return way.param ? "Up" : "Down"; });

TEST_P(ThinLink, WithAThirdToSpareAPlayerIsBackInStepWithinFiveSecondsOfAGap) {
  constexpr std::array kPlays{Play{15, 2, 10, 40ms}, Play{30, 10, 30, 20ms}, Play{30, 8, 150, 50ms},
                              Play{60, 4, 60, 100ms}, Play{128, 4, 30, 10ms}};
  Duration slowest{};
  for (const Play& play : kPlays) {
    for (const Duration queue : {100ms, 500ms, 3000ms}) {
      for (const Gap gap : {Gap::kLost, Gap::kLostDown, Gap::kLostUp, Gap::kHeld}) {
        const Duration time = TimeToRecover(play, queue, gap, GetParam());
        EXPECT_LE(time / 1ms, 5000) << play.hz << " Hz, " << play.seats << " seats, a queue of "
                                    << queue / 1ms << " ms, gap " << static_cast<int>(gap);
        slowest = std::max(slowest, time);
      }
    }
  }
  std::cout << "back in step after " << slowest / 1ms << " ms at most\n";
}

// Its names are random, so it compresses to some 540 kB.
std::shared_ptr<const Pack> HeavyPack() {
  std::string text = "format: 1\nunits: {fighter: {}}\nmessages:\n";
  Random random{5};
  for (int message = 0; message < 5070; ++message) {
    std::array<std::string, 2> names;
    for (std::string& name : names) {
      while (name.size() < 56) name += static_cast<char>('a' + random.Below(26));
    }
    text += "  " + names[0] + ": {do: {cue: " + names[1] + "}}\n";
  }
  const std::vector<SourceFile> files{{"heavy.yaml", text}};
  return LoadPack(files, BuiltIns()).pack;
}

TEST(Congestion, ADownloadFillsItsLinkAndSendsLittleTwice) {
  struct Case {
    Path path;
    Duration limit;
  };
  constexpr std::array kCases{
      Case{{.delay = 25ms, .bits_per_second = 256'000, .queue_bytes = 3000}, 21s},
      Case{{.delay = 25ms, .bits_per_second = 256'000, .queue_bytes = 16'000}, 21s},
      Case{{.delay = 100ms, .bits_per_second = 256'000, .queue_bytes = 256'000}, 21s},
      Case{{.delay = 25ms, .loss_percent = 5, .bits_per_second = 256'000}, 23s},
      Case{{.delay = 20ms, .bits_per_second = 2'000'000, .queue_bytes = 6000}, 4s},
      Case{{.delay = 10ms, .bits_per_second = 100'000'000}, 1s},
      Case{{.delay = 25ms, .loss_percent = 2}, 3s},
      Case{{.delay = 75ms, .jitter = 30ms, .loss_percent = 10}, 8s}};
  const std::shared_ptr<const Pack> pack = HeavyPack();
  ASSERT_NE(pack, nullptr);
  const auto size = static_cast<double>(Compressor().Compress(EncodePack(*pack)).size());
  for (const auto& [path, limit] : kCases) {
    MatchConfig config = Config(1, 30, 1h, pack);
    config.wait = 1h;
    System system(config);
    const Player& player = system.Join(
        0, {.path = path, .inputs_per_second = 0, .has_pack = false, .downloads = true});
    const Traffic traffic(system, player);
    const Instant began = system.now();
    EXPECT_TRUE(system.RunUntil([&] { return player.joined(); }));
    const double ratio = static_cast<double>(traffic.down) / size;
    std::cout << size << " bytes at " << path.bits_per_second << " bit/s and " << path.loss_percent
              << "% loss: " << (system.now() - began) / 1ms << " ms, " << ratio << " times\n";
    EXPECT_LE(ratio, 1.3);
    EXPECT_LE((system.now() - began) / 1ms, limit / 1ms);
  }
}

TEST(Congestion, RandomLossIsStillHiddenByRepeats) {
  struct Case {
    Play play;
    int loss_percent;
    Duration latency;
  };
  for (const auto& [play, loss_percent, latency] :
       {Case{{30, 4, 20, 75ms}, 10, 82ms}, Case{{30, 4, 20, 40ms}, 30, 58ms},
        Case{{128, 8, 200, 75ms}, 10, 75ms}}) {
    System system(Config(play.seats, play.hz, 30s));
    system.Start({.path = {play.delay, play.delay * 2 / 5, loss_percent},
                  .inputs_per_second = play.inputs_per_second});
    Duration waited{};
    int64_t frames = 0;
    for (const auto& player : system.players) {
      player->on_frame = [&, &player = *player] {
        waited += system.now() - system.sealed_at[player.confirmed.size()];
        ++frames;
      };
    }
    ASSERT_EQ(system.Finish(), "");
    const Counters& counters = system.server().counters();
    const double late =
        static_cast<double>(counters.inputs_late) / static_cast<double>(counters.inputs_applied);
    std::cout << loss_percent << "% loss at " << play.hz << " Hz: " << waited / frames / 1.0ms
              << " ms to confirm, " << 100 * late << "% late, "
              << (counters.bytes_sent + counters.bytes_received) / counters.player_ticks
              << " bytes a player-tick\n";
    EXPECT_LT(waited / frames, latency);
    EXPECT_LT(late, 0.02);
  }
}

}  // namespace
}  // namespace tickgate::testing
