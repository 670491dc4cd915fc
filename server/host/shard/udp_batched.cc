// Linux's batched calls: one system call moves many datagrams, and the socket is unknown to the
// reactor unless the shard asks to be woken.
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstring>

#include "proto/protocol.h"
#include "server/host/common/clocks.h"
#include "server/host/shard/udp_socket.h"
#include "sim/core/check.h"

namespace tickgate {
namespace {

constexpr size_t kBatch = 64;

union SocketAddress {
  sockaddr_in v4;
  sockaddr_in6 v6;
};

PeerAddress ToPeer(const SocketAddress& address) {
  PeerAddress peer{.port = ntohs(address.v4.sin_port)};
  if (address.v4.sin_family == AF_INET) {
    std::memcpy(peer.bytes.data(), &address.v4.sin_addr, sizeof(in_addr));
  } else {
    peer.kind = PeerAddress::Kind::kUdp6;
    peer.scope = address.v6.sin6_scope_id;
    std::memcpy(peer.bytes.data(), &address.v6.sin6_addr, sizeof(in6_addr));
  }
  return peer;
}

// Returns the address's length.
socklen_t FromPeer(const PeerAddress& peer, SocketAddress& address) {
  if (peer.kind == PeerAddress::Kind::kUdp4) {
    address.v4 = {.sin_family = AF_INET, .sin_port = htons(peer.port)};
    std::memcpy(&address.v4.sin_addr, peer.bytes.data(), sizeof(in_addr));
    return sizeof(sockaddr_in);
  }
  address.v6 = {
      .sin6_family = AF_INET6, .sin6_port = htons(peer.port), .sin6_scope_id = peer.scope};
  std::memcpy(&address.v6.sin6_addr, peer.bytes.data(), sizeof(in6_addr));
  return sizeof(sockaddr_in6);
}

// Room for the time at which the kernel received a datagram.
struct Stamp {
  alignas(cmsghdr) std::array<uint8_t, CMSG_SPACE(sizeof(timespec))> bytes;
};

// The kernel stamps by the calendar's clock.
Instant TimeOf(const msghdr& header, Instant unix_epoch) {
  const cmsghdr* const stamp = CMSG_FIRSTHDR(&header);
  if (stamp == nullptr) return Instant::max();
  timespec time = {};
  std::memcpy(&time, CMSG_DATA(stamp), sizeof time);
  return unix_epoch + std::chrono::seconds(time.tv_sec) + Duration(time.tv_nsec);
}

struct Batch {
  static constexpr size_t kSlotBytes = kMaxPacketBytes + 16;

  Batch() {
    for (size_t i = 0; i < kBatch; ++i) {
      vectors[i] = {&bytes[i * kSlotBytes], kSlotBytes};
      headers[i].msg_hdr = {.msg_name = &addresses[i],
                            .msg_namelen = sizeof(SocketAddress),
                            .msg_iov = &vectors[i],
                            .msg_iovlen = 1};
    }
  }

  std::array<mmsghdr, kBatch> headers{};
  std::array<iovec, kBatch> vectors{};
  std::array<SocketAddress, kBatch> addresses{};
  std::array<uint8_t, kBatch * kSlotBytes> bytes{};
};

class BatchedUdpSocket final : public UdpSocket {
 public:
  BatchedUdpSocket(int descriptor, EventLoop& loop) : descriptor_(descriptor), loop_(loop) {
    // No packet needs fragmenting, and saying so spares the kernel a keyed hash for each one's id.
    const int never_fragment = IP_PMTUDISC_PROBE;
    setsockopt(descriptor_, IPPROTO_IP, IP_MTU_DISCOVER, &never_fragment, sizeof never_fragment);
    const int on = 1;
    setsockopt(descriptor_, SOL_SOCKET, SO_TIMESTAMPNS, &on, sizeof on);
    for (size_t i = 0; i < kBatch; ++i) AwaitStamp(i);
  }

  ~BatchedUdpSocket() override {
    loop_.Unwatch();
    close(descriptor_);
  }

  size_t Receive(size_t enough, Receiver receiver) override {
    size_t total = 0;
    for (size_t count = kBatch; count == kBatch && total < enough; total += count) {
      count = std::max(0, recvmmsg(descriptor_, in_.headers.data(), kBatch, 0, nullptr));
      const Instant unix_epoch = UnixEpoch();
      for (size_t i = 0; i < count; ++i) {
        datagrams_[i] = {ToPeer(in_.addresses[i]),
                         {&in_.bytes[i * Batch::kSlotBytes], in_.headers[i].msg_len},
                         TimeOf(in_.headers[i].msg_hdr, unix_epoch)};
        AwaitStamp(i);
      }
      receiver(std::span(datagrams_).first(count));
    }
    return total;
  }

  bool times_arrivals() const override { return true; }

  void Send(const PeerAddress& to, Bytes packet) override {
    TICKGATE_CHECK(packet.size() <= kMaxPacketBytes);
    // Packed end to end, so that a batch of short packets touches few cache lines.
    uint8_t* const place = &out_.bytes[queued_bytes_];
    std::memcpy(place, packet.data(), packet.size());
    out_.vectors[queued_] = {place, packet.size()};
    out_.headers[queued_].msg_hdr.msg_namelen = FromPeer(to, out_.addresses[queued_]);
    queued_bytes_ += packet.size();
    if (++queued_ == kBatch) Flush();
  }

  void Flush() override {
    for (size_t done = 0; done < queued_;) {
      const int sent = sendmmsg(descriptor_, &out_.headers[done], queued_ - done, 0);
      // An error is about the first datagram alone, whose address may be unreachable.
      if (sent <= 0) CountSendError();
      done += std::max(sent, 1);
    }
    queued_ = 0;
    queued_bytes_ = 0;
  }

  void WakeOnInput(bool wake) override {
    if (wake) {
      loop_.Watch(descriptor_);
    } else {
      loop_.Unwatch();
    }
  }

 private:
  void AwaitStamp(size_t index) {
    in_.headers[index].msg_hdr.msg_control = &stamps_[index];
    in_.headers[index].msg_hdr.msg_controllen = sizeof(Stamp);
  }

  int descriptor_;
  EventLoop& loop_;
  Batch in_;
  std::array<Stamp, kBatch> stamps_{};
  std::array<Arrival, kBatch> datagrams_;
  Batch out_;
  size_t queued_ = 0;
  size_t queued_bytes_ = 0;
};

}  // namespace

std::unique_ptr<UdpSocket> MakeBatchedUdpSocket(int descriptor, EventLoop& loop) {
  return std::make_unique<BatchedUdpSocket>(descriptor, loop);
}

}  // namespace tickgate
