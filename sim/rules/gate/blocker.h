// What, if anything, keeps a press from running.
#pragma once

#include <string_view>

#include "sim/rules/tree/skill.h"
#include "sim/runtime/engine.h"

namespace tickgate {

struct Blocker {
  Reason reason = Reason::kNone;
  std::string_view by;
  Place place;
  Reason behind = Reason::kNone;  // What had kept a press waiting that is now dropped.

  explicit operator bool() const { return reason != Reason::kNone; }
};

// How a press is aimed.
struct Aiming {
  Aim aim = Aim::kNone;
  ExpressionId range;
  bool clamp = false;
  SkillId skill;  // The one that says so, unless the message does.
};

// As the skill in the message's slot has it, or else as the message has itself. `slot` may be null.
Aiming AimingOf(const Pack& pack, MessageId message, const Slot* slot);
// What a press of the message carries on that unit.
Aim AimOf(Engine& engine, const Unit& unit, MessageId message);

// What a press is judged by, and its actions run with. Copies of it must not outlive it.
class PressScope : public Scope {
 public:
  PressScope(Engine& engine, Unit& unit, const Press& press, Probe* own_probe = nullptr);
  PressScope(const PressScope&) = delete;
  PressScope& operator=(const PressScope&) = delete;

 private:
  void TakeAim(Engine& engine, const Press& press);

  Carried carried_;
};

// What the press would cast: its slot's skill, or its first `cast` whose `if` holds, or else its
// first. The skill may be none.
Casting CastingOfPress(Engine& engine, const Scope& scope, MessageId message);

// By the unit's own state only.
Blocker FindBlockerOnUnit(Engine& engine, const Scope& scope, MessageId message);
// By that, and by the message's `if`, choice, target and range. `scope` is the press's.
Blocker FindBlocker(Engine& engine, const Scope& scope, MessageId message);
// A `forbid` of `all`, or of one of the skill's tags.
Blocker FindForbidding(Engine& engine, const Unit& unit, const Skill& skill);

void ReportVerdict(Engine& engine, const Unit& unit, std::string_view name, Verdict verdict,
                   const Blocker& blocker, SkillId skill);

}  // namespace tickgate
