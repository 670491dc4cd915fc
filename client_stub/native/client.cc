#include "client_stub/native/client.h"

#include <utility>

#include "client_stub/native/wait.h"

namespace tickgate {
namespace {

using Clock = std::chrono::steady_clock;

}  // namespace

Result<std::unique_ptr<Client>> Client::Connect(SessionOptions options, SessionListener& listener) {
  const Result<Endpoint> server = ParseEndpoint(options.token.server);
  if (!server.ok()) return Error{"the token's server " + server.error().message};
  Result<std::unique_ptr<Transport>> transport = OpenUdp(*server);
  if (!transport.ok()) return transport.error();
  return std::make_unique<Client>(std::move(options), std::move(*transport), listener);
}

Client::Client(SessionOptions options, std::unique_ptr<Transport> transport,
               SessionListener& listener)
    : transport_(std::move(transport)),
      session_(std::move(options), *transport_, listener, Clock::now()) {}

void Client::Poll() {
  const Instant now = Clock::now();
  transport_->Poll([&](Bytes packet) { session_.Receive(packet, now); });
  session_.Advance(now);
}

std::optional<InputNumber> Client::Send(const Message& message) {
  return session_.Send(message, Clock::now());
}

std::optional<InputNumber> Client::Hold(const Message& message) {
  return session_.Hold(message, Clock::now());
}

ChatVerdict Client::Say(const Chat& chat) { return session_.Say(chat, Clock::now()); }

void Client::Wait(Duration longest) const {
  if (session_.closure()) return;
  const Instant now = Clock::now();
  WaitForPacket(descriptor(), std::min(longest, std::max(deadline(), now) - now));
}

void Client::Leave() {
  session_.Leave(Clock::now());
  transport_->Flush();
}

}  // namespace tickgate
