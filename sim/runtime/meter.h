// The one meter of work, and the other limits that keep content from hanging a match.
//
// Work is counted in steps, and charged to the owner whose event began the chain. An owner that has
// used its allowance runs nothing more until the next sample, and no other owner notices.
#pragma once

#include <cstdint>
#include <string_view>

#include "sim/runtime/engine.h"

namespace tickgate {

// For each 1/30 s of a sample.
inline constexpr int64_t kStepsPerOwner = 50'000;
inline constexpr int64_t kStepsPerUnit = 500;
inline constexpr uint32_t kUnitsAtFullRate = 256;
inline constexpr int64_t kStepsPerFurtherUnit = 16;
inline constexpr int64_t kStepsPerRelease = 256;
// Looking through this many records without running any is one step, as is finding this many boxes.
inline constexpr size_t kLooksPerStep = 8;
inline constexpr size_t kBoxesPerStep = 64;

inline constexpr uint32_t kMaxNesting = 64;
inline constexpr uint32_t kMaxStartsAtOnce = 1024;
inline constexpr uint32_t kMaxRounds = 32;

void Refill(const Engine& engine, Unit& owner);

// What follows is charged to the owner of `unit`.
inline void BillOwnerOf(Engine& engine, const Unit& unit) {
  Unit& owner = engine.OwnerOf(unit);
  engine.instant.payer = &owner;
  if (owner.work.until != engine.next_sample) Refill(engine, owner);
}
// For something of `unit`'s that runs with `context`: whoever is its source began it.
void BillSourceOf(Engine& engine, const Unit& unit, const Context& context);

int64_t AllowanceOf(const Engine& engine, const Unit& owner);
bool MayWorkWhenBusy(Engine& engine, const Unit& unit);

// Below any allowance.
inline constexpr int64_t kFewSteps = 2000;

// Motion goes on when the allowance is used, and is paid for from later ones. It stalls only when
// it has itself used as much again.
inline bool IsDeepInDebt(const Engine& engine) {
  const Unit& payer = engine.Payer();
  return payer.work.count >= kFewSteps && payer.work.count >= 2 * AllowanceOf(engine, payer);
}

// Whether the payer has work left. The first refusal in a sample is reported, on `unit`.
inline bool MayWork(Engine& engine, const Unit& unit) {
  return engine.Payer().work.count < kFewSteps || MayWorkWhenBusy(engine, unit);
}

inline void Charge(Engine& engine, int64_t steps) { engine.Payer().work.count += steps; }
inline void ChargeLooks(Engine& engine, size_t looks) {
  Charge(engine, static_cast<int64_t>(looks / kLooksPerStep));
}

inline void ChargeBoxes(Engine& engine, size_t boxes) {
  Charge(engine, static_cast<int64_t>(boxes / kBoxesPerStep));
}

// Takes one step, if there is one.
inline bool Spend(Engine& engine, const Unit& unit) {
  if (!MayWork(engine, unit)) return false;
  Charge(engine, 1);
  return true;
}

// The same for an expression, which may be a probe's.
inline void Charge(Engine& engine, const Scope& scope, int64_t steps) {
  if (scope.probe == nullptr) return Charge(engine, steps);
  scope.probe->steps_left -= steps;
}
inline void ChargeLooks(Engine& engine, const Scope& scope, size_t looks) {
  Charge(engine, scope, static_cast<int64_t>(looks / kLooksPerStep));
}
inline bool Spend(Engine& engine, const Scope& scope) {
  return scope.probe == nullptr ? Spend(engine, *scope.self) : scope.probe->steps_left-- > 0;
}

// While it lives, the payer has at least kStepsPerRelease. What is left of those is not kept.
class ReleaseAllowance {
 public:
  explicit ReleaseAllowance(Engine& engine) : spent_(engine.Payer().work.count), before_(spent_) {
    spent_ = std::min(spent_, AllowanceOf(engine, engine.Payer()) - kStepsPerRelease);
  }
  ReleaseAllowance(const ReleaseAllowance&) = delete;
  ReleaseAllowance& operator=(const ReleaseAllowance&) = delete;
  ~ReleaseAllowance() { spent_ = std::max(spent_, before_); }

 private:
  int64_t& spent_;
  int64_t before_;
};

// Whether the unit may start one more thing in this instant, or is in a chain that takes no time.
bool MayStart(Engine& engine, Unit& unit, std::string_view name, Place place);
// Whether one more level of actions within actions is allowed.
bool MayNest(Engine& engine, const Scope& scope, std::string_view name, Place place);
void ReportCutoff(Engine& engine, const Unit& unit, std::string_view name, Place place);

// One more level of actions within actions, while it lives.
class Nesting {
 public:
  // An expression that leads to another expression can take much of the stack.
  static constexpr uint32_t kExpression = 16;

  explicit Nesting(Engine& engine, uint32_t levels = 1)
      : depth_(engine.instant.depth), levels_(levels) {
    depth_ += levels_;
  }
  Nesting(const Nesting&) = delete;
  Nesting& operator=(const Nesting&) = delete;
  ~Nesting() { depth_ -= levels_; }

 private:
  uint32_t& depth_;
  uint32_t levels_;
};

}  // namespace tickgate
