#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>

#include "bench/relay.h"

namespace tickgate {
namespace {

constexpr int kBatch = 64;

int Checked(int result, const char* call) {
  if (result < 0) throw std::system_error(errno, std::generic_category(), call);
  return result;
}

int LoopbackSocket() {
  const int descriptor = Checked(socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK, 0), "socket");
  const sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  Checked(bind(descriptor, reinterpret_cast<const sockaddr*>(&address), sizeof address), "bind");
  return descriptor;
}

class UdpFloor final : public Relay {
 public:
  UdpFloor() {
    for (const int buffer : {SO_RCVBUF, SO_SNDBUF}) {
      setsockopt(socket_, SOL_SOCKET, buffer, &kRelayBufferBytes, sizeof kRelayBufferBytes);
    }
    for (int i = 0; i < kBatch; ++i) {
      in_vectors_[i] = {in_bytes_[i].data(), in_bytes_[i].size()};
      in_[i].msg_hdr = {&from_[i], sizeof from_[i], &in_vectors_[i], 1};
    }
  }
  ~UdpFloor() override { close(socket_); }

  void Serve(std::span<const uint32_t> due) override {
    for (int count = kBatch; count == kBatch;) {
      count = recvmmsg(socket_, in_.data(), kBatch, 0, nullptr);
      for (int i = 0; i < count; ++i) {
        const uint32_t player = Take(in_bytes_[i].data(), in_[i].msg_len);
        if (player < kRelayPlayers) peers_[player] = from_[i];
      }
    }
    for (const uint32_t match : due) {
      RelayFrame& frame = Seal(match);
      for (sockaddr_in& peer : std::span(peers_).subspan(match * kRelaySeats, kRelaySeats)) {
        if (peer.sin_port == 0) continue;
        out_vectors_[queued_] = {&frame, sizeof frame};
        out_[queued_].msg_hdr = {&peer, sizeof peer, &out_vectors_[queued_], 1};
        if (++queued_ == kBatch) Flush();
      }
    }
    Flush();
  }

  void ConnectPlayers() override {
    sockaddr server = {};
    socklen_t size = sizeof server;
    Checked(getsockname(socket_, &server, &size), "getsockname");
    for (int& player : players_) {
      player = LoopbackSocket();
      Checked(connect(player, &server, size), "connect");
    }
  }

  int Play(uint32_t player) override {
    const int frames = recvmmsg(players_[player], in_.data(), 2, 0, nullptr);
    const RelayInput input{player};
    send(players_[player], &input, sizeof input, 0);
    return frames > 0 ? frames : 0;
  }

 private:
  void Flush() {
    if (queued_ > 0) sendmmsg(socket_, out_.data(), queued_, 0);
    queued_ = 0;
  }

  int socket_ = LoopbackSocket();
  std::array<sockaddr_in, kRelayPlayers> peers_{};
  std::array<int, kRelayPlayers> players_{};
  std::array<mmsghdr, kBatch> in_{};
  std::array<iovec, kBatch> in_vectors_{};
  std::array<sockaddr_in, kBatch> from_{};
  std::array<std::array<uint8_t, 64>, kBatch> in_bytes_{};
  std::array<mmsghdr, kBatch> out_{};
  std::array<iovec, kBatch> out_vectors_{};
  unsigned queued_ = 0;
};

}  // namespace

RelayFigures MeasureUdpFloor(Duration length) {
  UdpFloor relay;
  return MeasureRelay(relay, length);
}

}  // namespace tickgate
