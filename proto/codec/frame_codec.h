// A frame as bytes, for the wire and the journal. A frame of either version of the rules comes back
// exactly as it went in. An empty one takes a byte, and a player's message three to nine more.
#pragma once

#include <cstdint>
#include <vector>

#include "proto/codec/byte_codec.h"
#include "sim/model/frame.h"

namespace tickgate {

// Appends to `bytes`. The frame's number is left out: its place in a stream or a file gives it.
void EncodeFrame(const Frame& frame, std::vector<uint8_t>& bytes);

// Replaces `frame`, reusing its memory. False unless `bytes` are exactly one frame.
[[nodiscard]] bool DecodeFrame(Bytes bytes, FrameNumber number, Frame& frame);

// Rounds the aim to 1/1000, toward zero. With a timestamp from proto/common/stamps.h, that gives
// the message its short encoding.
Message Quantise(Message message);

// One message without its seat, as in a client's packet.
void WriteMessage(const Message& message, ByteWriter& writer);
Message ReadMessage(Seat seat, ByteReader& reader);

}  // namespace tickgate
