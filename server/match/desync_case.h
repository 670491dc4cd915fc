// Follows one client's desync from its discovery to its report, which waits a moment for the
// client's world so that it can name the field.
#pragma once

#include <optional>

#include "proto/wire/control.h"
#include "server/match/ledger.h"

namespace tickgate {

class DesyncCase {
 public:
  // `ledger` and `workspace` outlive it.
  DesyncCase(Seat seat, Ledger& ledger, Workspace& workspace)
      : seat_(seat), ledger_(ledger), workspace_(workspace) {}

  // When to call Close.
  Instant deadline() const { return report_ ? deadline_ : kNoDeadline; }

  // The client's world differs as `frame` begins. Hearing it again changes nothing.
  void Open(FrameNumber frame, Instant now);
  // Closes the case, if this is the world that it waits for.
  void Examine(const Divergence& divergence);
  // Reports what is known.
  void Close();

 private:
  Seat seat_;
  Ledger& ledger_;
  Workspace& workspace_;
  std::unique_ptr<DesyncReport> report_;
  std::optional<FrameNumber> last_;
  Instant deadline_;
};

}  // namespace tickgate
