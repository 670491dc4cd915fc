// How a shard decides when to wake, and whether it has room.
#include <thread>

#include <gtest/gtest.h>

#include "server/host/shard/late_gauge.h"
#include "server/host/shard/load_gauge.h"
#include "server/host/shard/poller.h"
#include "server/host/shard/step_watch.h"
#include "server/host/shard/udp_socket.h"
#include "tests/process/support.h"

namespace tickgate {
namespace {

using namespace std::chrono_literals;
using std::chrono::seconds;

TEST(LoadGauge, ForecastsFromWhatItHasMeasuredAndAccepted) {
  const Instant start;
  LoadGauge gauge(start);
  gauge.Accept(20'000);
  EXPECT_NEAR(gauge.Forecast(10'000), 0.3, 1e-9);

  gauge.Start(20'000, start);
  gauge.Sample(std::chrono::milliseconds(700), start + seconds(1));
  EXPECT_NEAR(gauge.load(), 0.7, 1e-9);
  EXPECT_NEAR(gauge.Forecast(0), 0.7, 1e-9);
  EXPECT_NEAR(gauge.Forecast(10'000), 1.0, 1e-9);

  gauge.End(10'000, /*started=*/true, start + seconds(1));
  EXPECT_NEAR(gauge.Forecast(0), 0.4, 1e-9);
}

// Matches of ten, at the costs in docs/performance.md: 143 fill a core at 128 Hz, and 391 at 15 Hz.
TEST(LoadGauge, ForecastsMatchesOfOneRateFromThoseOfAnother) {
  const auto forecast = [](int32_t measured_hz, int measured_in_a_core, int32_t hz, int matches) {
    const int64_t running = 50 * WorkOf({.hz = measured_hz, .seats = 10});
    LoadGauge gauge({});
    gauge.Accept(running);
    gauge.Start(running, {});
    gauge.Sample(Duration(50s) / measured_in_a_core, Instant() + 1s);
    return gauge.Forecast(matches * WorkOf({.hz = hz, .seats = 10})) - gauge.load();
  };
  EXPECT_NEAR(forecast(128, 143, 15, 391), 1, 0.1);
  EXPECT_NEAR(forecast(15, 391, 128, 143), 1, 0.1);
}

TEST(LateGauge, TakesTwoPeriodsOfMostlyLateFrames) {
  LateGauge gauge;
  const auto after = [&](std::initializer_list<Duration> frames) {
    for (const Duration lateness : frames) gauge.Count(lateness);
    gauge.Sample();
    return gauge.late();
  };
  EXPECT_FALSE(after({1s, 1s, 1ms}));
  EXPECT_FALSE(after({1s, 1ms, 1ms}));
  EXPECT_FALSE(after({60ms}));
  EXPECT_TRUE(after({60ms, 60ms, 1ms}));
  EXPECT_FALSE(after({}));
}

TEST(StepWatch, SetsAsideOnlyAMatchWhoseOwnWorkIsLong) {
  StepWatch watch;
  const Instant now;
  watch.OnTimed(1ms, now);
  EXPECT_FALSE(watch.suspect(now));
  watch.OnTimed(30ms, now);
  EXPECT_TRUE(watch.suspect(now + 30s));
  watch.OnMeasured(1ms, now);
  EXPECT_FALSE(watch.heavy(now));
  watch.OnMeasured(3ms, now);
  watch.OnMeasured(1ms, now + 1s);
  EXPECT_TRUE(watch.heavy(now + 5s));
  EXPECT_FALSE(watch.heavy(now + 10s));
}

TEST(StepWatch, CallsAMatchLightByItsShareOfTheTime) {
  StepWatch watch;
  for (int step = 0; step < 100; ++step) watch.OnTimed(200us, {});
  EXPECT_TRUE(watch.light(30, {}));
  EXPECT_FALSE(watch.light(128, {}));
}

// How long it sleeps with nothing due, after a tenth of a second with that many packets.
Duration SleepAfter(Poller& poller, size_t packets, Instant& now) {
  now += 100ms;
  poller.Count(packets, now);
  return poller.WakeTime(now, now + 1h) - now;
}

TEST(Poller, PollsOnlySteadyTrafficAndBeforeTheBufferFills) {
  Instant now;
  Poller poller(/*arrivals_are_timed=*/true, /*buffer_bytes=*/100 * 8192);
  EXPECT_EQ(SleepAfter(poller, 5, now), 1h);
  EXPECT_EQ(SleepAfter(poller, 50, now), 15ms);
  EXPECT_EQ(poller.WakeTime(now, now + 3ms), now + 3ms);
  EXPECT_EQ(SleepAfter(poller, 2500, now), 4ms);
  EXPECT_EQ(SleepAfter(poller, 100'000, now), 1ms);
  EXPECT_EQ(SleepAfter(poller, 5, now), 15ms);
  EXPECT_EQ(SleepAfter(poller, 0, now), 1h);
  EXPECT_FALSE(poller.polling());
}

TEST(Poller, LeavesUntimedPacketsNoMoreThanAMillisecond) {
  Instant now;
  Poller poller(/*arrivals_are_timed=*/false, /*buffer_bytes=*/8 << 20);
  EXPECT_EQ(SleepAfter(poller, 50, now), 1h);
  EXPECT_EQ(SleepAfter(poller, 100, now), 1ms);
}

TEST(UdpSocket, SaysWhenADatagramArrivedRatherThanWhenItWasRead) {
  EventLoop loop;
  const auto socket = std::move(*UdpSocket::Open({"127.0.0.1", 0}, UdpMode::kBatched, loop));
  if (!socket->times_arrivals()) GTEST_SKIP() << "this system doesn't time arrivals";
  // The kernel begins to stamp a moment after the first socket asks it to.
  bool stamped = false;
  for (int tries = 0; tries < 500 && !stamped; ++tries) {
    const Instant before = std::chrono::steady_clock::now();
    socket->Send({.port = socket->port(), .bytes = {127, 0, 0, 1}}, std::vector<uint8_t>{1});
    socket->Flush();
    const Instant sent = std::chrono::steady_clock::now();
    std::this_thread::sleep_for(20ms);
    socket->Receive(1, [&](std::span<const Arrival> batch) {
      stamped = !batch.empty() && batch[0].time > before - 5ms && batch[0].time < sent + 5ms;
    });
  }
  EXPECT_TRUE(stamped);
}

TEST(UdpSocket, OnAWildcardAnswersFromTheAddressThatWasSentTo) {
  EventLoop loop;
  const auto next_sender = [](UdpSocket& socket) {
    std::optional<PeerAddress> sender;
    EXPECT_TRUE(Eventually([&] {
      socket.Receive(1, [&](std::span<const Arrival> batch) {
        if (!batch.empty()) sender = batch[0].from;
      });
      return sender.has_value();
    }));
    return sender.value_or(PeerAddress());
  };
  const auto player = std::move(*UdpSocket::Open({"127.0.0.1", 0}, UdpMode::kBatched, loop));
  for (const std::string wildcard : {"0.0.0.0", "::"}) {
    const auto server = UdpSocket::Open({wildcard, 0}, UdpMode::kBatched, loop);
    if (!server.ok() && wildcard == "::") continue;  // The kernel has no IPv6.
    for (const uint8_t last : {2, 3, 2, 1}) {
      const PeerAddress asked{.port = (*server)->port(), .bytes = {127, 0, 0, last}};
      player->Send(asked, std::vector<uint8_t>{1});
      player->Flush();
      (*server)->Send(next_sender(**server), std::vector<uint8_t>{2});
      (*server)->Flush();
      EXPECT_EQ(next_sender(*player).bytes, asked.bytes) << wildcard;
    }
  }
}

}  // namespace
}  // namespace tickgate
