// Frames and snapshots come from peers: whatever they hold is ignored or refused, alike everywhere.
#include <algorithm>
#include <iterator>

#include <gtest/gtest.h>

#include "tests/sim/kernel/fight.h"
#include "tests/sim/kernel/history.h"
#include "tests/sim/kernel/random_pack.h"

namespace tickgate {
namespace {

constexpr uint64_t kHostileSeeds = 16;
constexpr int32_t kHostileHz = 11;

// Small, extreme, or of any magnitude.
int64_t WildInteger(Random& random) {
  constexpr int64_t kExtremes[] = {-1, INT32_MAX, UINT32_MAX, INT64_MAX, INT64_MIN, kTimePerFrame};
  if (random.Below(3) == 0) return static_cast<int64_t>(random.Below(6));
  if (random.Below(2) == 0) return kExtremes[random.Below(std::size(kExtremes))];
  const auto value = static_cast<int64_t>(random.Next());
  return value >> random.Below(64);
}

uint32_t WildWord(Random& random) { return static_cast<uint32_t>(WildInteger(random)); }
Vec2 WildPoint(Random& random) { return {{WildInteger(random)}, {WildInteger(random)}}; }
UnitHandle WildHandle(Random& random) { return {WildWord(random), WildWord(random)}; }

Effect WildEffect(Random& random) {
  return {.kind = WildWord(random),
          .clip = {WildWord(random)},
          .unit = WildHandle(random),
          .victim = WildHandle(random),
          .value = WildPoint(random),
          .time = {WildInteger(random)},
          .order = static_cast<uint64_t>(WildInteger(random))};
}

void SpoilInputs(Frame& frame, Random& random) {
  for (Message& message : frame.messages) {
    if (random.Below(8) == 0) message.seat = {WildWord(random)};
    if (random.Below(8) == 0) message.name = {WildWord(random)};
    if (random.Below(4) == 0) message.early = WildWord(random);
    if (random.Below(4) == 0) message.aim = WildPoint(random);
    if (random.Below(4) == 0) message.target = WildHandle(random);
    if (random.Below(8) == 0) message.unit = WildHandle(random);
  }
  frame.presence.push_back({{WildWord(random)}, random.Below(2) == 0, WildWord(random)});
}

void SpoilEffects(std::vector<Effect>& effects, Random& random) {
  for (Effect& effect : effects) {
    if (random.Below(2) == 0) effect.value = WildPoint(random);
    if (random.Below(9) == 0) effect.order = static_cast<uint64_t>(WildInteger(random));
    if (random.Below(9) == 0) std::swap(effect, effects[random.Below(effects.size())]);
  }
  if (!effects.empty()) effects.push_back(effects[0]);
  const auto place = static_cast<int64_t>(random.Below(effects.size() + 1));
  if (random.Below(2) == 0) effects.insert(effects.begin() + place, WildEffect(random));
}

testing::AssertionResult CanBeRestored(const Fight& fight, const Simulation& simulation) {
  std::vector<uint8_t> bytes;
  simulation.Save(Side::kClient, bytes);
  Simulation restored = fight.Start(kHostileHz, Side::kClient);
  if (const std::optional<Error> error = restored.Restore(bytes))
    return testing::AssertionFailure() << error->message;
  return SameWorld(simulation, restored);
}

TEST(HostileFrames, WildInputsStayInTheirFrameAndLeaveASoundWorldOnBothSides) {
  for (const uint64_t seed : Seeds(kHostileSeeds)) {
    const Fight fight = RandomFight(seed);
    SCOPED_TRACE(fight.origin);
    Random random{seed};
    Simulation server = fight.Start(kHostileHz, Side::kServer);
    Simulation client = fight.Start(kHostileHz, Side::kClient);
    History history(kHostileHz);
    while (!fight.IsOver(server)) {
      Frame frame = fight.FrameFor(server);
      SpoilInputs(frame, random);
      server.Seal(frame, &history);
      client.Step(frame);
      ASSERT_TRUE(SameWorld(server, client));
      ASSERT_TRUE(CanBeRestored(fight, server));
    }
  }
}

TEST(HostileFrames, WildEffectsLeaveTwoClientsWithTheSameSoundWorld) {
  for (const uint64_t seed : Seeds(kHostileSeeds)) {
    const Fight fight = RandomFight(seed);
    SCOPED_TRACE(fight.origin);
    Random random{seed};
    Simulation server = fight.Start(kHostileHz, Side::kServer);
    Simulation first = fight.Start(kHostileHz, Side::kClient);
    Simulation second = fight.Start(kHostileHz, Side::kClient);
    History history(kHostileHz);
    while (!fight.IsOver(server)) {
      Frame frame = fight.FrameFor(server);
      server.Seal(frame);
      SpoilEffects(frame.effects, random);
      first.Step(frame, &history);
      second.Step(frame);
      ASSERT_TRUE(SameWorld(first, second));
      ASSERT_TRUE(CanBeRestored(fight, first));
    }
  }
}

TEST(HostileFrames, AServerIgnoresEffectsAndWhatNoSeatMaySend) {
  for (const uint64_t seed : Seeds(kHostileSeeds)) {
    const Fight fight = RandomFight(seed, PackFrom(RandomPack(seed, "wild")), Reach::kHeroes);
    Random random{seed};
    Simulation server = fight.Start(kHostileHz, Side::kServer);
    while (!fight.IsOver(server)) {
      Frame frame = fight.FrameFor(server);
      frame.effects.assign(server.effects().begin(), server.effects().end());
      SpoilEffects(frame.effects, random);
      const MessageId walk = fight.pack->Find<MessageDef>("walk");
      const auto early = static_cast<uint32_t>(random.Below(kTimePerFrame));
      frame.messages.insert(frame.messages.begin(),
                            {{.seat = {fight.setup.seats}, .name = walk, .early = early},
                             {.seat = {0}, .name = {9999}, .early = early}});
      // While these wait for a grid they take serials, and so the handles in the fight's own
      // messages would name no unit.
      if (fight.pack->match.input_grid.count == 0) {
        frame.messages.insert(frame.messages.begin(),
                              {{.seat = {0}, .name = fight.pack->Find<MessageDef>("quit")},
                               {.seat = {0}, .name = walk, .unit = server.HeroOf({1})}});
      }
      frame.presence.push_back({{fight.setup.seats}, false, early});
      server.Step(frame);
    }
    ASSERT_EQ(server.Digest(), fight.Play(kHostileHz).Digest()) << fight.origin;
  }
}

TEST(HostileSnapshots, AreRefusedWholeOrElseNamedAndSafeToPlay) {
  int refused = 0;
  int accepted = 0;
  for (const uint64_t seed : Seeds(kHostileSeeds)) {
    const Fight fight = RandomFight(seed);
    SCOPED_TRACE(fight.origin);
    Random random{seed};
    Simulation original = fight.Start(kHostileHz, Side::kClient);
    while (original.next_frame().value < kHostileHz / 2) original.Step(fight.FrameFor(original));
    std::vector<uint8_t> good;
    original.Save(Side::kClient, good);
    Simulation victim = fight.Start(kHostileHz, Side::kClient);
    for (int trial = 0; trial < 40; ++trial) {
      victim.CopyFrom(original);
      std::vector<uint8_t> bytes = good;
      const uint64_t place = random.Below(bytes.size());
      bytes[place] ^= static_cast<uint8_t>(1U << random.Below(8));
      if (trial % 10 == 0) bytes.resize(place);
      if (victim.Restore(bytes)) {
        ++refused;
        ASSERT_TRUE(SameWorld(victim, original));
        continue;
      }
      ++accepted;
      ASSERT_EQ(victim.Compare(original).has_value(), victim.Checksum() != original.Checksum());
      for (int i = 0; i < 2; ++i) victim.Step(fight.FrameFor(victim));
      Portrait(victim);
    }
  }
  EXPECT_TRUE((refused > 100 && accepted > 100) || FewerSeedsThan(kHostileSeeds))
      << refused << " refused, " << accepted << " accepted";
}

}  // namespace
}  // namespace tickgate
