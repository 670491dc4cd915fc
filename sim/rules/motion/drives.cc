#include "sim/rules/motion/drives.h"

#include "sim/rules/motion/flight.h"
#include "sim/rules/motion/following.h"
#include "sim/rules/motion/glide.h"
#include "sim/rules/motion/physique.h"
#include "sim/rules/motion/position.h"
#include "sim/rules/timeline/undo.h"

namespace tickgate {
namespace {

template <typename Test>
bool HasAnyDrive(Engine& engine, const Unit& unit, Test&& test) {
  return HasDrive<Move>(engine, unit, test) || HasDrive<Chase>(engine, unit, test) ||
         HasDrive<Attachment>(engine, unit, test);
}

}  // namespace

void EndDrives(Engine& engine, const OpenClip& open) {
  Unit& unit = engine.UnitOf(open);
  const auto is_its = [&](const auto& drive) { return drive.clip == Engine::HandleOf(open); };
  if (!HasAnyDrive(engine, unit, is_its)) return;
  EndLeg(engine, unit);
  const Move* move = engine.FindIf<Move>(unit, is_its);
  const bool was_arc = move != nullptr && move->height.raw != 0;
  RemoveDrives<Move>(engine, unit, is_its);
  RemoveDrives<Chase>(engine, unit, is_its);
  if (RemoveDrives<Attachment>(engine, unit, is_its) || was_arc) {
    // It may have come down inside a wall.
    RecordMove(engine, open.run, unit, Teleport(engine, unit, engine.PositionOf(unit)));
  }
  if (was_arc && engine.pack.has_bodies && !IsAirborne(engine, unit)) Land(engine, unit);
}

void OnPaceChanging(Engine& engine, const Run& run) {
  Unit& unit = engine.UnitOf(run);
  const auto is_its = [&](const auto& drive) { return RunOf(engine, drive).serial == run.serial; };
  if (HasAnyDrive(engine, unit, is_its)) EndLeg(engine, unit);
}

bool ShoveForRun(Engine& engine, const Run& run, Vec2 step) {
  Unit& unit = engine.UnitOf(run);
  const Vec2 moved = Shove(engine, unit, step);
  RecordMove(engine, Engine::HandleOf(run), unit, moved);
  return moved == step;
}

bool IsDriven(Engine& engine, const Unit& unit) {
  if (engine.Has<Move>(unit) || engine.Has<Chase>(unit) || engine.Has<Attachment>(unit))
    return true;
  const Body* body = FindBody(engine, unit);
  return body != nullptr && IsGliding(*body);
}

void CreditDrives(Engine& engine, const Unit& unit, Vec2 here) {
  for (Move& move : engine.Of<Move>(unit)) {
    const Vec2 part = unit.leg.PartOf(move.step, engine.now);
    move.given = move.given + part;
    RecordMove(engine, RunOf(engine, move), unit, part);
  }
  for (const Chase& chase : engine.Of<Chase>(unit)) {
    RecordMove(engine, RunOf(engine, chase), unit, unit.leg.PartOf(chase.step, engine.now));
  }
  if (Body* body = FindBody(engine, unit)) {
    body->glide.given = body->glide.given + unit.leg.PartOf(body->glide.step, engine.now);
  }
  if (const Attachment* attachment = FindAttachment(engine, unit)) {
    RecordMove(engine, RunOf(engine, *attachment), unit, here - unit.leg.start);
  }
}

bool StopDrivesAtWalls(Engine& engine, Unit& unit) {
  const auto presses = [&](const auto& drive) {
    const std::optional<Collision> wall = FindPressedWall(engine, unit, kMoves, drive.step);
    if (wall) MeetWall(engine, unit, wall->outward);
    return wall.has_value();
  };
  const bool moved = RemoveDrives<Move>(
      engine, unit, [&](const Move& move) { return move.slide == Slide::kNo && presses(move); });
  const bool chased = RemoveDrives<Chase>(engine, unit, presses);
  Body* body = FindBody(engine, unit);
  return (body != nullptr && DeflectGlide(engine, unit, *body)) || moved || chased;
}

}  // namespace tickgate
