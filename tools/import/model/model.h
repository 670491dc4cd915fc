// What an editor's file holds, in terms that all the editors share. Times are in seconds.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tools/import/common/node.h"

namespace tickgate::importing {

// A clip, a marker, a signal or an animation's event.
struct Event {
  Origin origin;
  std::string name;
  std::string kind;                  // Its class, by the best name that is known.
  std::vector<std::string> aliases;  // What else a mapping may call it, the most particular first.
  double at = 0;
  double length = 0;
  Node fields;
  // What is lost if it becomes a cue, to follow its kind in a warning. Empty if nothing is.
  std::string loss;
  bool once = false;  // Its editor fires it only on the first pass.
  Node clip;          // If it is a map, the pack's clip itself, which needs no mapping.
};

struct Track {
  Origin origin;
  std::string name;
  std::vector<Event> events;
};

struct Section {
  std::string name;
  double at = 0;
};

struct Group {
  Origin origin;
  std::string name;
  std::vector<Section> sections;
  std::vector<Track> tracks;
};

struct Sequence {
  // Calls `visit` with each track, `loose` last.
  template <typename Visit>
  void ForEachTrack(Visit visit) {
    for (Group& group : groups) {
      for (Track& track : group.tracks) visit(track);
    }
    for (Track& track : tracks) visit(track);
    visit(loose);
  }

  void Stretch(double factor);

  Origin origin;
  std::string name;
  double length = 0;
  std::string mode = "once";
  int64_t passes = 0;  // 0 for no end.
  bool unscaled = false;
  std::string stop_mode;  // Empty if its editor has none.
  std::vector<Group> groups;
  std::vector<Track> tracks;
  Track loose;  // Outside any track.
};

struct Parameter {
  enum class Type : uint8_t { kTrigger, kFlag, kNumber };

  std::string name;
  Type type = Type::kTrigger;
  double value = 0;
};

struct Condition {
  enum class Test : uint8_t { kEqual, kGreater, kLess, kUnequal };

  bool operator==(const Condition&) const = default;
  bool Holds(double number) const;
  // Whether no value meets both.
  bool Excludes(const Condition& other) const;
  // As an expression.
  std::string Text() const;

  std::string parameter;
  bool is_flag = false;
  Test test = Test::kEqual;
  double value = 0;
};

struct Transition {
  Origin origin;
  std::string to;
  std::vector<std::string> triggers;
  std::vector<Condition> conditions;
  std::optional<double> exit_time;
  bool at_each_end = false;  // Open at the end of every pass.
  bool complete = false;
  bool reenter = false;
};

struct State {
  Origin origin;
  std::string name;
  std::string timeline;  // Empty for none.
  std::vector<Transition> transitions;
};

struct Machine {
  Origin origin;
  std::string name;
  std::string start;
  std::string trigger_life;
  bool any_last = false;
  std::vector<Parameter> parameters;
  std::vector<Transition> any;
  std::vector<State> states;
};

struct Model {
  std::string name;
  std::vector<Sequence> sequences;
  std::vector<Machine> machines;
  std::vector<std::string> guessed_lengths;  // Of animations, by a name that a mapping can use.
};

// A parameter's name as an expression can hold it.
std::string ParameterName(std::string_view name);

// Refuses more conditions on one transition than an expression can hold.
void CheckConditionCount(Origin origin, size_t count);

}  // namespace tickgate::importing
