#include "tools/cli/bench/head_start.h"

#include <fcntl.h>

#include <cmath>
#include <vector>

#include "proto/codec/compression.h"
#include "proto/codec/frame_codec.h"
#include "proto/replay/reader.h"
#include "proto/replay/recorder.h"
#include "server/match/saved.h"
#include "sim/bot/bots.h"
#include "tools/cli/common/signals.h"
#include "tools/io/files.h"

namespace tickgate {

std::optional<Error> GiveHeadStart(const MatchPaths& paths, const std::shared_ptr<const Pack>& pack,
                                   double seconds) {
  const Result<MappedFile> stored = MappedFile::Open(paths.journal);
  if (!stored.ok()) return stored.error();
  const Result<ReplayReader> reader = ReplayReader::Open(stored->bytes());
  if (!reader.ok()) return reader.error();
  if (!reader->exhausted()) return Error{"a match began before it could be given a head start"};
  Result<File> file = File::Open(paths.journal, O_WRONLY | O_APPEND);
  if (!file.ok()) return file.error();

  const Setup& setup = reader->header().setup;
  std::vector<BotSeat> seats(setup.seats);
  for (uint32_t seat = 0; seat < setup.seats; ++seat) seats[seat].seat = {seat};
  Bots bots(setup, seats);
  Simulation world(pack, setup, Side::kServer);
  Recorder recorder(stored->bytes().size());
  std::vector<uint8_t> encoded;
  Bookmark last;
  while (world.next_frame().value <= std::llround(seconds * setup.hz)) {
    if (Interrupted()) return Error{"interrupted"};
    Frame frame{.number = world.next_frame()};
    bots.Seal(world, frame);
    if (world.decided()) return Error{"a match was decided before the time that --from gives"};
    last = {recorder.writer().offset(), frame.number};
    encoded.clear();
    EncodeFrame(frame, encoded);
    recorder.Append(encoded, {}, world);
    if (auto error = file->Write(recorder.writer().pending())) return error;
    recorder.writer().MarkStored();
  }

  world.Save(Side::kServer, encoded);
  Compressor compressor;
  const Bytes snapshot = compressor.Compress(encoded);
  const SavedWorld saved{{snapshot.begin(), snapshot.end()},
                         std::vector(setup.seats, SavedSeat{.present = true})};
  return WriteCheckpoint(SystemDisk(), paths.checkpoint, {world.next_frame(), last, Encode(saved)});
}

}  // namespace tickgate
