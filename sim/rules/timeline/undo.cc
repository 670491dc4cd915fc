#include "sim/rules/timeline/undo.h"

#include "sim/rules/combat/status.h"
#include "sim/rules/expression/evaluate.h"
#include "sim/rules/motion/position.h"
#include "sim/rules/unit/attributes.h"
#include "sim/rules/unit/life.h"
#include "sim/runtime/meter.h"

namespace tickgate {
namespace {

const Run* FindRewindable(Engine& engine, Handle<Run> handle) {
  const Run* run = engine.Find(handle);
  return run != nullptr && engine.pack[run->timeline].rewindable ? run : nullptr;
}

void Record(Engine& engine, Handle<Run> handle, const Unit& unit, AttributeId attribute,
            Vec2 amount) {
  const Run* run = FindRewindable(engine, handle);
  if (run == nullptr || run->unit != Engine::SlotOf(unit) || amount == Vec2{}) return;
  Change* change = engine.FindIf<Change>(unit, [&](const Change& known) {
    return known.run == run->serial && known.attribute == attribute;
  });
  if (change == nullptr) {
    change = engine.Add(unit, Change{.run = run->serial, .attribute = attribute});
  }
  if (change != nullptr) change->amount = change->amount + amount;
}

Status* FindCreatedStatus(Engine& engine, const Unit& subject, const Creation& creation) {
  return engine.FindIf<Status>(
      subject, [&](const Status& status) { return status.serial == creation.status; });
}

bool StillExists(Engine& engine, const Creation& creation) {
  const Unit* subject = FindReachable(engine, creation.subject);
  return subject != nullptr &&
         (creation.status == 0 || FindCreatedStatus(engine, *subject, creation) != nullptr);
}

}  // namespace

void RecordChange(Engine& engine, Handle<Run> run, const Unit& unit, AttributeId attribute,
                  Fixed amount) {
  if (attribute) Record(engine, run, unit, attribute, {amount, {}});
}

void RecordMove(Engine& engine, Handle<Run> run, const Unit& unit, Vec2 step) {
  Record(engine, run, unit, {}, step);
}

void RecordCreation(Engine& engine, Handle<Run> handle, const Unit& subject, uint32_t status) {
  const Run* run = FindRewindable(engine, handle);
  if (run == nullptr) return;
  const Unit& maker = engine.UnitOf(*run);
  ChargeLooks(engine, engine.All<Creation>().CountOf(run->unit));
  engine.RemoveIf<Creation>(maker,
                            [&](const Creation& made) { return !StillExists(engine, made); });
  engine.Add(maker,
             Creation{.run = run->serial, .status = status, .subject = Engine::HandleOf(subject)});
}

void UndoChanges(Engine& engine, const Run& run) {
  Unit& unit = engine.UnitOf(run);
  engine.ForEach<Change>(unit, [&](const Change& change) {
    if (change.run != run.serial) return;
    if (change.attribute) {
      WriteBase(engine, unit, change.attribute,
                ReadBase(engine, unit, change.attribute) - change.amount.x);
    } else {
      AsTeleport(unit, Teleport(engine, unit, engine.PositionOf(unit) - change.amount));
    }
  });
  for (const Change& change : engine.Of<Change>(unit)) {
    if (change.run == run.serial) KeepInBounds(engine, unit, change.attribute);
  }
  engine.ForEach<Creation>(unit, [&](const Creation& creation) {
    if (creation.run != run.serial || !StillExists(engine, creation)) return;
    Unit& subject = engine.Get(creation.subject);
    if (creation.status == 0) return Despawn(engine, subject);
    EndStatus(engine, *FindCreatedStatus(engine, subject, creation));
  });
}

void KeepChanges(Engine& engine, const Run& run) {
  const auto is_its = [&](const auto& record) { return record.run == run.serial; };
  engine.RemoveIf<Change>(engine.UnitOf(run), is_its);
  engine.RemoveIf<Creation>(engine.UnitOf(run), is_its);
}

}  // namespace tickgate
