// What `move`, `chase` and `attach` have in common. Each drives a unit while its clip is open.
#pragma once

#include <type_traits>

#include "sim/rules/motion/position.h"
#include "sim/rules/timeline/lasting.h"
#include "sim/runtime/engine.h"

namespace tickgate {

Handle<Run> RunOf(Engine& engine, const auto& drive) { return engine.Get(drive.clip).run; }

template <typename T, typename Test>
bool HasDrive(Engine& engine, const Unit& unit, Test&& test) {
  return engine.FindIf<T>(unit, test) != nullptr;
}

// The leg ends first, since the new drive has no part in it.
template <typename T>
T* StartDrive(Engine& engine, const Scope& scope, const T& drive) {
  EndLeg(engine, *scope.self);
  return StartLasting(engine, scope, drive);
}

template <typename T>
void RemoveDrive(Engine& engine, T& drive) {
  if constexpr (!std::is_same_v<T, Move>) {
    if (Follower* following = engine.Find(drive.following)) engine.Remove(*following);
  }
  engine.Remove(drive);
}

template <typename T, typename Test>
bool RemoveDrives(Engine& engine, const Unit& unit, Test&& test) {
  bool any = false;
  for (T& drive : engine.Of<T>(unit)) {
    if (!test(drive)) continue;
    RemoveDrive(engine, drive);
    any = true;
  }
  return any;
}

// Whether anything but walking moves it in the plane.
bool IsDriven(Engine& engine, const Unit& unit);

// For a clip that is about to close.
void EndDrives(Engine& engine, const OpenClip& open);
// Comes before a run is held, is resumed or jumps.
void OnPaceChanging(Engine& engine, const Run& run);
// Moves the run's unit at once, so that rewinding can undo it. False if a wall stopped it.
bool ShoveForRun(Engine& engine, const Run& run, Vec2 step);

// For a leg that ends at `here`: notes how much of it each drive has done.
void CreditDrives(Engine& engine, const Unit& unit, Vec2 here);

// Ends the drives whose steps lead into a wall that the unit touches, and turns its velocity along
// that. Says whether there were any.
bool StopDrivesAtWalls(Engine& engine, Unit& unit);

}  // namespace tickgate
