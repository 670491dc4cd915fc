// What a frame of ten busy players costs to encode, decode and record, and a pack to send.
#include <vector>

#include <benchmark/benchmark.h>

#include "bench/bot_match.h"
#include "proto/pack_codec.h"
#include "proto/replay/recorder.h"

namespace tickgate {
namespace {

constexpr size_t kFrames = 601;

std::vector<std::vector<uint8_t>> Encoded(const std::vector<Frame>& frames) {
  std::vector<std::vector<uint8_t>> encoded(frames.size());
  for (size_t index = 0; index < frames.size(); ++index) EncodeFrame(frames[index], encoded[index]);
  return encoded;
}

void FrameEncode(benchmark::State& state) {
  const std::vector<Frame> frames = BotMatch(1).Play(kFrames);
  std::vector<uint8_t> bytes;
  size_t index = 0;
  size_t total = 0;
  for (auto _ : state) {
    bytes.clear();
    EncodeFrame(frames[index++ % kFrames], bytes);
    total += bytes.size();
  }
  state.counters["bytes"] = {static_cast<double>(total), benchmark::Counter::kAvgIterations};
}
BENCHMARK(FrameEncode);

void FrameDecode(benchmark::State& state) {
  const auto encoded = Encoded(BotMatch(1).Play(kFrames));
  Frame frame;
  size_t index = 0;
  for (auto _ : state) TICKGATE_CHECK(DecodeFrame(encoded[index++ % kFrames], {}, frame));
}
BENCHMARK(FrameDecode);

// Without the write, and without the digest that one frame a second carries.
void FrameRecord(benchmark::State& state) {
  BotMatch match(1);
  const auto encoded = Encoded(match.Play(kFrames));
  Recorder recorder;
  size_t index = 0;
  for (auto _ : state) {
    recorder.Append(encoded[index++ % kFrames], {}, match.simulation());
    recorder.writer().MarkStored();
  }
  state.counters["bytes"] = {static_cast<double>(recorder.writer().offset()),
                             benchmark::Counter::kAvgIterations};
}
BENCHMARK(FrameRecord);

void PackDecode(benchmark::State& state) {
  const Registry registry;
  const std::vector<uint8_t> bytes = EncodePack(*ArenaPack());
  for (auto _ : state) TICKGATE_CHECK(DecodePack(bytes, registry).ok());
  state.counters["bytes"] = static_cast<double>(bytes.size());
}
BENCHMARK(PackDecode);

}  // namespace
}  // namespace tickgate
