#include "sim/rules/combat/hits.h"

#include <algorithm>

#include "sim/rules/actions.h"
#include "sim/rules/combat/filter.h"
#include "sim/rules/combat/hitbox.h"
#include "sim/rules/expression/evaluate.h"
#include "sim/rules/schedule.h"
#include "sim/rules/unit/signals.h"
#include "sim/rules/unit/traits.h"
#include "sim/runtime/meter.h"
#include "sim/runtime/queues.h"

namespace tickgate {
namespace {

Scope ScopeOf(const Blow& blow) { return {blow.attacker, blow.holder, blow.context}; }

void Refuse(Hitbox& hitbox, Touched& touched) {
  touched.judgement = Judgement::kRefused;
  --hitbox.touches;
  ++hitbox.refusals;
}

// Tests `where`, and gives the blow its rank.
bool Qualifies(Engine& engine, const Hitbox& hitbox, Blow& blow) {
  const Action& action = engine.pack[blow.action];
  if (blow.round > kMaxRounds) {
    ReportCutoff(engine, *blow.attacker, "hitbox", action.place);
    return false;
  }
  Scope scope = ScopeOf(blow);
  scope.other = blow.victim;
  scope.on_server = hitbox.on_server != 0;
  if (!Spend(engine, *blow.attacker) ||
      !DecideCondition(engine, scope, action.arguments[kHitboxWhere].expression)) {
    return false;
  }
  if (const ExpressionId order = action.arguments[kHitboxOrder].expression) {
    blow.rank = DecideNumber(engine, scope, order);
  }
  return true;
}

// Adds a blow for each touch that qualifies, in the order in which they were noted.
void JudgeTouches(Engine& engine, Hitbox& hitbox) {
  Unit& attacker = engine.UnitOf(hitbox);
  for (Touched& touched : engine.Of<Touched>(attacker)) {
    if (touched.hitbox != hitbox.serial || touched.judgement != Judgement::kPending) continue;
    Blow blow{.attacker = &attacker,
              .holder = &engine.Get(hitbox.holder),
              .victim = &engine.Get(touched.victim),
              .touched = &touched,
              .action = hitbox.action,
              .round = engine.PendingOf(attacker).round + 1,
              .context = hitbox.context,
              .hit = {0, hitbox.position}};
    const Argument& finds = engine.pack[hitbox.action].arguments[kHitboxFinds];
    if (!IsFound(engine, *blow.victim, SoughtBy(finds))) {
      ForgetTouch(engine, hitbox, touched);
    } else if (Qualifies(engine, hitbox, blow)) {
      engine.instant.blows.push_back(blow);
    } else {
      Refuse(hitbox, touched);
    }
  }
}

bool HasRoomToRemember(Engine& engine, const Unit& attacker) {
  if (engine.indexes.remembered_hits < engine.limits.hits) return true;
  engine.Emit(attacker, {.kind = EventKind::kFull, .name = "hits"});
  return false;
}

// Keeps of the hitbox's blows those that it has room for, best first.
void ChooseBlows(Engine& engine, Hitbox& hitbox) {
  std::vector<Blow>& blows = engine.instant.blows;
  const size_t first = blows.size();
  JudgeTouches(engine, hitbox);
  const std::span<Blow> own = std::span(blows).subspan(first);
  std::ranges::sort(own, [&](const Blow& a, const Blow& b) {
    return a.rank != b.rank ? a.rank < b.rank : engine.GoesBefore(*a.victim, *b.victim);
  });
  size_t kept = 0;
  for (; kept < own.size() && hitbox.hits < hitbox.max_hits &&
         HasRoomToRemember(engine, *own[kept].attacker);
       ++kept) {
    own[kept].hit.index = static_cast<int32_t>(std::min<int64_t>(hitbox.hits++, INT32_MAX));
    own[kept].touched->judgement = Judgement::kHit;
    --hitbox.touches;
    ++engine.indexes.remembered_hits;
  }
  for (const Blow& blow : own.subspan(kept)) Refuse(hitbox, *blow.touched);
  blows.resize(first + kept);
}

void Strike(Engine& engine, const Blow& blow) {
  Unit& attacker = *blow.attacker;
  Unit& victim = *blow.victim;
  if (victim.life != Life::kAlive) return;
  for (Unit* unit : {&attacker, &victim}) {
    Activate(engine, *unit);
    uint32_t& round = engine.PendingOf(*unit).round;
    round = std::max(round, blow.round);
  }
  engine.instant.actor = &attacker;
  BillSourceOf(engine, attacker, blow.context);
  if (const SignalId before = engine.pack.SignalOf(LaterSignal::kBeforeHit)) {
    const Signal offer{before, Engine::HandleOf(attacker)};
    if (!Offer(engine, victim, offer, CauseOf(blow.context)) || victim.life != Life::kAlive) return;
  }
  const Action& action = engine.pack[blow.action];
  engine.Emit(
      victim, blow.context.skill,
      {.kind = EventKind::kHit, .other = Engine::HandleOf(attacker), .place = action.place});
  Scope scope = ScopeOf(blow);
  scope.hit = &blow.hit;
  RunActions(engine, Redirect(scope, victim), action.arguments[kHitboxDo].actions);
  Cause cause = CauseOf(blow.context);
  Raise(engine, attacker, {.id = kHitSignal, .target = Engine::HandleOf(victim), .cause = &cause});
}

}  // namespace

void RunHitRound(Engine& engine) {
  for (Unit* attacker : TakeQueue(engine, Stage::kHits)) {
    for (Hitbox& hitbox : engine.Of<Hitbox>(*attacker)) {
      BillSourceOf(engine, *attacker, hitbox.context);
      NoteTouches(engine, hitbox);
      if (hitbox.touches != 0) ChooseBlows(engine, hitbox);
      if (!hitbox.clip || (hitbox.hits > 0 && hitbox.hits >= hitbox.max_hits)) {
        RemoveHitbox(engine, hitbox);
      }
    }
    // It has waited for its hits, to be dismissed.
    if (attacker->life == Life::kDespawned) Enqueue(engine, *attacker, Stage::kEvents);
  }
  std::vector<Blow>& blows = engine.instant.blows;
  for (const Blow& blow : blows) AwaitTurn(engine, *blow.attacker);
  for (const Blow& blow : blows) Strike(engine, blow);
  for (const Blow& blow : blows) PassTurn(engine, *blow.attacker);
  blows.clear();
}

}  // namespace tickgate
