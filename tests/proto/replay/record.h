// Replays of real fights, for tests to read and to damage.
#pragma once

#include <cstdint>
#include <vector>

#include "bench/bot_match.h"
#include "proto/pack_codec.h"
#include "proto/replay/recorder.h"

namespace tickgate {

inline HeaderRecord HeaderFor(const Setup& setup) {
  static const std::vector<uint8_t> pack = EncodePack(*ArenaPack());
  return {.match = {0xabc}, .pack = pack, .setup = setup};
}

inline std::vector<uint8_t> Encoded(const Frame& frame) {
  std::vector<uint8_t> bytes;
  EncodeFrame(frame, bytes);
  return bytes;
}

struct RecordedMatch {
  std::vector<uint8_t> journal;
  std::vector<uint64_t> checksums;  // As each frame begins, and at the end.
};

inline RecordedMatch RecordFrames(const Setup& setup, const std::vector<Frame>& frames) {
  Simulation simulation(ArenaPack(), setup, Side::kServer);
  Recorder recorder;
  recorder.writer().Write(HeaderFor(setup));
  RecordedMatch recorded{.checksums = {simulation.Checksum()}};
  for (const Frame& frame : frames) {
    simulation.Step(frame);
    recorder.Append(Encoded(frame), {}, simulation);
    recorded.checksums.push_back(simulation.Checksum());
  }
  recorder.Finish(EndReason::kTimeUp, simulation);
  const Bytes bytes = recorder.writer().pending();
  recorded.journal.assign(bytes.begin(), bytes.end());
  return recorded;
}

inline RecordedMatch RecordFight(size_t frames, int32_t hz = 30) {
  BotMatch match(/*seed=*/7, hz);
  return RecordFrames(match.simulation().setup(), match.Play(frames));
}

}  // namespace tickgate
