// Finds the connection that a packet names, in one step.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace tickgate {

class Match;
struct Member;

struct Route {
  uint32_t connection = 0;
  Match* match = nullptr;
  Member* member = nullptr;
};

// A connection's number is its slot, under random bits that spare most strays a decryption.
class Routes {
 public:
  size_t size() const { return slots_.size() - free_.size(); }

  // Nothing if every slot is taken.
  std::optional<uint32_t> Add(Match& match, Member& member, uint32_t random) {
    if (free_.empty()) {
      if (slots_.size() > kSlotMask) return std::nullopt;
      free_.push_back(static_cast<uint32_t>(slots_.size()));
      slots_.emplace_back();
    }
    const uint32_t connection = (random & ~kSlotMask) | free_.back();
    slots_[free_.back()] = {connection, &match, &member};
    free_.pop_back();
    return connection;
  }

  void Remove(uint32_t connection) {
    slots_[connection & kSlotMask] = {};
    free_.push_back(connection & kSlotMask);
  }

  std::optional<Route> Find(uint32_t connection) const {
    const uint32_t slot = connection & kSlotMask;
    if (slot >= slots_.size() || slots_[slot].match == nullptr ||
        slots_[slot].connection != connection) {
      return std::nullopt;
    }
    return slots_[slot];
  }

 private:
  static constexpr uint32_t kSlotMask = (1U << 20U) - 1;

  std::vector<Route> slots_;
  std::vector<uint32_t> free_;
};

}  // namespace tickgate
