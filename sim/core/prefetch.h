// Asks the processor to fetch memory that is about to be used. A match's data has left the caches
// by its next tick, and asking for all of it at once is far quicker than missing line after line.
// No result depends on this.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace tickgate {

inline constexpr size_t kCacheLine = 64;

inline void PrefetchLine([[maybe_unused]] const void* address) {
#ifdef __GNUC__
  __builtin_prefetch(address);
  // Without this, GCC takes a function that only prefetches to do nothing, and drops its calls.
  __asm__ volatile("");
#endif
}

inline void Prefetch(const void* start, size_t bytes) {
  if (bytes == 0) return;
  const auto first = reinterpret_cast<uintptr_t>(start);
  for (uintptr_t line = first - first % kCacheLine; line < first + bytes; line += kCacheLine) {
    PrefetchLine(reinterpret_cast<const void*>(line));  // NOLINT(performance-no-int-to-ptr)
  }
}

template <typename T>
void Prefetch(const T& object) {
  const auto* bytes = reinterpret_cast<const std::byte*>(&object);
#ifdef __GNUC__
#pragma GCC unroll 8
#endif
  for (size_t offset = 0; offset < sizeof(T); offset += kCacheLine) PrefetchLine(bytes + offset);
  PrefetchLine(bytes + sizeof(T) - 1);
}

// Its items, and the place of the next.
template <typename T>
void PrefetchItems(const std::vector<T>& items) {
  if (items.capacity() != 0) Prefetch(items.data(), (items.size() + 1) * sizeof(T));
}

}  // namespace tickgate
