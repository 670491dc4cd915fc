#include "proto/token.h"

#include <sodium.h>

#include <algorithm>
#include <vector>

#include "proto/codec/byte_codec.h"

namespace tickgate {
namespace {

constexpr std::string_view kPrefix = "tg1.";
constexpr int kAlphabet = sodium_base64_VARIANT_URLSAFE_NO_PADDING;

}  // namespace

std::string EncodeToken(const ConnectToken& token) {
  std::vector<uint8_t> bytes;
  ByteWriter writer(bytes);
  writer.Integer(token.match.value);
  writer.Integer(token.ticket);
  writer.Raw(token.secret);
  bytes.insert(bytes.end(), token.server.begin(), token.server.end());

  std::string text(sodium_base64_encoded_len(bytes.size(), kAlphabet), '\0');
  sodium_bin2base64(text.data(), text.size(), bytes.data(), bytes.size(), kAlphabet);
  text.pop_back();  // The terminator.
  return std::string(kPrefix) + text;
}

Result<ConnectToken> DecodeToken(std::string_view text) {
  // Tokens are pasted, and read from files.
  constexpr std::string_view kSpace = " \t\r\n";
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  text.remove_prefix(std::min(text.find_first_not_of(kSpace), text.size()));
  text = text.substr(0, text.find_last_not_of(kSpace) + 1);
  if (!text.starts_with(kPrefix)) {
    const size_t dot = text.starts_with("tg") ? text.find_first_not_of("0123456789", 2) : 0;
    if (dot <= 2 || dot >= text.size() || text[dot] != '.') {
      return Error{"not a connect token: it must begin with tg1."};
    }
    return Error{"the connect token has version " + std::string(text.substr(2, dot - 2)) +
                 ", and this client reads version 1"};
  }
  text.remove_prefix(kPrefix.size());
  std::vector<uint8_t> bytes(text.size() + 1);
  size_t size = 0;
  if (sodium_base642bin(bytes.data(), bytes.size(), text.data(), text.size(), nullptr, &size,
                        nullptr, kAlphabet) != 0) {
    return Error{"the connect token is damaged"};
  }

  ByteReader reader(Bytes(bytes).first(size));
  ConnectToken token;
  token.match.value = reader.Integer<uint64_t>();
  token.ticket = reader.Integer<uint32_t>();
  reader.Fill(token.secret);
  if (!reader.ok()) return Error{"the connect token is cut short"};
  token.server.assign(reader.rest().begin(), reader.rest().end());
  return token;
}

}  // namespace tickgate
