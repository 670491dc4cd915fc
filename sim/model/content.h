// The records of a compiled pack. They hold no tick rate, so all matches share one pack.
//
// The order of each field list is the order in proto/pack.fbs: add fields at the end, with a
// default that keeps older packs' meaning. Fields outside the lists are derived by Link.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim/core/fields.h"
#include "sim/core/time.h"
#include "sim/core/vec.h"
#include "sim/model/event.h"
#include "sim/model/ids.h"

namespace tickgate {

using TagId = Id<struct TagName>;
using TriggerId = Id<struct TriggerName>;
using SignalId = Id<struct SignalName>;
using VariableId = Id<struct VariableName>;
using VerbId = Id<struct VerbName>;
using ExpressionId = Id<struct Expression>;
using ActionId = Id<struct Action>;
using TraitsId = Id<struct Traits>;
using TimelineId = Id<struct Timeline>;
using NodeId = Id<struct Node>;
using SkillId = Id<struct Skill>;
using StatusId = Id<struct StatusDef>;
using StateId = Id<struct State>;
using MachineId = Id<struct MachineDef>;
using DamageTypeId = Id<struct DamageType>;

struct Name {
  std::string name;
  TICKGATE_FIELDS(name)
};
struct AttributeName : Name {};
struct TagName : Name {};
struct TriggerName : Name {};
struct SignalName : Name {};
struct VariableName : Name {};
struct VerbName : Name {};

// Every pack's tables begin with these.
inline constexpr const char* kBuiltinTags[] = {"intangible", "all"};
inline constexpr TagId kIntangibleTag{0};
inline constexpr TagId kAllTag{1};
inline constexpr const char* kBuiltinSignals[] = {
    "start", "end", "expire", "before_damage", "damaged", "before_dealing",
    "dealt", "hit", "cast",   "wall",          "arrived"};
inline constexpr SignalId kStartSignal{0};
inline constexpr SignalId kEndSignal{1};
inline constexpr SignalId kExpireSignal{2};
inline constexpr SignalId kBeforeDamageSignal{3};
inline constexpr SignalId kDamagedSignal{4};
inline constexpr SignalId kBeforeDealingSignal{5};
inline constexpr SignalId kDealtSignal{6};
inline constexpr SignalId kHitSignal{7};
inline constexpr SignalId kCastSignal{8};
inline constexpr SignalId kWallSignal{9};
inline constexpr SignalId kArrivedSignal{10};

// Each enum ends with kCount, against which stored values are checked. Add members before it.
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
  kCount,
};

// Children come before their parent in the table. So it is with actions and tree nodes.
struct Expression {
  Operator op = Operator::kNumber;
  int64_t operand = 0;
  std::vector<ExpressionId> children;
  TICKGATE_FIELDS(op, operand, children)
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

// Which fields count depends on the parameter's kind.
struct Argument {
  bool given = false;
  uint32_t index = 0;  // In the table of the kind; or the choice, or the flag.
  ExpressionId expression;
  Timespan duration;
  std::vector<ActionId> actions;
  std::vector<Assignment> assignments;
  TICKGATE_FIELDS(given, index, expression, duration, actions, assignments)
};

struct Action {
  VerbId verb;
  std::vector<Argument> arguments;
  ExpressionId condition;
  ExpressionId on;
  Place place;
  TICKGATE_FIELDS(verb, arguments, condition, on, place)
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
};

struct Hook {
  SignalId when;
  ExpressionId condition;
  std::vector<ActionId> actions;
  TICKGATE_FIELDS(when, condition, actions)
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
  TICKGATE_FIELDS(tags, forbid, immune, modifiers, clock, hooks, place)
};

struct Jump {
  Flicks to;
  ExpressionId condition;
  SignalId when;
  TICKGATE_FIELDS(to, condition, when)
};

// It has an action, traits or jumps.
struct Clip {
  std::string name;
  Flicks at;
  Flicks length;
  Flicks every;
  ExpressionId condition;
  bool on_server = false;
  ActionId action;
  TraitsId traits;
  std::vector<Jump> jumps;
  Place place;
  TICKGATE_FIELDS(name, at, length, every, condition, on_server, action, traits, jumps, place)

  TimelineId timeline;
  uint32_t order = 0;  // Its position among the timeline's clips.
};

// A group or a track that the file names, in file order; a group's tracks follow it.
struct Lane {
  std::string name;
  bool is_group = false;
  bool in_group = false;
  TICKGATE_FIELDS(name, is_group, in_group)
};

enum class PlayMode : uint8_t { kOnce, kLoop, kPingPong, kCount };
enum class UpdateMode : uint8_t { kFixed, kUnscaled, kRender, kCount };
enum class StopMode : uint8_t { kCancel, kSkip, kRewind, kHold, kSkipRewind };

// A clip's entry or a window's opening, at its offset within a pass.
struct Edge {
  Flicks offset;
  ClipId clip;
  StateId state;
};

struct Timeline {
  std::string name;
  Flicks length;
  PlayMode mode = PlayMode::kOnce;
  uint32_t passes = 0;  // 0 has no bound.
  UpdateMode update = UpdateMode::kFixed;
  std::vector<Lane> lanes;
  std::vector<ClipId> clips;  // In file order.
  Place place;
  TICKGATE_FIELDS(name, length, mode, passes, update, lanes, clips, place)

  std::vector<Edge> forward;
  std::vector<Edge> backward;
  std::vector<ClipId> landing_order;  // File order, with jumps last.
  bool rewindable = false;            // Only then are its changes worth recording.
};

enum class NodeKind : uint8_t {
  kSequence,
  kSelector,
  kInvert,
  kParallel,
  kRace,
  kRepeat,
  kGuard,
  kRequire,
  kWait,
  kWaitUntil,
  kWaitForSignal,
  kWaitForRelease,
  kPlay,
  kAction,
  kCount,
};

struct Node {
  NodeKind kind = NodeKind::kSequence;
  std::vector<NodeId> children;
  ExpressionId expression;  // A condition, or how often to repeat.
  Timespan duration;
  SignalId signal;
  MessageId message;
  TimelineId timeline;
  ActionId action;
  Place place;
  TICKGATE_FIELDS(kind, children, expression, duration, signal, message, timeline, action, place)

  NodeId parent;
  NodeId next_sibling;
};

struct Skill {
  std::string name;
  Timespan cooldown;
  ExpressionId charges;
  ExpressionId level;
  std::vector<Assignment> cost;
  NodeId tree;
  Place place;
  TICKGATE_FIELDS(name, cooldown, charges, level, cost, tree, place)
};

enum class Stacking : uint8_t { kRefresh, kStack, kExtend, kReplace, kIgnore, kSeparate, kCount };

struct StatusDef {
  std::string name;
  bool timed = false;
  Timespan duration;
  UpdateMode update = UpdateMode::kFixed;
  Stacking stacking = Stacking::kRefresh;
  uint32_t max_stacks = 0;  // 0 has no bound.
  bool per_source = false;
  bool interrupt = false;
  TimelineId timeline;
  TraitsId traits;  // Always there: its own name is one of its tags.
  Place place;
  TICKGATE_FIELDS(name, timed, duration, update, stacking, max_stacks, per_source, interrupt,
                  timeline, traits, place)
};

// Fractions of a timeline are written like times, so 1 is kFlicksPerSecond.
struct Transition {
  StateId to;
  ExpressionId condition;
  std::vector<TriggerId> triggers;
  bool complete = false;
  bool has_window = false;
  Flicks window_start;
  Flicks window_end;
  bool has_exit_time = false;
  Flicks exit_time;
  bool reenter = false;
  Place place;
  TICKGATE_FIELDS(to, condition, triggers, complete, has_window, window_start, window_end,
                  has_exit_time, exit_time, reenter, place)
};

struct State {
  std::string name;
  uint32_t label = 0;  // Its name among the pack's texts, which expressions compare.
  TimelineId timeline;
  TraitsId traits;
  bool interrupt = false;
  std::vector<Transition> transitions;
  Place place;
  TICKGATE_FIELDS(name, label, timeline, traits, interrupt, transitions, place)
};

enum class TriggerLife : uint8_t { kUntilStateChanges, kUntilUsed, kOneEvaluation, kCount };

struct MachineDef {
  std::string name;
  StateId start;
  std::vector<StateId> states;
  std::vector<Transition> any;
  bool any_last = false;
  TriggerLife trigger_life = TriggerLife::kUntilStateChanges;
  bool has_buffer = false;
  Flicks buffer;
  Place place;
  TICKGATE_FIELDS(name, start, states, any, any_last, trigger_life, has_buffer, buffer, place)
};

enum class Aim : uint8_t { kNone, kDirection, kPoint, kUnit, kCount };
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
  TICKGATE_FIELDS(name, actions, release, deferral, wait, lock, unlock, tags, condition, aim, range,
                  clamp, priority, interrupt, sequence, within, place)

  std::vector<ActionId> casts;     // Those of its actions whose cooldown and cost block it.
  std::vector<SequenceUse> steps;  // The longest sequences first, each from its last step.
  bool tracked = false;            // Whether anything asks if it is held.
};

// A number, or another attribute of the same unit.
struct Bound {
  bool given = false;
  Fixed value;
  AttributeId attribute;
  TICKGATE_FIELDS(given, value, attribute)
};

struct AttributeDef {
  AttributeId name;
  Fixed value;
  Bound min;
  Bound max;
  TICKGATE_FIELDS(name, value, min, max)

  bool bounds_another = false;
};

struct UnitType {
  std::string name;
  std::vector<AttributeDef> attributes;  // Sorted by id.
  Fixed radius;
  ExpressionId speed;
  bool solid = false;
  bool flies = false;
  std::vector<MachineId> machines;
  TimelineId timeline;
  NodeId tree;
  NodeId stand_in;
  TraitsId traits;
  bool has_controls = false;
  MessageSet controls;
  Place place;
  TICKGATE_FIELDS(name, attributes, radius, speed, solid, flies, machines, timeline, tree, stand_in,
                  traits, has_controls, controls, place)

  uint32_t roadmap = kNoIndex;
  bool intangible = false;
};

struct DamageType {
  std::string name;
  AttributeId attribute;
  ExpressionId formula;
  TICKGATE_FIELDS(name, attribute, formula)
};

// Everything within `radius` of a line segment.
struct Capsule {
  Vec2 from;
  Vec2 to;
  Fixed radius;
  TICKGATE_FIELDS(from, to, radius)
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

struct Team {
  std::string name;
  std::vector<Vec2> spawns;
  std::vector<UnitTypeId> heroes;  // Empty if no seat joins it.
  TICKGATE_FIELDS(name, spawns, heroes)
};

struct Resident {
  UnitTypeId type;
  int32_t team = 0;
  Vec2 position;
  TICKGATE_FIELDS(type, team, position)
};

struct MatchRules {
  std::vector<UnitTypeId> heroes;  // For a pack without teams, where each seat is its own.
  std::vector<Team> teams;
  std::vector<Resident> units;
  Fixed score_to_win;  // 0 for none.
  TICKGATE_FIELDS(heroes, teams, units, score_to_win)
};

// How many of each a match can hold at once, over all its units.
struct Limits {
  uint32_t units = 0;
  uint32_t timelines = 0;
  uint32_t clips = 0;
  uint32_t trees = 0;
  uint32_t presses = 0;
  uint32_t hits = 0;
  uint32_t statuses = 0;
  uint32_t modifiers = 0;
  uint32_t variables = 0;
  uint32_t latches = 0;
  uint32_t seats = 0;  // If given, the others are for this many seats, and grow with more.
  TICKGATE_FIELDS(units, timelines, clips, trees, presses, hits, statuses, modifiers, variables,
                  latches, seats)
};

}  // namespace tickgate
