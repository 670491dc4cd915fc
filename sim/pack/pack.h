// A compiled pack: tables of records that point at each other by index. Once linked it never
// changes, and every index in it is known to be good. It holds no tick rate, so all matches share
// one pack.
//
// The records are in content/. The order of each field list is the order in proto/pack.fbs: add
// fields at the end, with a default that keeps older packs' meaning. Fields outside the lists are
// derived by Link. Each stored enum ends with kCount, against which values are checked: add members
// before it.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sim/core/check.h"
#include "sim/core/contains.h"
#include "sim/core/result.h"
#include "sim/pack/content/action.h"
#include "sim/pack/content/decision.h"
#include "sim/pack/content/match.h"
#include "sim/pack/content/message.h"
#include "sim/pack/content/timeline.h"
#include "sim/pack/content/unit.h"
#include "sim/pack/vocabulary.h"

namespace tickgate {

class Map;
struct Scenario;

// Limits on a pack, set well above real use.
inline constexpr uint32_t kMaxUnits = 65'536;
inline constexpr uint32_t kMaxUnitsPerOwner = 16'384;  // Unless the pack states `limits.units`.
inline constexpr uint32_t kMaxCapacity = 1'048'576;
inline constexpr uint32_t kMaxRecordsPerUnit = 1024;
inline constexpr uint32_t kMaxAttributesPerUnit = 256;
inline constexpr uint64_t kMaxTypesTimesAttributes = 16'000'000;
inline constexpr uint32_t kMaxMachinesPerUnit = 16;
inline constexpr uint32_t kMaxWalls = 65'536;
inline constexpr uint32_t kMaxCorners = 262'144;  // Of all walls, counting a capsule as one.
inline constexpr uint32_t kMaxCornersPerWall = 4096;
inline constexpr uint32_t kMaxCornersPerTrait = 256;
inline constexpr uint32_t kMaxHurtboxes = 16;  // Of one unit at once.
inline constexpr uint32_t kMaxJumpsPerClip = 64;
inline constexpr uint32_t kMaxExpressionDepth = 128;
inline constexpr uint32_t kMaxExpressionSize = 10'000;
inline constexpr uint32_t kTermsPerStep = 32;
inline constexpr uint32_t kMaxTreeDepth = 128;
inline constexpr uint32_t kMaxWindows = 1'000'000;
inline constexpr uint32_t kMaxListItems = 4096;
inline constexpr uint32_t kMaxStats = 256;
inline constexpr Flicks kShortestPeriod{kFlicksPerSecond / 10'000};

struct Pack {
  std::vector<Name> files;
  std::vector<Name> texts;
  std::vector<AttributeName> attributes;
  std::vector<TagName> tags;
  std::vector<TriggerName> triggers;
  std::vector<SignalName> signals;
  std::vector<VariableName> variables;
  std::vector<VerbName> verbs;
  std::vector<Name> functions;
  std::vector<Name> conditions;
  std::vector<Expression> expressions;
  std::vector<Action> actions;
  std::vector<Traits> traits;
  std::vector<Clip> clips;
  std::vector<Timeline> timelines;
  std::vector<Node> nodes;
  std::vector<Skill> skills;
  std::vector<StatusDef> statuses;
  std::vector<State> states;
  std::vector<MachineDef> machines;
  std::vector<MessageDef> messages;
  std::vector<UnitType> unit_types;
  std::vector<DamageType> damage_types;
  std::vector<Wall> walls;
  std::vector<KeyBinding> keys;
  std::vector<ButtonBinding> buttons;
  MatchRules match;
  Limits limits;
  std::vector<ValueName> value_names;
  std::vector<Meta> meta;  // Sorted by kind, name and key.
  TICKGATE_FIELDS(files, texts, attributes, tags, triggers, signals, variables, verbs, functions,
                  conditions, expressions, actions, traits, clips, timelines, nodes, skills,
                  statuses, states, machines, messages, unit_types, damage_types, walls, keys,
                  buttons, match, limits, value_names, meta)

  // From the loader: each of `files` as seen from the pack's folder. These are encoded in their
  // place, so that what a game ships says nothing of its author's machine.
  std::vector<Name> relative_files;
  // From the loader too, and never encoded. Null if it has none.
  std::shared_ptr<const Scenario> scenario;

  // Derived by Link.
  std::vector<ActionDef> verb_specs;
  std::vector<FunctionDef> function_specs;
  std::vector<bool> counted_signals;  // Those that an expression asks about.
  std::vector<bool> heard_signals;    // Those that anything at all listens for.
  // By unit type and then by attribute: its position among the type's, plus 1, or 0.
  std::vector<uint16_t> attribute_columns;
  std::vector<Fixed> walker_radii;
  std::shared_ptr<const Map> map;
  uint32_t attributes_per_unit = 0;
  uint32_t machines_per_unit = 0;
  Fixed cell_size;      // About as wide as a typical unit.
  Fixed hurtbox_reach;  // No hurtbox reaches further than this beyond its unit.
  Flicks resolution;
  bool has_dodges = false;  // Something other than a type makes a unit intangible.
  bool has_auras = false;
  bool has_clocks = false;
  bool has_changing_walls = false;
  bool has_leapable_walls = false;  // Some wall stops walking, and not moves.
  bool has_senses = false;
  bool has_sight = false;   // Otherwise every team sees everywhere.
  bool has_bodies = false;  // It has velocities, heights, masses or hurtboxes.
  bool has_masses = false;
  bool has_hurtboxes = false;
  bool has_odometers = false;
  bool has_paths = false;
  bool has_server_clips = false;
  bool has_slots = false;
  bool lends_skills = false;     // Some status has `slots`.
  bool tracks_slots = false;     // Something asks whether a slot that it works out is held.
  bool measures_losses = false;  // Something reads `lost`.
  bool has_live_values = false;  // Modifiers or timelines' speeds that follow what they read.
  bool has_handovers = false;    // A unit's seat or a seat's hero can change.
  bool has_stand_ins = false;    // For a type that a seat may control without its being a hero.
  uint32_t release = 1;          // The first that has all the words that it uses.
  std::vector<bool> sought_tags;
  std::vector<AttributeId> value_attributes;  // By value's name: the attribute of that name.
  std::array<SignalId, std::size(kLaterSignals)> later_signals;  // None if nothing listens.
  VariableId aim_end_variable;
  VariableId choice_variable;
  VariableId giver_variable;

  SignalId SignalOf(LaterSignal signal) const { return later_signals[static_cast<size_t>(signal)]; }

  const auto& Table(AttributeId) const { return attributes; }
  const auto& Table(TagId) const { return tags; }
  const auto& Table(TriggerId) const { return triggers; }
  const auto& Table(SignalId) const { return signals; }
  const auto& Table(VariableId) const { return variables; }
  const auto& Table(VerbId) const { return verbs; }
  const auto& Table(FieldId) const { return value_names; }
  const auto& Table(ExpressionId) const { return expressions; }
  const auto& Table(ActionId) const { return actions; }
  const auto& Table(TraitsId) const { return traits; }
  const auto& Table(ClipId) const { return clips; }
  const auto& Table(TimelineId) const { return timelines; }
  const auto& Table(NodeId) const { return nodes; }
  const auto& Table(SkillId) const { return skills; }
  const auto& Table(StatusId) const { return statuses; }
  const auto& Table(StateId) const { return states; }
  const auto& Table(MachineId) const { return machines; }
  const auto& Table(MessageId) const { return messages; }
  const auto& Table(UnitTypeId) const { return unit_types; }
  const auto& Table(DamageTypeId) const { return damage_types; }

  template <typename T>
  bool Has(Id<T> id) const {
    return id.index < Table(id).size();
  }
  template <typename T>
  const T& operator[](Id<T> id) const {
    return Table(id)[id.index];
  }
  // `record` is one of this pack's.
  template <typename T>
  Id<T> IdOf(const T& record) const {
    return Id<T>::At(&record - Table(Id<T>{}).data());
  }
  template <typename T>
  Id<T> Find(std::string_view name) const {
    for (const T& record : Table(Id<T>{})) {
      if (record.name == name) return IdOf(record);
    }
    return {};
  }
};

// Checks every index and limit, finds actions and functions in the registry, and fills in the
// derived fields. A pack may be used only after this has passed.
std::optional<Error> Link(Pack& pack, const Registry& registry);

inline bool Covers(const MessageSet& set, MessageId id, const MessageDef& message) {
  if (Contains(set.messages, id)) return true;
  for (const TagId tag : set.tags) {
    if (tag == kAllTag || Contains(message.tags, tag)) return true;
  }
  return false;
}

inline bool Covers(const MessageSet& set, const Skill& skill) {
  return std::ranges::any_of(set.tags, [&](TagId tag) { return Contains(skill.tags, tag); });
}

// The attribute's position among the type's, plus 1, or 0.
inline size_t ColumnOf(const Pack& pack, UnitTypeId type, AttributeId attribute) {
  if (!pack.Has(attribute)) return 0;
  return pack.attribute_columns[type.index * pack.attributes.size() + attribute.index];
}

inline bool HasAttribute(const Pack& pack, UnitTypeId type, AttributeId attribute) {
  return ColumnOf(pack, type, attribute) != 0;
}

// What units of the type begin with.
inline Fixed FirstValueOf(const Pack& pack, UnitTypeId type, AttributeId attribute) {
  const size_t column = ColumnOf(pack, type, attribute);
  return column != 0 ? pack[type].attributes[column - 1].value : Fixed{};
}

inline bool HasTag(const Pack& pack, const UnitType& type, TagId tag) {
  return type.traits && Contains(pack[type.traits].tags, tag);
}

// Whether the clip's action goes on for as long as the clip is open.
inline bool Lasts(const Pack& pack, const Clip& clip) {
  return clip.action && clip.length.count > 0 && clip.every.count == 0 &&
         pack[clip.action].may_last;
}

// One that is left out is constant.
inline Volatility VolatilityOf(const Pack& pack, ExpressionId expression) {
  return expression ? pack[expression].volatility : Volatility::kConstant;
}

inline bool StatesUnitLimit(const Pack& pack) {
  return pack.limits.units != kDefaultUnits || pack.limits.seats != kDefaultSeats;
}

// The pack's limits, grown for a match with that many seats.
Limits LimitsFor(const Pack& pack, uint32_t seats);
// The same, but each that the pack left unstated is at its ceiling.
Limits CeilingsFor(const Pack& pack, uint32_t seats);

// The offset at a fraction of a timeline.
inline Flicks OffsetAt(const Timeline& timeline, Flicks fraction) {
  return std::min(Flicks{MulDiv(timeline.length.count, fraction.count, kFlicksPerSecond)},
                  kMaxFlicks);
}

}  // namespace tickgate
