#include "proto/codec/compression.h"

#include <zstd.h>

#include "sim/core/check.h"

namespace tickgate {

Compressor::Compressor(Effort effort)
    : effort_(effort), context_(ZSTD_createCCtx(), ZSTD_freeCCtx) {
  TICKGATE_CHECK(context_ != nullptr);
}

Bytes Compressor::Compress(Bytes bytes) {
  const size_t bound = ZSTD_compressBound(bytes.size());
  if (output_.size() < bound) output_.resize(bound);
  const size_t size = ZSTD_compressCCtx(context_.get(), output_.data(), output_.size(),
                                        bytes.data(), bytes.size(), static_cast<int>(effort_));
  TICKGATE_CHECK(ZSTD_isError(size) == 0);
  return Bytes(output_).first(size);
}

std::optional<std::vector<uint8_t>> Decompress(Bytes bytes, size_t most) {
  // "Unknown" and "error" are the two largest sizes.
  const uint64_t size = ZSTD_getFrameContentSize(bytes.data(), bytes.size());
  // A block takes four bytes at least, so a short input can't claim much memory.
  if (size > most || size / ZSTD_BLOCKSIZE_MAX > bytes.size() / 4) return std::nullopt;
  std::vector<uint8_t> output(static_cast<size_t>(size));
  if (ZSTD_decompress(output.data(), output.size(), bytes.data(), bytes.size()) != size) {
    return std::nullopt;
  }
  return output;
}

}  // namespace tickgate
