// Slots for pointer-free records, each on the list of the unit that owns it, oldest first.
//
// Only the records are state. The lists and the free map follow from them, so a snapshot has no
// links to be trusted. A record never moves, and a new one takes the lowest free slot. No result
// may depend on which slot that is, so nothing here visits records in the order of their slots.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <type_traits>
#include <vector>

#include "sim/core/check.h"
#include "sim/core/chunks.h"
#include "sim/core/id.h"

namespace tickgate {

template <typename T>
concept OwnedByUnit = requires(T record) { record.unit; };

// T has `serial`, which is 0 in a free slot, and may have `unit`, its owner's slot. Records without
// one share list 0.
template <typename T>
class Pool {
 public:
  using Record = T;

  struct Cell {
    T record;
    uint32_t slot = 0;
    uint32_t previous = kNoIndex;
    uint32_t next = kNoIndex;
    uint32_t unused = 0;
  };
  static_assert(std::has_unique_object_representations_v<Cell>, "records have no padding");
  static_assert(std::is_standard_layout_v<Cell>, "a record's address is its cell's");

  // Safe while the loop's body removes no record but the current one. Otherwise use ForEach.
  template <typename Owner, typename Item>
  class List {
   public:
    List(Owner* pool, uint32_t slot) : pool_(pool) { GoTo(slot); }
    List begin() const { return *this; }
    std::nullptr_t end() const { return nullptr; }
    bool empty() const { return item_ == nullptr; }
    bool operator!=(std::nullptr_t) const { return item_ != nullptr; }
    Item& operator*() const { return *item_; }
    void operator++() { GoTo(next_); }

   private:
    void GoTo(uint32_t slot) {
      item_ = nullptr;
      if (slot == kNoIndex) return;
      auto& cell = pool_->cells_[slot];
      item_ = &cell.record;
      next_ = cell.next;
    }

    Owner* pool_;
    Item* item_ = nullptr;
    uint32_t next_ = kNoIndex;
  };

  uint32_t size() const { return size_; }
  // One past the last slot in use.
  uint32_t slots() const { return cells_.size(); }
  uint32_t CountOf(uint32_t owner) const { return owner < lists_.size() ? lists_[owner].count : 0; }
  // Their bytes are a function of the records alone.
  const Chunks<Cell>& cells() const { return cells_; }

  T& operator[](uint32_t slot) { return cells_[slot].record; }
  const T& operator[](uint32_t slot) const { return cells_[slot].record; }
  // `record` lies in a pool, and is no copy.
  static uint32_t SlotOf(const T& record) { return CellOf(record).slot; }
  static Handle<T> HandleOf(const T& record) { return {SlotOf(record), record.serial}; }

  T* Find(Handle<T> handle) {
    if (!handle || handle.slot >= slots()) return nullptr;
    T& record = (*this)[handle.slot];
    return record.serial == handle.serial ? &record : nullptr;
  }

  // For a handle whose record can't have gone.
  T& Get(Handle<T> handle) {
    TICKGATE_CHECK(handle && handle.slot < slots());
    T& record = (*this)[handle.slot];
    TICKGATE_CHECK(record.serial == handle.serial);
    return record;
  }

  List<Pool, T> Of(uint32_t owner) { return {this, First(owner)}; }
  List<const Pool, const T> Of(uint32_t owner) const { return {this, First(owner)}; }

  const T* NewestOf(uint32_t owner) const {
    return CountOf(owner) != 0 ? &(*this)[lists_[owner].last] : nullptr;
  }

  template <typename Match>
  T* FindIf(uint32_t owner, Match&& match) {
    for (T& record : Of(owner)) {
      if (match(record)) return &record;
    }
    return nullptr;
  }

  // Visits the owner's present records, oldest first, whatever `visit` adds or removes.
  template <typename Visit>
  void ForEach(uint32_t owner, Visit&& visit) {
    uint32_t slot = First(owner);
    if (slot == kNoIndex) return;
    const uint32_t newest = (*this)[lists_[owner].last].serial;
    while (slot != kNoIndex && (*this)[slot].serial <= newest) {
      const Handle<T> visited{slot, (*this)[slot].serial};
      visit((*this)[slot]);
      slot = Find(visited) != nullptr ? cells_[slot].next : First(owner);
      while (slot != kNoIndex && (*this)[slot].serial <= visited.serial) slot = cells_[slot].next;
    }
  }

  // The record's serial is above all others', which keeps each list in order of age.
  T& Add(const T& record) {
    const T* newest = NewestOf(OwnerOf(record));
    TICKGATE_CHECK(record.serial > (newest != nullptr ? newest->serial : 0));
    uint32_t& word = first_open_word_;
    while (word < taken_.size() && taken_[word] == UINT64_MAX) ++word;
    const uint32_t slot = word * 64 + (word < taken_.size() ? std::countr_one(taken_[word]) : 0);
    if (slot == slots()) {
      cells_.Push({record, slot});
    } else {
      (*this)[slot] = record;
    }
    Link(cells_[slot]);
    return (*this)[slot];
  }

  void Remove(T& record) {
    TICKGATE_CHECK(record.serial != 0);
    const uint32_t slot = SlotOf(record);
    Cell& cell = cells_[slot];
    Ends& list = lists_[OwnerOf(record)];
    (cell.previous == kNoIndex ? list.first : cells_[cell.previous].next) = cell.next;
    (cell.next == kNoIndex ? list.last : cells_[cell.next].previous) = cell.previous;
    taken_[slot / 64] &= ~(uint64_t{1} << (slot % 64));
    first_open_word_ = std::min(first_open_word_, slot / 64);
    --list.count;
    --size_;
    cell = {{}, slot};
    while (slots() != 0 && (*this)[slots() - 1].serial == 0) cells_.Pop();
  }

  // Takes a record for each slot. Their owners are known to be in range.
  void Assign(std::span<const T> records) {
    cells_.Clear();
    lists_.clear();
    taken_.clear();
    size_ = 0;
    first_open_word_ = 0;
    std::vector<uint64_t> by_age;
    for (const T& record : records) {
      if (record.serial != 0) by_age.push_back(uint64_t{record.serial} << 32U | slots());
      cells_.Push({record, slots()});
    }
    std::sort(by_age.begin(), by_age.end());
    for (const uint64_t key : by_age) Link(cells_[static_cast<uint32_t>(key)]);
  }

  // Empty pools are common, and cost nothing to copy.
  void CopyFrom(const Pool& other) {
    if (size_ != 0 || other.size_ != 0) *this = other;
  }

 private:
  struct Ends {
    uint32_t first = kNoIndex;
    uint32_t last = kNoIndex;
    uint32_t count = 0;
  };

  static const Cell& CellOf(const T& record) { return reinterpret_cast<const Cell&>(record); }
  static uint32_t OwnerOf(const T& record) {
    if constexpr (OwnedByUnit<T>) {
      return record.unit;
    } else {
      return 0;
    }
  }

  uint32_t First(uint32_t owner) const {
    return owner < lists_.size() ? lists_[owner].first : kNoIndex;
  }

  void Link(Cell& cell) {
    const uint32_t owner = OwnerOf(cell.record);
    if (owner >= lists_.size()) lists_.resize(owner + 1);
    if (cell.slot / 64 >= taken_.size()) taken_.resize(cell.slot / 64 + 1);
    Ends& list = lists_[owner];
    cell.previous = list.last;
    (list.last == kNoIndex ? list.first : cells_[list.last].next) = cell.slot;
    list.last = cell.slot;
    taken_[cell.slot / 64] |= uint64_t{1} << (cell.slot % 64);
    ++list.count;
    ++size_;
  }

  std::vector<Ends> lists_;
  Chunks<Cell> cells_;
  uint32_t size_ = 0;
  uint32_t first_open_word_ = 0;  // All of `taken_` before it is full.
  std::vector<uint64_t> taken_;
};

}  // namespace tickgate
