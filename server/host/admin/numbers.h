// Where matches' ids and seeds come from.
#pragma once

#include <cstdint>
#include <string_view>

#include "proto/codec/byte_codec.h"
#include "proto/link/secrets.h"

namespace tickgate {

inline uint64_t RandomNumber() { return ByteReader(RandomKey()).Integer<uint64_t>(); }

// The same in every build, since an id outlives the process that chose it.
inline uint64_t NumberFrom(std::string_view text) {
  const Key hash = Sign({}, {reinterpret_cast<const uint8_t*>(text.data()), text.size()});
  return ByteReader(hash).Integer<uint64_t>();
}

}  // namespace tickgate
