// Checks that every field of a record holds what its type allows, by way of its field list.
#pragma once

#include <algorithm>
#include <string>
#include <type_traits>
#include <vector>

#include "sim/pack/pack.h"

namespace tickgate {

template <typename T>
inline constexpr bool kIsId = requires(const Pack& pack, T id) { pack.Table(id); };

// An id may be none, except in a list.
template <typename T>
bool IsInRange(const Pack& pack, const T& value) {
  if constexpr (std::is_enum_v<T>) {
    return value < T::kCount;
  } else if constexpr (std::is_same_v<T, Flicks>) {
    return value.count >= 0 && value <= kMaxFlicks;
  } else if constexpr (std::is_same_v<T, Place>) {
    return value.line == 0 || value.file < pack.files.size();
  } else if constexpr (HasFields<T>) {
    bool good = true;
    VisitFields(value, [&](const auto&... fields) { good = (IsInRange(pack, fields) && ...); });
    return good;
  } else if constexpr (kIsId<T>) {
    return !value || pack.Has(value);
  } else if constexpr (requires { value.begin(); } && !std::is_same_v<T, std::string>) {
    return std::ranges::all_of(value, [&](const auto& item) {
      if constexpr (kIsId<typename T::value_type>) return pack.Has(item);
      return IsInRange(pack, item);
    });
  } else {
    return true;
  }
}

inline bool IsInWorld(Vec2 point) { return point == ClampToWorld(point); }
inline bool IsSize(Fixed size) { return size.raw >= 0 && size <= kWorldEdge; }

}  // namespace tickgate
