// client_cost REPLAY FROM_SECONDS times what a predicting client does for each picture at 60 a
// second, over a minute of the replay: it confirms the frames that are due, predicts 100 ms beyond
// them, and lists the units to draw. It has no network, and draws nothing.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <vector>

#include "client_stub/session/replica.h"
#include "proto/codec/compression.h"
#include "proto/codec/frame_codec.h"
#include "proto/pack_codec.h"
#include "proto/replay/player.h"

namespace tickgate {
namespace {

constexpr int64_t kPicturesPerSecond = 60;
constexpr int64_t kSeconds = 60;
constexpr Duration kAhead = std::chrono::milliseconds(100);

std::vector<uint8_t> ReadAll(const char* path) {
  std::vector<uint8_t> bytes;
  if (FILE* file = std::fopen(path, "rb")) {
    for (int byte = 0; (byte = std::fgetc(file)) != EOF;)
      bytes.push_back(static_cast<uint8_t>(byte));
    std::fclose(file);
  }
  return bytes;
}

// The milliseconds that each picture took.
Result<std::vector<double>> TimePictures(Bytes replay, int64_t from_seconds) {
  const Registry registry;
  Result<ReplayPlayer> server = ReplayPlayer::Open(replay, registry);
  if (!server.ok()) return server.error();
  const Setup& setup = server->header().setup;
  const FrameNumber first{from_seconds * setup.hz};
  if (!server->Seek(first)) return Error{"the replay ends before that time"};

  SessionListener listener;
  Replica client(*DecodePack(server->header().pack, registry), setup,
                 {.predict = true, .interpolate = true}, /*seated=*/true, listener);
  client.WatchTeam(setup.units[0].team);
  std::vector<uint8_t> bytes;
  server->simulation().Save(Side::kClient, bytes);
  if (auto error = client.Restore(Compressor().Compress(bytes))) return *error;

  std::vector<double> costs;
  std::vector<UnitView> units;
  for (int64_t picture = 0; picture < kSeconds * kPicturesPerSecond; ++picture) {
    const Duration time = DurationOf(picture, kPicturesPerSecond);
    Duration cost{};
    const auto timed = [&](const auto& work) {
      const Instant start = std::chrono::steady_clock::now();
      work();
      cost += std::chrono::steady_clock::now() - start;
    };
    while (client.next_frame() <= first + FramesIn(time, setup.hz)) {
      if (!server->Step()) return Error{"the replay ends within the minute"};
      bytes.clear();
      EncodeFrame(server->frame(), bytes);
      const FrameRecord record{static_cast<uint32_t>(server->simulation().Checksum()), bytes};
      timed([&] { client.Run(record); });
      if (client.diverged()) return Error{"the client fell out of step"};
    }
    timed([&] {
      client.Predict(first + FramesIn(time + kAhead, setup.hz) + 2, Outbox());
      client.Interpolate(Instant(time), kFixedOne, units);
    });
    costs.push_back(std::chrono::duration<double, std::milli>(cost).count());
  }
  return costs;
}

}  // namespace
}  // namespace tickgate

int main(int argc, char** argv) {
  if (argc != 3) {
    std::fputs("usage: client_cost REPLAY FROM_SECONDS\n", stderr);
    return 2;
  }
  auto costs =
      tickgate::TimePictures(tickgate::ReadAll(argv[1]), std::strtol(argv[2], nullptr, 10));
  if (!costs.ok()) {
    std::fprintf(stderr, "client_cost: %s\n", costs.error().message.c_str());
    return 2;
  }
  std::ranges::sort(*costs);
  const auto print = [](const char* name, double cost) {
    std::printf("%-5s %6.3f ms, %5.1f%% of a picture\n", name, cost,
                cost * tickgate::kPicturesPerSecond / 10);
  };
  print("mean", std::reduce(costs->begin(), costs->end()) / static_cast<double>(costs->size()));
  print("p99", (*costs)[costs->size() * 99 / 100]);
  print("most", costs->back());
  return 0;
}
