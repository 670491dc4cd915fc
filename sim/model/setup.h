// How a match begins. With the pack and the frames, it decides everything that happens.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sim/core/result.h"
#include "sim/core/time.h"
#include "sim/core/vec.h"
#include "sim/model/ids.h"

namespace tickgate {

// Raised by any change that alters results. The old rule stays, for setups that name an older
// version, so that every replay plays as it was recorded.
inline constexpr uint32_t kRulesVersion = 2;

// An attribute's base value, in place of the one that the unit's type gives.
struct StartingValue {
  AttributeId attribute;
  Fixed value;

  bool operator==(const StartingValue&) const = default;
};

// A unit that is spawned on frame 0.
struct Placement {
  UnitTypeId type;
  int32_t team = 0;
  Vec2 position;
  // What its rolls and its place in ties are drawn from, such as a hash of its name. With 0 that is
  // its seat or, if it has none, its other fields.
  uint64_t key = 0;
  // Rules 1 ignore these two.
  Vec2 facing{};                        // Of any length. Zero is along the x axis.
  std::vector<StartingValue> values{};  // Sorted by id.

  bool operator==(const Placement&) const = default;
};

// A skill in a slot, in place of what the unit's type has there.
struct StartingSlot {
  MessageId slot;
  Id<struct Skill> skill;  // None leaves it empty.
  int32_t level = -1;      // -1 is the skill's own.

  bool operator==(const StartingSlot&) const = default;
};

// What a seat brings to the match. Every hero that the seat is given begins with its values and
// its loadout, in place of those of the hero's type.
struct Entrant {
  std::string name;
  std::vector<StartingValue> values;  // Sorted by id. A hero ignores those that it lacks.
  std::vector<StartingSlot> loadout;  // Sorted by slot.

  bool operator==(const Entrant&) const = default;
};

inline constexpr size_t kMaxNameBytes = 128;

struct Setup {
  int32_t hz = 30;  // Where frames end. From rules 2 on, it decides nothing else.
  uint64_t seed = 0;
  uint32_t seats = 0;  // The first this many units are the seats' heroes.
  std::vector<Placement> units;
  bool any_message = false;  // In a scenario, a unit's `controls` don't limit its seat.
  uint32_t rules = kRulesVersion;
  Flicks length = kMaxFlicks;  // Nothing happens after this time. Rules 1 ignore it.
  std::string name{};
  std::vector<Entrant> entrants{};  // One a seat, or none. See EntrantOf.

  bool operator==(const Setup&) const = default;
};

struct AttributeChoice {
  std::string name;
  Fixed value;
};

struct SlotChoice {
  std::string slot;
  std::string skill;               // Empty leaves the slot empty.
  std::optional<int32_t> level{};  // The skill's own by default.

  bool operator==(const SlotChoice&) const = default;
};

// What a matchmaker asks for one seat. The pack decides what is left out.
struct SeatChoice {
  std::string hero;
  std::optional<int32_t> team;  // From 1.
  std::string name{};           // Of the player: UTF-8 with no control characters.
  std::vector<AttributeChoice> attributes{};
  std::vector<SlotChoice> loadout{};
};

// What it asks for the whole match. A seat's own choice of an attribute or a slot comes first.
struct MatchChoice {
  std::string name;
  std::vector<AttributeChoice> attributes{};  // For every seat, and the units that the pack places.
  std::vector<SlotChoice> loadout{};          // For every seat.
};

// Lines a match up as the pack's `match` section says. Fails for an unknown hero, team, attribute,
// slot or skill, a bad name or rate, or more seats than the pack has room for.
Result<Setup> MakeSetup(const Pack& pack, std::span<const SeatChoice> seats, int32_t hz,
                        uint64_t seed, const MatchChoice& choice = {});

// Empty for a seat that brings nothing, or isn't the match's.
const Entrant& EntrantOf(const Setup& setup, Seat seat);
// The seat's loadout, by name.
std::vector<SlotChoice> LoadoutOf(const Pack& pack, const Setup& setup, Seat seat);

// For a setup that was read from a file or a peer: why it doesn't fit the pack, if it doesn't.
std::optional<Error> CheckSetup(const Pack& pack, const Setup& setup);

}  // namespace tickgate
