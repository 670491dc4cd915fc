#include "proto/protocol.h"

#include <array>

namespace tickgate {

std::string_view NameOf(Phase phase) {
  constexpr std::array kNames{"waiting", "running", "paused", "ended"};
  return kNames.at(static_cast<size_t>(phase));
}

std::string_view NameOf(EndReason reason) {
  constexpr std::array kNames{"time_up", "decided", "stopped", "abandoned"};
  return kNames.at(static_cast<size_t>(reason));
}

std::string_view NameOf(Refusal refusal) {
  constexpr std::array kNames{"none", "not_allowed", "too_many", "too_early", "ended"};
  return kNames.at(static_cast<size_t>(refusal));
}

std::string_view NameOf(CloseReason reason) {
  constexpr std::array kNames{
      "finished",          "left",           "timed_out",     "replaced", "kicked", "token_expired",
      "protocol_mismatch", "rules_mismatch", "pack_mismatch", "violation"};
  return kNames.at(static_cast<size_t>(reason));
}

}  // namespace tickgate
