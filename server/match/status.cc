#include "server/match/status.h"

namespace tickgate {

std::string_view NameOf(Drop drop) {
  constexpr std::array<std::string_view, kDropKinds> kNames{"malformed", "unknown", "forged",
                                                            "replayed",  "refused", "too_fast"};
  return kNames.at(static_cast<size_t>(drop));
}

}  // namespace tickgate
