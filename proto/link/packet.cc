#include "proto/link/packet.h"

#include "proto/codec/flat.h"
#include "proto/wire_generated.h"

namespace tickgate {
namespace {

static_assert(static_cast<int>(wire::CloseReason::MAX) ==
              static_cast<int>(CloseReason::kViolation));

flatbuffers::Optional<wire::CloseReason> ToWire(std::optional<CloseReason> reason) {
  if (!reason) return flatbuffers::nullopt;
  return static_cast<wire::CloseReason>(*reason);
}

bool ReadClose(flatbuffers::Optional<wire::CloseReason> read, std::optional<CloseReason>& reason) {
  if (read) reason = static_cast<CloseReason>(*read);
  return !read || flat::Known(*read);
}

}  // namespace

struct PacketWriter::Buffer {
  flat::Builder builder{2 * kMaxPacketBytes};
};

PacketWriter::PacketWriter() : buffer_(std::make_unique<Buffer>()) {}
PacketWriter::~PacketWriter() = default;

Bytes PacketWriter::Write(const ClientPacket& packet) {
  flat::Builder& builder = buffer_->builder;
  builder.Clear();
  const wire::ClientHeader header(packet.frames_received, packet.control_received, packet.frame,
                                  packet.checksum, packet.next_receipt, packet.round_trip_ms);
  const auto inputs = flat::Write(builder, packet.inputs.bytes);
  const auto control = flat::Write(builder, packet.control.bytes);
  const auto frames_islands = flat::Write(builder, packet.frames_islands);
  const auto control_islands = flat::Write(builder, packet.control_islands);
  return flat::Finish(
      builder,
      wire::CreateClientPacket(builder, &header, inputs, packet.inputs.offset, control,
                               packet.control.offset, packet.path_proof, ToWire(packet.close),
                               packet.queue_ms, frames_islands, control_islands, packet.patient));
}

Bytes PacketWriter::Write(const ServerPacket& packet) {
  flat::Builder& builder = buffer_->builder;
  builder.Clear();
  const wire::ServerHeader header(packet.clock_us, packet.frames.offset, packet.inputs_received,
                                  packet.echo, packet.held);
  const bool bare = packet.path_challenge != 0 || packet.close;
  const auto frames = flat::Write(builder, packet.frames.bytes);
  const auto receipts = flat::Write(builder, packet.receipts);
  const auto control = flat::Write(builder, packet.control.bytes);
  const auto inputs_islands = flat::Write(builder, packet.inputs_islands);
  const auto control_islands = flat::Write(builder, packet.control_islands);
  return flat::Finish(
      builder, wire::CreateServerPacket(builder, bare ? nullptr : &header, frames, receipts,
                                        packet.loss, control, packet.control.offset,
                                        packet.control_received, packet.path_challenge,
                                        ToWire(packet.close), inputs_islands, control_islands));
}

std::optional<ClientPacket> ReadClientPacket(Bytes bytes) {
  const auto* table = flat::Verified<wire::ClientPacket>(bytes);
  if (table == nullptr) return std::nullopt;
  const auto header = flat::Copy<wire::ClientHeader>(table->header());
  ClientPacket packet;
  if (!header || !ReadClose(table->close(), packet.close)) return std::nullopt;
  packet.frames_received = header->frames_received();
  packet.control_received = header->control_received();
  packet.frame = header->frame();
  packet.checksum = header->checksum();
  packet.next_receipt = header->next_receipt();
  packet.round_trip_ms = header->round_trip_ms();
  packet.inputs = {table->inputs_offset(), flat::Read(table->inputs())};
  packet.control = {table->control_offset(), flat::Read(table->control())};
  packet.path_proof = table->path_proof();
  packet.queue_ms = table->queue_ms();
  packet.patient = table->patient();
  packet.frames_islands = flat::Read(table->frames_islands());
  packet.control_islands = flat::Read(table->control_islands());
  return packet;
}

std::optional<ServerPacket> ReadServerPacket(Bytes bytes) {
  const auto* table = flat::Verified<wire::ServerPacket>(bytes);
  ServerPacket packet;
  if (table == nullptr || !ReadClose(table->close(), packet.close)) return std::nullopt;
  packet.path_challenge = table->path_challenge();
  if (packet.path_challenge != 0 || packet.close) return packet;
  const auto header = flat::Copy<wire::ServerHeader>(table->header());
  if (!header) return std::nullopt;
  packet.clock_us = header->clock_us();
  packet.inputs_received = header->inputs_received();
  packet.control_received = table->control_received();
  packet.echo = header->echo();
  packet.held = header->held_50us();
  packet.loss = table->loss();
  packet.frames = {header->frames_offset(), flat::Read(table->frames())};
  packet.control = {table->control_offset(), flat::Read(table->control())};
  packet.receipts = flat::Read(table->receipts());
  packet.inputs_islands = flat::Read(table->inputs_islands());
  packet.control_islands = flat::Read(table->control_islands());
  return packet;
}

}  // namespace tickgate
