// What can be asked of a unit, and the keys and buttons that ask.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim/pack/content/action.h"

namespace tickgate {

enum class Aim : uint8_t { kNone, kDirection, kPoint, kUnit, kVector, kCount };
enum class Deferral : uint8_t { kNone, kTimed, kHeld, kCount };

struct SequenceStep {
  MessageId press;
  ExpressionId condition;
  TICKGATE_FIELDS(press, condition)
};

// A step of another message's sequence that a press can be.
struct SequenceUse {
  MessageId message;
  uint32_t step = 0;
};

struct MessageDef {
  std::string name;
  std::vector<ActionId> actions;
  std::vector<ActionId> release;
  Deferral deferral = Deferral::kNone;
  Flicks wait;
  MessageSet lock;
  std::vector<MessageId> unlock;
  std::vector<TagId> tags;
  ExpressionId condition;
  Aim aim = Aim::kNone;
  ExpressionId range;
  bool clamp = false;
  int32_t priority = 0;
  bool interrupt = false;
  std::vector<SequenceStep> sequence;
  Flicks within;
  Place place;
  bool slot = false;
  ExpressionId choices;
  TICKGATE_FIELDS(name, actions, release, deferral, wait, lock, unlock, tags, condition, aim, range,
                  clamp, priority, interrupt, sequence, within, place, slot, choices)

  std::vector<ActionId> casts;     // Those of its actions whose cooldown and cost block it.
  std::vector<SequenceUse> steps;  // The longest sequences first, each from its last step.
  bool tracked = false;            // Whether anything asks if it is held.
  bool forbiddable = false;        // Whether any traits forbid it.
  bool stick = false;              // It carries a direction, steers, and casts nothing.

  bool may_wait() const {
    return deferral == Deferral::kHeld || (deferral == Deferral::kTimed && wait.count != 0);
  }
};

struct KeyBinding {
  std::string key;
  std::string button;
  TICKGATE_FIELDS(key, button)
};

struct ButtonBinding {
  std::string button;
  MessageId message;
  TICKGATE_FIELDS(button, message)
};

}  // namespace tickgate
