#include "sim/core/check.h"

#include <cstdio>
#include <cstdlib>

namespace tickgate {

void AbortOnBrokenInvariant(const char* condition, const char* file, int line) {
  std::fprintf(stderr, "%s:%d: broken invariant: %s\n", file, line, condition);
  std::abort();
}

}  // namespace tickgate
