// cross_record GOLDEN PACK... records each pack's scenario, and a match of bots, at three rates.
// Bots also play under rules 1, which clients run for stored matches.
#include <cstdio>

#include "proto/codec/byte_codec.h"
#include "proto/pack_codec.h"
#include "sim/authoring/load.h"
#include "sim/authoring/scenario/trace.h"
#include "sim/bot/brain.h"
#include "sim/core/random.h"
#include "sim/pack/pack.h"
#include "tests/cross/golden.h"
#include "tools/cli/common/packs.h"

namespace tickgate {
namespace {

constexpr int32_t kRates[] = {15, 60, 128};
constexpr uint64_t kSeed = 7;

GoldenMatch PlayScenario(const LoadedPack& loaded, int32_t hz) {
  GoldenMatch match;
  const auto keep = [&](const Frame& frame, const Simulation& simulation) {
    match.setup = simulation.setup();
    match.frames.push_back(frame);
  };
  TICKGATE_CHECK(
      RunScenario(loaded.pack, *loaded.pack->scenario, hz, [](const auto&) {}, keep).ok());
  return match;
}

// The last seat is away for the second half, so that its stand-in plays.
GoldenMatch PlayBots(const LoadedPack& loaded, int32_t hz, uint32_t rules) {
  const bool whole_game = !loaded.pack->match.teams.empty();
  const uint32_t seats = whole_game ? 10 : 2;
  const int64_t frames = hz * (whole_game ? 30 : 4);
  GoldenMatch match{.setup = *MakeSetup(*loaded.pack, std::vector<SeatChoice>(seats), hz, kSeed)};
  match.setup.rules = rules;
  Simulation server(loaded.pack, match.setup, Side::kServer);
  std::vector<Brain> brains;
  brains.reserve(seats);
  for (uint32_t seat = 0; seat < seats; ++seat) brains.emplace_back(Seat{seat}, kSeed, seat == 0);
  uint64_t noise = kSeed;
  while (server.next_frame().value < frames) {
    Frame frame{.number = server.next_frame()};
    if (frame.number.value == frames / 2) {
      frame.presence.push_back({Seat{seats - 1}, false, kTimePerFrame / 3});
      brains.pop_back();
    }
    for (Brain& brain : brains) brain.Think(server, frame.messages);
    for (Message& message : frame.messages) {
      message.early = static_cast<uint32_t>(Scramble(++noise) % kTimePerFrame);
    }
    server.Seal(frame);
    match.frames.push_back(std::move(frame));
  }
  return match;
}

// The snapshots are taken where the world holds the most.
void Write(GoldenMatch match, std::string name, const LoadedPack& loaded, ByteWriter& writer) {
  match.name = std::move(name);
  match.pack = EncodePack(*loaded.pack);
  match.fingerprint = PackFingerprint(*loaded.pack);
  Simulation server(loaded.pack, match.setup, Side::kServer);
  std::vector<uint8_t> snapshot;
  size_t largest = 0;
  for (Frame& frame : match.frames) {
    server.Save(Side::kServer, snapshot);
    if (snapshot.size() > largest) {
      largest = snapshot.size();
      match.snapshot_frame = match.hashes.size();
    }
    match.hashes.push_back(StepAndHash(server, Side::kServer, frame));
  }
  WriteMatch(match, writer);
}

int Record(const char* golden, std::span<char*> paths) {
  const Registry registry;
  std::vector<uint8_t> bytes;
  ByteWriter writer(bytes);
  for (const char* path : paths) {
    const LoadedPack loaded = ReadPack(path, registry);
    if (!loaded.pack) {
      std::fprintf(stderr, "%s\n", loaded.errors.front().ToString().c_str());
      return 2;
    }
    for (const int32_t hz : kRates) {
      const std::string name = std::string(path) + " at " + std::to_string(hz) + " Hz";
      if (loaded.pack->scenario)
        Write(PlayScenario(loaded, hz), name + ", scenario", loaded, writer);
      if (hz == kRates[0] && loaded.pack->release == 1) {
        Write(PlayBots(loaded, hz, 1), name + ", rules 1", loaded, writer);
      }
      Write(PlayBots(loaded, hz, kRulesVersion), name + ", bots", loaded, writer);
    }
  }
  SaveFile(golden, bytes);
  return 0;
}

}  // namespace
}  // namespace tickgate

int main(int argc, char** argv) {
  return argc < 3 ? 2 : tickgate::Record(argv[1], {argv + 2, argv + argc});
}
