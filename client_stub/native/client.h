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
  static Result<std::unique_ptr<Client>> Connect(SessionOptions options, SessionListener& listener);

  Client(SessionOptions options, std::unique_ptr<Transport> transport, SessionListener& listener);

  // Reads what has arrived, runs its frames, and sends what is due. It never blocks.
  void Poll();
  // The input is timed now and leaves with the next Poll, so send first and poll straight after.
  // See Session::Send and Session::Hold.
  std::optional<InputNumber> Send(const Message& message);
  std::optional<InputNumber> Hold(const Message& message);
  // As a session's.
  ChatVerdict Say(const Chat& chat);
  bool WatchTeam(int32_t team) { return session_.WatchTeam(team); }
  void Leave();

  // Sleeps until Poll has something to do, or for `longest`.
  void Wait(Duration longest) const;
  // For a caller with a loop of its own: Poll when the socket is readable, and at the deadline.
  int descriptor() const { return transport_->descriptor(); }
  Instant deadline() const { return std::min(session_.deadline(), transport_->deadline()); }

  const Session& session() const { return session_; }

 private:
  std::unique_ptr<Transport> transport_;
  Session session_;
};

}  // namespace tickgate
