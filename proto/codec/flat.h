// Between FlatBuffers and the project's own types, for the files that read and write the wire
// and replays.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <optional>
#include <vector>

#include <flatbuffers/flatbuffers.h>

#include "proto/codec/byte_codec.h"
#include "sim/model/setup.h"

namespace tickgate::flat {

using Builder = flatbuffers::FlatBufferBuilder;
using Blob = flatbuffers::Vector<uint8_t>;

// Null unless the buffer is sound. `bytes` are aligned to 8.
template <typename Table>
const Table* Verified(Bytes bytes) {
  flatbuffers::Verifier verifier(bytes.data(), bytes.size());
  return verifier.VerifyBuffer<Table>(nullptr) ? flatbuffers::GetRoot<Table>(bytes.data())
                                               : nullptr;
}

template <typename Table>
Bytes Finish(Builder& builder, flatbuffers::Offset<Table> root) {
  builder.Finish(root);
  return {builder.GetBufferPointer(), builder.GetSize()};
}

// An empty blob is left out, and a missing one reads as empty.
inline flatbuffers::Offset<Blob> Write(Builder& builder, Bytes bytes) {
  return bytes.empty() ? 0 : builder.CreateVector(bytes.data(), bytes.size());
}

inline Bytes Read(const Blob* blob) {
  return blob == nullptr ? Bytes{} : Bytes(blob->data(), blob->size());
}

inline std::vector<uint8_t> ReadOwned(const Blob* blob) {
  const Bytes bytes = Read(blob);
  return {bytes.begin(), bytes.end()};
}

// False unless the sizes match.
template <size_t kSize>
bool ReadExactly(const Blob* blob, std::array<uint8_t, kSize>& target) {
  const Bytes bytes = Read(blob);
  if (bytes.size() != kSize) return false;
  std::copy(bytes.begin(), bytes.end(), target.begin());
  return true;
}

// The verifier doesn't check that a vector's structs are aligned, so structs are read by copying.
template <typename Struct>
std::optional<Struct> Copy(const void* place) {
  if (place == nullptr) return std::nullopt;
  Struct copy;
  std::memcpy(&copy, place, sizeof copy);
  return copy;
}

// Placements' keys lie beside the placements, and are left out if all are zero.
inline flatbuffers::Offset<flatbuffers::Vector<uint64_t>> WriteKeys(Builder& builder,
                                                                    const Setup& setup) {
  std::vector<uint64_t> keys(setup.units.size());
  std::ranges::transform(setup.units, keys.begin(), &Placement::key);
  const bool any = std::ranges::any_of(keys, [](uint64_t key) { return key != 0; });
  return any ? builder.CreateVector(keys) : 0;
}

// False unless there is one for each of the setup's units, or none.
inline bool ReadKeys(const flatbuffers::Vector<uint64_t>* keys, Setup& setup) {
  if (keys == nullptr) return true;
  ByteReader reader({keys->Data(), keys->size() * sizeof(uint64_t)});
  for (Placement& unit : setup.units) unit.key = reader.Integer<uint64_t>();
  return reader.finished();
}

inline void WriteValues(const std::vector<StartingValue>& values, ByteWriter& writer) {
  writer.Varint(values.size());
  for (const StartingValue& start : values) {
    writer.Varint(start.attribute.index);
    writer.Signed(start.value.raw);
  }
}

inline void ReadValues(ByteReader& reader, std::vector<StartingValue>& values) {
  values.resize(reader.Varint(reader.rest().size() / 2));
  for (StartingValue& start : values) {
    start.attribute.index = reader.Varint32();
    start.value.raw = reader.Signed();
  }
}

// For each placement, as varints: its facing, how many starting values it has, and the attribute
// and value of each. Left out if none has either.
inline flatbuffers::Offset<Blob> WriteStarts(Builder& builder, const Setup& setup) {
  std::vector<uint8_t> bytes;
  ByteWriter writer(bytes);
  bool any = false;
  for (const Placement& unit : setup.units) {
    any = any || unit.facing != Vec2{} || !unit.values.empty();
    writer.Signed(unit.facing.x.raw);
    writer.Signed(unit.facing.y.raw);
    WriteValues(unit.values, writer);
  }
  return any ? Write(builder, bytes) : 0;
}

// False unless they are for each of the setup's units, or for none.
inline bool ReadStarts(const Blob* starts, Setup& setup) {
  if (starts == nullptr) return true;
  ByteReader reader(Read(starts));
  for (Placement& unit : setup.units) {
    unit.facing.x.raw = reader.Signed();
    unit.facing.y.raw = reader.Signed();
    ReadValues(reader, unit.values);
  }
  return reader.finished();
}

// The match's name and its entrants, as docs/protocol.md has them. Left out if it has neither.
inline flatbuffers::Offset<Blob> WriteEntrants(Builder& builder, const Setup& setup) {
  if (setup.name.empty() && setup.entrants.empty()) return 0;
  std::vector<uint8_t> bytes;
  ByteWriter writer(bytes);
  writer.Text(setup.name);
  writer.Varint(setup.entrants.size());
  for (const Entrant& entrant : setup.entrants) {
    writer.Text(entrant.name);
    WriteValues(entrant.values, writer);
    writer.Varint(entrant.loadout.size());
    for (const StartingSlot& slot : entrant.loadout) {
      writer.Varint(slot.slot.index);
      writer.Varint(slot.skill.index);
      writer.Signed(slot.level);
    }
  }
  return Write(builder, bytes);
}

inline bool ReadEntrants(const Blob* entrants, Setup& setup) {
  if (entrants == nullptr) return true;
  ByteReader reader(Read(entrants));
  setup.name = reader.Text();
  setup.entrants.resize(reader.Varint(std::min<size_t>(setup.seats, reader.rest().size() / 3)));
  for (Entrant& entrant : setup.entrants) {
    entrant.name = reader.Text();
    ReadValues(reader, entrant.values);
    entrant.loadout.resize(reader.Varint(reader.rest().size() / 3));
    for (StartingSlot& slot : entrant.loadout) {
      slot = {{reader.Varint32()}, {reader.Varint32()}, reader.Signed<int32_t>()};
    }
  }
  return reader.finished();
}

// The verifier doesn't look at an enum's value.
template <typename Enum>
bool Known(Enum value) {
  return value <= Enum::MAX;
}

}  // namespace tickgate::flat
