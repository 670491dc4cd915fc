#include "sim/bot/turn.h"

#include <utility>

#include "sim/core/clock.h"
#include "sim/rules/gate/arrivals.h"
#include "sim/rules/gate/blocker.h"
#include "sim/rules/gate/gate.h"
#include "sim/runtime/kernel.h"
#include "sim/runtime/meter.h"
#include "sim/runtime/probing.h"

namespace tickgate::bot {

// Its points are whole thousandths, as a client's are.
Message Turn::Addressed(Message message) const {
  constexpr int64_t kStep = Fixed::kOne / 1000;
  for (Vec2* point : {&message.aim, &message.aim_end}) {
    *point = ClampToWorld(*point);
    *point = {{point->x.raw / kStep * kStep}, {point->y.raw / kStep * kStep}};
  }
  message.seat = player.seat;
  if (unit.handle != simulation.HeroOf(player.seat)) message.unit = unit.handle;
  return message;
}

bool Turn::Passes(const Message& message) const {
  Engine* engine = KernelOf(simulation).engine();
  if (engine == nullptr) return simulation.Blocked(unit.handle, message.name) == Reason::kNone;
  Unit* addressee = FindAddressee(*engine, player.seat, unit.handle, message.name);
  if (addressee == nullptr || !pack[message.name].sequence.empty()) return false;
  Probing probing(*engine, {{player.dice.Next()}, kStepsPerOwner});
  const PressScope scope(*engine, *addressee, MakePress(pack, Addressed(message)),
                         &probing.probe());
  const bool passes = !FindBlocker(*engine, scope, message.name);
  player.steps_left -= kStepsPerOwner - probing.probe().steps_left;
  return passes;
}

bool Turn::Send(const Message& message) {
  const Message addressed = Addressed(message);
  if (!simulation.MaySend(addressed)) return false;
  const int64_t second = FrameAt(NextMultiple(now, kMillisecond), 1).value;
  if (std::exchange(player.second, second) != second) player.sent = 0;
  if (player.sent >= kBotMessagesPerSecond && !player.tireless) return false;
  ++player.sent;
  out_.push_back(addressed);
  return true;
}

}  // namespace tickgate::bot
