// The present rules beside the frozen kernel, and beside themselves in a forest and in the MOBA.
// The two of a pair take turns, so that whatever else the machine does falls on both.
#include <algorithm>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <iterator>
#include <string>
#include <utility>
#include <vector>

#include <benchmark/benchmark.h>

#include "bench/fight.h"
#include "bench/recordings.h"
#include "sim/lookup.h"

namespace tickgate {
namespace {

constexpr uint32_t kFrozenRules = 1;
constexpr size_t kRollbackFrames = 8;

template <typename Work>
double ProcessorMicroseconds(Work&& work) {
  const std::clock_t start = std::clock();
  work();
  return 1e6 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

// `base` and `other` each give the microseconds that one of their units of work took.
template <typename Base, typename Other>
void Compare(benchmark::State& state, const char* base_name, Base&& base, const char* other_name,
             Other&& other) {
  double base_us = 0;
  double other_us = 0;
  for (auto _ : state) {
    base_us += base();
    other_us += other();
  }
  state.counters[base_name] = {base_us, benchmark::Counter::kAvgIterations};
  state.counters[other_name] = {other_us, benchmark::Counter::kAvgIterations};
  state.counters["times"] = other_us / base_us;
}

// A fight from its second frame, so that starting its units isn't counted.
Recording Recorded(const std::shared_ptr<const Pack>& pack, const Setup& setup,
                   const Fight& fight) {
  Recording recording{
      pack, {pack, setup, Side::kServer}, {fight.frames.begin() + 1, fight.frames.end()}};
  recording.start.Step(fight.frames[0]);
  return recording;
}

// Plays a minute again and again.
class Replayer {
 public:
  explicit Replayer(Recording recording)
      : frames_(std::move(recording.frames)),
        start_(std::move(recording.start)),
        world_(recording.pack, start_.setup(), Side::kServer),
        predicted_(recording.pack, start_.setup(), Side::kServer) {}
  explicit Replayer(const Fight& fight) : Replayer(Recorded(ArenaPack(), fight.setup, fight)) {}

  double Second(bool with_checksums) {
    world_.CopyFrom(start_);
    const auto play = [&] {
      for (const Frame& frame : frames_) {
        world_.Step(frame);
        if (with_checksums) benchmark::DoNotOptimize(world_.Checksum());
      }
    };
    return ProcessorMicroseconds(play) / Fight::kSeconds;
  }

  double Rollback() {
    world_.CopyFrom(start_);
    const size_t rollbacks = frames_.size() / kRollbackFrames;
    const auto play = [&] {
      for (size_t first = 0; first < rollbacks * kRollbackFrames; first += kRollbackFrames) {
        predicted_.CopyFrom(world_);
        for (size_t i = first; i < first + kRollbackFrames; ++i) predicted_.Step(frames_[i]);
        std::swap(world_, predicted_);
      }
    };
    return ProcessorMicroseconds(play) / static_cast<double>(rollbacks);
  }

 private:
  std::vector<Frame> frames_;
  Simulation start_;
  Simulation world_;
  Simulation predicted_;
};

// The bots send `sticks` a second each, or with 0 about three inputs, as a person does.
void SecondOfFight(benchmark::State& state) {
  const auto sticks = static_cast<int32_t>(state.range(1));
  const auto replayer = [&](uint32_t rules) {
    Fight fight(sticks != 0 ? sticks : 30, sticks != 0, rules);
    fight.Recut(static_cast<int32_t>(state.range(0)));
    return Replayer(fight);
  };
  Replayer frozen = replayer(kFrozenRules);
  Replayer live = replayer(kRulesVersion);
  Compare(
      state, "frozen_us", [&] { return frozen.Second(true); }, "live_us",
      [&] { return live.Second(true); });
}
BENCHMARK(SecondOfFight)
    ->ArgNames({"hz", "sticks"})
    ->ArgsProduct({{30, 128}, {0, 30}})
    ->Args({128, 128});

void RollBackEightFrames(benchmark::State& state) {
  Replayer frozen(Fight(30, state.range(0) != 0, kFrozenRules));
  Replayer live(Fight(30, state.range(0) != 0));
  Compare(
      state, "frozen_us", [&] { return frozen.Rollback(); }, "live_us",
      [&] { return live.Rollback(); });
}
BENCHMARK(RollBackEightFrames)->ArgName("sticks")->Arg(0)->Arg(30);

SourceFile ReadSource(const std::string& name) {
  const std::string path = TICKGATE_SOURCE_DIR "/bench/" + name;
  std::ifstream file(path);
  return {path, {std::istreambuf_iterator<char>(file), {}}};
}

// With trees between its lanes, it has the 256 walls that release 1 allows.
std::shared_ptr<const Pack> LanesPack(bool wooded) {
  std::vector<SourceFile> files{ReadSource("lanes.yaml")};
  std::string trees = "walls:\n";
  for (int x = -4750; x < 5000; x += 500) {
    for (int y = -4750; y < 5000; y += 500) {
      if (std::abs(x - y) < 2500) continue;
      trees += "  - {from: [" + std::to_string(x) + ", " + std::to_string(y) + "], radius: 64}\n";
    }
  }
  if (wooded) files.push_back({"trees.yaml", trees});
  const auto pack = LoadPack(files, Registry()).pack;
  TICKGATE_CHECK(pack != nullptr);
  return pack;
}

// In the third minute, when the waves of all three lanes have met.
void SecondOfLanes(benchmark::State& state) {
  const std::shared_ptr<const Pack> pack = LanesPack(state.range(0) != 0);
  Replayer frozen(RecordMinute(pack, kFrozenRules, 0, 2));
  Replayer live(RecordMinute(pack, kRulesVersion, 0, 2));
  Compare(
      state, "frozen_us", [&] { return frozen.Second(true); }, "live_us",
      [&] { return live.Second(true); });
}
BENCHMARK(SecondOfLanes)->ArgName("wooded")->Arg(0)->Arg(1);

// The ninth minute of ten bots' match.
Replayer& MobaReplayer() {
  static Replayer replayer = [] {
    const auto pack = LoadPack(TICKGATE_SOURCE_DIR "/examples/moba", Registry()).pack;
    TICKGATE_CHECK(pack != nullptr);
    return Replayer(RecordMinute(pack, kRulesVersion, BotMatch::kSeats, 8));
  }();
  return replayer;
}

void SecondOfMoba(benchmark::State& state) {
  Replayer arena((Fight(30)));
  Replayer& moba = MobaReplayer();
  Compare(
      state, "busy_arena_us", [&] { return arena.Second(true); }, "moba_us",
      [&] { return moba.Second(true); });
}
BENCHMARK(SecondOfMoba);

void RollBackEightFramesOfMoba(benchmark::State& state) {
  Replayer arena((Fight(30)));
  Replayer& moba = MobaReplayer();
  Compare(
      state, "busy_arena_us", [&] { return arena.Rollback(); }, "moba_us",
      [&] { return moba.Rollback(); });
}
BENCHMARK(RollBackEightFramesOfMoba);

// The arena, with room for trees that can be hit and felled.
std::shared_ptr<const Pack> ForestPack() {
  std::vector<SourceFile> files;
  for (const char* name : {"hero", "knight", "match", "pyromancer", "warden"}) {
    std::string& text =
        files.emplace_back(ReadSource(std::string("plain_arena/") + name + ".yaml")).text;
    text.resize(std::min(text.find("\nlimits:"), text.size()));
  }
  files.push_back(ReadSource("tree.yaml"));
  const auto pack = LoadPack(files, Registry()).pack;
  TICKGATE_CHECK(pack != nullptr);
  return pack;
}

// 2,000 trees stand all round the arena, far enough out that no wolf prefers one to a hero.
void IdleUnits(benchmark::State& state) {
  const Fight fight(30, state.range(0) != 0);
  const std::shared_ptr<const Pack> pack = ForestPack();
  const Setup plain = *MakeSetup(*pack, std::vector<SeatChoice>(BotMatch::kSeats), 30, 1);
  Setup wooded = plain;
  for (int32_t i = 0; i < 2000; ++i) {
    const Vec2 way = FromDegrees(Share(Fixed::FromInt(360), i % 200, 200));
    wooded.units.push_back(
        {FindUnitType(*pack, "tree"), 0, way * Fixed::FromInt(5000 + i / 200 * 150)});
  }
  Replayer open(Recorded(pack, plain, fight));
  Replayer forest(Recorded(pack, wooded, fight));
  Compare(
      state, "open_us", [&] { return open.Second(false); }, "forest_us",
      [&] { return forest.Second(false); });
}
BENCHMARK(IdleUnits)->ArgName("sticks")->Arg(0)->Arg(30);

}  // namespace
}  // namespace tickgate
