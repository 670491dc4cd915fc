// A unit, and the records of its numbers and its memory.
//
// Every record's `unit` is the slot of the unit that owns it, and goes with that unit. Serials come
// from one counter, so they also tell which of two records is older. Fields are 32 or 64 bits wide,
// flags included, so that no record has padding.
#pragma once

#include <cstdint>
#include <string_view>

#include "sim/geometry/leg.h"
#include "sim/model/frame.h"
#include "sim/pack/content/match.h"
#include "sim/pack/content/symbols.h"

namespace tickgate {

// What a kind of record is called, and which of the pack's limits counts it. Without one, only
// kMaxCapacity does.
struct RecordKind {
  std::string_view name;
  uint32_t Limits::* limit = nullptr;
};

// What running content knows about why it runs. It passes from a message or a hit to everything
// that this starts.
struct Context {
  UnitHandle source;
  UnitHandle target;
  Vec2 aim;            // A point.
  uint32_t board = 0;  // The serial of the cast, status or unit whose variables it sees.
  int32_t level = 0;
  SkillId skill;    // The last cast on the way here,
  StatusId status;  // and the last status.
  TICKGATE_FIELDS(source, target, aim, board, level, skill, status)
};

enum class Life : uint32_t {
  kAlive,
  kDespawned,  // It takes no hits or damage, but finishes what is due.
  kDismissed,  // All that it ran has stopped. These two last until the instant ends.
  kGone,       // Only its last place and numbers are left, for as long as anything refers to it.
  kCount,
};

enum class Gait : uint32_t { kStill, kSteering, kGoing, kCount };

enum class Lost : uint32_t {
  kNo,
  kStrayed,  // Something else moved it, so its waypoint may be out of sight.
  kStale,    // Its goal or the terrain has changed. It keeps to its old route until it may search.
  kCount,
};

struct Walk {
  Gait gait = Gait::kStill;
  uint32_t task = 0;  // The serial of the branch that began it, and whose cancelling stops it.
  Lost lost = Lost::kNo;
  uint32_t striding = 0;  // The unit's leg has a part that is walked.
  Vec2 aim;               // The stick, or the goal.
  Vec2 waypoint;
  Fixed speed;
  TICKGATE_FIELDS(gait, task, lost, striding, aim, waypoint, speed)
};

// A count that starts again at each sample.
struct Tally {
  Flicks until;  // The next sample, when it was last counted.
  int64_t count = 0;
  TICKGATE_FIELDS(until, count)

  int64_t& Before(Flicks next_sample) {
    if (until != next_sample) *this = {next_sample};
    return count;
  }
};

enum class LegEnd : uint32_t {
  kFree,
  kAtWall,
  kStalled,  // It stands for now, and is planned again at the next sample.
  kCount,
};

struct Unit {
  static constexpr RecordKind kKind{"units", &Limits::units};
  uint32_t serial = 0;
  UnitTypeId type;
  int32_t team = 0;
  Life life = Life::kAlive;
  Seat seat;
  uint32_t tangible = 0;  // As hitboxes and walkers last saw it.
  uint32_t sampled = 0;   // Something in it is looked at again at the next sample.
  LegEnd leg_end = LegEnd::kFree;
  Leg leg;
  Flicks contact = kForever;        // No body and no quarry is met on the leg before this.
  Flicks due;                       // Nothing is due for it before this.
  Flicks next_local = kForever;     // Its first alarm on its own clock,
  Flicks next_unscaled = kForever;  // and on the match's.
  Clock clock;
  Vec2 facing;
  Walk walk;
  Context context;   // Its board is the unit's blackboard.
  UnitHandle owner;  // The first in the line of units that spawned it; itself if none did.
  uint64_t key = 0;  // What its place in ties is drawn from.
  uint64_t dice = 0;
  uint64_t spawns = 0;
  uint64_t teleports = 0;  // Only for those who draw it.
  Vec2 origin;
  Fixed travelled;  // Up to the leg's start.
  Tally stops;      // By walls and bodies.
  // As an owner.
  Tally work;
  Flicks searched;       // When its units' searches for paths will have been paid for.
  uint32_t cutoffs = 0;  // How many it has reported since its work was refilled.
  uint32_t brood = 0;    // Its units that aren't gone, itself included.
  TICKGATE_FIELDS(serial, type, team, life, seat, tangible, sampled, leg_end, leg, contact, due,
                  next_local, next_unscaled, clock, facing, walk, context, owner, key, dice, spawns,
                  teleports, origin, travelled, stops, work, searched, cutoffs, brood)
};

struct Modifier {
  static constexpr RecordKind kKind{"modifiers", &Limits::modifiers};
  uint32_t unit = 0;
  uint32_t serial = 0;
  uint32_t holder = 0;  // The serial of the unit, machine, status or clip that gives it.
  AttributeId attribute;
  Fixed add;
  Fixed percent;
  Fixed factor = kFixedOne;
  Fixed spent;      // How much of `add` has gone on damage and costs.
  Fixed remainder;  // Added last, so that those come off exactly under its multiplier.
  TICKGATE_FIELDS(unit, serial, holder, attribute, add, percent, factor, spent, remainder)
};

// How a variable got its value.
enum class Provenance : uint32_t {
  kLet,         // Or it was inherited.
  kRemembered,  // It is the unit's own memory, which no status copies.
  kApplied,     // It came to a status with an application, and goes with that.
  kCount,
};

struct Variable {
  static constexpr RecordKind kKind{"variables", &Limits::variables};
  uint32_t unit = 0;
  uint32_t serial = 0;
  uint32_t board = 0;
  VariableId name;
  uint32_t kind = 0;
  Provenance provenance = Provenance::kLet;
  UnitHandle handle;
  Vec2 point;
  TICKGATE_FIELDS(unit, serial, board, name, kind, provenance, handle, point)
};

// One of the list that a variable holds, in order of age.
struct ListItem {
  static constexpr RecordKind kKind{"items", &Limits::variables};
  uint32_t unit = 0;
  uint32_t serial = 0;
  uint32_t variable = 0;  // Its serial.
  uint32_t kind = 0;
  UnitHandle handle;
  Vec2 point;
  TICKGATE_FIELDS(unit, serial, variable, kind, handle, point)
};

// The team and the seat that a status gives its unit or, without a status, those to go back to.
struct Allegiance {
  static constexpr RecordKind kKind{"allegiances"};
  uint32_t unit = 0;
  uint32_t serial = 0;
  uint32_t status = 0;  // Its serial.
  StatusId definition;
  int32_t team = 0;
  Seat seat;
  TICKGATE_FIELDS(unit, serial, status, definition, team, seat)
};

// A seat that has had another hero, or whose player has gone.
struct Seating {
  static constexpr RecordKind kKind{"seatings"};
  uint32_t serial = 0;
  Seat seat;
  uint32_t away = 0;
  uint32_t unused = 0;
  UnitHandle hero;
  Flicks kept_until;  // It gets no other hero before this sample.
  TICKGATE_FIELDS(serial, seat, away, unused, hero, kept_until)
};

// How often a signal has come.
struct SignalCount {
  static constexpr RecordKind kKind{"signals", &Limits::latches};
  uint32_t unit = 0;
  uint32_t serial = 0;
  SignalId signal;
  uint32_t unused = 0;
  Fixed count;
  TICKGATE_FIELDS(unit, serial, signal, unused, count)
};

struct Score {
  static constexpr RecordKind kKind{"scores"};
  uint32_t serial = 0;
  int32_t team = 0;
  Fixed points;
  TICKGATE_FIELDS(serial, team, points)
};

}  // namespace tickgate
