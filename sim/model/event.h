// What a step tells the outside. Events change nothing: a step gives the same world whether or not
// anyone listens.
#pragma once

#include <cstdint>
#include <string_view>

#include "sim/core/fixed.h"
#include "sim/core/time.h"
#include "sim/core/vec.h"
#include "sim/model/ids.h"

namespace tickgate {

// Where something is written in the pack. Lines and columns count from 1; line 0 is nowhere.
struct Place {
  uint32_t file = 0;  // An index into the pack's files.
  uint32_t line = 0;
  uint32_t column = 0;
};

enum class EventKind : uint8_t {
  kEnter,    // A group, track or clip: `part`, `name`, `timeline`.
  kExit,     // The same.
  kCue,      // `name`, `point`, `amount`, its target in `other`; `render` in such a timeline.
  kGate,     // The message's `name`, `verdict`, and unless executed `reason`, `by` and `place`.
  kState,    // `name`, and the machine in `by`.
  kSpawn,    // The type's `name`, and the owner in `other`.
  kDespawn,  // The type's `name`.
  kHit,      // `unit` was hit by `other`.
  kDamage,   // `amount` of the type `name`, from `other`.
  kStatus,   // `name` now has `amount` stacks; 0 when it ends.
  kScore,    // The unit's team gained `amount`.
  kFull,     // The capacity `name` had no room.
  kCutoff,   // The chain `name` took no time, or too much work, and was stopped.
  kWin,      // The match is decided: for the team `amount`, by `unit`; or `name` is "draw".
  kHeal,     // `amount` of the attribute `name`, from `other`.
};

enum class Part : uint8_t { kGroup, kTrack, kClip };

enum class Verdict : uint8_t { kExecute, kDefer, kDrop };

enum class Reason : uint8_t {
  kNone,
  kState,
  kClip,
  kStatus,
  kLock,
  kPriority,
  kCooldown,
  kCost,
  kCondition,
  kSequence,
  kTarget,
  kRange,
  kExpired,
  kReplaced,
  kReleased,
  kFull,
};

// Who a unit was when an event happened, even if it was gone by then. Rules 1 give only `id`.
struct Identity {
  UnitId id;
  UnitId owner;  // Itself, if no unit spawned it.
  std::string_view type;
  Seat seat;  // Its own, or else its owner's.
  int32_t team = 0;
};

// The names point into the pack, or are constants.
struct Event {
  EventKind kind = EventKind::kCue;
  FrameNumber frame;
  Time time;  // The exact time, at or before the frame's.
  UnitHandle unit;
  UnitHandle other;
  std::string_view name;
  std::string_view timeline;
  std::string_view by;
  Part part = Part::kClip;
  Verdict verdict = Verdict::kExecute;
  Reason reason = Reason::kNone;
  bool render = false;
  Fixed amount;
  Place place;
  std::string_view skill;  // The one behind it, if any is.
  bool unseen = false;     // Out of its team's sight. Only a client's session sets it.
  bool lethal = false;     // The damage took its attribute from above 0 to 0 or below.
  // What still blocked a press that expired, or was replaced or released.
  Reason blocker = Reason::kNone;
  Vec2 position;  // Of `unit`.
  Vec2 point;     // Where `other` was, or a cue's `at`; without one, `position`.
  Identity who;   // Of `unit`.
  Identity other_who;
};

class EventSink {
 public:
  virtual ~EventSink() = default;
  // Called during the step, so it must not touch the simulation.
  virtual void OnEvent(const Event& event) = 0;
  // Likewise: `unit` has paid for `skill`, at the target `other`. `kind` means nothing. A
  // session doesn't pass these on: there, a gate's event names the skill.
  virtual void OnCast(const Event& /*event*/) {}
};

// The words that traces and metrics use.
std::string_view NameOf(EventKind kind);
std::string_view NameOf(Part part);
std::string_view NameOf(Verdict verdict);
std::string_view NameOf(Reason reason);

}  // namespace tickgate
