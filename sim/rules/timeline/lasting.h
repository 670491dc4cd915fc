// What all that lasts while a clip is open has in common: how far it has played, and its end.
#pragma once

#include "sim/runtime/engine.h"

namespace tickgate {

// An open clip, and the pace at which it plays.
class Playing {
 public:
  Playing(Engine& engine, const OpenClip& open)
      : engine_(engine), open_(open), run_(engine.Get(open.run)) {}

  const Run& run() const { return run_; }
  Flicks length() const { return engine_.pack[open_.clip].length; }

  // For how long it has played. Jumps within it can make that more than its length.
  Flicks Played() const;
  // The same at its exit, and the match's time of that, if the pace stays as it is.
  Flicks PlayedAtExit() const { return ExitOffset() - open_.origin; }
  Flicks ExitTime() const;
  // How many seconds it plays in one of the match's.
  Fixed Pace() const;

  // What its action runs with.
  Scope scope() const;

 private:
  Flicks ExitOffset() const;
  bool FollowsUnitsClock() const;

  Engine& engine_;
  const OpenClip& open_;
  const Run& run_;
};

// What lasts is removed before its clip is, so the handle is good.
inline Playing PlayingOf(Engine& engine, Handle<OpenClip> clip) {
  return {engine, engine.Get(clip)};
}

// Ties `record` to the scope's clip. Null if that has closed, or there is no room.
template <typename T>
T* StartLasting(Engine& engine, const Scope& scope, T record) {
  const OpenClip* open = engine.Find(scope.clip);
  if (open == nullptr) return nullptr;
  record.clip = scope.clip;
  return engine.Add(engine.UnitOf(*open), record);
}

// For a clip that is about to close: ends all that lasts with it but its holds. It runs no content.
void EndLasting(Engine& engine, const OpenClip& open);
void ReleaseHolds(Engine& engine, const Unit& unit, Handle<OpenClip> clip);

}  // namespace tickgate
