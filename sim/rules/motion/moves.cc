#include "sim/rules/motion/moves.h"

#include <algorithm>
#include <utility>

#include "sim/rules/motion/drives.h"
#include "sim/rules/motion/physique.h"
#include "sim/rules/motion/position.h"
#include "sim/rules/timeline/lasting.h"
#include "sim/rules/timeline/undo.h"
#include "sim/rules/unit/change.h"

namespace tickgate {
namespace {

Vec2 ShareAt(const Move& move, const Playing& playing, Flicks played) {
  return Share(move.total, played.count, playing.length().count);
}

}  // namespace

bool StartMove(Engine& engine, const Scope& scope, Vec2 step, Fixed height, bool slides) {
  if (height.raw != 0 && engine.pack.has_bodies) {
    Changing(engine, *scope.self);
    BodyFor(engine, *scope.self);
  }
  const Move move{.total = step, .height = height, .slide = slides ? Slide::kYes : Slide::kNo};
  return StartDrive(engine, scope, move) != nullptr;
}

std::optional<Stretch> StretchOf(Engine& engine, Move& move) {
  const Playing playing = PlayingOf(engine, move.clip);
  if (std::exchange(move.suspended, 0) != 0) move.given = ShareAt(move, playing, playing.Played());
  const Flicks exit = playing.ExitTime();
  if (exit <= engine.now || exit == kForever) return std::nullopt;
  const Vec2 way = ShareAt(move, playing, playing.PlayedAtExit()) - move.given;
  // No step is longer than from one edge of the world to the other.
  const Vec2 half = Share(way, 1, 2);
  return Stretch{half == ClampToWorld(half) ? way : ClampToWorld(way), exit - engine.now};
}

bool SlideMoves(Engine& engine, Unit& unit) {
  bool any = false;
  for (Move& move : engine.Of<Move>(unit)) {
    if (move.slide == Slide::kNo) continue;
    const std::optional<Collision> wall = FindPressedWall(engine, unit, kMoves, move.step);
    if (!wall) continue;
    if (std::exchange(move.slide, Slide::kHasMetWall) == Slide::kYes) {
      MeetWall(engine, unit, wall->outward);
    }
    move.step = SlideAlongWalls(engine, unit, kMoves, move.step);
    move.suspended = 1;
    any = true;
  }
  return any;
}

void SkipMoves(Engine& engine, const Run& run) {
  Unit& unit = engine.UnitOf(run);
  const Handle<Run> handle = Engine::HandleOf(run);
  RemoveDrives<Move>(engine, unit, [&](Move& move) {
    if (RunOf(engine, move) != handle) return false;
    const Playing playing = PlayingOf(engine, move.clip);
    const Vec2 step = ClampToWorld(ShareAt(move, playing, playing.Played()) - move.given);
    move.given = move.given + step;
    if (move.height.raw == 0 && move.slide == Slide::kNo) {
      return step != Vec2{} && !ShoveForRun(engine, run, step);
    }
    RecordMove(engine, handle, unit,
               move.height.raw == 0 ? ShoveAlongWalls(engine, unit, step)
                                    : PutAt(engine, unit, engine.PositionOf(unit) + step));
    return false;
  });
}

bool IsInArc(Engine& engine, const Unit& unit) {
  return HasDrive<Move>(engine, unit, [](const Move& move) { return move.height.raw != 0; });
}

Flicks EndOfArcs(Engine& engine, const Unit& unit) {
  Flicks end = kForever;
  for (const Move& move : engine.Of<Move>(unit)) {
    const Flicks exit = move.height.raw != 0 ? PlayingOf(engine, move.clip).ExitTime() : kForever;
    if (exit > engine.now) end = std::min(end, exit);
  }
  return end;
}

Fixed ArcsAt(Engine& engine, const Unit& unit, Flicks time) {
  Fixed height;
  for (const Move& move : engine.Of<Move>(unit)) {
    if (move.height.raw == 0) continue;
    const Playing playing = PlayingOf(engine, move.clip);
    Flicks played = playing.Played();
    if (const Flicks exit = playing.ExitTime(); exit > engine.now && exit != kForever) {
      const Flicks rest = playing.PlayedAtExit() - played;
      played =
          played + Flicks{MulDiv(rest.count, (time - engine.now).count, (exit - engine.now).count)};
    }
    const Fixed part = std::min(Share(kFixedOne, played.count, playing.length().count), kFixedOne);
    height = height + move.height * Fixed::FromInt(4) * part * (kFixedOne - part);
  }
  return height;
}

}  // namespace tickgate
