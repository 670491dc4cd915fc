#include "sim/world/compare.h"

#include <algorithm>
#include <cstring>
#include <string>

#include "sim/core/decimal.h"
#include "sim/world/release1_prelude.h"

namespace tickgate {
namespace {

template <typename T>
std::string Describe(const Pack& pack, const T& value) {
  if constexpr (std::is_same_v<T, Fixed>) {
    return ToDecimal(value);
  } else if constexpr (requires { pack.Table(value)[0].name; }) {
    if (!pack.Has(value)) return "none";
    return pack[value].name.empty() ? std::to_string(value.index) : pack[value].name;
  } else if constexpr (requires { value.index; }) {
    return value ? std::to_string(value.index) : "none";
  } else if constexpr (requires { value.serial; }) {
    return "#" + std::to_string(value.serial) + " in slot " + std::to_string(value.slot);
  } else if constexpr (requires { value.count; }) {
    return std::to_string(value.count);
  } else if constexpr (requires { value.value; }) {
    return std::to_string(value.value);
  } else if constexpr (std::is_enum_v<T>) {
    return std::to_string(static_cast<uint32_t>(value));
  } else {
    return std::to_string(value);
  }
}

// The field's name is a path from `ours`, such as ".clock.scale".
template <typename T>
std::optional<Difference> CompareFields(const Pack& pack, const T& ours, const T& theirs) {
  if (std::memcmp(&ours, &theirs, sizeof(T)) == 0) return std::nullopt;
  if constexpr (HasFields<T>) {
    std::optional<Difference> found;
    VisitFields(ours, [&](const auto&... our_fields) {
      VisitFields(theirs, [&](const auto&... their_fields) {
        size_t position = 0;
        ((++position, found = CompareFields(pack, our_fields, their_fields)) || ...);
        if (found)
          found->field.insert(0, "." + std::string(FieldName(FieldList<T>::kNames, position - 1)));
      });
    });
    return found;
  } else {
    return Difference{.ours = Describe(pack, ours), .theirs = Describe(pack, theirs)};
  }
}

void NameUnit(const Pack& pack, const Unit& unit, Difference& difference) {
  difference.unit = Pool<Unit>::HandleOf(unit);
  difference.unit_type = pack[unit.type].name;
}

template <typename T>
std::optional<Difference> ComparePools(const Pack& pack, const World& ours, const World& theirs) {
  const T blank{};
  const auto at = [&](const World& world, uint32_t slot) -> const T& {
    return slot < world.All<T>().slots() ? world.All<T>()[slot] : blank;
  };
  for (uint32_t slot = 0; slot < std::max(ours.All<T>().slots(), theirs.All<T>().slots()); ++slot) {
    std::optional<Difference> found = CompareFields(pack, at(ours, slot), at(theirs, slot));
    if (!found) continue;
    const World& world = at(ours, slot).serial != 0 ? ours : theirs;
    if constexpr (std::is_same_v<T, Unit>) {
      found->field.erase(0, 1);
      NameUnit(pack, at(world, slot), *found);
      return found;
    } else if constexpr (OwnedByUnit<T>) {
      NameUnit(pack, world.All<Unit>()[at(world, slot).unit], *found);
    }
    found->field.insert(0, std::string(T::kKind.name) + "[" + std::to_string(slot) + "]");
    return found;
  }
  return std::nullopt;
}

// Of the units that both have.
std::optional<Difference> CompareAttributes(const Pack& pack, const World& ours,
                                            const World& theirs) {
  const Pool<Unit>& units = ours.All<Unit>();
  for (size_t i = 0; i < std::min(ours.attributes.size(), theirs.attributes.size()); ++i) {
    if (ours.attributes[i] == theirs.attributes[i]) continue;
    const auto slot = static_cast<uint32_t>(i / pack.attributes_per_unit);
    if (units[slot].serial != theirs.All<Unit>()[slot].serial) continue;
    Difference difference{.field = "attributes[" + std::to_string(i) + "]",
                          .ours = ToDecimal(ours.attributes[i]),
                          .theirs = ToDecimal(theirs.attributes[i])};
    if (units[slot].serial == 0) return difference;
    NameUnit(pack, units[slot], difference);
    const std::vector<AttributeDef>& defs = pack[units[slot].type].attributes;
    const size_t column = i % pack.attributes_per_unit;
    if (column < defs.size()) difference.field = "attributes." + pack[defs[column].name].name;
    return difference;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Difference> CompareFields(const Pack& pack, const Vec2& ours, const Vec2& theirs) {
  return CompareFields<Vec2>(pack, ours, theirs);
}

std::optional<Difference> CompareFields(const Pack& pack, const Rules1Context& ours,
                                        const Rules1Context& theirs) {
  return CompareFields<Rules1Context>(pack, ours, theirs);
}

std::optional<Difference> CompareWorlds(const Pack& pack, const World& ours, const World& theirs) {
  // First, because they mean the most to a reader.
  std::optional<Difference> found = CompareAttributes(pack, ours, theirs);
  ForEachPool(ours, [&]<typename T>(const Pool<T>&) {
    if (!found) found = ComparePools<T>(pack, ours, theirs);
  });
  if (found) return found;
  // Last, because its counters follow from almost any other difference.
  found = CompareFields(pack, ours.header, theirs.header);
  if (found) found->field.erase(0, 1);
  return found;
}

}  // namespace tickgate
