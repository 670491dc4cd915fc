// What content computes and does: expressions, actions, and the traits that a unit can be given.
#pragma once

#include <cstdint>
#include <vector>

#include "sim/core/time.h"
#include "sim/geometry/obstacle.h"
#include "sim/model/event.h"
#include "sim/pack/content/symbols.h"
#include "sim/pack/vocabulary.h"

namespace tickgate {

enum class Operator : uint8_t {
  kNumber,     // `operand` is the raw value.
  kName,       // A function's argument: `operand` is its index in the table of its kind.
  kAttribute,  // Of the unit that the child gives; `operand` is the attribute.
  kVariable,
  kCondition,  // The child, cached under the number in `operand`.
  kCall,       // `operand` is the function.
  kNot,
  kNegate,
  kAnd,
  kOr,
  kAdd,
  kSubtract,
  kMultiply,
  kDivide,
  kRemainder,
  kEqual,
  kNotEqual,
  kLess,
  kLessOrEqual,
  kGreater,
  kGreaterOrEqual,
  kPoint,
  kSelf,
  kDefinition,  // `operand` is a Definition.
  kField,       // Of the skill that the child gives; `operand` is the name in its `values`.
  kMemory,      // The variable in `operand`, on the blackboard of the unit that the child gives.
  kCount,
};

// A skill, a status, a unit type, a damage type or a slot.
struct Definition {
  Kind kind = Kind::kSkill;
  uint32_t index = 0;

  static constexpr Definition In(int64_t operand) {
    return {static_cast<Kind>(operand >> 32), static_cast<uint32_t>(operand)};
  }
  constexpr int64_t operand() const { return static_cast<int64_t>(kind) << 32 | index; }
};

// Children come before their parent in the table. So it is with actions and tree nodes.
struct Expression {
  Operator op = Operator::kNumber;
  int64_t operand = 0;
  std::vector<ExpressionId> children;
  TICKGATE_FIELDS(op, operand, children)

  Volatility volatility = Volatility::kConstant;
  bool counts_as_step = false;  // One term in every kTermsPerStep does.
  bool steady = true;           // As a function is.
  bool is_other = false;
  bool needs_enemy = false;  // Unless `other` is an enemy, it is false and rolls nothing.
};

// A written time, or an expression that gives seconds.
struct Timespan {
  Flicks literal;
  ExpressionId seconds;
  TICKGATE_FIELDS(literal, seconds)
};

// An attribute or a variable, and what it gets.
struct Assignment {
  uint32_t name = 0;
  ExpressionId value;
  TICKGATE_FIELDS(name, value)
};

// Which fields count depends on the parameter's kind. A name that `expression` gives has no index.
struct Argument {
  bool given = false;
  uint32_t index = 0;  // In the table of the kind; or the choice, or the flag.
  ExpressionId expression;
  Timespan duration;
  std::vector<ActionId> actions;
  std::vector<Assignment> assignments;
  TICKGATE_FIELDS(given, index, expression, duration, actions, assignments)
};

// The built-in actions that the rules must tell from the rest.
enum class ActionRole : uint8_t { kOther, kCast, kSteer, kHitbox, kAura };

struct Action {
  VerbId verb;
  std::vector<Argument> arguments;
  ExpressionId condition;
  ExpressionId on;
  Place place;
  TICKGATE_FIELDS(verb, arguments, condition, on, place)

  ActionRole role = ActionRole::kOther;
  bool may_last = false;  // It goes on while its clip is open.
};

struct MessageSet {
  std::vector<MessageId> messages;
  std::vector<TagId> tags;
  TICKGATE_FIELDS(messages, tags)
};

enum class ModifierKind : uint8_t { kAdd, kPercent, kMultiply, kCount };

struct ModifierDef {
  AttributeId attribute;
  ModifierKind kind = ModifierKind::kAdd;
  ExpressionId value;
  TICKGATE_FIELDS(attribute, kind, value)

  bool live = false;               // It follows what it reads.
  std::vector<AttributeId> reads;  // If so: of any unit.
};

struct Hook {
  SignalId when;
  ExpressionId condition;
  std::vector<ActionId> actions;
  TICKGATE_FIELDS(when, condition, actions)

  bool reenters = true;  // It may be entered on a unit while it is running there.
};

// In place of a slot's level: the skill's own `level` counts.
inline constexpr int32_t kSkillsOwnLevel = -1;

struct SlotDef {
  MessageId slot;
  SkillId skill;
  int32_t level = 0;
  TICKGATE_FIELDS(slot, skill, level)
};

struct Wall : Obstacle {
  std::vector<TagId> tags;
  TICKGATE_FIELDS(from, to, radius, polygon, bound, passes, brush, tags)
};

// Where a unit can be hit. What it leaves out is as the unit's radius and `tall` have it.
struct HurtboxDef {
  uint32_t name = 0;    // Among the texts.
  bool absent = false;  // It only takes away an earlier one of that name.
  bool has_circle = false;
  bool has_height = false;
  Fixed circle;
  Vec2 offset;
  Vec2 height;  // Low and high.
  TICKGATE_FIELDS(name, absent, has_circle, has_height, circle, offset, height)
};

// What a unit has for as long as its type, a state, a status or a clip gives it.
struct Traits {
  std::vector<TagId> tags;
  MessageSet forbid;
  std::vector<TagId> immune;
  std::vector<ModifierDef> modifiers;
  ExpressionId clock;
  std::vector<Hook> hooks;
  Place place;
  std::vector<Wall> walls;  // As for a unit at the origin that faces along the x axis.
  ExpressionId sight;
  ExpressionId detection;
  ExpressionId stealth;
  ExpressionId revealed;
  ExpressionId gravity;
  ExpressionId drag;
  ExpressionId mass;
  ExpressionId tall;
  std::vector<HurtboxDef> hurtboxes;
  TICKGATE_FIELDS(tags, forbid, immune, modifiers, clock, hooks, place, walls, sight, detection,
                  stealth, revealed, gravity, drag, mass, tall, hurtboxes)

  bool has_senses() const { return sight || detection || stealth || revealed; }

  Volatility volatility = Volatility::kConstant;  // Of its live modifiers.
};

}  // namespace tickgate
