// What the matches of one dispatcher share: the ways out, and the buffers that would otherwise be
// kept once a match or allocated once a packet.
#pragma once

#include <cstdint>
#include <vector>

#include "proto/codec/byte_codec.h"
#include "proto/codec/compression.h"
#include "proto/common/late_input.h"
#include "proto/link/link.h"
#include "proto/link/packet.h"
#include "proto/link/secrets.h"
#include "server/match/beats.h"
#include "server/match/dispatcher.h"
#include "server/match/routes.h"

namespace tickgate {

struct Workspace {
  Workspace(const DispatcherConfig& config, DatagramSink& sink, MatchObserver& match_observer)
      : out(sink),
        observer(match_observer),
        unix_epoch(config.unix_epoch),
        aes(config.allow_aes && AesIsAvailable()),
        random(config.entropy),
        address_key(random.Next()) {}

  void Send(const PeerAddress& to, Bytes packet) {
    ++counters.packets_sent;
    counters.bytes_sent += packet.size();
    out.Send(to, packet);
  }

  void Count(Drop drop) { ++counters.drops[static_cast<size_t>(drop)]; }

  // What only someone who receives at `address` can learn, for one purpose.
  Key ProofOf(const PeerAddress& address, std::initializer_list<uint64_t> purpose) {
    scratch.clear();
    ByteWriter writer(scratch);
    writer.Integer(static_cast<uint8_t>(address.kind));
    writer.Integer(address.port);
    writer.Integer(address.scope);
    writer.Raw(address.bytes);
    for (const uint64_t word : purpose) writer.Integer(word);
    return Sign(address_key, scratch);
  }

  DatagramSink& out;
  MatchObserver& observer;
  Instant unix_epoch;
  bool aes;
  KeySource random;
  Key address_key;
  Counters counters;
  Routes routes;
  Beats beats;

  PacketWriter packet_writer;
  Compressor compressor;
  PacketBuffer opened{};
  PacketBuffer sealed{};
  Frame frame;
  std::vector<uint8_t> encoded;
  std::vector<uint8_t> notes;
  std::vector<LateInput> late;
  std::vector<uint8_t> scratch;
};

}  // namespace tickgate
