#include "proto/replay/frame_block.h"

#include "proto/codec/byte_codec.h"

namespace tickgate {

void FrameBlock::Add(const FramesRecord& record) {
  constexpr size_t kEnoughBytes = size_t{1} << 20U;
  if (bytes_.size() >= kEnoughBytes || sizes_.size() + record.frames.size() > kMaxFramesPerRecord) {
    Flush();
  }
  if (sizes_.empty()) record_ = {.first = record.first};
  for (const Bytes frame : record.frames) {
    bytes_.insert(bytes_.end(), frame.begin(), frame.end());
    sizes_.push_back(frame.size());
  }
  record_.digests.insert(record_.digests.end(), record.digests.begin(), record.digests.end());
  record_.late.insert(record_.late.end(), record.late.begin(), record.late.end());
}

void FrameBlock::Flush() {
  if (sizes_.empty()) return;
  ByteReader reader(bytes_);
  for (const size_t size : sizes_) record_.frames.push_back(reader.Raw(size));
  writer_.Write(record_);
  bytes_.clear();
  sizes_.clear();
}

}  // namespace tickgate
