#include "client_stub/session/dialer.h"

#include "proto/codec/byte_codec.h"

namespace tickgate {
namespace {

constexpr Duration kHelloInterval = std::chrono::milliseconds(200);

}  // namespace

Dialer::Dialer(const ConnectToken& token, const DialerOptions& options)
    : token_(token),
      random_(options.entropy),
      aes_(options.allow_aes && AesIsAvailable()),
      session_(ByteReader(random_.Next()).Integer<uint64_t>() | 1U),
      nonce_(NextNonce(random_)) {}

std::vector<uint8_t> Dialer::Dial(Hello hello, Instant now) {
  hello.nonce = nonce_;
  hello.cookie = cookie_;
  hello.session = session_;
  hello.aes = aes_;
  ready_ = now + kHelloInterval;
  return SealHello(hello, token_, random_);
}

Dialer::Outcome Dialer::Hear(Bytes packet, Instant now) {
  const std::optional<Answer> answer = OpenAnswer(packet, token_.secret);
  if (!answer || answer->nonce != nonce_) return Ignored{};
  if (const auto* denial = std::get_if<Denial>(&answer->verdict)) return *denial;
  if (const auto* challenge = std::get_if<Challenge>(&answer->verdict)) {
    cookie_ = challenge->cookie;
    // Replayed challenges can't make it send much faster.
    if (now - kHelloInterval >= last_hurried_) ready_ = last_hurried_ = now;
    return *challenge;
  }
  const auto& acceptance = std::get<Acceptance>(answer->verdict);
  if (acceptance.cipher == Cipher::kAes256Gcm && !aes_) return Ignored{};
  const LinkTerms terms{nonce_, acceptance.nonce, acceptance.connection, acceptance.cipher};
  // With a new nonce, a repeat of this answer can't start the same keys from zero again.
  nonce_ = NextNonce(random_);
  cookie_.reset();
  return terms;
}

}  // namespace tickgate
