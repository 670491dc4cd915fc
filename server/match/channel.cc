#include "server/match/channel.h"

#include <algorithm>

#include "proto/codec/byte_codec.h"

namespace tickgate {
namespace {

// A client that uploads a snapshot sends 800 packets a second.
constexpr int64_t kPacketsPerSecond = 1200;
constexpr int64_t kPacketsPerTick = 2;
constexpr int64_t kPacketBurst = 512;
// Nothing acknowledges a close. If all are lost, the client learns when it tries to come back.
constexpr int kCloseCopies = 3;

Drop DropFor(SecureLink::Fault fault) {
  if (fault == SecureLink::Fault::kForged) return Drop::kForged;
  return fault == SecureLink::Fault::kReplayed ? Drop::kReplayed : Drop::kMalformed;
}

}  // namespace

Channel::Channel(const Key& secret, const LinkTerms& terms, const PeerAddress& address, int32_t hz,
                 Workspace& workspace, Instant now)
    : workspace_(workspace),
      terms_(terms),
      address_(address),
      rate_(kPacketsPerSecond + kPacketsPerTick * hz, kPacketBurst),
      opened_(now),
      last_heard_(now),
      last_sent_(now),
      link_(SecureLink::End::kServer, secret, terms) {}

Channel::~Channel() { workspace_.routes.Remove(terms_.connection); }

std::optional<ClientPacket> Channel::Receive(const PeerAddress& from, Bytes packet, Instant now) {
  const SecureLink::Opened opened = link_.Open(packet, workspace_.opened);
  if (opened.fault != SecureLink::Fault::kNone) {
    workspace_.Count(DropFor(opened.fault));
    return std::nullopt;
  }
  // Only genuine packets count, or a forger could use up the client's allowance.
  if (!rate_.Take(now)) {
    workspace_.Count(Drop::kTooFast);
    return std::nullopt;
  }
  std::optional<ClientPacket> read = ReadClientPacket(opened.payload);
  if (!read) {
    workspace_.Count(Drop::kMalformed);
    return std::nullopt;
  }
  last_heard_ = now;
  echo_ = static_cast<uint16_t>(opened.sequence);
  if (from != address_) Follow(from, read->path_proof, packet.size());
  return read;
}

void Channel::Follow(const PeerAddress& from, uint64_t proof, size_t packet_size) {
  const uint64_t connection = ByteReader(terms_.server_nonce).Integer<uint64_t>();
  const Key signature = workspace_.ProofOf(from, {connection, moves_});
  const uint64_t challenge = ByteReader(signature).Integer<uint64_t>() | 1U;
  if (proof == challenge) {
    address_ = from;
    ++moves_;
    ++workspace_.counters.migrations;
    return;
  }
  const Bytes reply = Seal({.path_challenge = challenge});
  if (reply.size() <= packet_size) workspace_.Send(from, reply);
}

void Channel::Send(ServerPacket packet, Instant now) {
  packet.clock_us = static_cast<uint32_t>((now - opened_) / std::chrono::microseconds(1));
  packet.echo = *echo_;
  packet.held =
      static_cast<uint16_t>(std::clamp<int64_t>((now - last_heard_) / kHeldUnit, 0, UINT16_MAX));
  packet.loss = static_cast<uint8_t>(link_.loss() * 256);
  last_sent_ = now;
  workspace_.Send(address_, Seal(packet));
}

void Channel::SendClose(CloseReason reason) {
  for (int copy = 0; copy < kCloseCopies; ++copy) {
    workspace_.Send(address_, Seal({.close = reason}));
  }
}

Bytes Channel::Seal(const ServerPacket& packet) {
  return link_.Seal(workspace_.packet_writer.Write(packet), workspace_.sealed);
}

}  // namespace tickgate
