#include "sim/rules/combat/status.h"

#include <algorithm>

#include "sim/rules/combat/applications.h"
#include "sim/rules/expression/evaluate.h"
#include "sim/rules/schedule.h"
#include "sim/rules/timeline/lasting.h"
#include "sim/rules/timeline/timeline.h"
#include "sim/rules/timeline/undo.h"
#include "sim/rules/tree/skill.h"
#include "sim/rules/tree/slots.h"
#include "sim/rules/unit/change.h"
#include "sim/rules/unit/ownership.h"
#include "sim/rules/unit/signals.h"
#include "sim/rules/unit/traits.h"
#include "sim/runtime/meter.h"

namespace tickgate {
namespace {

void EmitStacks(Engine& engine, const Status& status, int32_t stacks) {
  engine.Emit(engine.UnitOf(status), status.context.skill,
              {.kind = EventKind::kStatus,
               .other = status.context.source,
               .name = engine.pack[status.status].name,
               .amount = Fixed::FromInt(stacks)});
}

int32_t CapStacks(const StatusDef& def, int64_t stacks) {
  const int64_t most =
      def.max_stacks == 0 ? INT32_MAX : std::min<int64_t>(def.max_stacks, INT32_MAX);
  return static_cast<int32_t>(std::min(stacks, most));
}

void Renew(Engine& engine, const Scope& scope, Status& status, int32_t stacks, Flicks duration) {
  const StatusDef& def = engine.pack[status.status];
  const Flicks ends = Later(ClockNow(engine, status), duration);
  bool acts = true;
  if (def.stacking == Stacking::kExtend || ends >= LastEndOf(engine, status)) {
    status.renewed = ClockNow(engine, status);
  }
  if (def.stacking == Stacking::kRefresh) {
    acts = AddApplication(engine, scope, status, ends, {});
  } else if (def.stacking == Stacking::kExtend) {
    LetAct(engine, status, AppliedContext(engine, scope, status.context.board),
           Later(status.ends, duration), {});
  } else {
    LetAct(engine, status, AppliedContext(engine, scope, status.context.board),
           std::max(status.ends, ends), {});
    status.stacks = CapStacks(def, int64_t{status.stacks} + stacks);
  }
  EmitStacks(engine, status, status.stacks);
  if (acts) {
    RegrantModifiers(engine, status,
                     def.stacking == Stacking::kStack ? Bonuses::kStaySpent : Bonuses::kFresh);
  }
  if (def.interrupt) CancelSkills(engine, *scope.self);
}

Handle<Status> Begin(Engine& engine, const Scope& scope, const StatusOffer& offer,
                     Flicks duration) {
  Unit& unit = *scope.self;
  const StatusDef& def = engine.pack[offer.status];
  Context context = AppliedContext(engine, scope, engine.NewSerial());
  context.status = offer.status;
  Changing(engine, unit);
  const Status* status =
      engine.Add(unit, Status{.status = offer.status,
                              .stacks = CapStacks(def, offer.stacks),
                              .lifetime = offer.lifetime,
                              .forbids_later = Spare(engine, unit) ? 1U : 0U,
                              .cover = offer.cover,
                              .ends = Later(engine.ClockNow(unit, def.counted), duration),
                              .renewed = engine.ClockNow(unit, def.counted),
                              .context = context});
  if (status == nullptr) return {};
  const Handle<Status> handle = Engine::HandleOf(*status);
  if (!offer.cover) RecordCreation(engine, scope.run, unit, handle.serial);
  EmitStacks(engine, *status, status->stacks);
  GiveAllegiance(engine, *status);
  if (def.timeline) Play(engine, unit, def.timeline, context, handle.serial);
  GiveTraits(engine, unit, def.traits, handle.serial, context);
  if (!def.slots.empty()) FollowLoans(engine, unit, def);
  if (def.interrupt) CancelSkills(engine, unit);
  return handle;
}

// For how much longer the scope's clip stays open, if its pace stays as it is.
Flicks RestOfClip(Engine& engine, const Scope& scope) {
  if (engine.Find(scope.clip) == nullptr) return kForever;
  const Flicks exit = PlayingOf(engine, scope.clip).ExitTime();
  return exit == kForever ? kForever : std::clamp(exit - engine.now, Flicks{}, kMaxFlicks);
}

// Lets the unit's hooks refuse it, or change its time. A clip's can only be shortened.
bool IsAccepted(Engine& engine, const Scope& scope, const StatusOffer& offer, Flicks& duration) {
  const SignalId before = engine.pack.SignalOf(LaterSignal::kBeforeStatus);
  if (!before || offer.lifetime > Lifetime::kWhileOpen) return true;
  const bool held = offer.lifetime == Lifetime::kWhileOpen;
  const Flicks offered = held ? RestOfClip(engine, scope) : duration;
  Flicks time = offered;
  const bool accepted = Offer(engine, *scope.self, {before, ApplierOf(engine, scope)},
                              {scope.context.skill, offer.status}, time);
  if (!held || time < offered) duration = time;
  return accepted && (time.count != 0 || offered.count == 0);
}

template <typename Test>
bool DispelIf(Engine& engine, Unit& unit, std::optional<int32_t> stacks, Test&& test) {
  bool found = false;
  engine.ForEach<Status>(unit, [&](Status& status) {
    if (status.lifetime > Lifetime::kWhileOpen || !test(status)) return;
    found = true;
    if (!stacks || *stacks >= status.stacks) return EndStatus(engine, status);
    if (*stacks <= 0) return;
    Changing(engine, unit);
    status.stacks -= *stacks;
    EmitStacks(engine, status, status.stacks);
    RegrantModifiers(engine, status, Bonuses::kStaySpent);
  });
  return found;
}

}  // namespace

bool IsImmune(Engine& engine, const Unit& unit, StatusId status) {
  const std::vector<TagId>& tags = engine.pack[engine.pack[status].traits].tags;
  return AnyTraits(engine, unit, [&](const Traits& traits, const Giver&) {
    return std::ranges::any_of(traits.immune,
                               [&](TagId tag) { return tag == kAllTag || Contains(tags, tag); });
  });
}

Handle<Status> ApplyStatus(Engine& engine, const Scope& scope, const StatusOffer& offer) {
  Unit& unit = *scope.self;
  const StatusDef& def = engine.pack[offer.status];
  const bool passive = offer.lifetime == Lifetime::kWhileEquipped;
  if (offer.stacks <= 0 || (!passive && IsImmune(engine, unit, offer.status))) return {};
  if (!MayStart(engine, unit, def.name, def.place)) return {};
  Flicks duration = kForever;
  if (offer.lifetime == Lifetime::kTimed && (offer.duration || def.timed)) {
    Scope own = scope;
    own.as_status = true;
    duration = offer.duration ? *offer.duration : EvaluateDuration(engine, own, def.duration);
  }
  if (!IsAccepted(engine, scope, offer, duration)) return {};
  const UnitHandle source = ApplierOf(engine, scope);
  const auto is_same = [&](const Status& status) {
    return status.status == offer.status && status.lifetime == offer.lifetime &&
           status.lifetime != Lifetime::kWhileOpen && !passive &&
           (!def.per_source || status.context.source == source);
  };
  Status* same = engine.FindIf<Status>(unit, is_same);
  if (same == nullptr) return Begin(engine, scope, offer, duration);
  const Handle<Status> handle = Engine::HandleOf(*same);
  if (offer.cover) {
    if (AddApplication(engine, scope, *same, kForever, offer.cover)) {
      RegrantModifiers(engine, *same, Bonuses::kStaySpent);
    }
    return handle;
  }
  if (def.stacking == Stacking::kIgnore) return handle;
  if (def.stacking != Stacking::kReplace && def.stacking != Stacking::kSeparate) {
    Renew(engine, scope, *same, offer.stacks, duration);
    return handle;
  }
  const uint32_t most = def.stacking == Stacking::kReplace ? 1 : def.max_stacks;
  const auto is_full = [&] {
    uint32_t copies = 0;
    for (const Status& status : engine.Of<Status>(unit)) copies += is_same(status) ? 1 : 0;
    return most != 0 && copies >= most;
  };
  if (is_full()) EndStatus(engine, *same);
  // An `end` hook may have given it again, and that one is the newer.
  if (is_full()) return Engine::HandleOf(*engine.FindIf<Status>(unit, is_same));
  return Begin(engine, scope, offer, duration);
}

bool Dispel(Engine& engine, Unit& unit, TagId tag, std::optional<int32_t> stacks) {
  return DispelIf(engine, unit, stacks, [&](const Status& status) {
    return tag == kAllTag || Contains(engine.pack[engine.pack[status.status].traits].tags, tag);
  });
}

bool Dispel(Engine& engine, Unit& unit, StatusId status, std::optional<int32_t> stacks) {
  return DispelIf(engine, unit, stacks, [&](const Status& had) { return had.status == status; });
}

void SetLevel(Engine& engine, Status& status, int32_t level) {
  Context context = status.context;
  context.level = level;
  LetAct(engine, status, context, status.ends, status.cover);
  RegrantModifiers(engine, status, Bonuses::kStaySpent);
}

void ExpireStatus(Engine& engine, Status& status) {
  if (Promote(engine, status)) return;
  const Handle<Status> handle = Engine::HandleOf(status);
  RunHooks(engine, engine.UnitOf(status), engine.pack[status.status].traits, status.context,
           {kExpireSignal});
  // A hook may have ended it, or given it more time.
  if (engine.Find(handle) != nullptr && status.ends <= ClockNow(engine, status))
    EndStatus(engine, status);
}

void EndStatus(Engine& engine, Status& status) {
  Unit& unit = engine.UnitOf(status);
  const Status ended = status;
  Changing(engine, unit);
  engine.Remove(status);
  TakeAllegiance(engine, ended);
  engine.RemoveIf<Application>(
      unit, [&](const Application& behind) { return behind.status.serial == ended.serial; });
  engine.ForEach<Run>(unit, [&](Run& run) {
    if (run.status == ended.serial) StopRun(engine, run, StopMode::kCancel);
  });
  EmitStacks(engine, ended, 0);
  const StatusDef& def = engine.pack[ended.status];
  if (!def.slots.empty()) FollowLoans(engine, unit, def);
  TakeTraits(engine, unit, def.traits, ended.serial, ended.context);
}

void EndHeldStatus(Engine& engine, Handle<Status> handle) {
  Status* status = engine.Find(handle);
  if (status == nullptr) return;
  // One held status can end another's clip, which holds a third. Past the limit, the schedule does.
  if (engine.instant.depth >= kMaxNesting) {
    status->ends = {};
    return Enqueue(engine, engine.UnitOf(*status), Stage::kEvents);
  }
  const Nesting nesting(engine);
  EndStatus(engine, *status);
}

void Uncover(Engine& engine, Status& status, Handle<Cover> cover) {
  engine.RemoveIf<Application>(engine.UnitOf(status),
                               [&](const Application& behind) { return behind.cover == cover; });
  if (status.cover == cover && !Promote(engine, status)) EndStatus(engine, status);
}

}  // namespace tickgate
