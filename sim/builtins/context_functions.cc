// Functions that tell why content is running: the message, cast, hit or event behind it.
#include "sim/builtins/builtins.h"
#include "sim/rules/timeline/timeline.h"

namespace tickgate {
namespace {

Value Other(const FunctionInvocation& call) {
  const Unit* other = call.scope().other;
  return Value::Of(other != nullptr ? Engine::HandleOf(*other) : UnitHandle{});
}

Value Elapsed(const FunctionInvocation& call) {
  Engine& engine = call.engine();
  const Run* run = engine.Find(call.scope().run);
  return run == nullptr ? Value{} : Value::Of(ToSeconds(Playhead(engine, *run)));
}

}  // namespace

void AddContextFunctions(Vocabulary& words) {
  const auto add = [&](const char* name, const char* help, Kind result, FunctionBody run,
                       Volatility volatility = Volatility::kAmbient) {
    words.Add(Unsteady(MakeFunction(name, help, {}, result, run, volatility)));
  };
  add("source", "The attacker, emitter or spawner; otherwise self", Kind::kUnit,
      [](const FunctionInvocation& call) { return Value::Of(call.scope().context.source); });
  add("target", "The unit that the message was aimed at", Kind::kUnit,
      [](const FunctionInvocation& call) { return Value::Of(call.scope().context.target); });
  add("aim", "The point that the message was aimed at", Kind::kPoint,
      [](const FunctionInvocation& call) { return Value::Of(call.scope().context.aim); });
  add("stick", "The step from self to aim", Kind::kPoint, [](const FunctionInvocation& call) {
    return Value::Of(call.scope().context.aim - call.engine().PositionOf(call.unit()));
  });
  add(
      "level", "The skill's level", Kind::kNumber,
      [](const FunctionInvocation& call) {
        return Value::Of(Fixed::FromInt(call.scope().context.level));
      },
      Volatility::kOwn);
  add("amount", "The event's amount", Kind::kNumber, [](const FunctionInvocation& call) {
    return call.scope().amount == nullptr ? Value{} : Value::Of(*call.scope().amount);
  });
  add("hit_index", "How many units this hitbox hit before", Kind::kNumber,
      [](const FunctionInvocation& call) {
        const HitInfo* hit = call.scope().hit;
        return Value::Of(Fixed::FromInt(hit == nullptr ? 0 : hit->index));
      });
  add("hit_point", "Where the attacker was at the contact", Kind::kPoint,
      [](const FunctionInvocation& call) {
        const HitInfo* hit = call.scope().hit;
        return Value::Of(hit == nullptr ? call.engine().PositionOf(call.unit()) : hit->point);
      });
  add("elapsed", "Seconds into this timeline's pass", Kind::kNumber, Elapsed);
  words.Add(Linked([](Pack&, Expression& call) { call.is_other = true; },
                   MakeFunction("other", "The unit that a filter is looking at", {}, Kind::kUnit,
                                Other, Volatility::kAmbient)));
  words.Add(MakeFunction(
      "time", "Seconds since the match began", {}, Kind::kNumber,
      [](const FunctionInvocation& call) { return Value::Of(ToSeconds(call.engine().now)); },
      Volatility::kAmbient));
}

}  // namespace tickgate
