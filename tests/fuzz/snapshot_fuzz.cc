// A snapshot is refused and changes nothing, or gives a world that can be played. The input picks a
// moment of a fight, under either version of the rules, and then lists changes to its snapshot,
// each a place and a 32-bit word.
#include <cstdint>
#include <vector>

#include "proto/codec/byte_codec.h"
#include "tests/sim/kernel/fight.h"
#include "tests/sim/kernel/random_pack.h"

namespace tickgate {
namespace {

constexpr int32_t kHz = 10;
constexpr size_t kFramesPlayed = 4;

struct Moment {
  std::shared_ptr<const Pack> pack;
  Setup setup;
  std::vector<uint8_t> snapshot;
  std::vector<Frame> next;
};

void Record(Fight fight, uint32_t rules, int64_t frames_apart, std::vector<Moment>& moments) {
  fight.setup.rules = rules;
  Simulation world = fight.Start(kHz, Side::kServer);
  while (!fight.IsOver(world)) {
    if (world.next_frame().value % frames_apart == 0)
      world.Save(Side::kServer, moments.emplace_back(Moment{fight.pack, world.setup()}).snapshot);
    Frame frame = fight.FrameFor(world);
    world.Seal(frame);
    if (moments.back().next.size() < kFramesPlayed) moments.back().next.push_back(frame);
  }
}

std::vector<Moment> RecordAll() {
  std::vector<Moment> moments;
  const Fight arena = ArenaFight(0, 6, Milliseconds(25'000));
  Record(arena, kRulesVersion, 60, moments);
  for (const uint32_t rules : {kRulesVersion, 1U}) {
    for (uint64_t seed = 0; seed < (rules == 1 ? 3 : 12); ++seed) {
      const auto pack =
          PackFrom(rules == 1 ? RandomPack(seed, "cramped", 1) : RandomPack(seed, DialectOf(seed)));
      Record(RandomFight(seed, pack, Reach::kHeroes), rules, 9, moments);
    }
  }
  return moments;
}

const std::vector<Moment>& Moments() {
  static const std::vector<Moment> kMoments = RecordAll();
  return kMoments;
}

void Play(Bytes input) {
  ByteReader reader(input);
  const unsigned choice = reader.Integer<uint8_t>();
  const Moment& moment = Moments()[choice / 4 % Moments().size()];
  std::vector<uint8_t> bytes = moment.snapshot;
  if (choice % 4 == 3) bytes.resize(4 + reader.Integer<uint16_t>());
  while (reader.rest().size() >= 6) {
    const size_t word = reader.Integer<uint16_t>() % (bytes.size() / 4);
    reader.Fill(std::span(bytes).subspan(4 * word, 4));
  }

  Simulation world(moment.pack, moment.setup, choice % 2 == 0 ? Side::kClient : Side::kServer);
  const uint64_t before = world.Checksum();
  if (world.Restore(bytes)) {
    TICKGATE_CHECK(world.Checksum() == before);
    return;
  }
  Simulation truth(moment.pack, moment.setup, Side::kServer);
  TICKGATE_CHECK(!truth.Restore(moment.snapshot));
  TICKGATE_CHECK(truth.Compare(world).has_value() == (truth.Checksum() != world.Checksum()));
  std::vector<UnitView> units;
  for (Frame frame : moment.next) {
    frame.number = world.next_frame();
    world.Step(frame);
    world.ListUnits(units);
    for (const UnitView& unit : units) world.Attributes(unit.handle);
  }
  world.Digest();
  world.outcome();
}

}  // namespace
}  // namespace tickgate

// So that playing the fights doesn't count toward the first input's time.
extern "C" int LLVMFuzzerInitialize(int*, char***) {
  tickgate::Moments();
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  tickgate::Play({data, size});
  return 0;
}
