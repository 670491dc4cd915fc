#include "proto/link/handshake.h"

#include <sodium.h>

#include "proto/codec/byte_codec.h"
#include "proto/codec/flat.h"
#include "proto/link/secrets.h"
#include "proto/wire_generated.h"
#include "sim/core/check.h"

namespace tickgate {
namespace {

constexpr size_t kNonceBytes = crypto_aead_xchacha20poly1305_ietf_NPUBBYTES;
constexpr size_t kHandshakeTagBytes = crypto_aead_xchacha20poly1305_ietf_ABYTES;
constexpr size_t kHeaderBytes = 1 + 8 + 4 + kNonceBytes;  // The kind, the match and the ticket.

std::vector<uint8_t> Seal(PacketKind kind, Bytes body, size_t least_size, const ConnectToken& token,
                          KeySource& random) {
  std::vector<uint8_t> packet;
  ByteWriter writer(packet);
  writer.Integer(static_cast<uint8_t>(kind));
  writer.Integer(token.match.value);
  writer.Integer(token.ticket);
  writer.Raw(Bytes(random.Next()).first(kNonceBytes));
  writer.Raw(body);
  packet.resize(std::max(packet.size() + kHandshakeTagBytes, least_size));
  TICKGATE_CHECK(packet.size() <= kHelloBytes);
  uint8_t* const text = packet.data() + kHeaderBytes;
  crypto_aead_xchacha20poly1305_ietf_encrypt(
      text, nullptr, text, packet.size() - kHeaderBytes - kHandshakeTagBytes, packet.data(),
      kHeaderBytes, nullptr, text - kNonceBytes, token.secret.data());
  return packet;
}

template <typename Table>
const Table* Open(PacketKind kind, Bytes packet, const Key& secret, PacketBuffer& buffer) {
  if (packet.size() < kHeaderBytes + kHandshakeTagBytes || packet.size() > kMaxPacketBytes ||
      packet[0] != static_cast<uint8_t>(kind)) {
    return nullptr;
  }
  const Bytes sealed = packet.subspan(kHeaderBytes);
  if (crypto_aead_xchacha20poly1305_ietf_decrypt(
          buffer.bytes.data(), nullptr, nullptr, sealed.data(), sealed.size(), packet.data(),
          kHeaderBytes, sealed.data() - kNonceBytes, secret.data()) != 0) {
    return nullptr;
  }
  return flat::Verified<Table>(Bytes(buffer.bytes).first(sealed.size() - kHandshakeTagBytes));
}

auto Write(flat::Builder& builder, const Challenge& challenge) {
  return wire::CreateChallenge(builder, flat::Write(builder, challenge.cookie));
}

auto Write(flat::Builder& builder, const Acceptance& acceptance) {
  return wire::CreateAcceptance(builder, flat::Write(builder, acceptance.nonce),
                                acceptance.connection,
                                static_cast<wire::Cipher>(acceptance.cipher));
}

auto Write(flat::Builder& builder, const Denial& denial) {
  return wire::CreateDenial(builder, static_cast<wire::CloseReason>(denial.reason), denial.version);
}

template <typename Table>
auto Wrap(flat::Builder& builder, const Nonce& nonce, flatbuffers::Offset<Table> verdict) {
  return wire::CreateAnswer(builder, flat::Write(builder, nonce),
                            wire::VerdictTraits<Table>::enum_value, verdict.Union());
}

}  // namespace

std::optional<TokenName> TokenOf(Bytes hello) {
  ByteReader reader(hello);
  if (hello.size() < kHelloBytes ||
      reader.Integer<uint8_t>() != static_cast<uint8_t>(PacketKind::kHello)) {
    return std::nullopt;
  }
  return TokenName{{reader.Integer<uint64_t>()}, reader.Integer<uint32_t>()};
}

Nonce NextNonce(KeySource& random) {
  Nonce nonce{};
  ByteReader(random.Next()).Fill(nonce);
  return nonce;
}

std::vector<uint8_t> SealHello(const Hello& hello, const ConnectToken& token, KeySource& random) {
  flat::Builder builder;
  const auto nonce = flat::Write(builder, hello.nonce);
  const auto cookie = flat::Write(builder, hello.cookie ? Bytes(*hello.cookie) : Bytes{});
  const auto table =
      wire::CreateHello(builder, hello.protocol, hello.rules, nonce, cookie, hello.session,
                        hello.resuming, hello.aes, hello.pack, hello.downloads, hello.frame.value);
  return Seal(PacketKind::kHello, flat::Finish(builder, table), kHelloBytes, token, random);
}

std::vector<uint8_t> SealAnswer(const Answer& answer, const ConnectToken& token,
                                KeySource& random) {
  flat::Builder builder;
  const auto table = std::visit(
      [&](const auto& verdict) { return Wrap(builder, answer.nonce, Write(builder, verdict)); },
      answer.verdict);
  return Seal(PacketKind::kAnswer, flat::Finish(builder, table), 0, token, random);
}

std::optional<Hello> OpenHello(Bytes packet, const Key& secret) {
  PacketBuffer buffer;
  const auto* table = Open<wire::Hello>(PacketKind::kHello, packet, secret, buffer);
  Hello hello;
  if (table == nullptr || !flat::ReadExactly(table->nonce(), hello.nonce) ||
      table->session() == 0 || table->frame() < 0) {
    return std::nullopt;
  }
  if (Cookie cookie; flat::ReadExactly(table->cookie(), cookie)) hello.cookie = cookie;
  hello.protocol = table->protocol();
  hello.rules = table->rules();
  hello.session = table->session();
  hello.resuming = table->resuming();
  hello.aes = table->aes();
  hello.pack = table->pack();
  hello.downloads = table->downloads();
  hello.frame = {table->frame()};
  return hello;
}

std::optional<Answer> OpenAnswer(Bytes packet, const Key& secret) {
  PacketBuffer buffer;
  const auto* table = Open<wire::Answer>(PacketKind::kAnswer, packet, secret, buffer);
  Nonce nonce{};
  if (table == nullptr || !flat::ReadExactly(table->nonce(), nonce)) return std::nullopt;
  if (const auto* read = table->verdict_as_Challenge()) {
    Challenge challenge;
    if (flat::ReadExactly(read->cookie(), challenge.cookie)) return Answer{nonce, challenge};
  }
  if (const auto* read = table->verdict_as_Acceptance()) {
    Acceptance acceptance{{}, read->connection(), static_cast<Cipher>(read->cipher())};
    if (flat::ReadExactly(read->nonce(), acceptance.nonce) && flat::Known(read->cipher())) {
      return Answer{nonce, acceptance};
    }
  }
  if (const auto* read = table->verdict_as_Denial();
      read != nullptr && flat::Known(read->reason())) {
    return Answer{nonce, Denial{static_cast<CloseReason>(read->reason()), read->version()}};
  }
  return std::nullopt;
}

}  // namespace tickgate
