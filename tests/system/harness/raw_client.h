// Holds a real token, but sends only what a test tells it to.
#pragma once

#include <optional>
#include <vector>

#include "proto/link/handshake.h"
#include "proto/link/packet.h"
#include "proto/link/secrets.h"
#include "proto/link/stream.h"
#include "proto/wire/records.h"
#include "tests/system/harness/system.h"

namespace tickgate::testing {

class RawClient final : public Peer {
 public:
  RawClient(System& system, ConnectToken token);

  // Sends `hello`, and gives the answer if one comes.
  std::optional<Answer> Greet();
  // Goes through the whole handshake, and acknowledges the server's first notices.
  void Connect();
  // Fills in what it has of the control stream.
  void Send(ClientPacket packet = {});
  // Seals any bytes.
  void SendPayload(Bytes payload);
  void SendInputs(const std::vector<Input>& inputs);
  void Deliver(Bytes packet) override;

  Hello hello;
  std::optional<Acceptance> acceptance;
  std::vector<std::vector<uint8_t>> received;
  std::vector<Fate> fates;  // From the last packet that had any.
  std::optional<CloseReason> closed;

 private:
  System& system_;
  ConnectToken token_;
  KeySource random_;
  std::optional<SecureLink> link_;
  PacketWriter writer_;
  StreamSender inputs_;
  StreamReceiver notices_{size_t{1} << 20U};
};

}  // namespace tickgate::testing
