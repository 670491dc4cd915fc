// What the parts of the loader share while they turn documents into a pack's tables.
//
// Keys are read in the order of the code, and maps of names in the order of the names, so the
// tables don't depend on how a file is laid out. After an error an id may be none or out of range:
// nothing here may follow one, and such a pack is never linked.
#pragma once

#include <cstdint>
#include <deque>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "sim/authoring/compile/names.h"
#include "sim/authoring/text/reader.h"
#include "sim/model/setup.h"
#include "sim/pack/pack.h"

namespace tickgate::authoring {

inline constexpr size_t kMaxClips = 200'000;

// A compiled expression, and what is known of it.
struct Term {
  ExpressionId id;
  Kind kind = Kind::kAny;
  uint32_t depth = 1;
  uint32_t size = 1;
};

struct NamedCondition {
  enum class Phase : uint8_t { kWaiting, kCompiling, kDone };

  const Yaml* text = nullptr;
  Phase phase = Phase::kWaiting;
  Term term;
};

struct Compiler : Reader {
  using Reader::Reader;

  // The index of the name that `value` holds; none if it is left out.
  uint32_t UseIndex(Names& names, const Yaml* value) {
    const std::string_view name = Name(value);
    return name.empty() ? kNoIndex : names.Use(name, value->place);
  }
  template <typename T>
  Id<T> Use(Names& names, const Yaml* value) {
    return {UseIndex(names, value)};
  }
  template <typename T>
  std::vector<Id<T>> UseAll(Names& names, const Yaml* list) {
    std::vector<Id<T>> ids;
    for (const Yaml* item : Items(list)) ids.push_back(Use<T>(names, item));
    return ids;
  }
  // The index that a parameter of this kind holds for a name.
  uint32_t Refer(Kind kind, std::string_view name, Place place);
  // Notes a word that names a button, or else a message.
  void MentionButton(std::string_view name);
  // The names of a kind of definition. For messages, they are all, and not only the slots.
  Names& NamesOf(Kind kind);

  Pack pack;

  Names attributes{"attribute", mentions()};
  Names conditions{"condition", mentions()};
  Names damage_types{"damage type", mentions()};
  Names machines{"machine", mentions()};
  Names messages{"message", mentions()};
  Names skills{"skill", mentions()};
  Names slots{"slot", mentions()};  // Their indices are not the messages'.
  Names value_names{"value", mentions()};
  Names statuses{"status",
                 mentions()};  // Passives written in place follow these in the pack's table.
  Names timelines{"timeline",
                  mentions()};  // Those written in place follow these in the pack's table.
  Names unit_types{"unit type", mentions()};
  Names states{"state"};  // Of all machines.
  Names tags{"tag", mentions()};
  Names messages_and_tags{"message"};
  Names message_tags{"tag"};
  Names signals{"event", mentions()};
  Names variables{"variable", mentions()};
  Names triggers{"trigger", mentions()};
  Names texts{"text"};
  Names verbs{"action"};
  Names functions{"function"};

  std::vector<std::string_view> constants;  // Their names, only to suggest.
  std::vector<NamedCondition> named_conditions;
  std::vector<std::vector<AttributeDef>> machine_parameters;
  std::vector<const Yaml*> unused_marks;    // Their keys.
  std::vector<const Yaml*> unheld_limits;   // Those that a pack stores as "not given".
  std::vector<const Yaml*> valueless;       // Each `max` that names an attribute, with no `value`.
  std::set<std::pair<Kind, TagId>> listed;  // What `skills` and `types` are asked for.
  std::deque<std::string> made_names;       // Mentions hold views of them.
  uint32_t expression_nesting = 0;
  // The definition that is being compiled, such as "skills.fireball", and how many timelines have
  // been written in place in it.
  std::string owner;
  uint32_t owned_timelines = 0;
};

template <typename T>
Id<T> Append(std::vector<T>& table, T record) {
  table.push_back(std::move(record));
  return Id<T>::At(table.size() - 1);
}

// expression.cc. A null `value` gives none.
ExpressionId CompileExpression(Compiler& c, const Yaml* value, Kind wanted = Kind::kNumber);
// Whether what is written where a definition of that kind is named is an expression instead.
bool IsValueOfKind(Compiler& c, Kind kind, std::string_view text, size_t start = 0);
// Anything but a point. A unit is true while it exists.
ExpressionId CompileCondition(Compiler& c, const Yaml* value);
Timespan CompileDuration(Compiler& c, const Yaml* value);
void CompileNamedConditions(Compiler& c);

// actions.cc
std::vector<ActionId> CompileActions(Compiler& c, const Yaml* list);
// The one action among a record's keys, with its `on` but not its `if`. Returns its spec, or null.
const ActionDef* ReadAction(Compiler& c, const Record& record, Action& action);
// An action that has no clip to last on.
ActionId CompileInstantAction(Compiler& c, const Yaml& value);
// For an action whose clip, if it has one, doesn't stay open for it.
void RefuseWhileOpen(Compiler& c, const ActionDef& spec, const Action& action);
ActionId AddAction(Compiler& c, const ActionDef& spec, Action action);
std::vector<Assignment> CompileAttributeAmounts(Compiler& c, const Yaml* map);

// traits.cc
Traits ReadTraits(Compiler& c, const Record& record);
// The first trait among a record's keys; empty if it has none.
std::string_view FirstTrait(const Record& record);
TraitsId CompileTraits(Compiler& c, const Record& record);
MessageSet CompileMessageSet(Compiler& c, const Yaml* list);

// timelines.cc
Timeline CompileTimeline(Compiler& c, const Yaml& map);
// A name, or a timeline written in place.
TimelineId CompileTimelineUse(Compiler& c, const Yaml* value);

// trees.cc
NodeId CompileTree(Compiler& c, const Yaml* value);
// A tree that does nothing which a player couldn't.
NodeId CompileBot(Compiler& c, const Yaml* value);

// machines.cc
MachineDef CompileMachine(Compiler& c, const Yaml& map);

// definitions.cc
MessageDef CompileMessage(Compiler& c, const Yaml& map);
UnitType CompileUnit(Compiler& c, const Yaml& map);
StatusDef CompileStatus(Compiler& c, const Yaml& map, std::string_view name);
DamageType CompileDamageType(Compiler& c, const Yaml& map);
std::vector<TagId> DeclareTags(Compiler& c, const Yaml* list);
// Refuses a `range` or a `clamp` that a message's or a skill's `aim` can't have.
void CheckAiming(const Record& record, Aim aim, bool clamp);

// skills.cc
Skill CompileSkill(Compiler& c, const Yaml& map, std::string_view name);
std::vector<SlotDef> CompileSlots(Compiler& c, const Yaml* map);

// walls.cc
std::vector<Wall> CompileMapWalls(Compiler& c, const Yaml* list);
std::vector<Wall> CompileUnitWalls(Compiler& c, const Yaml* list);
std::vector<HurtboxDef> CompileHurtboxes(Compiler& c, const Yaml* map);

// meta.cc. `owner` is the map that may have the key.
void CompileMeta(Compiler& c, std::string_view kind, std::string_view name, const Yaml* owner);

// match.cc
void CompileInput(Compiler& c, const Yaml* map);
void CompileMatch(Compiler& c, const Yaml* map);
void CompileLimits(Compiler& c, const Yaml* map);
Placement ReadPlacement(Compiler& c, const Yaml& map, int32_t default_team);

// compiler.cc: everything but the scenario, from the merged top level of the files.
void CompilePack(Compiler& c, const Record& top);
void ReportUnknownNames(Compiler& c);
// Only of those that are declared in the first `files`.
void ReportUnusedNames(const Compiler& c, size_t files, Report& warnings);

}  // namespace tickgate::authoring
