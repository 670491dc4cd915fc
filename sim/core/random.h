// Random numbers that are the same on every platform: SplitMix64.
#pragma once

#include <cstdint>

namespace tickgate {

// Every bit of the result depends on every bit of `value`.
constexpr uint64_t Scramble(uint64_t value) {
  value = (value ^ (value >> 30U)) * 0xbf58476d1ce4e5b9U;
  value = (value ^ (value >> 27U)) * 0x94d049bb133111ebU;
  return value ^ (value >> 31U);
}

struct Random {
  uint64_t state = 0;

  constexpr uint64_t Next() {
    state += 0x9e3779b97f4a7c15U;
    return Scramble(state);
  }

  // From 0 to `bound` - 1. The bias is below bound / 2^64.
  constexpr uint64_t Below(uint64_t bound) { return bound == 0 ? 0 : Next() % bound; }
};

}  // namespace tickgate
