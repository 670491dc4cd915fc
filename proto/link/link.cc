#include "proto/link/link.h"

#include <sodium.h>

#include <algorithm>
#include <utility>

#include "proto/codec/byte_codec.h"
#include "proto/link/secrets.h"
#include "sim/core/check.h"
#include "sim/core/prefetch.h"

namespace tickgate {
namespace {

constexpr size_t kTagBytes = 16;
constexpr unsigned kSequenceBits = 16;
constexpr size_t kToClientHeaderBytes = 3;  // The kind and the sequence number.
constexpr size_t kToServerHeaderBytes = 7;  // The connection comes between them.

// Loss is measured over about this many packets. A longer gap is an outage, and says nothing of
// the next packet's chances.
constexpr float kLossMemory = 128;
constexpr uint64_t kLongestCountedGap = 5;

using CipherNonce = std::array<uint8_t, 12>;
using AesState = crypto_aead_aes256gcm_state;

void Put(uint64_t value, std::span<uint8_t> target) {
  for (size_t i = 0; i < target.size(); ++i) target[i] = static_cast<uint8_t>(value >> (8 * i));
}

// The packet's kind keeps the two directions from ever sharing a nonce.
CipherNonce NonceFor(Bytes header, uint64_t sequence) {
  CipherNonce nonce{};
  Put(sequence, std::span(nonce).first(8));
  nonce[8] = header[0];
  return nonce;
}

void DeriveKey(const Key& secret, const LinkTerms& terms, uint8_t* state) {
  std::vector<uint8_t> context;
  ByteWriter writer(context);
  writer.Integer(static_cast<uint8_t>(PacketKind::kToServer));
  writer.Integer(static_cast<uint8_t>(terms.cipher));
  writer.Integer(terms.connection);
  writer.Raw(terms.client_nonce);
  writer.Raw(terms.server_nonce);
  Key key = Sign(secret, context);
  if (terms.cipher == Cipher::kAes256Gcm) {
    crypto_aead_aes256gcm_beforenm(reinterpret_cast<AesState*>(state), key.data());
  } else {
    std::copy(key.begin(), key.end(), state);
  }
  sodium_memzero(key.data(), key.size());
}

}  // namespace

bool AesIsAvailable() { return sodium_init() >= 0 && crypto_aead_aes256gcm_is_available() != 0; }

std::optional<uint32_t> ConnectionOf(Bytes packet) {
  if (packet.size() < kToServerHeaderBytes + kTagBytes ||
      packet[0] != static_cast<uint8_t>(PacketKind::kToServer)) {
    return std::nullopt;
  }
  return ByteReader(packet.subspan(1)).Integer<uint32_t>();
}

SecureLink::SecureLink(End end, const Key& secret, const LinkTerms& terms)
    : end_(end), cipher_(terms.cipher), connection_(terms.connection) {
  static_assert(sizeof(AesState) <= sizeof(KeyState) && alignof(AesState) <= alignof(KeyState));
  TICKGATE_CHECK(sodium_init() >= 0 && (cipher_ != Cipher::kAes256Gcm || AesIsAvailable()));
  DeriveKey(secret, terms, key_.bytes.data());
}

SecureLink::~SecureLink() { sodium_memzero(&key_, sizeof key_); }

Bytes SecureLink::Seal(Bytes payload, PacketBuffer& buffer) {
  const bool client = end_ == End::kClient;
  const size_t header_size = client ? kToServerHeaderBytes : kToClientHeaderBytes;
  const size_t size = header_size + payload.size() + kTagBytes;
  TICKGATE_CHECK(size <= kMaxPacketBytes);
  const std::span header = std::span(buffer.bytes).first(header_size);
  header[0] = static_cast<uint8_t>(client ? PacketKind::kToServer : PacketKind::kToClient);
  if (client) Put(connection_, header.subspan(1, 4));
  Put(next_sent_, header.last(kSequenceBits / 8));

  const CipherNonce nonce = NonceFor(header, next_sent_++);
  uint8_t* const sealed = header.data() + header_size;
  if (cipher_ == Cipher::kAes256Gcm) {
    crypto_aead_aes256gcm_encrypt_afternm(sealed, nullptr, payload.data(), payload.size(),
                                          header.data(), header_size, nullptr, nonce.data(),
                                          reinterpret_cast<const AesState*>(&key_));
  } else {
    crypto_aead_chacha20poly1305_ietf_encrypt(sealed, nullptr, payload.data(), payload.size(),
                                              header.data(), header_size, nullptr, nonce.data(),
                                              key_.bytes.data());
  }
  return Bytes(buffer.bytes).first(size);
}

SecureLink::Opened SecureLink::Open(Bytes packet, PacketBuffer& buffer) {
  const bool client = end_ == End::kClient;
  const size_t header_size = client ? kToClientHeaderBytes : kToServerHeaderBytes;
  if (packet.size() < header_size + kTagBytes || packet.size() > kMaxPacketBytes ||
      packet[0] != static_cast<uint8_t>(client ? PacketKind::kToClient : PacketKind::kToServer)) {
    return {Fault::kMalformed};
  }
  const Bytes header = packet.first(header_size);
  const Bytes sealed = packet.subspan(header_size);
  const uint64_t sequence = Widen(ByteReader(header.last(kSequenceBits / 8)).Integer<uint16_t>(),
                                  kSequenceBits, next_expected_);
  if (sequence < next_expected_) {
    const uint64_t age = next_expected_ - 1 - sequence;
    if (age >= kReplayWindow || seen_[static_cast<size_t>(age)]) return {Fault::kReplayed};
  }

  const CipherNonce nonce = NonceFor(header, sequence);
  const int failed =
      cipher_ == Cipher::kAes256Gcm
          ? crypto_aead_aes256gcm_decrypt_afternm(
                buffer.bytes.data(), nullptr, nullptr, sealed.data(), sealed.size(), header.data(),
                header_size, nonce.data(), reinterpret_cast<const AesState*>(&key_))
          : crypto_aead_chacha20poly1305_ietf_decrypt(buffer.bytes.data(), nullptr, nullptr,
                                                      sealed.data(), sealed.size(), header.data(),
                                                      header_size, nonce.data(), key_.bytes.data());
  if (failed != 0) return {Fault::kForged};
  Admit(sequence);
  return {Fault::kNone, sequence, Bytes(buffer.bytes).first(sealed.size() - kTagBytes)};
}

void SecureLink::PrefetchFrom(const void* start) const {
  constexpr size_t kAesBytesInUse = 272;  // The round keys and the hash key.
  Prefetch(start, reinterpret_cast<uintptr_t>(&key_) + kAesBytesInUse -
                      reinterpret_cast<uintptr_t>(start));
}

void SecureLink::Admit(uint64_t sequence) {
  if (sequence >= next_expected_) {
    seen_ <<= static_cast<size_t>(sequence + 1 - next_expected_);
    next_expected_ = sequence + 1;
  }
  const auto age = static_cast<size_t>(next_expected_ - 1 - sequence);
  seen_[age] = true;
  most_overtaken_ = std::max(most_overtaken_, age);
  MeasureLoss();
}

// A packet is lost once more have overtaken it than ever overtook one that came.
void SecureLink::MeasureLoss() {
  constexpr float kKept = 1 - 1 / kLossMemory;
  constexpr float kNegligible = 0.01F;  // Decaying further would reach slow, subnormal numbers.
  const auto count = [&](float missed) {
    recently_measured_ = recently_measured_ * kKept + 1;
    recently_missed_ = (recently_missed_ < kNegligible ? 0 : recently_missed_ * kKept) + missed;
  };
  if (next_expected_ - next_measured_ > kReplayWindow)
    next_measured_ = next_expected_ - kReplayWindow;
  for (; next_expected_ - next_measured_ > most_overtaken_; ++next_measured_) {
    const bool came = seen_[static_cast<size_t>(next_expected_ - 1 - next_measured_)];
    if (!came) {
      ++missed_in_a_row_;
      continue;
    }
    const uint64_t gap = std::exchange(missed_in_a_row_, 0);
    for (uint64_t missed = 0; missed < gap && gap <= kLongestCountedGap; ++missed) count(1);
    count(0);
  }
}

double SecureLink::loss() const { return recently_missed_ / (recently_measured_ + 1); }

}  // namespace tickgate
