#include "tests/system/harness/raw_client.h"

#include <utility>

#include "proto/codec/byte_codec.h"
#include "proto/pack_codec.h"

namespace tickgate::testing {
namespace {

constexpr Duration kLongEnough = std::chrono::milliseconds(30);

}  // namespace

RawClient::RawClient(System& system, ConnectToken token)
    : system_(system), token_(std::move(token)), random_(system.NewKey()) {
  system.Attach(*this);
  hello.nonce = NextNonce(random_);
  hello.session = address.port;
  hello.pack = PackFingerprint(*system.config().pack);
}

std::optional<Answer> RawClient::Greet() {
  received.clear();
  system_.SendToServer(*this, SealHello(hello, token_, random_));
  system_.RunFor(kLongEnough);
  for (const auto& packet : received) {
    if (auto answer = OpenAnswer(packet, token_.secret)) return answer;
  }
  return std::nullopt;
}

void RawClient::Connect() {
  hello.cookie = std::get<Challenge>(Greet().value().verdict).cookie;
  acceptance = std::get<Acceptance>(Greet().value().verdict);
  link_.emplace(
      SecureLink::End::kClient, token_.secret,
      LinkTerms{hello.nonce, acceptance->nonce, acceptance->connection, acceptance->cipher});
  for (int turn = 0; turn < 2; ++turn) {
    Send();
    system_.RunFor(kLongEnough);
  }
}

void RawClient::Send(ClientPacket packet) {
  packet.control_received = static_cast<uint32_t>(notices_.received());
  SendPayload(writer_.Write(packet));
}

void RawClient::SendPayload(Bytes payload) {
  PacketBuffer buffer;
  system_.SendToServer(*this, link_->Seal(payload, buffer));
}

void RawClient::SendInputs(const std::vector<Input>& inputs) {
  for (const Input& input : inputs) {
    std::vector<uint8_t> record;
    ByteWriter writer(record);
    WriteInput(input, writer);
    inputs_.Append(record);
  }
  while (inputs_.HasBacklog()) Send({.inputs = inputs_.Take(kPacketRoom)});
}

void RawClient::Deliver(Bytes packet) {
  received.emplace_back(packet.begin(), packet.end());
  if (!link_) return;
  PacketBuffer buffer;
  const SecureLink::Opened opened = link_->Open(packet, buffer);
  if (opened.fault != SecureLink::Fault::kNone) return;
  const ServerPacket read = ReadServerPacket(opened.payload).value();
  if (read.close) closed = read.close;
  notices_.Accept(read.control);
  if (!read.receipts.empty()) ReadReceipts(read.receipts, fates);
}

}  // namespace tickgate::testing
