// Finds the units round a place.
#pragma once

#include <algorithm>
#include <span>

#include "sim/engine.h"

namespace tickgate {

// Comes after a unit has moved or spawned.
void UpdateGrid(Engine& engine, const Unit& unit);
// Builds the grid if there are enough units for it to pay, and says so.
bool PrepareGrid(Engine& engine);

// While it lives, holds the units other than `self` whose bodies may have come within `range` of it
// during this frame and that pass `accept`, in spawn order. Types that are intangible are left out.
class Nearby {
 public:
  // `accept` changes nothing, and turns down whatever is out of range.
  template <typename Accept>
  Nearby(Engine& engine, const Unit& self, Fixed range, Accept&& accept)
      : found_(engine.found), first_(found_.size()) {
    const Box box = Box::Around(self.position, self.position, range);
    bool overflowed = false;
    const auto consider = [&](uint32_t slot) {
      Unit& unit = engine.world.units[slot];
      if (unit.serial == 0 || &unit == &self) return;
      const UnitType& type = engine.pack[unit.type];
      const Fixed extent{type.radius.raw + engine.progress[slot].reach.raw};
      if (type.intangible || !box.Overlaps(Box::Around(unit.position, unit.position, extent)))
        return;
      if (!accept(unit)) return;
      overflowed = found_.size() == 4 * size_t{engine.limits.units};
      if (!overflowed) found_.push_back(&unit);
    };
    const auto slots = static_cast<uint32_t>(engine.world.units.records().size());
    if (!PrepareGrid(engine) || !engine.grid.Search(box, slots, consider)) {
      for (uint32_t slot = 0; slot < slots; ++slot) consider(slot);
    }
    if (overflowed) {
      found_.resize(first_);
      engine.Emit(self, {.kind = EventKind::kCutoff, .name = "query"});
    }
    count_ = found_.size() - first_;
    engine.budget -= static_cast<int64_t>(count_);
    std::ranges::sort(std::span(found_).subspan(first_), {}, &Unit::serial);
  }
  Nearby(const Nearby&) = delete;
  Nearby& operator=(const Nearby&) = delete;
  ~Nearby() { found_.resize(first_); }

  std::span<Unit* const> units() const { return std::span(found_).subspan(first_, count_); }

 private:
  std::vector<Unit*>& found_;
  size_t first_;
  size_t count_ = 0;
};

}  // namespace tickgate
