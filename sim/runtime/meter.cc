#include "sim/runtime/meter.h"

#include <algorithm>

#include "sim/runtime/queues.h"

namespace tickgate {
namespace {

// An owner reports this many of the other cutoffs in a sample, and running out of work once.
constexpr uint32_t kMostCutoffsReported = 16;
constexpr uint32_t kWorkReported = 1U << 31U;

size_t CountRecords(Engine& engine, const Unit& unit) {
  size_t count = 0;
  ForEachPool(engine.world, [&]<typename T>(const Pool<T>& pool) {
    if constexpr (OwnedByUnit<T> && T::kKind.limit != nullptr) {
      count += pool.CountOf(Engine::SlotOf(unit));
    }
  });
  return count;
}

}  // namespace

void Refill(const Engine& engine, Unit& owner) {
  Tally& work = owner.work;
  int64_t debt = 0;
  // What it had begun may have taken it past its allowance.
  if (work.count >= kFewSteps) {
    const int64_t samples = (engine.next_sample - work.until).count / engine.pack.resolution.count;
    debt = work.count - MulDiv(AllowanceOf(engine, owner), std::max<int64_t>(samples, 1), 1);
  }
  work = {engine.next_sample, std::max<int64_t>(debt, 0)};
  owner.cutoffs = 0;
}

void BillSourceOf(Engine& engine, const Unit& unit, const Context& context) {
  const Unit* source = engine.Find(context.source);
  BillOwnerOf(engine, source != nullptr ? *source : unit);
}

int64_t AllowanceOf(const Engine& engine, const Unit& owner) {
  // However fine the samples are, one of them has room for a burst.
  const int64_t sample = std::max(engine.pack.resolution.count, kDefaultResolution.count / 4);
  const uint32_t first = std::min(owner.brood, kUnitsAtFullRate);
  const int64_t steps =
      kStepsPerOwner + kStepsPerUnit * first + kStepsPerFurtherUnit * (owner.brood - first);
  return steps * sample / kDefaultResolution.count;
}

bool MayWorkWhenBusy(Engine& engine, const Unit& unit) {
  Unit& payer = engine.Payer();
  if (payer.work.count < AllowanceOf(engine, payer)) {
    // A step takes longer on a unit that has many records to look through.
    ChargeLooks(engine, CountRecords(engine, unit));
    return true;
  }
  if ((payer.cutoffs & kWorkReported) == 0) {
    payer.cutoffs |= kWorkReported;
    engine.Emit(unit, {.kind = EventKind::kCutoff, .name = "work"});
  }
  if (Pending& pending = engine.PendingOf(unit); pending.active) pending.put_off = true;
  return false;
}

bool MayStart(Engine& engine, Unit& unit, std::string_view name, Place place) {
  if (unit.life >= Life::kDismissed) return false;
  Activate(engine, unit);
  Pending& pending = engine.PendingOf(unit);
  if (pending.starts < kMaxStartsAtOnce) {
    ++pending.starts;
    return true;
  }
  pending.put_off = true;
  ReportCutoff(engine, unit, name, place);
  return false;
}

bool MayNest(Engine& engine, const Scope& scope, std::string_view name, Place place) {
  if (engine.instant.depth < kMaxNesting) return true;
  if (scope.probe == nullptr) ReportCutoff(engine, *scope.self, name, place);
  return false;
}

void ReportCutoff(Engine& engine, const Unit& unit, std::string_view name, Place place) {
  uint32_t& cutoffs = engine.Payer().cutoffs;
  if ((cutoffs & ~kWorkReported) >= kMostCutoffsReported) return;
  ++cutoffs;
  engine.Emit(unit, {.kind = EventKind::kCutoff, .name = name, .place = place});
}

}  // namespace tickgate
