// What stands behind a Simulation: one version of the rules, with its world. The methods are
// Simulation's, which says what they promise.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "sim/model/inspect.h"
#include "sim/navigation/terrain.h"
#include "sim/pack/pack.h"
#include "sim/simulation.h"

namespace tickgate {

struct Engine;

// Seat N's first hero is the Nth unit placed.
constexpr UnitHandle HeroHandle(Seat seat) { return {seat.index, seat.index + 1}; }

constexpr UnitId HandleAsId(UnitHandle unit) {
  return {unit ? uint64_t{unit.serial} * kMaxUnits + unit.slot : 0};
}

class Kernel {
 public:
  virtual ~Kernel() = default;

  virtual void Step(const Frame& frame, EventSink* events) = 0;
  virtual void Seal(Frame& frame, EventSink* events) = 0;
  virtual std::span<const Effect> effects() const = 0;
  virtual bool MaySend(const Message& message) = 0;

  virtual uint64_t Checksum() = 0;
  virtual uint64_t Digest() = 0;
  virtual void Save(Side reader, std::vector<uint8_t>& bytes) const = 0;
  virtual std::optional<Error> Restore(std::span<const uint8_t> bytes) = 0;
  // `other` runs the same version of the rules.
  virtual void CopyFrom(const Kernel& other) = 0;
  virtual std::optional<Difference> Compare(const Kernel& other) const = 0;

  virtual const Pack& pack() const = 0;
  virtual const Setup& setup() const = 0;
  virtual FrameNumber next_frame() const = 0;
  virtual Flicks time() const = 0;
  virtual bool decided() const = 0;
  // The team that won a decided match; none for a draw.
  virtual std::optional<int32_t> winner() const = 0;
  // The teams that have scored, without their names.
  virtual std::vector<TeamScore> scores() const = 0;

  virtual std::optional<UnitView> FindUnit(UnitHandle unit) = 0;
  virtual void ListUnits(std::vector<UnitView>& units) = 0;
  virtual Fixed Attribute(UnitHandle unit, AttributeId attribute) = 0;
  virtual Reason Blocked(UnitHandle unit, MessageId message) = 0;
  // Rules 1 have no keys, so their ids are handles.
  virtual UnitId IdOf(UnitHandle unit) { return HandleAsId(unit); }
  virtual UnitHandle HandleOf(UnitId unit) {
    const UnitHandle handle{static_cast<uint32_t>(unit.value % kMaxUnits),
                            static_cast<uint32_t>(unit.value / kMaxUnits)};
    return HandleAsId(handle) == unit && FindUnit(handle) ? handle : UnitHandle{};
  }
  virtual Activity Activities(UnitHandle unit, Flicks /*ago*/) { return Inspect(unit); }
  // Nor have they other heroes, or any of the rest.
  virtual UnitHandle HeroOf(Seat seat) { return HeroHandle(seat); }
  virtual std::vector<AttributeView> Stats(Seat /*seat*/) { return {}; }
  virtual std::vector<SlotView> Slots(UnitHandle /*unit*/) { return {}; }
  virtual std::vector<AbilityView> Abilities(UnitHandle /*unit*/) { return {}; }
  virtual std::optional<AbilityView> FindAbility(UnitHandle /*unit*/, std::string_view /*name*/) {
    return std::nullopt;
  }
  virtual std::vector<VariableView> Variables(UnitHandle /*unit*/) { return {}; }
  virtual std::vector<std::string_view> Tags(UnitHandle /*unit*/) { return {}; }
  virtual std::vector<std::string_view> Choices(UnitHandle /*unit*/, MessageId /*message*/) {
    return {};
  }

  // Rules without vision or changing walls needn't have these.
  virtual bool Sees(int32_t /*team*/, UnitHandle unit) { return FindUnit(unit).has_value(); }
  virtual bool Sees(int32_t /*team*/, Vec2 /*point*/) { return true; }
  virtual void ListWalls(std::vector<WallView>& walls) { walls = WallsOf(pack()); }
  virtual const Terrain& terrain() {
    if (!unchanged_) unchanged_ = std::make_unique<Terrain>(*pack().map, kFixedOne);
    return *unchanged_;
  }

  // For bots. A server runs the next frame as far as `until`, and the Seal that ends it goes on
  // from there. Meanwhile the frame may gain messages that are stamped later. Rules 1 can't stop
  // within a frame, and do nothing; nor have they an engine.
  virtual void RunPart(const Frame& /*frame*/, Flicks /*until*/, EventSink* /*events*/) {}
  virtual Engine* engine() { return nullptr; }

  // For debuggers, which reach them by KernelOf.
  virtual Inspection Inspect(UnitHandle unit) = 0;
  // While it is set, steps append to `hitboxes`, and so may allocate.
  virtual void WatchHitboxes(std::vector<HitboxView>* hitboxes) = 0;

 private:
  std::unique_ptr<Terrain> unchanged_;
};

}  // namespace tickgate
