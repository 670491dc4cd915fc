#include "proto/replay/writer.h"

#include <algorithm>

#include "proto/codec/compression.h"
#include "proto/codec/flat.h"
#include "proto/replay_generated.h"
#include "sim/core/check.h"

namespace tickgate {
namespace {

namespace schema = replay_schema;

// Frames reuse the buffers. A larger record's are given back, or every match would keep them.
constexpr size_t kKeptBytes = 4096;

}  // namespace

struct ReplayWriter::Builder : flatbuffers::FlatBufferBuilder {
  auto CreateBytes(Bytes bytes) { return CreateVector(bytes.data(), bytes.size()); }
};

ReplayWriter::ReplayWriter(Compression compression, size_t stored)
    : compressor_(compression == Compression::kZstd
                      ? std::make_unique<Compressor>(Compressor::Effort::kUsual)
                      : nullptr),
      stored_(stored),
      builder_(std::make_unique<Builder>()) {}

ReplayWriter::~ReplayWriter() = default;

void ReplayWriter::Write(const HeaderRecord& header) {
  TICKGATE_CHECK(stored_ == 0 && pending_.empty() && !header.setup.any_message);
  AppendPreamble(pending_);
  const Setup& setup = header.setup;
  std::vector<schema::Placement> placements;
  placements.reserve(setup.units.size());
  for (const Placement& unit : setup.units) {
    placements.emplace_back(unit.position.x.raw, unit.position.y.raw, unit.type.index, unit.team);
  }
  const auto pack = builder_->CreateBytes(header.pack);
  const auto units = builder_->CreateVectorOfStructs(placements);
  const auto keys = flat::WriteKeys(*builder_, setup);
  const auto starts = flat::WriteStarts(*builder_, setup);
  const auto entrants = flat::WriteEntrants(*builder_, setup);
  builder_->Finish(schema::CreateHeader(
      *builder_, setup.rules, header.match.value, header.state_dump, pack, header.most_frames,
      setup.hz, setup.seed, setup.seats, units, setup.length.count, keys, starts, entrants));
  Seal(EnvelopeKind::kHeader, {});
}

void ReplayWriter::Write(const FramesRecord& frames) {
  size_t total = 0;
  builder_->StartVector(frames.frames.size(), sizeof(uint32_t));
  for (auto frame = frames.frames.rbegin(); frame != frames.frames.rend(); ++frame) {
    builder_->PushElement(static_cast<uint32_t>(frame->size()));
    total += frame->size();
  }
  const flatbuffers::Offset<flatbuffers::Vector<uint32_t>> sizes =
      builder_->EndVector(frames.frames.size());

  uint8_t* next_byte = nullptr;
  const auto bytes = builder_->CreateUninitializedVector(total, &next_byte);
  for (const Bytes frame : frames.frames)
    next_byte = std::copy_n(frame.data(), frame.size(), next_byte);

  flatbuffers::Offset<flatbuffers::Vector<const schema::Digest*>> digests;
  if (!frames.digests.empty()) {
    schema::Digest* next_digest = nullptr;
    digests = builder_->CreateUninitializedVectorOfStructs(frames.digests.size(), &next_digest);
    for (const RecordedDigest& digest : frames.digests) {
      *next_digest++ = {digest.next_frame.value, digest.value};
    }
  }
  flatbuffers::Offset<flatbuffers::Vector<uint8_t>> notes;
  if (!frames.notes.empty()) notes = builder_->CreateBytes(frames.notes);
  flatbuffers::Offset<flatbuffers::Vector<const schema::LateInput*>> late;
  if (!frames.late.empty()) {
    schema::LateInput* next_late = nullptr;
    late = builder_->CreateUninitializedVectorOfStructs(frames.late.size(), &next_late);
    for (const LateInput& input : frames.late) {
      *next_late++ = {input.frame.value, input.message, input.frames_late};
    }
  }

  builder_->Finish(schema::CreateFrames(*builder_, sizes, bytes, digests, notes, late));
  Seal(EnvelopeKind::kFrames, frames.first);
}

void ReplayWriter::Write(const SnapshotRecord& snapshot) {
  const auto state = builder_->CreateBytes(snapshot.state);
  builder_->Finish(schema::CreateSnapshot(*builder_, snapshot.digest, state));
  Seal(EnvelopeKind::kSnapshot, snapshot.next_frame);
}

void ReplayWriter::Write(const EndRecord& end) {
  builder_->Finish(
      schema::CreateEnd(*builder_, end.digest, static_cast<uint8_t>(end.reason), end.time.count));
  Seal(EnvelopeKind::kEnd, end.next_frame);
}

void ReplayWriter::MarkStored() {
  stored_ += pending_.size();
  pending_.clear();
  if (pending_.capacity() > kKeptBytes) pending_.shrink_to_fit();
}

void ReplayWriter::Seal(EnvelopeKind kind, FrameNumber frame) {
  const Bytes plain(builder_->GetBufferPointer(), builder_->GetSize());
  const Bytes packed = compressor_ != nullptr ? compressor_->Compress(plain) : plain;
  const bool compressed = packed.size() < plain.size();
  AppendEnvelope({kind, frame, compressed, compressed ? packed : plain}, offset(), pending_);
  if (plain.size() > kKeptBytes) {
    builder_->Reset();
  } else {
    builder_->Clear();
  }
}

}  // namespace tickgate
