#include "proto/replay/player.h"

#include <string>
#include <utility>

#include "proto/codec/frame_codec.h"
#include "proto/pack_codec.h"

namespace tickgate {

Result<ReplayPlayer> ReplayPlayer::Open(Bytes file, const Registry& registry) {
  Result<ReplayReader> reader = ReplayReader::Open(file);
  if (!reader.ok()) return reader.error();
  const HeaderRecord& header = reader->header();
  auto pack = DecodePack(header.pack, registry);
  if (!pack.ok()) return Error{"its pack can't be used: " + pack.error().message};
  if (auto error = CheckSetup(**pack, header.setup)) {
    return Error{"its setup can't be used: " + error->message};
  }

  ReplayPlayer player(std::move(*reader), std::move(*pack));
  if (!player.header().state_dump) return player;
  const Result<Record> record = player.reader_.Next();
  if (!record.ok()) return record.error();
  const auto* snapshot = std::get_if<SnapshotRecord>(&*record);
  if (snapshot == nullptr) return Error{"it is a state dump with no state"};
  if (auto error = player.simulation_.Restore(snapshot->state)) {
    return Error{"its state can't be restored: " + error->message};
  }
  return player;
}

ReplayPlayer::ReplayPlayer(ReplayReader reader, std::shared_ptr<const Pack> pack)
    : reader_(std::move(reader)),
      pack_(std::move(pack)),
      simulation_(pack_, reader_.header().setup, Side::kClient) {}

bool ReplayPlayer::Step(EventSink* events) {
  if (end_ || error_ || header().state_dump) return false;
  if (frames_run_ == block_.frames.size() && !ReadFrames()) return false;
  const FrameNumber number = simulation_.next_frame();
  if (!DecodeFrame(block_.frames[frames_run_++], number, frame_)) {
    return Fail({"frame " + std::to_string(number.value) + " is malformed"});
  }
  simulation_.Step(frame_, events);
  const bool has_digest = digests_checked_ < block_.digests.size() &&
                          block_.digests[digests_checked_].next_frame == number + 1;
  return !has_digest || Expect(block_.digests[digests_checked_++].value);
}

bool ReplayPlayer::Seek(FrameNumber next_frame) {
  if (!header().state_dump) {
    block_ = {};
    frames_run_ = 0;
    end_.reset();
    error_.reset();
    if (!RestoreSnapshot(next_frame)) {
      reader_.Rewind();
      simulation_ = Simulation(pack_, header().setup, Side::kClient);
    }
  }
  while (simulation_.next_frame() < next_frame) {
    if (!Step()) return false;
  }
  return simulation_.next_frame() == next_frame;
}

bool ReplayPlayer::ReadFrames() {
  while (true) {
    Result<Record> record = reader_.Next();
    if (!record.ok()) return Fail(record.error());
    if (auto* frames = std::get_if<FramesRecord>(&*record)) {
      block_ = std::move(*frames);
      frames_run_ = 0;
      digests_checked_ = 0;
      return true;
    }
    if (const auto* snapshot = std::get_if<SnapshotRecord>(&*record)) {
      if (!Expect(snapshot->digest)) return false;
    } else if (const auto* end = std::get_if<EndRecord>(&*record)) {
      if (!reader_.exhausted()) return Fail({"there are bytes after its end"});
      if (!Expect(end->digest)) return false;
      if (header().setup.rules > 1 && end->time != simulation_.time()) {
        return Fail({"it doesn't end at the time that was recorded"});
      }
      end_ = *end;
      return false;
    }
  }
}

bool ReplayPlayer::RestoreSnapshot(FrameNumber limit) {
  if (!reader_.SeekSnapshot(limit)) return false;
  const Result<Record> record = reader_.Next();
  const auto* snapshot = record.ok() ? std::get_if<SnapshotRecord>(&*record) : nullptr;
  return snapshot != nullptr && !simulation_.Restore(snapshot->state) &&
         simulation_.next_frame() == snapshot->next_frame &&
         simulation_.Digest() == snapshot->digest;
}

bool ReplayPlayer::Expect(uint64_t digest) {
  return simulation_.Digest() == digest ||
         Fail({"after " + std::to_string(simulation_.next_frame().value) +
               " frames the world isn't the one that was recorded"});
}

bool ReplayPlayer::Fail(Error error) {
  error_ = std::move(error);
  return false;
}

}  // namespace tickgate
