// Reads a replay's records in order. The bytes are untrusted: each record's hash is checked, its
// FlatBuffer verified, and its contents held to the rules in records.h.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "proto/replay/envelope.h"
#include "proto/replay/records.h"

namespace tickgate {

// Where a record lies, so that reading can start there.
struct Bookmark {
  size_t offset = 0;
  FrameNumber frame;
};

class ReplayReader {
 public:
  // Reads the header. `file` outlives the reader, and starts at a multiple of eight in memory.
  static Result<ReplayReader> Open(Bytes file);

  ReplayReader(ReplayReader&&) = default;
  ReplayReader& operator=(ReplayReader&&) = default;

  const HeaderRecord& header() const { return header_; }

  // The record's spans are valid until the next call. An error leaves the reader where it was.
  Result<Record> Next();
  // Makes the last snapshot whose frame is at most `limit` the next one, without
  // unpacking those before it. With no such snapshot it goes back to the first, and returns false.
  bool SeekSnapshot(FrameNumber limit);
  // Makes that record the next one. False, and no change, if it isn't there.
  bool Jump(Bookmark bookmark);
  void Rewind();

  // Whether no whole record lies ahead, as when the writer died in the middle of its last. Damage
  // that has whole records after it is no torn tail.
  bool AtTornTail() const;
  bool exhausted() const { return offset_ == file_.size(); }
  // How many of the file's bytes lie before the next record.
  size_t offset() const { return offset_; }
  // The first frame that hasn't been read.
  FrameNumber next_frame() const { return next_frame_; }

 private:
  explicit ReplayReader(Bytes file) : file_(file) {}

  std::optional<Record> Parse(const Envelope& envelope);

  Bytes file_;
  HeaderRecord header_;
  std::vector<uint8_t> unpacked_header_;
  std::vector<uint8_t> unpacked_;
  size_t first_record_ = 0;
  size_t offset_ = 0;
  FrameNumber next_frame_;
};

}  // namespace tickgate
