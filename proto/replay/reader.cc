#include "proto/replay/reader.h"

#include <string>
#include <utility>

#include "proto/codec/byte_codec.h"
#include "proto/codec/compression.h"
#include "proto/codec/flat.h"
#include "proto/replay_generated.h"
#include "proto/wire/control.h"

namespace tickgate {
namespace {

namespace schema = replay_schema;

// The verified payload, or null. A compressed one is unpacked into `buffer`.
template <typename Table>
const Table* Unpack(const Envelope& envelope, std::vector<uint8_t>& buffer) {
  if (!envelope.compressed) return flat::Verified<Table>(envelope.payload);
  std::optional<std::vector<uint8_t>> plain = Decompress(envelope.payload, kMaxRecordBytes);
  if (!plain) return nullptr;
  buffer = std::move(*plain);
  return flat::Verified<Table>(buffer);
}

// The verifier checks that a vector's length is aligned, and not that its elements are.
template <typename Struct>
bool IsAligned(const flatbuffers::Vector<const Struct*>& vector) {
  return vector.size() == 0 || reinterpret_cast<uintptr_t>(vector.Data()) % alignof(Struct) == 0;
}

std::optional<HeaderRecord> ToHeader(const schema::Header* table) {
  if (table == nullptr || !IsAligned(*table->units())) return std::nullopt;
  HeaderRecord header{.match = {table->match()},
                      .state_dump = table->state_dump(),
                      .pack = flat::Read(table->pack()),
                      .setup = {.hz = table->hz(),
                                .seed = table->seed(),
                                .seats = table->seats(),
                                .rules = table->rules(),
                                .length = {table->length()}},
                      .most_frames = table->most_frames()};
  for (const schema::Placement* unit : *table->units()) {
    header.setup.units.push_back({{unit->type()}, unit->team(), {{unit->x()}, {unit->y()}}});
  }
  if (!flat::ReadKeys(table->keys(), header.setup)) return std::nullopt;
  if (!flat::ReadEntrants(table->entrants(), header.setup)) return std::nullopt;
  if (!flat::ReadStarts(table->starts(), header.setup)) return std::nullopt;
  return header;
}

std::optional<Record> ToFrames(const schema::Frames* table, FrameNumber first) {
  if (table == nullptr || table->sizes()->size() == 0 ||
      table->sizes()->size() > kMaxFramesPerRecord) {
    return std::nullopt;
  }
  FramesRecord record{.first = first, .notes = flat::Read(table->notes())};
  ByteReader bytes(flat::Read(table->bytes()));
  for (const uint32_t size : *table->sizes()) {
    if (size == 0 || !bytes.ok()) return std::nullopt;
    record.frames.push_back(bytes.Raw(size));
  }
  if (!bytes.finished()) return std::nullopt;
  if (table->late() != nullptr) {
    if (!IsAligned(*table->late())) return std::nullopt;
    for (const schema::LateInput* input : *table->late()) {
      const FrameNumber frame{input->frame()};
      if (frame < first || frame >= first + std::ssize(record.frames)) return std::nullopt;
      record.late.push_back({frame, input->message(), input->frames_late()});
    }
  }
  if (table->digests() == nullptr) return record;

  if (!IsAligned(*table->digests())) return std::nullopt;
  FrameNumber previous = first;
  for (const schema::Digest* digest : *table->digests()) {
    const FrameNumber after{digest->next_frame()};
    if (after <= previous || after > first + std::ssize(record.frames)) return std::nullopt;
    record.digests.push_back({after, digest->value()});
    previous = after;
  }
  return record;
}

}  // namespace

Result<ReplayReader> ReplayReader::Open(Bytes file) {
  if (auto error = CheckPreamble(file)) return *error;
  ReplayReader reader(file);
  reader.first_record_ = kPreambleBytes;
  const Result<Envelope> envelope = ReadEnvelope(file, reader.first_record_);
  if (!envelope.ok()) return envelope.error();
  std::optional<HeaderRecord> header;
  if (envelope->kind == EnvelopeKind::kHeader) {
    header = ToHeader(Unpack<schema::Header>(*envelope, reader.unpacked_header_));
  }
  if (!header) return Error{"its header is malformed"};
  reader.header_ = std::move(*header);
  reader.Rewind();
  return reader;
}

Result<Record> ReplayReader::Next() {
  if (exhausted()) {
    return Error{"it stops after " + std::to_string(next_frame_.value) +
                 " frames with no end: it was cut short, or its match hasn't finished"};
  }
  size_t end = offset_;
  const Result<Envelope> envelope = ReadEnvelope(file_, end);
  if (!envelope.ok()) return envelope.error();
  std::optional<Record> record = Parse(*envelope);
  if (!record) return Error{"the record at byte " + std::to_string(offset_) + " is malformed"};
  if (const auto* frames = std::get_if<FramesRecord>(&*record)) {
    next_frame_ = next_frame_ + std::ssize(frames->frames);
  }
  offset_ = end;
  return std::move(*record);
}

std::optional<Record> ReplayReader::Parse(const Envelope& envelope) {
  const FrameNumber frame = envelope.frame;
  if (frame > kLastPossibleFrame || (frame != next_frame_ && !header_.state_dump)) {
    return std::nullopt;
  }
  switch (envelope.kind) {
    case EnvelopeKind::kFrames:
      return ToFrames(Unpack<schema::Frames>(envelope, unpacked_), frame);
    case EnvelopeKind::kSnapshot:
      if (const auto* table = Unpack<schema::Snapshot>(envelope, unpacked_)) {
        return SnapshotRecord{frame, table->digest(), flat::Read(table->state())};
      }
      break;
    case EnvelopeKind::kEnd:
      if (const auto* table = Unpack<schema::End>(envelope, unpacked_)) {
        const auto reason = static_cast<EndReason>(table->reason());
        if (reason > EndReason::kAbandoned || table->time() < 0) break;
        return EndRecord{frame, table->digest(), reason, {table->time()}};
      }
      break;
    case EnvelopeKind::kHeader:
    case EnvelopeKind::kPrivate:
      break;
  }
  return std::nullopt;
}

bool ReplayReader::SeekSnapshot(FrameNumber limit) {
  Rewind();
  bool found = false;
  for (size_t next = first_record_; next < file_.size();) {
    const size_t start = next;
    const Result<Envelope> envelope = ReadEnvelope(file_, next);
    if (!envelope.ok() || envelope->frame > limit) break;
    if (envelope->kind != EnvelopeKind::kSnapshot) continue;
    offset_ = start;
    next_frame_ = envelope->frame;
    found = true;
  }
  return found;
}

bool ReplayReader::Jump(Bookmark bookmark) {
  size_t end = bookmark.offset;
  const Result<Envelope> envelope = ReadEnvelope(file_, end);
  if (!envelope.ok() || envelope->frame != bookmark.frame) return false;
  offset_ = bookmark.offset;
  next_frame_ = bookmark.frame;
  return true;
}

bool ReplayReader::AtTornTail() const {
  for (size_t start = offset_; start < file_.size(); start += kRecordAlignment) {
    if (size_t end = start; ReadEnvelope(file_, end).ok()) return false;
  }
  return true;
}

void ReplayReader::Rewind() {
  offset_ = first_record_;
  next_frame_ = {};
}

}  // namespace tickgate
