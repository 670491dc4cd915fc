// Invariants. A broken one aborts, in release builds too; content and peers can never break one.
#pragma once

namespace tickgate {

[[noreturn]] void AbortOnBrokenInvariant(const char* condition, const char* file, int line);

}  // namespace tickgate

#define TICKGATE_CHECK(condition) \
  ((condition) ? void() : ::tickgate::AbortOnBrokenInvariant(#condition, __FILE__, __LINE__))
