// Functions of numbers and points, and the random ones.
#include <algorithm>

#include "sim/builtins/builtins.h"
#include "sim/core/power.h"

namespace tickgate {
namespace {

Fixed Floor(Fixed value) {
  return value - Fixed{(value.raw % Fixed::kOne + Fixed::kOne) % Fixed::kOne};
}

Value Round(const FunctionInvocation& call) {
  const Fixed value = call.Number(0);
  const Fixed rounded = Floor(Abs(value) + Fixed{Fixed::kOne / 2});
  return Value::Of(value.raw < 0 ? -rounded : rounded);
}

Value RandomBetween(const FunctionInvocation& call) {
  const Fixed low = call.Number(0);
  const Fixed span = std::max(call.Number(1) - low, Fixed{});
  return Value::Of(low + Fixed{static_cast<int64_t>(call.Roll(span.raw))});
}

Value Roll(const FunctionInvocation& call) {
  const int32_t sides = ToInt32(call.Number(0));
  if (sides <= 0) return {};
  return Value::Of(Fixed::FromInt(static_cast<int32_t>(call.Roll(sides)) + 1));
}

Value Chance(const FunctionInvocation& call) {
  const Fixed probability = call.Number(0);
  return Value::Of(static_cast<int64_t>(call.Roll(Fixed::kOne)) < probability.raw);
}

Value Pick(const FunctionInvocation& call) {
  const int64_t last = static_cast<int64_t>(call.count()) - 1;
  const int64_t index = call.Number(0).ToInt();
  if (last > 1) return call.Evaluate(std::clamp<int64_t>(index, 1, last));
  const ListFrame frame(call.engine());
  const Items items(call.engine(), call.Evaluate(1));
  if (items.size() == 0) return {};
  return items[std::clamp<int64_t>(index, 1, static_cast<int64_t>(items.size())) - 1];
}

template <bool kGreatest>
Value Extreme(const FunctionInvocation& call) {
  Fixed best = call.Number(0);
  for (size_t i = 1; i < call.count(); ++i) {
    best = kGreatest ? std::max(best, call.Number(i)) : std::min(best, call.Number(i));
  }
  return Value::Of(best);
}

Value Clamp(const FunctionInvocation& call) {
  const Fixed value = call.Number(0);
  const Fixed low = call.Number(1);
  return Value::Of(std::max(low, std::min(value, call.Number(2))));
}

Value ToPower(const FunctionInvocation& call) {
  const Fixed base = call.Number(0);
  return Value::Of(Power(base, call.Number(1)));
}

// From the second argument, or `self`, to the first.
Vec2 Separation(const FunctionInvocation& call) {
  const Vec2 to = ClampToWorld(call.Point(0));
  return to - (call.Has(1) ? ClampToWorld(call.Point(1)) : call.engine().PositionOf(call.unit()));
}

// Without a second point, it is from wherever `self` is.
void LinkSeparation(Pack&, Expression& call) {
  if (call.children.size() < 2) call.volatility = Volatility::kAmbient;
}

// It reads nothing but its arguments.
FunctionDef Pure(const char* name, const char* help, std::initializer_list<Parameter> parameters,
                 Kind result, FunctionBody run) {
  return MakeFunction(name, help, parameters, result, run, Volatility::kConstant);
}

FunctionDef Rolling(const char* name, const char* help, std::initializer_list<Parameter> parameters,
                    Kind result, FunctionBody run) {
  FunctionDef spec = MakeFunction(name, help, parameters, result, run, Volatility::kAmbient);
  spec.rolls = true;
  return Unsteady(spec);
}

void AddChoices(Vocabulary& words) {
  words.Add(Rolling("random", "A number in [low, high), from the unit's own rolls",
                    {Required("low", Kind::kNumber, "The least"),
                     Required("high", Kind::kNumber, "Above the greatest")},
                    Kind::kNumber, RandomBetween));
  words.Add(Rolling("roll", "A whole number from 1 to sides",
                    {Required("sides", Kind::kNumber, "The die's sides")}, Kind::kNumber, Roll));
  words.Add(Rolling("chance", "True with that probability",
                    {Required("probability", Kind::kNumber, "From 0 to 1")}, Kind::kNumber,
                    Chance));
  words.Add(
      Pure("if", "One of two values",
           {Required("condition", Kind::kNumber, "Which one"),
            Required("then", Kind::kAny, "If true"), Required("else", Kind::kAny, "If false")},
           Kind::kAny, [](const FunctionInvocation& call) {
             return call.Evaluate(call.Number(0).raw != 0 ? 1 : 2);
           }));
  words.Add(RepeatingLast(Pure("pick", "One of the values, or of one list, stopping at the last",
                               {Required("index", Kind::kNumber, "Counts from 1"),
                                Required("value", Kind::kAny, "One or more")},
                               Kind::kAny, Pick)));
}

void AddNumbers(Vocabulary& words) {
  const Parameter value = Required("value", Kind::kNumber, "A number");
  const auto add = [&](const char* name, const char* help, FunctionBody run) {
    words.Add(Pure(name, help, {value}, Kind::kNumber, run));
  };
  words.Add(RepeatingLast(Pure("min", "The least", {value}, Kind::kNumber, Extreme<false>)));
  words.Add(RepeatingLast(Pure("max", "The greatest", {value}, Kind::kNumber, Extreme<true>)));
  words.Add(Pure("clamp", "The value, kept between two others",
                 {value, Required("low", Kind::kNumber, "The least"),
                  Required("high", Kind::kNumber, "The greatest")},
                 Kind::kNumber, Clamp));
  add("abs", "The value without its sign",
      [](const FunctionInvocation& call) { return Value::Of(Abs(call.Number(0))); });
  add("floor", "Rounded down",
      [](const FunctionInvocation& call) { return Value::Of(Floor(call.Number(0))); });
  add("ceil", "Rounded up",
      [](const FunctionInvocation& call) { return Value::Of(-Floor(-call.Number(0))); });
  add("round", "The nearest whole number; halves go away from zero", Round);
  add("sqrt", "The square root; 0 below zero", [](const FunctionInvocation& call) {
    return Value::Of(Fixed{SquareRoot(Multiply(call.Number(0).raw, Fixed::kOne))});
  });
  words.Add(Pure("pow", "The value to a power",
                 {value, Required("exponent", Kind::kNumber, "Any number")}, Kind::kNumber,
                 ToPower));
}

void AddPoints(Vocabulary& words) {
  const Parameter point = Required("point", Kind::kPoint, "A point");
  const auto add = [&](const char* name, const char* help, FunctionBody run) {
    words.Add(Pure(name, help, {point}, Kind::kNumber, run));
  };
  add("x", "Its first axis",
      [](const FunctionInvocation& call) { return Value::Of(call.Point(0).x); });
  add("y", "Its second axis",
      [](const FunctionInvocation& call) { return Value::Of(call.Point(0).y); });
  add("length", "Its distance from [0, 0]", [](const FunctionInvocation& call) {
    return Value::Of(Length(ClampToWorld(call.Point(0))));
  });
  words.Add(Pure("dot", "The dot product",
                 {Required("a", Kind::kPoint, "A point"), Required("b", Kind::kPoint, "Another")},
                 Kind::kNumber, [](const FunctionInvocation& call) {
                   const Vec2 a = ClampToWorld(call.Point(0));
                   const Vec2 b = ClampToWorld(call.Point(1));
                   return Value::Of(Fixed{Divide(Dot(a, b), Fixed::kOne)});
                 }));
  words.Add(Pure("rotate", "The point turned about [0, 0]",
                 {point, Required("degrees", Kind::kNumber, "Anticlockwise")}, Kind::kPoint,
                 [](const FunctionInvocation& call) {
                   const Vec2 turned = call.Point(0);
                   return Value::Of(Rotate(turned, FromDegrees(call.Number(1))));
                 }));
  const Parameter to = Required("to", Kind::kPoint, "A unit or a point");
  const Parameter from = Optional("from", Kind::kPoint, "self by default");
  words.Add(Linked(LinkSeparation, Pure("distance", "How far, between centres", {to, from},
                                        Kind::kNumber, [](const FunctionInvocation& call) {
                                          return Value::Of(Length(Separation(call)));
                                        })));
  words.Add(Linked(LinkSeparation, Pure("direction", "Which way, 1 long", {to, from}, Kind::kPoint,
                                        [](const FunctionInvocation& call) {
                                          return Value::Of(WithLength(Separation(call), kFixedOne));
                                        })));
}

}  // namespace

void AddMathFunctions(Vocabulary& words) {
  AddChoices(words);
  AddNumbers(words);
  AddPoints(words);
}

}  // namespace tickgate
