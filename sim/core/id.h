// Typed indices, so that a seat can't be passed where a message is meant.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>

namespace tickgate {

inline constexpr uint32_t kNoIndex = UINT32_MAX;

// The position of a T in its table. The default is none, which tests false.
template <typename T>
struct Id {
  uint32_t index = kNoIndex;

  static constexpr Id At(size_t position) { return {static_cast<uint32_t>(position)}; }
  constexpr explicit operator bool() const { return index != kNoIndex; }
  constexpr auto operator<=>(const Id&) const = default;
};

// A slot in a pool, and the serial of the record that it meant. Once that record is gone the
// handle finds nothing, even if the slot is used again. Serials start at 1.
template <typename T>
struct Handle {
  uint32_t slot = 0;
  uint32_t serial = 0;

  constexpr explicit operator bool() const { return serial != 0; }
  constexpr bool operator==(const Handle&) const = default;
};

}  // namespace tickgate
