// What bots have in mind, as a row of numbers. One function of each part both saves and restores
// it, so the two can't disagree.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <vector>

#include "sim/model/frame.h"
#include "sim/registry.h"

namespace tickgate::bot {

class Archive {
 public:
  // To save.
  Archive() = default;
  // To restore. The numbers may be damaged, and after a failure each reads as zero.
  explicit Archive(std::span<const int64_t> saved) : restoring_(true), rest_(saved) {}

  bool restoring() const { return restoring_; }
  const std::vector<int64_t>& saved() const { return saved_; }
  bool ok() const { return ok_; }
  bool finished() const { return ok_ && rest_.empty(); }
  bool Require(bool condition) { return ok_ = ok_ && condition; }

  template <typename... Fields>
  void Keep(Fields&... fields) {
    (KeepOne(fields), ...);
  }
  // Gives the list the length that was saved. Its items are kept next.
  template <typename Item>
  void KeepLength(std::vector<Item>& items) {
    uint64_t length = items.size();
    Keep(length);
    if (restoring_) items.resize(Require(length <= rest_.size()) ? static_cast<size_t>(length) : 0);
  }

 private:
  template <typename Number>
    requires std::is_integral_v<Number> || std::is_enum_v<Number>
  void KeepOne(Number& number) {
    if (!restoring_) return saved_.push_back(static_cast<int64_t>(number));
    number = static_cast<Number>(Require(!rest_.empty()) ? rest_.front() : 0);
    if (ok_) rest_ = rest_.subspan(1);
  }
  template <typename T>
  void KeepOne(Id<T>& id) {
    Keep(id.index);
  }
  void KeepOne(Flicks& time) {
    Keep(time.count);
    Require(time.count >= 0);
  }
  void KeepOne(Vec2& point) { Keep(point.x.raw, point.y.raw); }
  void KeepOne(UnitHandle& unit) { Keep(unit.slot, unit.serial); }
  void KeepOne(Value& value) { Keep(value.kind, value.point, value.unit); }
  void KeepOne(Message& message) {
    Keep(message.seat, message.name, message.release, message.aim, message.target, message.unit,
         message.aim_end, message.choice);
  }

  bool restoring_ = false;
  bool ok_ = true;
  std::span<const int64_t> rest_;
  std::vector<int64_t> saved_;
};

}  // namespace tickgate::bot
