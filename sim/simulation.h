// One match's simulation: a pure function of the pack, the setup and the timestamped messages. A
// frame is a window onto that history. One thread uses it at a time, even to read.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/core/result.h"
#include "sim/lookup.h"
#include "sim/model/event.h"
#include "sim/model/frame.h"
#include "sim/model/setup.h"
#include "sim/model/views.h"

namespace tickgate {

class Kernel;

// Only the server evaluates `side: server` clips. A client reads what it found from the frame.
enum class Side : uint8_t { kClient, kServer };

struct TeamScore {
  int32_t team = 0;
  std::string name;
  Fixed score;
};

struct Outcome {
  std::vector<TeamScore> scores;
  // The team that won or, until the match is decided, the one that leads alone. None for a draw.
  std::optional<int32_t> winner;
};

// The first thing in which two simulations differ.
struct Difference {
  UnitHandle unit;  // None for a field of the world itself.
  std::string unit_type;
  std::string field;  // For people, such as "attributes.hp"; releases word it differently.
  std::string ours;
  std::string theirs;
};

// Square cells, row after row from the corner of least x and y.
struct FogGrid {
  static constexpr uint8_t kFog = 255;

  Vec2 corner;
  Fixed cell;  // Above 0.
  int32_t columns = 0;
  int32_t rows = 0;
};

// How a unit gets somewhere, which decides the walls that stop it.
enum class Passage : uint8_t { kWalk, kMove };

class Simulation {
 public:
  // `setup` comes from MakeSetup, or has passed CheckSetup.
  Simulation(std::shared_ptr<const Pack> pack, Setup setup, Side side);
  Simulation(Simulation&&) noexcept;
  Simulation& operator=(Simulation&&) noexcept;
  ~Simulation();

  // Runs the frame numbered next_frame(). The rest of the frame is untrusted: whatever doesn't fit
  // the pack or the world is ignored, the same way everywhere. A server ignores its effects. It
  // allocates only when the world needs more room than ever before.
  void Step(const Frame& frame, EventSink* events = nullptr);
  // A server's step, which also writes into `frame` the effects that clients need to run it.
  void Seal(Frame& frame, EventSink* events = nullptr);

  // What a server's last step found for `side: server` clips. Always empty on a client.
  std::span<const Effect> effects() const;

  // Whether the pack lets the message's seat send it, for that unit.
  bool MaySend(const Message& message) const;

  // A fast hash of the world's memory, to catch a desync between two builds of the same version.
  uint64_t Checksum() const;
  // A hash of outcomes that ignores the memory's layout and the tick rate, for replays and tests.
  uint64_t Digest() const;

  // Replaces `bytes` with the used part of the world, as much as the `reader` may see.
  void Save(Side reader, std::vector<uint8_t>& bytes) const;
  // Takes a snapshot of the same pack and setup. It is untrusted; a failure changes nothing.
  // Another release may refuse it, so keep a match as its frames.
  [[nodiscard]] std::optional<Error> Restore(std::span<const uint8_t> bytes);
  // The quick way to roll back: copies a simulation of the same pack and setup.
  void CopyFrom(const Simulation& other);
  // Compares what the checksum covers. `other` has the same pack and setup.
  std::optional<Difference> Compare(const Simulation& other) const;

  const Pack& pack() const;
  const Setup& setup() const;
  FrameNumber next_frame() const;
  // How far the match has come: the last frame's end, or else its `length` or the instant of a win.
  Flicks time() const;

  // Whether the pack's rules have decided the match. Nothing happens after that instant.
  bool decided() const;
  Outcome outcome() const;

  // It changes when the pack gives the seat another.
  UnitHandle HeroOf(Seat seat) const;
  // The pack's `match.stats` by name, as read on the seat's hero, even one that is gone.
  std::vector<AttributeView> Stats(Seat seat) const;
  std::optional<UnitView> FindUnit(UnitHandle unit) const;
  // Of units that are gone, only heroes are sure to keep their ids. No id gives the handle of a
  // unit that is gone.
  UnitId IdOf(UnitHandle unit) const;
  UnitHandle HandleOf(UnitId unit) const;
  // Replaces `units` with every unit, in spawn order.
  void ListUnits(std::vector<UnitView>& units) const;
  // With modifiers and bounds applied. Empty or zero if the unit is gone or lacks it.
  std::vector<AttributeView> Attributes(UnitHandle unit) const;
  Fixed Attribute(UnitHandle unit, AttributeId attribute) const;
  // What in the unit's own state would block the message now, whatever it is aimed at.
  Reason Blocked(UnitHandle unit, MessageId message) const;
  // In the order of the slots' names.
  std::vector<SlotView> Slots(UnitHandle unit) const;
  // Every message that the unit's `controls` allow, but its empty slots, in the order of their
  // names. Under rules 1, this and the next three give nothing.
  std::vector<AbilityView> Abilities(UnitHandle unit) const;
  // Of a button or a message or, failing that, of any skill as the unit would cast it.
  std::optional<AbilityView> FindAbility(UnitHandle unit, std::string_view name) const;
  // Those on its blackboard, oldest first.
  std::vector<VariableView> Variables(UnitHandle unit) const;
  // All that `has` finds, in order.
  std::vector<std::string_view> Tags(UnitHandle unit) const;
  // With its playheads and times as they were `ago`, for a picture that is between two frames.
  Activity Activities(UnitHandle unit, Flicks ago = {}) const;
  // The names in a message's `choices` for which its `if` now holds.
  std::vector<std::string_view> Choices(UnitHandle unit, MessageId message) const;

  // Whether the team sees the unit, and so whether its seats should draw it. A team sees its own
  // units, and team 0 sees all.
  bool Sees(int32_t team, UnitHandle unit) const;
  // Whether it would see a unit there that had no stealth: false in fog and in brush.
  bool Sees(int32_t team, Vec2 point) const;
  // Replaces `units` with those that the team sees, in spawn order.
  void ListUnitsSeenBy(int32_t team, std::vector<UnitView>& units) const;
  // Replaces `cells` with the grid's: 0 where the team sees the centre, and else FogGrid::kFog.
  void FillFog(int32_t team, const FogGrid& grid, std::vector<uint8_t>& cells) const;
  // Whether a circle gets from the unit straight to there, past the walls that stand now.
  bool IsClear(const UnitView& from, Vec2 to, Fixed radius, Passage passage) const;
  // Replaces `walls` with those that stand now: the map's that aren't cut, and then the units'.
  void ListWalls(std::vector<WallView>& walls) const;
  // It changes when they do.
  uint64_t WallsSignature() const;

 private:
  friend Kernel& KernelOf(const Simulation& simulation) { return *simulation.kernel_; }

  std::unique_ptr<Kernel> kernel_;
};

}  // namespace tickgate
