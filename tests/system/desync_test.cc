#include <set>
#include <string>

#include <gtest/gtest.h>

#include "proto/wire/control.h"
#include "tests/system/harness/raw_client.h"
#include "tests/system/harness/system.h"

namespace tickgate::testing {
namespace {

using namespace std::chrono_literals;

TEST(Desync, TheReportNamesSeatFrameUnitAndFieldAndTheClientIsRepaired) {
  System system(Config(3, 30, 20s));
  system.Start({.path = {.delay = 75ms, .jitter = 30ms, .loss_percent = 10}});
  system.RunFor(9s);
  Player& player = *system.players[1];
  player.Diverge();
  ASSERT_EQ(system.Finish(), "");

  ASSERT_EQ(system.reports.size(), 1U);
  const DesyncReport& report = system.reports[0];
  EXPECT_EQ(report.seat, Seat{1});
  EXPECT_EQ(std::vector{report.frame}, player.desyncs);
  ASSERT_TRUE(report.difference);
  EXPECT_EQ(report.difference->unit, player.session().confirmed()->HeroOf(Seat{0}));
  EXPECT_EQ(report.difference->field, "attributes.waves");
  EXPECT_EQ(std::stoi(report.difference->theirs), std::stoi(report.difference->ours) + 1);

  Simulation saved(system.config().pack, system.config().setup, Side::kClient);
  ASSERT_FALSE(saved.Restore(report.server_state));
  EXPECT_EQ(saved.Checksum(), system.disk.checksums[report.frame.value - 1]);
  ASSERT_FALSE(saved.Restore(report.client_state));
  EXPECT_EQ(saved.next_frame(), report.frame);

  EXPECT_EQ(player.close_reason(), CloseReason::kFinished);
  EXPECT_EQ(player.snapshots.size(), 1U);
  EXPECT_EQ(system.ended->seats[1].desyncs, 1U);
  EXPECT_TRUE(system.players[0]->snapshots.empty());
}

TEST(Desync, TheResultHasThoseFromBeforeARestart) {
  System system(Config(3, 30, 20s));
  system.Start({});
  for (const int seat : {1, 2}) {
    system.RunFor(3s);
    system.players[seat]->Diverge();
    system.RunFor(3s);
    system.Kill();
    ASSERT_FALSE(system.Restart());
  }
  ASSERT_EQ(system.Finish(), "");

  ASSERT_EQ(system.ended->desyncs.size(), 2U);
  for (const uint32_t seat : {1, 2}) {
    const DesyncNote& note = system.ended->desyncs[seat - 1];
    const DesyncReport& report = system.reports.at(seat - 1);
    EXPECT_EQ(system.ended->seats[seat].desyncs, 1U);
    EXPECT_EQ(note.seat, Seat{seat});
    EXPECT_EQ(note.frame, report.frame);
    ASSERT_TRUE(note.difference);
    EXPECT_EQ(note.difference->unit, report.difference->unit);
    EXPECT_EQ(note.difference->field, "attributes.waves");
    EXPECT_EQ(note.difference->theirs, report.difference->theirs);
  }
  EXPECT_EQ(system.ended->seats[0].desyncs, 0U);
}

// Every field is one or two 32-bit words of a snapshot. A change that no world could hold is
// refused by Restore, and so can't be made.
TEST(Desync, EachFieldOfTheWorldIsNamedWhenAltered) {
  System system(Config(2, 10, 1h));
  system.Start({.inputs_per_second = 0});
  Player& player = *system.players[0];
  Simulation truth(system.config().pack, system.config().setup, Side::kClient);
  std::set<std::string> fields;
  std::vector<uint8_t> bytes(1);
  for (size_t place = 0; place < bytes.size(); place += 4) {
    // Each round has a bolt in flight, a victim burning, a cooldown, a waiting press and a tree.
    const auto after = [&](int frames, const std::function<void()>& then) {
      const size_t goal = player.confirmed.size() + frames;
      ASSERT_TRUE(system.RunUntil([&] { return player.confirmed.size() >= goal; }));
      then();
    };
    after(6, [&] { player.Press("shoot", {Fixed::FromInt(4), {}}); });
    after(4, [&] { player.Press("shoot", {Fixed::FromInt(4), {}}); });
    std::optional<Difference> expected;
    player.on_frame = [&] {
      truth.CopyFrom(player.Tamper());
      truth.Save(Side::kClient, bytes);
      bytes.at(std::min(place, bytes.size() - 1)) ^= 1U;
      if (!player.Tamper().Restore(bytes)) expected = truth.Compare(player.Tamper());
      if (expected && player.Tamper().next_frame() != truth.next_frame()) {
        player.Tamper().CopyFrom(truth);
        expected.reset();
      }
      EXPECT_EQ(expected.has_value(), truth.Checksum() != player.Tamper().Checksum()) << place;
    };
    after(1, [&] { player.on_frame = nullptr; });
    system.RunFor(100ms);
    ASSERT_EQ(system.reports.size(), expected ? 1U : 0U) << place;
    if (!expected) continue;
    const DesyncReport report = std::exchange(system.reports, {})[0];
    ASSERT_TRUE(report.difference) << expected->field;
    EXPECT_EQ(report.frame, truth.next_frame());
    EXPECT_EQ(report.difference->unit, expected->unit);
    EXPECT_EQ(report.difference->field, expected->field);
    EXPECT_NE(report.difference->ours, report.difference->theirs) << expected->field;
    fields.insert(expected->field);
  }
  EXPECT_GT(fields.size(), 80U);
  for (const char* field : {"attributes.hp", "leg.start.x", "dice"}) {
    EXPECT_TRUE(fields.contains(field)) << field;
  }
  EXPECT_EQ(system.Audit(), "");
}

TEST(Desync, AClientThatSendsNoWorldIsStillReported) {
  System system(Config(1, 30, 20s));
  RawClient client(system, system.tokens[0]);
  client.Connect();
  system.RunFor(1s);
  client.Send({.frame = 20, .checksum = static_cast<uint32_t>(system.disk.checksums[19])});
  client.Send({.frame = 21, .checksum = 1});
  system.RunFor(6s);
  ASSERT_EQ(system.reports.size(), 1U);
  EXPECT_EQ(system.reports[0].frame, FrameNumber{21});
  EXPECT_FALSE(system.reports[0].server_state.empty());
  EXPECT_FALSE(system.reports[0].difference);
}

// A second into a match, with a client that has had its world and has said nothing of it.
class Judging {
 public:
  Judging() {
    client.Connect();
    system.RunFor(1s);
  }

  uint32_t ChecksumAt(size_t frame) const {
    return static_cast<uint32_t>(system.disk.checksums[frame - 1]);
  }
  uint64_t CountDesyncs() {
    system.RunFor(50ms);
    return system.server().counters().desyncs;
  }

  System system{Config(1, 30, 20s)};
  RawClient client{system, system.tokens[0]};
};

TEST(Desync, TheServerComparesEveryBitOfAChecksum) {
  for (uint32_t bit = 0; bit < 32; ++bit) {
    Judging match;
    match.client.Send({.frame = 20, .checksum = match.ChecksumAt(20) ^ (1U << bit)});
    EXPECT_EQ(match.CountDesyncs(), 1U) << bit;
  }
}

TEST(Desync, APacketFromBeforeTheClientHadItsWorldIsNotJudged) {
  Judging match;
  const ClientPacket wrong{.control_received = 0, .frame = 20, .checksum = ~match.ChecksumAt(20)};
  match.client.SendPayload(PacketWriter().Write(wrong));
  EXPECT_EQ(match.CountDesyncs(), 0U);
  match.client.Send(wrong);
  EXPECT_EQ(match.CountDesyncs(), 1U);
}

TEST(Desync, AClientsOwnReportGetsItRepairedWhenNoChecksumHasShownIt) {
  Judging match;
  const uint64_t snapshots = match.system.server().counters().snapshots_sent;
  StreamSender reports;
  reports.Append(EncodeNotice(Divergence{{20}}));
  match.client.Send({.control = reports.Take(kPacketRoom)});
  EXPECT_EQ(match.CountDesyncs(), 1U);
  EXPECT_EQ(match.system.server().counters().snapshots_sent, snapshots + 1);
}

// The first outage loses only the upload, and the second outlasts the connection.
TEST(Desync, ALargeWorldThatIsLostIsUploadedAgain) {
  for (const Duration outage : {300ms, 3200ms}) {
    MatchConfig config = Config(kMaxSeats, 30, 8s);
    config.wait = {};
    System system(config);
    for (uint32_t seat = 0; seat < 24; ++seat) system.Join(seat);
    system.RunFor(1s);
    for (const auto& player : system.players) player->SetPace(0);
    Player& player = *system.players[0];
    size_t largest = 0;
    system.tap = [&](const Datagram& datagram) {
      if (datagram.to_server) largest = std::max(largest, datagram.bytes.size());
    };
    player.up = {.loss_percent = 100};
    player.Diverge();
    system.RunFor(outage);
    ASSERT_GE(largest, kPacketRoom);
    player.up = {};
    ASSERT_TRUE(system.RunUntil([&] { return !system.reports.empty(); }));
    ASSERT_TRUE(system.reports[0].difference) << outage / 1ms;
    EXPECT_EQ(system.reports[0].difference->field, "attributes.waves");
  }
}

TEST(Desync, OneOnTheLastFrameIsRepairedBeforeTheClientFinishes) {
  System system(Config(1, 30, 2s));
  system.Start();
  Player& player = *system.players[0];
  system.RunUntil([&] { return player.confirmed.size() == 58; });
  player.Diverge();
  EXPECT_EQ(system.Finish(), "");
  EXPECT_EQ(player.desyncs, std::vector{FrameNumber{60}});
  EXPECT_EQ(player.close_reason(), CloseReason::kFinished);
  EXPECT_EQ(system.reports.size(), 1U);
}

TEST(Desync, AClientThatNeverAgreesCostsOneSnapshotASecond) {
  System system(Config(1, 30, 30s));
  system.Start();
  Player& player = *system.players[0];
  system.RunUntil([&] {
    if (player.confirmed.size() % 2 == 0) player.Diverge();
    return system.ended.has_value();
  });
  EXPECT_NEAR(system.server().counters().snapshots_sent, 32, 3);
}

TEST(Desync, ADelayedSpectatorIsRepairedWithoutSeeingThePresent) {
  MatchConfig config = Config(1, 30, 30s);
  config.spectator_delay = 10s;
  System system(config);
  system.Start();
  Player& spectator = system.Watch();
  system.RunFor(20s);
  spectator.Diverge();
  system.RunFor(1s);
  ASSERT_EQ(system.reports.size(), 1U);
  EXPECT_FALSE(system.reports[0].seat);
  EXPECT_EQ(system.reports[0].difference->field, "attributes.waves");
  EXPECT_LE(spectator.next_frame(), std::ssize(system.disk.frames) - 300);
  EXPECT_EQ(system.Finish(), "");
}

}  // namespace
}  // namespace tickgate::testing
