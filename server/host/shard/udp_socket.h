// A shard's UDP socket. It never blocks: what the kernel has no room for is dropped and counted.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include <absl/functional/function_ref.h>

#include "proto/endpoint.h"
#include "server/match/peer.h"
#include "tools/io/event_loop.h"

namespace tickgate {

enum class UdpMode : uint8_t {
  kBatched,  // recvmmsg and sendmmsg. Where the system lacks them, this is kPlain.
  kPlain,    // Asio's portable calls, one a datagram.
};

class UdpSocket : public DatagramSink {
 public:
  using Receiver = absl::FunctionRef<void(std::span<const Arrival>)>;

  // `address` is an IP address. `loop` outlives the socket.
  static Result<std::unique_ptr<UdpSocket>> Open(const Endpoint& address, UdpMode mode,
                                                 EventLoop& loop);

  // Hands over what has arrived, stopping once that is `enough` datagrams, and says how many. One
  // that is too long arrives cut, but still longer than kMaxPacketBytes.
  virtual size_t Receive(size_t enough, Receiver receiver) = 0;
  // Whether Receive knows when each datagram arrived. If not, it says Instant::max().
  virtual bool times_arrivals() const = 0;
  // Sends what Send has held back.
  virtual void Flush() = 0;
  // Whether the next datagram to arrive wakes the loop.
  virtual void WakeOnInput(bool wake) = 0;

  uint16_t port() const { return port_; }
  int buffer_bytes() const { return buffer_bytes_; }
  uint64_t send_errors() const { return send_errors_; }

 protected:
  void CountSendError() { ++send_errors_; }

 private:
  uint16_t port_ = 0;
  int buffer_bytes_ = 0;
  uint64_t send_errors_ = 0;
};

// Takes over a bound, non-blocking socket. Linux only. Each answer leaves from the address that its
// peer sends to.
std::unique_ptr<UdpSocket> MakeBatchedUdpSocket(int descriptor, EventLoop& loop);

}  // namespace tickgate
