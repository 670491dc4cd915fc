// Linux's batched calls: one system call moves many datagrams, and the socket is unknown to the
// reactor unless the shard asks to be woken.
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstring>
#include <vector>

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

// Room for the time at which the kernel received a datagram, and the address that it was sent to.
struct Ancillary {
  alignas(cmsghdr)
      std::array<uint8_t, CMSG_SPACE(sizeof(timespec)) + CMSG_SPACE(sizeof(in6_pktinfo))> bytes;
};

template <typename Data>
Data DataOf(const cmsghdr& message) {
  Data data = {};
  std::memcpy(&data, CMSG_DATA(&message), sizeof data);
  return data;
}

// The addresses that a wildcard socket has been sent to, numbered from 1. Left to itself the kernel
// answers from the one that its route prefers, which a player's NAT or firewall would drop.
class LocalAddresses {
 public:
  // Queued datagrams point into the table.
  LocalAddresses() { sources_.reserve(UINT8_MAX); }

  // `info` is of IP_PKTINFO or IPV6_PKTINFO. It gives 0, the kernel's choice, once it is full.
  uint8_t NumberOf(const cmsghdr& info) {
    const Source source =
        info.cmsg_level == IPPROTO_IP
            ? SourceOf(info, in_pktinfo{.ipi_spec_dst = DataOf<in_pktinfo>(info).ipi_spec_dst})
            : SourceOf(info, in6_pktinfo{.ipi6_addr = DataOf<in6_pktinfo>(info).ipi6_addr});
    const auto index = std::ranges::find(sources_, source.bytes, &Source::bytes) - sources_.begin();
    if (index == UINT8_MAX) return 0;
    if (index == std::ssize(sources_)) sources_.push_back(source);
    return static_cast<uint8_t>(index + 1);
  }

  void SendFrom(uint8_t number, msghdr& header) {
    header.msg_control = number == 0 ? nullptr : sources_[number - 1].bytes.data();
    header.msg_controllen = number == 0 ? 0 : sources_[number - 1].size;
  }

 private:
  struct Source {
    alignas(cmsghdr) std::array<uint8_t, CMSG_SPACE(sizeof(in6_pktinfo))> bytes{};
    size_t size = 0;
  };

  // It names no interface, so the route still chooses that.
  template <typename Data>
  static Source SourceOf(cmsghdr header, const Data& data) {
    Source source{.size = CMSG_SPACE(sizeof data)};
    header.cmsg_len = CMSG_LEN(sizeof data);
    std::memcpy(source.bytes.data(), &header, sizeof header);
    std::memcpy(&source.bytes[CMSG_LEN(0)], &data, sizeof data);
    return source;
  }

  std::vector<Source> sources_;
};

// A socket that is bound to one address answers from it, and is spared the cost.
void AskForLocalAddresses(int descriptor) {
  SocketAddress bound = {};
  socklen_t size = sizeof bound;
  getsockname(descriptor, reinterpret_cast<sockaddr*>(&bound), &size);
  if (ToPeer(bound).bytes != PeerAddress().bytes) return;
  const bool ipv4 = bound.v4.sin_family == AF_INET;
  const int on = 1;
  setsockopt(descriptor, ipv4 ? IPPROTO_IP : IPPROTO_IPV6, ipv4 ? IP_PKTINFO : IPV6_RECVPKTINFO,
             &on, sizeof on);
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
    AskForLocalAddresses(descriptor_);
    for (size_t i = 0; i < kBatch; ++i) AwaitAncillary(i);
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
                         {&in_.bytes[i * Batch::kSlotBytes], in_.headers[i].msg_len}};
        ReadAncillary(in_.headers[i].msg_hdr, unix_epoch, datagrams_[i]);
        AwaitAncillary(i);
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
    locals_.SendFrom(to.local, out_.headers[queued_].msg_hdr);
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
  void ReadAncillary(msghdr& header, Instant unix_epoch, Arrival& datagram) {
    for (cmsghdr* each = CMSG_FIRSTHDR(&header); each != nullptr;
         each = CMSG_NXTHDR(&header, each)) {
      if (each->cmsg_level == SOL_SOCKET) {
        // The kernel stamps by the calendar's clock.
        const auto time = DataOf<timespec>(*each);
        datagram.time = unix_epoch + std::chrono::seconds(time.tv_sec) + Duration(time.tv_nsec);
      } else {
        datagram.from.local = locals_.NumberOf(*each);
      }
    }
  }

  void AwaitAncillary(size_t index) {
    in_.headers[index].msg_hdr.msg_control = &ancillary_[index];
    in_.headers[index].msg_hdr.msg_controllen = sizeof(Ancillary);
  }

  int descriptor_;
  EventLoop& loop_;
  Batch in_;
  std::array<Ancillary, kBatch> ancillary_{};
  LocalAddresses locals_;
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
