// A session with a real socket and the real clock. It starts no thread: the game calls Poll, once a
// rendered frame or more often.
#pragma once

#include <algorithm>
#include <memory>
#include <optional>

#include "client_stub/native/transport.h"
#include "client_stub/session/session.h"

namespace tickgate {

class Client {
 public:
  // Over UDP, to the server that the token names. `listener` outlives the client.
  static Result<std::unique_ptr<Client>> Connect(SessionConfig config, SessionListener& listener);

  Client(SessionConfig config, std::unique_ptr<Transport> transport, SessionListener& listener);

  // Reads what has arrived, runs its frames, and sends what is due. It never blocks.
  void Poll();
  // The input leaves with the next Poll. See Session::Send.
  std::optional<InputNumber> Send(const Message& message);
  void Leave();

  // For a caller that sleeps: Poll when the socket is readable, and at the deadline.
  int descriptor() const { return transport_->descriptor(); }
  Instant deadline() const { return std::min(session_.deadline(), transport_->deadline()); }

  const Session& session() const { return session_; }

 private:
  std::unique_ptr<Transport> transport_;
  Session session_;
};

}  // namespace tickgate
