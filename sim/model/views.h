// What a game reads of a unit. Names point into the pack, and times are in seconds.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "sim/core/vec.h"
#include "sim/model/event.h"
#include "sim/model/ids.h"

namespace tickgate {

struct UnitView {
  UnitHandle handle;
  UnitTypeId type;
  std::string_view type_name;
  std::string_view state;  // Of its first machine; empty without one.
  Seat seat;               // Who controls it, if anyone does.
  int32_t team = 0;
  Vec2 position;
  Vec2 facing;
  Fixed radius;
  Fixed height;
  bool tangible = true;  // Whether hitboxes and queries find it.
  Fixed sight;           // How far it sees for its team.
  bool stealthy = false;
  UnitId id;
  // Rules 1 leave the rest zero.
  UnitId owner;            // Itself, if no unit spawned it.
  Vec2 velocity;           // In a second, from whatever moves it.
  Fixed speed;             // How far it walks in a second, when it does.
  Fixed tall;              // 0 for no end.
  uint64_t teleports = 0;  // How often it has changed place in no time.
};

struct AttributeView {
  std::string_view name;
  Fixed value;
};

// A slot that isn't empty.
struct SlotView {
  MessageId message;  // The slot's, which casts the skill.
  std::string_view skill;
  int32_t level = 0;
  std::string_view aim;  // "none", "direction", "point", "unit" or "vector".
  Fixed range;           // 0 if it has none.
  Fixed cooldown;        // Seconds until the next charge.
  int32_t charges = 0;
};

// What a skill's first hitbox or aura will cover, for an aiming aid.
struct ShapeView {
  // "circle", "box" or "cone"; "line" for a circle that moves. Empty if it has none.
  std::string_view form;
  Vec2 size;            // As the pack writes it, with a radius in x. A line's is [length, width].
  Fixed offset;         // How far ahead it begins.
  bool at_aim = false;  // It is at the point or the unit that is aimed at, and not at the caster.
};

// A message that a unit can be sent, and the skill that it would cast now, if any.
struct AbilityView {
  MessageId message;        // None for a skill that was asked for by name.
  std::string_view button;  // The first that sends the message, or else its own name.
  std::string_view skill;
  bool slot = false;
  bool stick = false;  // It carries a direction, steers, and casts nothing.
  bool has_choices = false;
  int32_t level = 0;
  std::string_view aim;  // As a slot's.
  Fixed range;           // 0 if it has none.
  Fixed cooldown;        // The whole of it.
  Fixed cooldown_left;   // Until the next charge.
  int32_t charges = 0;
  int32_t max_charges = 0;
  std::vector<AttributeView> costs;
  Reason blocker = Reason::kNone;  // As Simulation::Blocked gives it.
  ShapeView shape;
};

// A list is followed by its items, which have its name.
struct VariableView {
  enum class Form : uint8_t { kNumber, kPoint, kUnit, kName, kList };

  std::string_view name;
  Form form = Form::kNumber;
  Vec2 value;  // A number, or a list's length, is in x.
  UnitId unit;
  std::string_view text;  // The name of a skill, a status, a type or a slot.
};

// All that a unit is in the middle of, for its animations and its icons.
struct Activity {
  struct Playing {
    std::string_view timeline;
    Place place;
    Fixed playhead;
  };
  struct InState {
    std::string_view machine;
    std::string_view state;
    Fixed progress;  // In passes of the state's timeline.
  };
  struct Under {
    std::string_view status;
    int32_t stacks = 0;
    std::optional<Fixed> left;
    std::optional<Fixed> duration;  // What was left when it was last given more time.
  };
  struct Cooling {
    std::string_view skill;
    Fixed left;  // Until the next charge.
    Fixed duration;
  };

  std::vector<Playing> timelines;
  std::vector<InState> states;
  std::vector<Under> statuses;
  std::vector<Cooling> cooldowns;
};

}  // namespace tickgate
