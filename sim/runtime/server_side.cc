#include "sim/runtime/server_side.h"

#include <algorithm>
#include <tuple>

namespace tickgate {
namespace {

int64_t& ServerWorkOfPayer(Engine& engine) {
  std::vector<Tally>& work = engine.world.server_work;
  const uint32_t slot = Engine::SlotOf(engine.Payer());
  if (slot >= work.size()) work.resize(slot + 1);
  return work[slot].Before(engine.next_sample);
}

// No number is below -INT64_MAX, so that each can be negated.
Fixed AsNumber(Fixed value) { return std::max(value, -kFixedMax); }

}  // namespace

Probe BeginProbe(Engine& engine, const Unit& unit) {
  const uint32_t earlier = engine.PendingOf(unit).probes++;
  return {{Scramble(engine.LotOf(unit.key) + earlier + 1)},
          AllowanceOf(engine, engine.Payer()) - ServerWorkOfPayer(engine)};
}

Vec2 EndProbe(Engine& engine, const Probe& probe, Vec2 answer) {
  ServerWorkOfPayer(engine) = AllowanceOf(engine, engine.Payer()) - probe.steps_left;
  answer = {AsNumber(answer.x), AsNumber(answer.y)};
  if (answer != Vec2{}) {
    engine.findings.push_back(
        {.value = answer, .time = engine.now, .order = engine.instant.questions});
  }
  return answer;
}

Vec2 ReadAnswer(Engine& engine) {
  const std::tuple asked(engine.now, engine.instant.questions);
  for (std::span<const Effect>& rest = engine.answers; !rest.empty(); rest = rest.subspan(1)) {
    const std::tuple answered(rest.front().time, rest.front().order);
    if (answered > asked) break;
    if (answered == asked) return {AsNumber(rest.front().value.x), AsNumber(rest.front().value.y)};
  }
  return {};
}

}  // namespace tickgate
