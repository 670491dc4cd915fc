// Zstandard, for snapshots, packs and replays.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "proto/bytes.h"

struct ZSTD_CCtx_s;

namespace tickgate {

// Keeps its working memory from one call to the next.
class Compressor {
 public:
  enum class Effort : uint8_t { kLeast = 1, kUsual = 3 };  // Zstandard's levels.

  explicit Compressor(Effort effort = Effort::kLeast);

  // The result is valid until the next call.
  Bytes Compress(Bytes bytes);

 private:
  Effort effort_;
  std::unique_ptr<ZSTD_CCtx_s, size_t (*)(ZSTD_CCtx_s*)> context_;
  std::vector<uint8_t> output_;
};

// The most that a snapshot or a pack may hold, before or after compression.
inline constexpr size_t kMaxBlobBytes = size_t{256} << 20U;

// Nothing if the bytes are damaged, or would grow past `most`.
std::optional<std::vector<uint8_t>> Decompress(Bytes bytes, size_t most = kMaxBlobBytes);

}  // namespace tickgate
