// When each unit next needs attention, earliest first. A unit that waits for nothing isn't on it,
// and so costs nothing. It follows from the world, and the order of its ties means nothing.
#pragma once

#include <cstdint>
#include <vector>

#include "sim/core/clock.h"
#include "sim/core/id.h"

namespace tickgate {

class Agenda {
 public:
  Flicks first_time() const { return heap_.empty() ? kForever : heap_.front().time; }
  uint32_t first_slot() const { return heap_.front().slot; }

  // In no order to rely on.
  template <typename Visit>
  void ForEachSlot(Visit&& visit) const {
    for (const Entry& entry : heap_) visit(entry.slot);
  }

  // kForever takes the slot off.
  void Set(uint32_t slot, Flicks time) {
    if (slot >= places_.size()) places_.resize(slot + 1, kNoIndex);
    if (time == kForever) return Remove(slot);
    if (places_[slot] == kNoIndex) {
      places_[slot] = static_cast<uint32_t>(heap_.size());
      heap_.emplace_back();
    }
    Sift(places_[slot], {time, slot});
  }

  void Clear() {
    heap_.clear();
    places_.clear();
  }

 private:
  struct Entry {
    Flicks time;
    uint32_t slot = 0;
  };

  void Remove(uint32_t slot) {
    const uint32_t place = places_[slot];
    if (place == kNoIndex) return;
    places_[slot] = kNoIndex;
    const Entry last = heap_.back();
    heap_.pop_back();
    if (place < heap_.size()) Sift(place, last);
  }

  // Moves the gap at `place` up or down to where `entry` belongs.
  void Sift(uint32_t place, Entry entry) {
    while (place > 0 && entry.time < heap_[(place - 1) / 2].time) {
      Put(place, heap_[(place - 1) / 2]);
      place = (place - 1) / 2;
    }
    for (uint32_t child = 2 * place + 1; child < heap_.size(); child = 2 * place + 1) {
      if (child + 1 < heap_.size() && heap_[child + 1].time < heap_[child].time) ++child;
      if (entry.time <= heap_[child].time) break;
      Put(place, heap_[child]);
      place = child;
    }
    Put(place, entry);
  }

  void Put(uint32_t place, Entry entry) {
    heap_[place] = entry;
    places_[entry.slot] = place;
  }

  std::vector<Entry> heap_;
  std::vector<uint32_t> places_;  // By slot.
};

}  // namespace tickgate
