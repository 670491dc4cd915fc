// A first-in, first-out queue in one block of memory. Once it has grown to fit its load it
// allocates nothing more, which std::deque doesn't promise.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "sim/core/prefetch.h"

namespace tickgate {

template <typename T>
class Queue {
 public:
  size_t size() const { return items_.size() - head_; }
  bool empty() const { return size() == 0; }
  std::span<T> items() { return std::span(items_).subspan(head_); }
  std::span<const T> items() const { return std::span(items_).subspan(head_); }
  T& operator[](size_t index) { return items_[head_ + index]; }
  const T& operator[](size_t index) const { return items_[head_ + index]; }

  void Push(T item) {
    MakeRoom(1);
    items_.push_back(std::move(item));
  }

  void Append(std::span<const T> items) {
    MakeRoom(items.size());
    items_.insert(items_.end(), items.begin(), items.end());
  }

  void Extend(size_t count) {
    MakeRoom(count);
    items_.resize(items_.size() + count);
  }

  void Pop(size_t count = 1) {
    head_ += count;
    if (empty()) Clear();
  }

  // The first item, and that many bytes on either side of the end.
  void PrefetchEnds(size_t bytes = sizeof(T)) const {
    if (items_.capacity() == 0) return;
    const size_t before = std::min(size(), bytes / sizeof(T));
    PrefetchLine(items_.data() + head_);
    Prefetch(items_.data() + items_.size() - before, before * sizeof(T) + bytes);
  }

  // For a queue that is seldom used.
  void ReleaseIfEmpty() {
    if (empty()) items_ = std::vector<T>();
  }

  // A burst's memory is given back.
  void Clear() {
    head_ = 0;
    items_.clear();
    if (items_.capacity() * sizeof(T) > kKeptBytes) items_.shrink_to_fit();
  }

 private:
  static constexpr size_t kKeptBytes = 8192;
  static constexpr size_t kSpare = std::clamp<size_t>(256 / sizeof(T), 1, 8);

  void MakeRoom(size_t count) {
    if (items_.size() + count <= items_.capacity()) return;
    items_.erase(items_.begin(), items_.begin() + static_cast<ptrdiff_t>(head_));
    head_ = 0;
    // With an eighth to spare, each item is moved a bounded number of times.
    const size_t needed = items_.size() + count;
    if (needed + needed / 8 > items_.capacity()) items_.reserve(needed + needed / 4 + kSpare);
  }

  std::vector<T> items_;
  size_t head_ = 0;
};

}  // namespace tickgate
