// A session whose keys the test chooses, so that a run can be repeated.
#pragma once

#include <memory>
#include <utility>

#include "client_stub/session/core.h"

namespace tickgate {

class SeededSession : public Session {
 public:
  SeededSession(SessionOptions options, const DialerOptions& dialling, PacketSink& out,
                SessionListener& listener, Instant now)
      : Session(std::make_unique<Core>(std::move(options), dialling, out, listener, now)) {}
};

}  // namespace tickgate
