// Whatever one seat sends, sealed or not, the other plays its match to the end in step. The input
// is a list of steps, each a kind and some bytes.
#include <cstdint>

#include "proto/codec/byte_codec.h"
#include "proto/wire/control.h"
#include "sim/core/check.h"
#include "tests/system/harness/raw_client.h"
#include "tests/system/harness/system.h"

namespace tickgate::testing {
namespace {

using namespace std::chrono_literals;

// Changing bytes mostly tests the verifier; changing fields gets past it.
ClientPacket FromFields(Bytes bytes) {
  ByteReader reader(bytes);
  ClientPacket packet{.frames_received = reader.Varint32(),
                      .frame = reader.Varint32(),
                      .checksum = reader.Varint32(),
                      .next_receipt = reader.Integer<uint8_t>(),
                      .round_trip_ms = reader.Integer<uint16_t>()};
  Piece& piece = reader.Integer<uint8_t>() % 2 == 0 ? packet.inputs : packet.control;
  piece = {reader.Varint32(), reader.rest()};
  return packet;
}

void Play(Bytes steps) {
  System system(Config(2, 10, 3s));
  const Player& honest = system.Join(0, {.inputs_per_second = 3});
  RawClient hostile(system, system.tokens[1]);
  hostile.Connect();
  StreamSender divergences;
  ByteReader reader(steps);
  for (int step = 0; step < 64 && !reader.rest().empty(); ++step) {
    const unsigned kind = reader.Integer<uint8_t>();
    const Bytes bytes = reader.Raw(reader.Integer<uint8_t>());
    switch (kind % 6) {
      case 0:
        system.SendToServer(hostile, bytes);
        break;
      case 1:
        hostile.SendPayload(bytes);
        break;
      case 2:
        hostile.Send(FromFields(bytes));
        break;
      case 3:
        if (const auto input = ReadInput({}, bytes)) hostile.SendInputs({*input});
        break;
      case 4:
        divergences.Append(EncodeNotice(Divergence{{kind / 8}, {bytes.begin(), bytes.end()}}));
        hostile.Send({.control = divergences.Take(kPacketRoom)});
        break;
      default:
        system.RunFor(kind * 1ms);
    }
  }
  TICKGATE_CHECK(system.Finish().empty());
  TICKGATE_CHECK(honest.close_reason() == CloseReason::kFinished && honest.desyncs.empty());
}

}  // namespace
}  // namespace tickgate::testing

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  tickgate::testing::Play({data, size});
  return 0;
}
