// Whatever a server sends, a session goes on or closes, and never crashes or spins. The input is a
// list of steps, each a kind and some bytes.
#include <cstdint>
#include <vector>

#include "client_stub/session/dialer.h"
#include "proto/codec/byte_codec.h"
#include "proto/codec/frame_codec.h"
#include "proto/link/handshake.h"
#include "proto/link/packet.h"
#include "proto/link/secrets.h"
#include "proto/wire/control.h"
#include "sim/core/check.h"
#include "tests/system/harness/seeded_session.h"
#include "tests/system/harness/system.h"

namespace tickgate::testing {
namespace {

using namespace std::chrono_literals;

class HostileServer final : private PacketSink {
 public:
  HostileServer()
      : session_({.pack = Skirmish(), .predict = true, .interpolate = true},
                 DialerOptions{.entropy = {}}, *this, listener_, now_) {
    session_.Advance(now_);
    const LinkTerms terms{OpenHello(last_, {})->nonce};
    KeySource random({});
    session_.Receive(SealAnswer({terms.client_nonce, Acceptance{}}, {}, random), now_);
    link_.emplace(SecureLink::End::kServer, Key{}, terms);
    Tell(Welcome{Seat{0}, Config(2, 30, 1s).setup, 200});
    Tell(Timetable{Phase::kRunning});
    Tell(Sync{});
    TICKGATE_CHECK(session_.state() == SessionState::kJoined);
  }

  void Step(unsigned kind, Bytes bytes) {
    ByteReader reader(bytes);
    switch (kind % 10) {
      case 0:
        session_.Receive(bytes, now_);
        break;
      case 1:
        Deliver(bytes);
        break;
      case 2:
        Deliver(writer_.Write(ServerPacket{.clock_us = reader.Integer<uint32_t>(),
                                           .inputs_received = reader.Varint32(),
                                           .echo = reader.Integer<uint8_t>(),
                                           .held = reader.Integer<uint16_t>(),
                                           .loss = reader.Integer<uint8_t>(),
                                           .receipts = reader.rest()}));
        break;
      case 3:
        frames_.Append(bytes);
        Flush();
        break;
      case 4:
        control_.Append(bytes);
        Flush();
        break;
      case 5:
        Tell(Timetable{static_cast<Phase>(kind / 64), std::chrono::microseconds(reader.Signed())});
        break;
      case 6:
        Tell(Finale{{}, {reader.Signed()}, 0, reader.Varint()});
        break;
      case 7:
        Tell(
            Sync{{reader.Signed()}, reader.Varint(), {reader.rest().begin(), reader.rest().end()}});
        break;
      case 8:
        session_.Send(ReadMessage({}, reader), now_);
        break;
      default:
        now_ += kind * 10ms;
    }
    session_.Advance(now_);
    TICKGATE_CHECK(session_.deadline() > now_);
    session_.Interpolate(now_, units_);
    session_.InputCanLand(now_);
  }

 private:
  void Send(Bytes packet) override { last_.assign(packet.begin(), packet.end()); }

  void Deliver(Bytes payload) {
    PacketBuffer buffer;
    session_.Receive(link_->Seal(payload, buffer), now_);
  }

  void Flush() {
    Deliver(writer_.Write(ServerPacket{.frames = frames_.Take(kPacketRoom / 2),
                                       .control = control_.Take(kPacketRoom / 2)}));
  }

  void Tell(const Notice& notice) {
    control_.Append(EncodeNotice(notice));
    Flush();
  }

  Instant now_{1h};
  std::vector<uint8_t> last_;
  SessionListener listener_;
  SeededSession session_;
  std::optional<SecureLink> link_;
  PacketWriter writer_;
  StreamSender frames_;
  StreamSender control_;
  std::vector<UnitView> units_;
};

}  // namespace
}  // namespace tickgate::testing

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  tickgate::testing::HostileServer server;
  tickgate::ByteReader reader({data, size});
  for (int step = 0; step < 64 && !reader.rest().empty(); ++step) {
    const unsigned kind = reader.Integer<uint8_t>();
    server.Step(kind, reader.Raw(reader.Integer<uint8_t>()));
  }
  return 0;
}
