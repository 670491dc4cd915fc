// Runs on each platform, and holds its simulation to the golden matches, as a client and a server.
//
//   cross_checker play GOLDEN SNAPSHOTS        plays every frame, and saves snapshots of each match
//   cross_checker restore GOLDEN SNAPSHOTS...  restores each, and plays on from it
#include <algorithm>
#include <cstdio>
#include <optional>
#include <string_view>

#include "proto/codec/byte_codec.h"
#include "proto/pack_codec.h"
#include "tests/cross/golden.h"

namespace tickgate {
namespace {

constexpr Side kSides[] = {Side::kClient, Side::kServer};
constexpr size_t kFramesAfterRestoring = 16;

using PackPointer = std::shared_ptr<const Pack>;

std::optional<Error> PlayUntil(size_t end, const GoldenMatch& match, Side side,
                               Simulation& simulation) {
  for (auto index = static_cast<size_t>(simulation.next_frame().value); index < end; ++index) {
    const auto differs = [&](const char* what) {
      return Error{std::string(side == Side::kClient ? "a client's " : "a server's ") + what +
                   " on frame " + std::to_string(index)};
    };
    Frame frame = match.frames[index];
    const Hashes hashes = StepAndHash(simulation, side, frame);
    if (frame != match.frames[index]) return differs("effects differ");
    const Hashes& golden = match.hashes[index];
    if (hashes.checksum != golden.checksum) return differs("checksum differs");
    if (hashes.digest != golden.digest) return differs("digest differs");
    if (side == Side::kServer && hashes.events != golden.events) return differs("events differ");
  }
  return std::nullopt;
}

std::optional<Error> Play(const GoldenMatch& match, const PackPointer& pack,
                          ByteWriter& snapshots) {
  if (PackFingerprint(*pack) != match.fingerprint) return Error{"the pack's fingerprint differs"};
  for (const Side side : kSides) {
    Simulation simulation(pack, match.setup, side);
    if (auto error = PlayUntil(match.snapshot_frame, match, side, simulation)) return error;
    std::vector<uint8_t> snapshot;
    simulation.Save(side, snapshot);
    WriteBlock(snapshot, snapshots);
    if (auto error = PlayUntil(match.frames.size(), match, side, simulation)) return error;
  }
  return std::nullopt;
}

std::optional<Error> Restore(const GoldenMatch& match, const PackPointer& pack,
                             ByteReader& snapshots) {
  const size_t end = std::min(match.frames.size(), match.snapshot_frame + kFramesAfterRestoring);
  for (const Side side : kSides) {
    Simulation simulation(pack, match.setup, side);
    if (auto error = simulation.Restore(ReadBlock(snapshots))) return error;
    if (simulation.next_frame() != match.frames[match.snapshot_frame].number) {
      return Error{"the snapshot is of another frame"};
    }
    if (auto error = PlayUntil(end, match, side, simulation)) return error;
  }
  return std::nullopt;
}

// Stops at the first match that fails.
int CheckEach(const char* path, const auto& check) {
  const Registry registry;
  const std::vector<uint8_t> golden = LoadFile(path);
  unsigned matches = 0;
  unsigned frames = 0;
  for (ByteReader reader(golden); !reader.finished(); ++matches) {
    const GoldenMatch match = ReadMatch(reader);
    const Result<PackPointer> pack = DecodePack(match.pack, registry);
    if (const std::optional<Error> error = pack.ok() ? check(match, *pack) : pack.error()) {
      std::printf("%s: %s\n", match.name.c_str(), error->message.c_str());
      return 1;
    }
    frames += static_cast<unsigned>(match.frames.size());
  }
  std::printf("%u matches, %u frames\n", matches, frames);
  return matches > 0 ? 0 : 1;
}

int PlayAll(const char* golden, const char* path) {
  std::vector<uint8_t> snapshots;
  ByteWriter writer(snapshots);
  const int status = CheckEach(golden, [&](const GoldenMatch& match, const PackPointer& pack) {
    return Play(match, pack, writer);
  });
  SaveFile(path, snapshots);
  return status;
}

int RestoreAll(const char* golden, std::span<char*> paths) {
  std::vector<std::vector<uint8_t>> files;
  for (const char* path : paths) files.push_back(LoadFile(path));
  std::vector<ByteReader> readers(files.begin(), files.end());
  return CheckEach(golden,
                   [&](const GoldenMatch& match, const PackPointer& pack) -> std::optional<Error> {
                     for (size_t index = 0; index < readers.size(); ++index) {
                       if (const auto error = Restore(match, pack, readers[index])) {
                         return Error{std::string("from ") + paths[index] + ", " + error->message};
                       }
                     }
                     return std::nullopt;
                   });
}

}  // namespace
}  // namespace tickgate

int main(int argc, char** argv) {
  const std::string_view mode = argc >= 4 ? argv[1] : "";
  if (mode == "play") return tickgate::PlayAll(argv[2], argv[3]);
  if (mode == "restore") return tickgate::RestoreAll(argv[2], {argv + 3, argv + argc});
  return 2;
}
