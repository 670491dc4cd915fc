// Golden matches: what one build recorded, for every other build to reproduce. The file lasts for
// one run of `./dev cross`, so it has no version.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "proto/codec/byte_codec.h"
#include "sim/simulation.h"

namespace tickgate {

// What a frame came to.
struct Hashes {
  uint64_t checksum = 0;
  uint64_t digest = 0;
  uint64_t events = 0;
};

struct GoldenMatch {
  std::string name;
  std::vector<uint8_t> pack;
  uint64_t fingerprint = 0;
  Setup setup;
  std::vector<Frame> frames;
  std::vector<Hashes> hashes;
  size_t snapshot_frame = 0;  // The snapshots are taken as this frame begins.
};

// A server replaces the frame's effects with its own.
Hashes StepAndHash(Simulation& simulation, Side side, Frame& frame);

void WriteMatch(const GoldenMatch& match, ByteWriter& writer);
GoldenMatch ReadMatch(ByteReader& reader);

void WriteBlock(Bytes bytes, ByteWriter& writer);
Bytes ReadBlock(ByteReader& reader);

// These end the program if they fail.
std::vector<uint8_t> LoadFile(const char* path);
void SaveFile(const char* path, Bytes bytes);

}  // namespace tickgate
