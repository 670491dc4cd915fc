// What a debugger is told beyond the events: the particulars of a blocked press, and what becomes
// of each trigger. Like an event sink, a witness changes nothing.
#pragma once

#include <cstdint>

#include "sim/pack/pack.h"
#include "sim/simulation.h"

namespace tickgate {

// What a gate event's reason leaves unsaid.
struct Diagnosis {
  enum class Cause : uint8_t {
    kNone,
    kClip,  // `subject` is the clip.
    kEmptySlot,
    kPassive,    // The slot's skill has no tree.
    kUnlearned,  // The skill is at level 0.
    kCooldown,   // `has` seconds are left, if a charge is on its way.
    kCost,       // `subject` is the attribute, of which it `has` less than it `needs`.
    kNoTarget,
    kUnseen,
    kNoChoice,
    kFalse,       // `subject` is the part of the condition that doesn't hold.
    kComparison,  // Likewise, and its left side `has` that value.
    kRange,       // It `has` that distance. `subject` is the skill, if the range is a skill's.
  };

  Cause cause = Cause::kNone;
  uint32_t subject = kNoIndex;
  Fixed has;
  Fixed needs;
};

// One evaluation of a machine, for a trigger that is set and a transition that waits for it.
struct Attempt {
  enum Unmet : uint8_t {
    kOtherTrigger = 1,
    kComplete = 2,
    kWindow = 4,
    kExitTime = 8,
    kCondition = 16,
  };

  MachineId machine;
  StateId state;
  const Transition* transition = nullptr;  // Null if none from this state waits for it.
  const Transition* taken = nullptr;       // Whichever the machine takes now.
  uint8_t unmet = 0;
  Fixed progress;  // In passes of the state's timeline.
};

enum class TriggerEnd : uint8_t { kBuffer, kStateChanged, kOneEvaluation };

// Of a unit's machines, it hears only of those with a transition on the trigger.
class Witness {
 public:
  // Comes just before the press's gate event.
  virtual void OnBlocked(const Diagnosis& diagnosis) = 0;
  // `by_press` if it is among the actions of the press that ran last.
  virtual void OnTriggerSet(UnitHandle unit, TriggerId trigger, Place place, bool by_press) = 0;
  virtual void OnTriggerTried(UnitHandle unit, TriggerId trigger, const Attempt& attempt) = 0;
  virtual void OnTriggerCleared(UnitHandle unit, TriggerId trigger, TriggerEnd end) = 0;

 protected:
  ~Witness() = default;
};

// Null for none. Gives false under rules 1, which tell a witness nothing.
bool SetWitness(Simulation& simulation, Witness* witness);

// Whether any of the machine's transitions waits for the trigger.
bool Awaits(const Pack& pack, const MachineDef& machine, TriggerId trigger);

constexpr bool IsSamePlace(Place a, Place b) {
  return a.file == b.file && a.line == b.line && a.column == b.column;
}

}  // namespace tickgate
