// A broken invariant aborts, and a snapshot that would lead to one is refused.
#include <gtest/gtest.h>

#include "sim/runtime/engine.h"
#include "sim/runtime/kernel.h"
#include "sim/runtime/probing.h"
#include "tests/sim/kernel/support.h"

namespace tickgate {
namespace {

class Invariants : public testing::Test {
 protected:
  Invariants() { simulation.Step(NextFrame(simulation, {})); }

  std::string RestoreError() const {
    std::vector<uint8_t> bytes;
    simulation.Save(Side::kClient, bytes);
    return Simulation(pack, setup, Side::kClient).Restore(bytes).value_or(Error{}).message;
  }

  std::shared_ptr<const Pack> pack = PackAt("tests/sim/kernel/packs/draining.yaml");
  tickgate::Setup setup = *MakeSetup(*pack, std::vector<SeatChoice>(1), 10, 1);
  Simulation simulation{pack, setup, Side::kClient};
  Engine& engine = *KernelOf(simulation).engine();
  Unit& hero = engine.Get(simulation.HeroOf({0}));
};

TEST_F(Invariants, ASnapshotMayNotTieASpreadToAClipThatWouldLeaveItBehind) {
  ASSERT_EQ(RestoreError(), "");
  const OpenClip& tagging = *engine.All<OpenClip>().NewestOf(Engine::SlotOf(hero));
  engine.First<Spread>(hero)->clip = Engine::HandleOf(tagging);
  EXPECT_EQ(RestoreError(), "the snapshot's spreads are not valid");
}

TEST_F(Invariants, ASnapshotMayNotHaveClipsOpenInARunThatRests) {
  engine.First<tickgate::Run>(hero)->phase = RunPhase::kResting;
  EXPECT_EQ(RestoreError(), "the snapshot's clips are not valid");
}

TEST_F(Invariants, NobodyIsChargedBetweenInstantsOrDuringAProbe) {
  EXPECT_DEATH(Charge(engine, 1), "payer");
  BillOwnerOf(engine, hero);
  const Probing probing(engine, OutsidersProbe(engine, hero));
  EXPECT_DEATH(Charge(engine, 1), "payer");
}

TEST_F(Invariants, AProbeChangesNoRecord) {
  const auto remove_in_probe = [&] {
    const Probing probing(engine, OutsidersProbe(engine, hero));
    engine.Remove(*engine.First<Spread>(hero));
  };
  EXPECT_DEATH(remove_in_probe(), "revision");
}

}  // namespace
}  // namespace tickgate
