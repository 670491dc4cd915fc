// Counts this program's allocations, to show that a step makes none.
#include <cstdlib>
#include <new>

#include <gtest/gtest.h>

#include "client_stub/bot/brain.h"
#include "tests/sim/kernel/random_pack.h"
#include "tests/sim/kernel/support.h"

namespace {

size_t allocations = 0;

void* Allocate(size_t size) {
  ++allocations;
  return std::malloc(size == 0 ? 1 : size);
}

}  // namespace

void* operator new(size_t size) { return Allocate(size); }
void* operator new(size_t size, const std::nothrow_t&) noexcept { return Allocate(size); }
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, size_t) noexcept { std::free(memory); }

namespace tickgate {
namespace {

struct Deaf final : EventSink {
  void OnEvent(const Event&) override {}
};

size_t AllocationsOfStep(Simulation& simulation, Simulation& spare, const Frame& frame) {
  Deaf deaf;
  const size_t before = allocations;
  simulation.Step(frame, &deaf);
  simulation.Checksum();
  spare.CopyFrom(simulation);
  return allocations - before;
}

TEST(Allocation, AreCounted) {
  const size_t before = allocations;
  PackAt("examples/arena");
  EXPECT_GT(allocations, before);
}

TEST(Allocation, NoStepOfARandomPackMakesAny) {
  for (uint64_t seed = 0; seed < 100; ++seed) {
    const auto pack = PackFrom(WildPack(seed));
    const tickgate::Setup setup = *MakeSetup(*pack, std::vector<SeatChoice>(3), 20, seed);
    Simulation server(pack, setup, Side::kServer);
    Simulation spare(pack, setup, Side::kServer);
    Random random{seed};
    for (int i = 0; i < 60; ++i) {
      ASSERT_EQ(AllocationsOfStep(server, spare, RandomFrame(server, random)), 0) << seed;
    }
  }
}

TEST(Allocation, NoStepOfACrowdedArenaMakesAny) {
  const auto pack = PackAt("examples/arena");
  const tickgate::Setup setup = *MakeSetup(*pack, std::vector<SeatChoice>(64), 15, 1);
  Simulation server(pack, setup, Side::kServer);
  Simulation spare(pack, setup, Side::kServer);
  std::vector<Brain> brains;
  brains.reserve(setup.seats);
  for (uint32_t seat = 0; seat < setup.seats; ++seat) brains.emplace_back(Seat{seat}, 1, false);
  for (int i = 0; i < 200; ++i) {
    Frame frame = NextFrame(server);
    for (Brain& brain : brains) brain.Think(server, frame.messages);
    ASSERT_EQ(AllocationsOfStep(server, spare, frame), 0) << i;
  }
}

}  // namespace
}  // namespace tickgate
