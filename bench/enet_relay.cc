#include <array>
#include <stdexcept>

#include <enet/enet.h>

#include "bench/relay.h"

namespace tickgate {
namespace {

// One call of enet_host_service stops after this many datagrams, or at a connection.
constexpr uint32_t kDatagramsPerService = 256;

ENetHost* LoopbackHost(size_t peers) {
  const ENetAddress loopback = {htonl(INADDR_LOOPBACK), 0};
  ENetHost* const host = enet_host_create(&loopback, peers, 1, 0, 0);
  if (host == nullptr) throw std::runtime_error("ENet can't create a host");
  return host;
}

class EnetRelay final : public Relay {
 public:
  EnetRelay() {
    enet_socket_set_option(host_->socket, ENET_SOCKOPT_RCVBUF, kRelayBufferBytes);
    enet_socket_set_option(host_->socket, ENET_SOCKOPT_SNDBUF, kRelayBufferBytes);
  }
  ~EnetRelay() override { enet_host_destroy(host_); }

  void Serve(std::span<const uint32_t> due) override {
    for (const uint32_t match : due) {
      ENetPacket* const frame = enet_packet_create(&Seal(match), sizeof(RelayFrame), 0);
      for (ENetPeer* peer : std::span(peers_).subspan(match * kRelaySeats, kRelaySeats)) {
        if (peer != nullptr) enet_peer_send(peer, 0, frame);
      }
      if (frame->referenceCount == 0) enet_packet_destroy(frame);
    }
    for (bool more = true; more;) {
      const uint32_t before = host_->totalReceivedPackets;
      ENetEvent event = {};
      int ready = enet_host_service(host_, &event, 0);
      more = event.type == ENET_EVENT_TYPE_CONNECT ||
             host_->totalReceivedPackets - before >= kDatagramsPerService;
      for (; ready > 0; ready = enet_host_check_events(host_, &event)) Handle(event);
    }
  }

  void ConnectPlayers() override {
    ENetAddress server = {};
    enet_socket_get_address(host_->socket, &server);
    for (ENetHost*& player : players_) {
      player = LoopbackHost(1);
      enet_host_connect(player, &server, 1, 0);
    }
  }

  int Play(uint32_t player) override {
    ENetHost* const host = players_[player];
    if (host->peers->state == ENET_PEER_STATE_CONNECTED) {
      NeverThrottle(*host->peers);
      const RelayInput input{player};
      enet_peer_send(host->peers, 0, enet_packet_create(&input, sizeof input, 0));
    }
    int frames = 0;
    ENetEvent event = {};
    for (int ready = enet_host_service(host, &event, 0); ready > 0;
         ready = enet_host_check_events(host, &event)) {
      if (event.type != ENET_EVENT_TYPE_RECEIVE) continue;
      ++frames;
      enet_packet_destroy(event.packet);
    }
    return frames;
  }

 private:
  // Or ENet drops unreliable packets whenever the round trip wobbles.
  static void NeverThrottle(ENetPeer& peer) { peer.packetThrottleDeceleration = 0; }

  void Handle(const ENetEvent& event) {
    if (event.type != ENET_EVENT_TYPE_RECEIVE) return;
    const uint32_t player = Take(event.packet->data, event.packet->dataLength);
    if (player < kRelayPlayers) peers_[player] = event.peer;
    NeverThrottle(*event.peer);
    enet_packet_destroy(event.packet);
  }

  ENetHost* host_ = LoopbackHost(kRelayPlayers);
  std::array<ENetPeer*, kRelayPlayers> peers_{};
  std::array<ENetHost*, kRelayPlayers> players_{};
};

}  // namespace

RelayFigures MeasureEnetRelay(Duration length) {
  if (enet_initialize() != 0) throw std::runtime_error("ENet can't start");
  EnetRelay relay;
  return MeasureRelay(relay, length);
}

}  // namespace tickgate
