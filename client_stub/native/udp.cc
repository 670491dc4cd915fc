#include <netdb.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <string>
#include <system_error>

#include "client_stub/native/transport.h"

namespace tickgate {
namespace {

// So that a flood can't hold up the caller's frame.
constexpr int kPacketsPerPoll = 256;

// The socket isn't connected, so it follows the device from one network to the next. The session
// authenticates whatever arrives.
class UdpTransport final : public Transport {
 public:
  UdpTransport(int descriptor, const addrinfo& server)
      : descriptor_(descriptor), server_size_(server.ai_addrlen) {
    std::memcpy(&server_, server.ai_addr, server.ai_addrlen);
  }
  UdpTransport(const UdpTransport&) = delete;
  UdpTransport& operator=(const UdpTransport&) = delete;
  ~UdpTransport() override { close(descriptor_); }

  void Send(Bytes packet) override {
    sendto(descriptor_, packet.data(), packet.size(), MSG_DONTWAIT,
           reinterpret_cast<const sockaddr*>(&server_), server_size_);
  }

  void Poll(const Receiver& receiver) override {
    std::array<uint8_t, kMaxPacketBytes + 1> buffer;
    for (int count = 0; count < kPacketsPerPoll; ++count) {
      const ssize_t size = recv(descriptor_, buffer.data(), buffer.size(), MSG_DONTWAIT);
      if (size < 0) return;
      receiver(Bytes(buffer).first(size));
    }
  }

  int descriptor() const override { return descriptor_; }

 private:
  int descriptor_;
  sockaddr_storage server_{};
  socklen_t server_size_;
};

}  // namespace

Result<std::unique_ptr<Transport>> OpenUdp(const Endpoint& server) {
  const addrinfo wanted = {.ai_flags = AI_NUMERICSERV, .ai_socktype = SOCK_DGRAM};
  addrinfo* found = nullptr;
  const int failure =
      getaddrinfo(server.host.c_str(), std::to_string(server.port).c_str(), &wanted, &found);
  if (failure != 0)
    return Error{"can't find the host " + server.host + ": " + gai_strerror(failure)};
  const std::unique_ptr<addrinfo, void (*)(addrinfo*)> owner(found, freeaddrinfo);
  // A server that listens by a name with both kinds of address takes the IPv4 one.
  const addrinfo* chosen = found;
  while (chosen != nullptr && chosen->ai_family != AF_INET) chosen = chosen->ai_next;
  if (chosen == nullptr) chosen = found;

  const int descriptor = socket(chosen->ai_family, SOCK_DGRAM | SOCK_CLOEXEC, 0);
  if (descriptor < 0)
    return Error{"can't open a socket: " + std::generic_category().message(errno)};
  return std::unique_ptr<Transport>(std::make_unique<UdpTransport>(descriptor, *chosen));
}

}  // namespace tickgate
