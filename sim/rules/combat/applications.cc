#include "sim/rules/combat/applications.h"

#include <algorithm>

#include "sim/rules/unit/change.h"
#include "sim/rules/unit/ownership.h"
#include "sim/rules/unit/variables.h"
#include "sim/runtime/meter.h"

namespace tickgate {
namespace {

// Keeps an application for when those before it have ended.
void PutBehind(Engine& engine, const Status& status, const Context& context, Flicks ends,
               Handle<Cover> cover) {
  ChargeLooks(engine, engine.All<Application>().CountOf(status.unit));
  engine.Add(
      engine.UnitOf(status),
      Application{
          .status = Engine::HandleOf(status), .cover = cover, .ends = ends, .context = context});
}

}  // namespace

UnitHandle ApplierOf(Engine& engine, const Scope& scope) {
  const Unit* source = engine.Find(scope.context.source);
  return source != nullptr ? source->owner : scope.context.source;
}

Flicks ClockNow(Engine& engine, const Status& status) {
  return engine.ClockNow(engine.UnitOf(status), engine.pack[status.status].counted);
}

void RegrantModifiers(Engine& engine, const Status& status, Bonuses bonuses) {
  GrantModifiers(engine, ScopeOf(engine.UnitOf(status), status.context),
                 engine.pack[engine.pack[status.status].traits], status.serial, bonuses);
}

Context AppliedContext(Engine& engine, const Scope& scope, uint32_t board) {
  Context context = scope.context;
  context.source = ApplierOf(engine, scope);
  context.board = board;
  ApplyVariables(engine, scope, board);
  return context;
}

void LetAct(Engine& engine, Status& status, const Context& context, Flicks ends,
            Handle<Cover> cover) {
  Unit& unit = engine.UnitOf(status);
  Changing(engine, unit);
  status.ends = ends;
  status.cover = cover;
  const auto adopt = [&](Context& older) {
    older.source = context.source;
    older.level = context.level;
    older.skill = context.skill;
  };
  adopt(status.context);
  for (Run& run : engine.Of<Run>(unit)) {
    if (run.status == status.serial) adopt(run.context);
  }
  GiveAllegiance(engine, status);
}

bool Promote(Engine& engine, Status& status) {
  Unit& unit = engine.UnitOf(status);
  Application* best = nullptr;
  for (Application& application : engine.Of<Application>(unit)) {
    if (application.status.serial != status.serial) continue;
    if (application.ends <= ClockNow(engine, status)) {
      engine.Remove(application);
    } else if (best == nullptr || application.context.level >= best->context.level) {
      best = &application;
    }
  }
  if (best == nullptr) return false;
  PassAppliedVariables(engine, unit, best->context.board, status.context.board);
  LetAct(engine, status, best->context, best->ends, best->cover);
  engine.Remove(*best);
  RegrantModifiers(engine, status, Bonuses::kStaySpent);
  return true;
}

// An application that a stronger or a newer one outlasts could never act, and isn't kept. An aura's
// has no known end, and always is.
bool AddApplication(Engine& engine, const Scope& scope, Status& status, Flicks ends,
                    Handle<Cover> cover) {
  Unit& unit = *scope.self;
  const int32_t level = scope.context.level;
  const bool ran_out = status.ends <= ClockNow(engine, status) && !Promote(engine, status);
  const auto is_behind = [&](const Application& other) {
    return !cover && other.status.serial == status.serial;
  };
  engine.RemoveIf<Application>(unit, [&](const Application& other) {
    return is_behind(other) && other.context.level <= level && other.ends <= ends;
  });
  if (ran_out || level >= status.context.level) {
    if (cover || status.ends > ends) {
      Context outgoing = status.context;
      outgoing.board = engine.NewSerial();
      PassAppliedVariables(engine, unit, status.context.board, outgoing.board);
      PutBehind(engine, status, outgoing, status.ends, status.cover);
    }
    LetAct(engine, status, AppliedContext(engine, scope, status.context.board), ends, cover);
    return true;
  }
  const auto outlasts = [&](const Application& other) {
    return is_behind(other) && other.context.level > level && other.ends >= ends;
  };
  if (cover || (ends > status.ends && engine.FindIf<Application>(unit, outlasts) == nullptr)) {
    PutBehind(engine, status, AppliedContext(engine, scope, engine.NewSerial()), ends, cover);
  }
  return false;
}

Flicks LastEndOf(Engine& engine, const Status& status) {
  Flicks last = status.ends;
  for (const Application& behind : engine.Of<Application>(engine.UnitOf(status))) {
    if (behind.status.serial == status.serial) last = std::max(last, behind.ends);
  }
  return last;
}

Flicks TimeUntil(Engine& engine, const Status& status, Flicks end) {
  return end == kForever ? kForever
                         : std::clamp(end - ClockNow(engine, status), Flicks{}, kMaxFlicks);
}

}  // namespace tickgate
