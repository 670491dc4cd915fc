// A pack as clients are offered it. Matches that play the same pack share one.
#pragma once

#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "proto/codec/compression.h"
#include "proto/pack_codec.h"

namespace tickgate {

class PackOffer {
 public:
  explicit PackOffer(std::shared_ptr<const Pack> pack)
      : pack_(std::move(pack)), fingerprint_(PackFingerprint(*pack_)) {}

  const Pack* pack() const { return pack_.get(); }
  uint64_t fingerprint() const { return fingerprint_; }

  // Made when first asked for.
  const std::vector<uint8_t>& Compressed(Compressor& compressor) {
    if (compressed_.empty()) {
      const Bytes bytes = compressor.Compress(EncodePack(*pack_));
      compressed_.assign(bytes.begin(), bytes.end());
    }
    return compressed_;
  }

 private:
  std::shared_ptr<const Pack> pack_;
  uint64_t fingerprint_;
  std::vector<uint8_t> compressed_;
};

}  // namespace tickgate
