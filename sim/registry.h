// The actions and expression functions that packs may name. What you add is part of the simulation:
// it must be a pure function of what its call offers, and every peer needs the same registry.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "sim/core/vec.h"
#include "sim/model/ids.h"

namespace tickgate {

class Vocabulary;

// What a pack writes for a parameter, and how a call reads it.
enum class Kind : uint8_t {
  // Expressions. A unit stands for its position wherever a point is wanted.
  kNumber,
  kPoint,
  kUnit,
  kAny,
  // Literals, for Text, Flag and Choice.
  kText,
  kFlag,
  kChoice,
  // One action or a list, for RunActions.
  kActions,
  // A time, and maps from attributes or variables to values. Registry::actions() has parameters of
  // these, but a call can't read them: take numbers instead.
  kDuration,
  kAttributes,
  kVariables,
  // Names of things in the pack. The loader checks them, and Text gives them.
  kTimeline,
  kSkill,
  kStatus,
  kUnitType,
  kMessage,
  kEvent,
  kTrigger,
  kDamageType,
  kTag,
  kState,
  // An expression that gives a list, which a function can give back.
  kList,
  // The name of a variable, for Text.
  kVariable,
};

struct Parameter {
  std::string name;
  Kind kind = Kind::kNumber;
  std::string help;
  bool required = false;
  std::vector<std::string> choices;
};

// What an expression gives: a number, a point or a unit. A kAny argument may also give a list or a
// thing in the pack, such as a skill. A function can give that back, unchanged.
struct Value {
  Kind kind = Kind::kNumber;
  Vec2 point;  // A number is in x.
  UnitHandle unit;

  static Value Of(Fixed number) { return {Kind::kNumber, {number, {}}, {}}; }
  static Value Of(bool truth) { return Of(truth ? kFixedOne : Fixed{}); }
  static Value Of(Vec2 point) { return {Kind::kPoint, point, {}}; }
  static Value Of(UnitHandle unit) { return {Kind::kUnit, {}, unit}; }
};

// What actions and functions both see. Arguments go by their parameter's position, and are
// evaluated when asked for, so ask for them in separate statements. One left out is zero or none.
class Call {
 public:
  virtual bool Has(size_t parameter) const = 0;
  virtual Value Evaluate(size_t parameter) const = 0;
  virtual Fixed Number(size_t parameter) const = 0;
  virtual Vec2 Point(size_t parameter) const = 0;
  UnitHandle UnitAt(size_t parameter) const { return Evaluate(parameter).unit; }
  virtual std::string_view Text(size_t parameter) const = 0;

  virtual UnitHandle self() const = 0;
  virtual Fixed Attribute(UnitHandle unit, std::string_view name) const = 0;
  virtual Vec2 Position(UnitHandle unit) const = 0;
  // The unit's next random number, from 0 to `bound` - 1.
  virtual uint64_t Roll(uint64_t bound) const = 0;

 protected:
  ~Call() = default;
};

class FunctionCall : public Call {
 public:
  virtual size_t count() const = 0;

 protected:
  ~FunctionCall() = default;
};

class ActionCall : public Call {
 public:
  virtual bool Flag(size_t parameter) const = 0;
  virtual size_t Choice(size_t parameter) const = 0;

  // Does nothing if the unit is gone or lacks the attribute.
  virtual void SetAttribute(UnitHandle unit, std::string_view name, Fixed value) const = 0;
  virtual void Teleport(UnitHandle unit, Vec2 to) const = 0;
  // Runs a kActions argument on `unit`, with this call's unit as the source.
  virtual void RunActions(size_t parameter, UnitHandle unit) const = 0;

 protected:
  ~ActionCall() = default;
};

// Written `name: {parameter: value, …}`, or `name: value` for the first parameter alone. Compiled
// packs hold arguments by position, so add new parameters at the end. On a clip, it acts as the
// clip is entered.
struct ActionSpec {
  std::string name;
  std::string help;
  std::vector<Parameter> parameters;
  std::function<bool(const ActionCall&)> run;  // False fails a tree's leaf.
};

// Written `name(argument, …)`, or `name` without arguments. A condition is a function that gives
// a number, zero for false.
struct FunctionSpec {
  std::string name;
  std::string help;
  std::vector<Parameter> parameters;
  Kind result = Kind::kNumber;
  std::function<Value(const FunctionCall&)> run;
  bool repeats_last = false;
  // It gives the same result until the world changes, whatever runs it: no rolls, and nothing of
  // the cast or the hit. Only such functions may be in a named condition.
  bool steady = true;
};

class Registry {
 public:
  // Starts with the built-in ones.
  Registry();

  // Adding a name that is taken aborts, but a built-in one that came after release 1 gives way.
  void Add(ActionSpec action);
  void Add(FunctionSpec function);

  // All that it has, to describe the language. Only the simulation may run them.
  std::vector<ActionSpec> actions() const;
  std::vector<FunctionSpec> functions() const;

 private:
  friend const Vocabulary& VocabularyOf(const Registry& registry) { return *registry.words_; }

  std::shared_ptr<const Vocabulary> words_;
};

}  // namespace tickgate
