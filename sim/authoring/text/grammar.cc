#include "sim/authoring/text/grammar.h"

#include <algorithm>

#include "sim/core/check.h"

namespace tickgate::authoring {
namespace {

constexpr bool kRequired = true;

constexpr Key kMeta{"meta", "meta{}", "Anything for the game to read, such as an icon"};

constexpr Key kPack[] = {
    {"format", "format", "The version of the pack language: 1"},
    {"import", "name_or_import[]",
     "Editors' files, which are imported whenever the pack is loaded"},
    {"constants", "constant{}", "Values by name, which dotted paths reach from anywhere"},
    {"tables", "name_or_table{}", "Name → a CSV file, whose cells are constants by row and column"},
    {"input", "input", "Keys and buttons"},
    {"messages", "message{}", "What players, AIs and menus can ask of a unit"},
    {"units", "unit{}", "Types of unit"},
    {"timelines", "timeline{}", "What takes time"},
    {"skills", "skill{}", "Trees with a cost and a cooldown"},
    {"statuses", "status{}", "Traits that a unit has for a while"},
    {"machines", "machine{}", "State machines"},
    {"damage", "damage_type{}", "Damage types"},
    {"conditions", "expression{}", "Named expressions; a name like `near(unit)` takes arguments"},
    {"walls", "wall[]", "What stops units and shots"},
    {"match", "match", "Teams, heroes, the winning score and the match's grids of time"},
    {"limits", "limits", "How many of each thing a match holds at once"},
    {"scenario", "scenario", "A test of the pack"},
    {"tests", "name", "The path of a pack that this file tests, and is no part of"},
};

constexpr Key kImport[] = {
    {"file", "name", "An editor's file, from the folder of this one", kRequired},
    {"mapping", "name", "A mapping file"},
    {"project", "name", "The Unity or Tiled project's folder, if the file is outside it"},
    {"name", "name", "For its machine or timeline, or to put before its animations' names"},
};

constexpr Key kTable[] = {
    {"file", "name", "A CSV file, from the folder of this one", kRequired},
    {"decimal", "point|comma", "Its decimal mark, where its numbers leave that open"},
};

constexpr Key kDefinition[] = {
    {"extends", "name[]", "Definitions of the same kind that it is merged over"},
    {"without", "name[]", "What it doesn't inherit, such as `hooks` or `tags.melee`"},
    {"constants", "constant{}[]", "Constants for it and what it inherits; an heir's win"},
    {"abstract", "flag", "It is only a base for others, and isn't in the match"},
};

constexpr Key kInput[] = {
    {"keys", "name{}", "Key → button; the client may rebind these"},
    {"buttons", "name{}", "Button → message; a message with no row is its own button"},
};

constexpr Key kMessage[] = {
    {"do", "action[]", "Actions that a press runs"},
    {"release", "action[]", "Actions that its release runs, if the press ran"},
    {"defer", "deferral", "How long a blocked press waits: a time, or `held`"},
    {"lock", "name[]", "Messages that it blocks from now on"},
    {"unlock", "name[]", "Messages whose locks it clears"},
    {"tags", "name[]", "Names by which `forbid`, `lock` and `controls` can cover many messages"},
    {"if", "expression", "Blocks it while false"},
    {"aim", "none|direction|point|unit|vector", "What it carries"},
    {"slot", "flag", "A press casts the skill that the unit has in this slot"},
    {"choices", "expression", "A list, of which a press names one"},
    {"range", "expression", "Blocks it while its point or unit is further away than this"},
    {"clamp", "flag", "Brings a point within `range` instead"},
    {"priority", "integer", "While its skill runs, it blocks lower ones that cast or interrupt"},
    {"interrupt", "flag", "Cancels the unit's skills before `do`"},
    {"sequence", "name_or_step[]", "Presses that, in order, turn the last into this message"},
    {"within", "time", "The time that the whole `sequence` may take; 0.5 by default"},
    kMeta,
};

constexpr Key kStep[] = {
    {"press", "name", "A message", kRequired},
    {"if", "expression", "The press counts only if this holds"},
};

constexpr Key kUnit[] = {
    {"attributes", "number_or_attribute{}", "Name → number, or {value, min, max}"},
    {"radius", "number", "Its size; 0 by default"},
    {"speed", "expression", "How far it walks in a second"},
    {"solid", "flag", "It can't walk into other solid units"},
    {"flies", "flag", "Walls don't stop it"},
    {"machine", "name[]", "Its state machines"},
    {"timeline", "name_or_timeline", "Played when it spawns"},
    {"tree", "tree", "Its AI: run when it spawns, and again whenever it ends"},
    {"stand_in", "tree", "The AI that runs while its player is away"},
    {"bot", "tree", "How a bot plays it: a tree that only looks and sends messages"},
    {"controls", "name[]", "The messages that its seat may send; all of them by default"},
    {"slots", "name_or_slot{}", "Slot → the skill that it begins with, or {skill, level}"},
    kMeta,
};

constexpr Key kSlot[] = {
    {"skill", "name", "A skill", kRequired},
    {"level", "integer", "The skill's own by default; at 0 it does nothing"},
};

constexpr Key kAttribute[] = {
    {"value", "number", "What it starts at; 0 by default"},
    {"min", "number", "A number, or another of the unit's attributes"},
    {"max", "number", "A number, or another of the unit's attributes"},
    kMeta,
};

constexpr Key kTraits[] = {
    {"tags", "name[]", "Names that `has` finds"},
    {"forbid", "name[]", "Messages, or tags of messages, that are blocked"},
    {"immune", "name[]", "Statuses with any of these tags aren't applied"},
    {"modify", "expression_or_modifier{}", "Attribute → an amount, or {add, percent, multiply}"},
    {"clock", "expression", "A factor on the unit's clock: 2 is haste, 0 is a freeze"},
    {"hooks", "hook[]", "Actions that run when an event comes"},
    {"walls", "wall[]", "Walls that stand with the unit, and turn with it"},
    {"sight", "expression", "How far it sees for its team"},
    {"detection", "expression", "How far it sees through stealth"},
    {"stealth", "expression", "While this holds, enemies see it only by detection"},
    {"revealed", "expression", "While this holds, every team sees it"},
    {"gravity", "expression", "How much of its upward speed it loses in a second"},
    {"drag", "expression", "How much of its velocity it loses in a second"},
    {"mass", "expression", "Above 0, it pushes other units that have mass, and they push it"},
    {"tall", "expression", "How far up it reaches, for hits and pushing; no end by default"},
    {"hurtboxes", "flag_or_hurtbox{}", "Name → where it can be hit, or `false` for no longer"},
};

constexpr Key kHurtbox[] = {
    {"circle", "number", "A radius; the unit's by default"},
    {"offset", "pair", "From the unit; it turns with its facing"},
    {"height", "pair", "[low, high] above the unit; from 0 to `tall` by default"},
};

constexpr Key kModifier[] = {
    {"add", "expression", "Added to the base"},
    {"percent", "expression", "Summed with other percentages, then applied"},
    {"multiply", "expression", "Applied last"},
};

constexpr Key kHook[] = {
    {"when", "name", "An event", kRequired},
    {"if", "expression", "Runs only if this holds"},
    {"do", "action[]", "What to run", kRequired},
};

constexpr Key kTimeline[] = {
    {"length", "time", "The end of the last clip by default"},
    {"mode", "once|loop|ping_pong", "How it repeats"},
    {"passes", "integer", "How many passes a `loop` or `ping_pong` makes; no end by default"},
    {"update", "fixed|unscaled|render", "Whose clock it follows"},
    {"speed", "expression", "A factor on that clock, for this timeline alone"},
    {"marks", "time{}", "Name → time, for jumps"},
    {"groups", "group[]", "Groups of tracks"},
    {"tracks", "track[]", "Tracks outside any group"},
    {"clips", "clip[]", "Clips outside any track"},
    kMeta,
};

constexpr Key kGroup[] = {
    {"name", "name", "For traces"},
    {"sections", "time{}", "Name → time; jumps may go to them"},
    {"tracks", "track[]", "Its tracks"},
};

constexpr Key kTrack[] = {
    {"name", "name", "For traces"},
    {"clips", "clip[]", "Its clips"},
};

constexpr Key kClip[] = {
    {"at", "time", "When it enters; 0 by default"},
    {"for", "time", "How long it stays open"},
    {"every", "time", "Repeats its action at this period, from `at + every` to its end"},
    {"name", "name", "For traces; a cue clip's default is its cue"},
    {"if", "expression", "Tested on entry; a false one leaves no trace"},
    {"side", "both|server", "Who evaluates it; the server sends what it finds with the frame"},
    {"on", "expression", "The unit that the action acts on"},
    {"jump", "name_or_jump[]", "Where to go; the first true entry wins"},
};

constexpr Key kJump[] = {
    {"to", "name", "A mark or a section", kRequired},
    {"if", "expression", "A condition"},
    {"when", "name", "An event that must come while the clip is open"},
};

constexpr Key kAction[] = {
    {"if", "expression", "Skips the action when false"},
    {"on", "expression", "Another unit to act on, which is then `self`"},
};

constexpr Key kSkill[] = {
    {"tree", "tree", "What it does"},
    {"cooldown", "duration", "On the unit's clock"},
    {"charges", "expression", "How many casts it stores; each comes back after one `cooldown`"},
    {"cost", "expression{}", "Attribute → amount"},
    {"level", "expression", "Read at the cast; 1 by default"},
    {"tags", "name[]", "Names for `has`, `caused_by`, `skills` and `forbid`"},
    {"aim", "none|direction|point|unit|vector", "What a press of its slot carries"},
    {"range", "expression", "Blocks that press while its point or unit is further away than this"},
    {"clamp", "flag", "Brings a point within `range` instead"},
    {"if", "expression", "Blocks that press while false"},
    {"values", "expression{}", "Name → an expression, which is read as SKILL.name"},
    {"passive", "name_or_status", "A status that it gives while it is in a slot"},
    kMeta,
};

constexpr Key kNode[] = {
    {"sequence", "tree[]", "Runs its children in turn, and fails when one does"},
    {"selector", "tree[]", "Tries its children until one succeeds"},
    {"parallel", "tree[]", "Runs them together; succeeds when all have, fails when one does"},
    {"race", "tree[]", "Runs them together; ends as the first to end does"},
    {"invert", "tree", "Turns its child's result round"},
    {"repeat", "tree", "Runs its child until that fails, or `times` times"},
    {"times", "expression", "With `repeat`: how often"},
    {"guard", "expression", "Runs `do` while this holds; then aborts the branch and fails"},
    {"do", "tree", "With `guard`: its branch. Alone: actions to run in order"},
    {"require", "expression", "Succeeds if this holds"},
    {"wait", "duration_or_wait", "A duration, or {until}, {event} or {release}"},
    {"if", "expression", "Skips the action when false"},
    {"on", "expression", "Another unit for the action to act on"},
};

constexpr Key kWait[] = {
    {"until", "expression", "Waits until this holds"},
    {"event", "name", "Waits for this event"},
    {"release", "name", "Waits for this message's release"},
};

constexpr Key kStatus[] = {
    {"for", "duration", "How long it lasts; until dispelled by default"},
    {"update", "fixed|unscaled", "Whose clock counts it"},
    {"stacking", "refresh|stack|extend|replace|ignore|separate", "What applying it again does"},
    {"max_stacks", "integer", "The most stacks, or separate copies"},
    {"per_source", "flag", "Each source's is a status of its own"},
    {"interrupt", "flag", "Cancels the unit's skills when it is applied"},
    {"timeline", "name_or_timeline", "Plays while it lasts"},
    {"team", "expression", "The unit's team while it lasts"},
    {"seat", "expression", "The seat that the unit obeys while it lasts, from 1; 0 for none"},
    {"slots", "name_or_slot{}",
     "Slot → the skill that it holds while this lasts, or {skill, level}"},
    kMeta,
};

constexpr Key kMachine[] = {
    {"start", "name", "The first state", kRequired},
    {"states", "state{}", "Its states", kRequired},
    {"any", "transition[]", "Transitions from every state"},
    {"parameters", "expression{}", "Name → `trigger`, or a first value"},
    {"buffer", "time", "The longest that a trigger waits"},
    {"trigger_life", "until_state_changes|until_used|one_evaluation", "How long a trigger lasts"},
    {"any_last", "flag", "Tries `any` after the state's own transitions"},
    kMeta,
};

constexpr Key kState[] = {
    {"timeline", "name_or_timeline", "Plays from the state's entry"},
    {"transitions", "transition[]", "Tried in order"},
    {"interrupt", "flag", "Entering cancels the unit's skills"},
    kMeta,
};

constexpr Key kTransition[] = {
    {"to", "name", "A state", kRequired},
    {"if", "expression", "A condition"},
    {"trigger", "name[]", "Triggers, all of which must be set"},
    {"complete", "flag", "The state's timeline has ended"},
    {"window", "pair", "[from, to], fractions of the state's timeline, both included"},
    {"exit_time", "time", "Holds only as the timeline passes this fraction"},
    {"reenter", "flag", "Lets an `any` transition go to the current state"},
};

constexpr Key kDamageType[] = {
    {"attribute", "name", "What this type takes from", kRequired},
    {"formula", "expression", "What gets through, from `amount`"},
    {"tags", "name[]", "Names that `caused_by` finds"},
    {"unblockable", "flag", "No `before_` hook hears of it"},
    kMeta,
};

constexpr Key kWall[] = {
    {"from", "pair", "One end, or a pillar's centre"},
    {"to", "pair", "The other end; without it, the wall is a pillar"},
    {"polygon", "pair[]", "The corners of a filled shape, or two opposite ones of a rectangle"},
    {"bound", "pair[]", "The same, but the wall is all that lies outside"},
    {"radius", "number", "Half its thickness"},
    {"blocks", "wall_layer[]", "Any of `walking`, `moves` and `sight`; all by default"},
    {"brush", "flag", "It hides those inside from those outside, and by default blocks nothing"},
    {"tags", "name[]", "Names by which `cut` finds it"},
};

constexpr Key kMatch[] = {
    {"teams", "team[]", "Numbered from 1; seats are dealt in turn to those with heroes"},
    {"heroes", "name[]", "Without teams, each seat gets one of these in turn; or `types(TAG)`"},
    {"units", "resident[]", "Units that no seat controls"},
    {"spawns", "spawn[]", "Where seats start, beside their teams' own spawns"},
    {"score_to_win", "number", "The score that ends the match"},
    {"resolution", "time",
     "The time between samples of what changes continuously; 1/30 by default"},
    {"input_grid", "time", "Players' messages wait for a multiple of this time"},
    {"stats", "expression{}", "Name → an expression, read on each seat's hero for results"},
    kMeta,
};

constexpr Key kTeam[] = {
    {"name", "name", "For the scoreboard"},
    {"heroes", "name[]", "The types that its seats get, in turn; or `types(TAG)`"},
    {"spawns", "pair[]", "Where they start, in turn"},
    kMeta,
};

constexpr Key kResident[] = {
    {"type", "name", "A type of unit", kRequired},
    {"team", "integer", "Its team"},
    {"at", "pair", "Where it starts; [0, 0] by default"},
    {"facing", "pair", "Its direction; [1, 0] by default"},
    {"set", "number{}", "Attribute → the base value that it starts with"},
};

constexpr Key kSpawn[] = {
    {"team", "integer", "Whose it is; without it, it is for teams that have none"},
    {"at", "pair", "Where a seat starts", kRequired},
};

constexpr Key kLimits[] = {
    {"units", "integer", "Units; 65,536 by default"},
    {"timelines", "integer", "Running timelines"},
    {"clips", "integer", "Open clips"},
    {"trees", "integer", "Running trees and their parallel branches"},
    {"presses", "integer", "Waiting presses"},
    {"hits", "integer", "Hits that open hitboxes remember"},
    {"statuses", "integer", "Statuses"},
    {"modifiers", "integer", "Modified attributes"},
    {"variables", "integer", "Variables"},
    {"latches", "integer", "Locks, held buttons, triggers, counted events and cooldowns"},
    {"seats", "integer",
     "The other limits are for this many seats, and grow in proportion with more"},
};

constexpr Key kScenario[] = {
    {"hz", "integer[]", "The rates that `tickgate test` tries"},
    {"until", "time", "It runs up to and including this time, or until a win", kRequired},
    {"seed", "integer", "For rolls and ties; 0 by default"},
    {"match", "flag", "It is a match of the pack: `match.units` stand too, and `controls` hold"},
    {"units", "resident{}", "Spawned at the start, each a seat of its own"},
    {"inputs", "scenario_input[]", "Presses and releases"},
    {"expect", "expectation[]", "What must be true"},
};

constexpr Key kScenarioInput[] = {
    {"at", "time", "Its timestamp"},
    {"frame", "integer", "A frame, whose end is the timestamp; in place of `at`"},
    {"unit", "name", "Who sends it", kRequired},
    {"press", "name", "A button, or a message"},
    {"release", "name", "A button, or a message"},
    {"aim", "pair", "A stick or a point"},
    {"aim_end", "pair", "A vector's second point"},
    {"choice", "name", "One of the message's choices"},
    {"to", "name", "Another unit that the sender controls, which is to act"},
    {"target", "name", "One of the scenario's units, or a spawned one as `TYPE#N`"},
};

constexpr Key kExpectation[] = {
    {"event", "name[]", "Selects trace lines of these kinds; without it, final values are tested"},
    {"unit", "name[]", "Selects by unit"},
    {"name", "name[]", "Selects by name"},
    {"kind", "name[]", "Selects groups, tracks or clips"},
    {"timeline", "name[]", "Selects by timeline"},
    {"verdict", "name[]", "Selects by the gate's verdict"},
    {"reason", "name[]", "Selects by the gate's reason"},
    {"by", "name[]", "Selects by blocker, or by a state's machine"},
    {"other", "name[]", "Selects by attacker or owner"},
    {"skill", "name[]", "Selects by the skill behind a hit, damage, a heal, a status or a spawn"},
    {"amount", "number[]", "Selects by amount"},
    {"frame", "integer[]", "Selects by frame"},
    {"between", "pair", "Selects by exact time: [from, to], both included"},
    {"count", "integer", "How many lines there are"},
    {"names", "name[]", "Their names, in order"},
    {"frames", "integer[]{}", "Rate → their frames; other rates aren't tested"},
    {"times", "time[]", "A time for each, which falls on its frame"},
    {"amounts", "number[]", "Their amounts, in order"},
    {"total", "number", "The sum of their amounts"},
    {"attributes", "number{}", "The unit's final attributes"},
    {"position", "pair", "The unit's final position"},
    {"state", "name", "The final state of the unit's first machine"},
    {"exists", "flag", "Whether the unit is still there"},
    {"tolerance", "number", "How far off a number may be, 0.001 by default; or a time, 0"},
    {"hz", "integer[]", "Tests it only at these rates"},
};

constexpr Form kForms[] = {
    {"traits", "traits", kTraits},
    {"action", "an action", kAction, false, true},
    {"clip", "a clip", kClip, true, true},
    {"node", "a tree node", kNode, false, true},
    {"pack", "a pack", kPack},
    {"import", "an import", kImport},
    {"table", "a table", kTable},
    {"definition", "a definition", kDefinition},
    {"input", "'input'", kInput},
    {"message", "a message", kMessage},
    {"step", "a step of a sequence", kStep},
    {"unit", "a unit", kUnit, true},
    {"attribute", "an attribute", kAttribute},
    {"slot", "a slot", kSlot},
    {"modifier", "a modifier", kModifier},
    {"hook", "a hook", kHook},
    {"timeline", "a timeline", kTimeline},
    {"group", "a group", kGroup},
    {"track", "a track", kTrack},
    {"jump", "a jump", kJump},
    {"skill", "a skill", kSkill},
    {"wait", "a wait", kWait},
    {"status", "a status", kStatus, true},
    {"machine", "a machine", kMachine},
    {"state", "a state", kState, true},
    {"transition", "a transition", kTransition},
    {"damage_type", "a damage type", kDamageType},
    {"wall", "a wall", kWall},
    {"hurtbox", "a hurtbox", kHurtbox},
    {"match", "'match'", kMatch},
    {"team", "a team", kTeam},
    {"resident", "a placed unit", kResident},
    {"spawn", "a spawn", kSpawn},
    {"limits", "'limits'", kLimits},
    {"scenario", "a scenario", kScenario},
    {"scenario_input", "an input", kScenarioInput},
    {"expectation", "an expectation", kExpectation},
};

const Key* FindIn(std::span<const Key> keys, std::string_view name) {
  const auto key = std::ranges::find(keys, name, &Key::name);
  return key != keys.end() ? &*key : nullptr;
}

}  // namespace

std::span<const Form> Forms() { return kForms; }

const Form& FormNamed(std::string_view name) {
  const Form* form = std::ranges::find(kForms, name, &Form::name);
  TICKGATE_CHECK(form != std::end(kForms));
  return *form;
}

const Key* FindKey(const Form& form, std::string_view name) {
  const Key* key = FindIn(form.keys, name);
  return key == nullptr && form.has_traits ? FindIn(kTraits, name) : key;
}

std::string_view SectionOf(const Form& form) {
  const Key* key = std::ranges::find_if(kPack, [&](const Key& one) {
    return one.type.size() == form.name.size() + 2 && one.type.starts_with(form.name) &&
           one.type.ends_with("{}");
  });
  return key != std::end(kPack) ? key->name : "";
}

std::vector<std::string_view> ChoicesOf(std::string_view type) {
  std::vector<std::string_view> words;
  for (size_t start = 0; start <= type.size(); start += words.back().size() + 1) {
    words.push_back(type.substr(start, type.find('|', start) - start));
  }
  return words;
}

}  // namespace tickgate::authoring
