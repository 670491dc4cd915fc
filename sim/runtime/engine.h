// What the rules work with: the pack, the world, the indexes that follow from the world, and the
// scratch memory of an instant. The rules themselves are free functions over an Engine.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "sim/geometry/box_index.h"
#include "sim/model/inspect.h"
#include "sim/navigation/free_place.h"
#include "sim/navigation/pathfinder.h"
#include "sim/pack/pack.h"
#include "sim/runtime/agenda.h"
#include "sim/runtime/instant.h"
#include "sim/simulation.h"

namespace tickgate {

class Witness;

// Made from the world, and copied with it. No result depends on the order of anything here.
struct Indexes {
  Agenda agenda;
  // Units' bodies, over their whole legs, by slot. Those that have never moved are kept apart, so
  // that a forest doesn't slow the few who walk in it.
  BoxIndex standing;
  BoxIndex moving;
  BoxIndex ghosts;  // The intangible types, if walls can rise round them.
  BoxIndex hitboxes;
  BoxIndex eyes;  // All that each unit could see, by its slot.
  Terrain terrain;
  Agenda regrowth;  // By the slots of clearings.
  uint32_t gone_units = 0;
  int64_t remembered_hits = 0;
};

// Who hears of a step. It is all that knows of frames, and nothing reads it back.
struct Audience {
  EventSink* events = nullptr;
  std::vector<HitboxView>* hitboxes = nullptr;
  Witness* witness = nullptr;
  FrameNumber frame;
};

// What the rules say of an event. The rest of it is worked out only if someone listens.
struct Happening {
  EventKind kind = EventKind::kCue;
  UnitHandle other;
  std::string_view name;
  std::string_view timeline;
  std::string_view by;
  Part part = Part::kClip;
  Verdict verdict = Verdict::kExecute;
  Reason reason = Reason::kNone;
  Reason blocker = Reason::kNone;
  bool lethal = false;
  Fixed amount;
  Place place;
};

struct CachedCondition {
  uint64_t revision = 0;
  const Unit* unit = nullptr;
  Value value;
};

struct Engine {
  Engine(std::shared_ptr<const Pack> shared_pack, Setup match_setup, Side peer);

  std::shared_ptr<const Pack> owned_pack;
  const Pack& pack;
  const Setup setup;
  const Limits limits;
  const Side side;
  std::vector<uint64_t> seat_keys;

  World world;
  Indexes indexes;
  Instant instant;
  Audience audience;

  const Flicks& now = world.header.now;
  Flicks next_sample;               // The first that comes after now.
  std::vector<Effect> findings;     // The server's, in this step.
  std::span<const Effect> answers;  // A client's, for the rest of this step.

  uint64_t revision = 0;  // Goes up whenever the world may have changed.
  std::vector<CachedCondition> conditions;
  Pathfinder pathfinder;
  PlaceFinder place_finder;

  template <typename T>
  Pool<T>& All() {
    return world.All<T>();
  }
  template <typename T>
  auto Of(const Unit& unit) {
    return All<T>().Of(SlotOf(unit));
  }
  template <typename T>
  bool Has(const Unit& unit) {
    return All<T>().CountOf(SlotOf(unit)) != 0;
  }
  template <typename T>
  T* Find(Handle<T> handle) {
    return All<T>().Find(handle);
  }
  template <typename T>
  T& Get(Handle<T> handle) {
    return All<T>().Get(handle);
  }
  // The unit's oldest, or its only one.
  template <typename T>
  T* First(const Unit& unit) {
    const auto records = Of<T>(unit);
    return records.empty() ? nullptr : &*records;
  }
  template <typename T, typename Match>
  T* FindIf(const Unit& unit, Match&& match) {
    return All<T>().FindIf(SlotOf(unit), match);
  }
  // Unlike a loop over Of, `visit` may add and remove any records.
  template <typename T, typename Visit>
  void ForEach(const Unit& unit, Visit&& visit) {
    All<T>().ForEach(SlotOf(unit), visit);
  }
  template <typename T>
  static uint32_t SlotOf(const T& record) {
    return Pool<T>::SlotOf(record);
  }
  template <typename T>
  static Handle<T> HandleOf(const T& record) {
    return Pool<T>::HandleOf(record);
  }
  Unit& UnitOf(const auto& record) { return All<Unit>()[record.unit]; }
  Unit& OwnerOf(const Unit& unit) { return Get(unit.owner); }
  // Outside a chain of events, and during a probe, there is nobody to charge.
  Unit& Payer() const {
    TICKGATE_CHECK(instant.payer != nullptr);
    return *instant.payer;
  }
  Pending& PendingOf(const Unit& unit) { return instant.pending[SlotOf(unit)]; }

  // Gives the record its owner and serial. Without room it gives null, and a `full` event.
  template <typename T>
  T* Add(const Unit& unit, T record) {
    if (!HasRoomFor<T>(unit)) {
      ReportFull(unit, T::kKind);
      return nullptr;
    }
    if constexpr (OwnedByUnit<T>) record.unit = SlotOf(unit);
    record.serial = ++world.header.serial;
    ++revision;
    return &All<T>().Add(record);
  }
  template <typename T>
  void Remove(T& record) {
    ++revision;
    All<T>().Remove(record);
  }
  template <typename T, typename Match>
  void RemoveIf(const Unit& unit, Match&& match) {
    for (T& record : Of<T>(unit)) {
      if (match(record)) Remove(record);
    }
  }
  // A serial for something that is no record.
  uint32_t NewSerial();

  void Emit(const Unit& unit, const Happening& what) {
    if (audience.events != nullptr) Tell(&unit, what);
  }
  // The same, with the skill behind it.
  void Emit(const Unit& unit, SkillId skill, const Happening& what) {
    if (audience.events != nullptr) Tell(&unit, what, skill);
  }
  // `unit` may be null.
  void Tell(const Unit* unit, const Happening& what, SkillId skill = {});
  Event EventOf(const Unit* unit, const Happening& what, SkillId skill);
  void ReportFull(const Unit& unit, const RecordKind& kind);

  static UnitId IdOf(uint64_t key, UnitTypeId type) {
    constexpr unsigned kSpareBits = 64 - 53;
    return {std::max<uint64_t>(Scramble(key + Scramble(type.index)) >> kSpareBits, 1)};
  }
  static UnitId IdOf(const Unit& unit) { return IdOf(unit.key, unit.type); }

  // Only a world that has been replaced goes back in time.
  void SetTime(Flicks time);
  void AdvanceTo(Flicks time) {
    TICKGATE_CHECK(time >= now);
    SetTime(time);
  }
  bool IsSample() const { return now + pack.resolution == next_sample; }
  Flicks LocalNow(const Unit& unit) const { return unit.clock.At(now); }
  // The time on the clock that an update mode follows.
  Flicks ClockNow(const Unit& unit, UpdateMode mode) const {
    return mode == UpdateMode::kFixed ? LocalNow(unit) : now;
  }
  Vec2 PositionOf(const Unit& unit) const { return unit.leg.At(now); }

  // Where units need an order at this instant, the lowest lot goes first.
  uint64_t LotOf(uint64_t key) const { return Scramble(key ^ draw_); }
  bool GoesBefore(const Unit& a, const Unit& b) const {
    return a.key != b.key ? LotOf(a.key) < LotOf(b.key) : a.serial < b.serial;
  }
  void SortByLot(std::span<Unit*> units) const {
    if (units.size() > 1) SortSeveral(units);
  }

 private:
  void SortSeveral(std::span<Unit*> units) const;
  Identity IdentityOf(const Unit& unit);

  template <typename T>
  bool HasRoomFor(const Unit& unit) {
    if (unit.life == Life::kGone || world.header.serial == UINT32_MAX) return false;
    if constexpr (T::kKind.limit == nullptr) {
      return All<T>().size() < kMaxCapacity;
    } else {
      if (All<T>().CountOf(SlotOf(unit)) >= kMaxRecordsPerUnit) return false;
      uint32_t used = All<T>().size();
      if constexpr (T::kKind.limit == &Limits::latches && !std::is_same_v<T, Cooldown>) {
        used = All<Lock>().size() + All<HeldButton>().size() + All<SequenceProgress>().size() +
               All<Trigger>().size() + All<SignalCount>().size();
      }
      return used < limits.*T::kKind.limit;
    }
  }

  uint64_t draw_ = 0;  // From the seed and the time.
};

}  // namespace tickgate
