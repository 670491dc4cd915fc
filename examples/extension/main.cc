// The tickgate program with an action, a condition and a function of its own. Every peer of a match
// needs the same additions, and they may use nothing but what their call offers.
#include "tools/cli/main.h"

#include "sim/registry.h"

namespace {

using tickgate::ActionCall;
using tickgate::Fixed;
using tickgate::FunctionCall;
using tickgate::Kind;
using tickgate::UnitHandle;
using tickgate::Value;
using tickgate::Vec2;

// swap: {with: UNIT, do: ACTIONS}
bool Swap(const ActionCall& call) {
  // As a number, a unit says whether it exists.
  if (call.Number(0) == Fixed{}) return false;
  const UnitHandle other = call.UnitAt(0);
  const Vec2 here = call.Position(call.self());
  const Vec2 there = call.Position(other);
  call.Teleport(call.self(), there);
  call.Teleport(other, here);
  call.RunActions(1, other);
  return true;
}

// wounded(UNIT)
Value Wounded(const FunctionCall& call) {
  const UnitHandle unit = call.UnitAt(0);
  const Fixed hp = call.Attribute(unit, "hp");
  return Value::Of(hp + hp < call.Attribute(unit, "max_hp"));
}

// lerp(FROM, TO, PART)
Value Lerp(const FunctionCall& call) {
  const Fixed from = call.Number(0);
  const Fixed to = call.Number(1);
  return Value::Of(from + (to - from) * call.Number(2));
}

}  // namespace

int main(int argc, char** argv) {
  tickgate::Registry registry;
  registry.Add(
      tickgate::ActionSpec{.name = "swap",
                           .help = "Changes places with a unit",
                           .parameters = {{"with", Kind::kUnit, "The other unit", true},
                                          {"do", Kind::kActions, "Actions that then run on it"}},
                           .run = Swap});
  registry.Add(tickgate::FunctionSpec{.name = "wounded",
                                      .help = "Whether the unit has under half its health",
                                      .parameters = {{"unit", Kind::kUnit, "The unit", true}},
                                      .run = Wounded});
  registry.Add(tickgate::FunctionSpec{.name = "lerp",
                                      .help = "A number part of the way from one to another",
                                      .parameters = {{"from", Kind::kNumber, "At 0", true},
                                                     {"to", Kind::kNumber, "At 1", true},
                                                     {"part", Kind::kNumber, "How far", true}},
                                      .run = Lerp});
  return tickgate::Main(argc, argv, registry);
}
