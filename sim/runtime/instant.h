// What an instant keeps for itself. None of it is state: it is all blank between instants.
#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <vector>

#include "sim/pack/pack.h"
#include "sim/runtime/scope.h"

namespace tickgate {

// The parts of an instant. Each has a queue of the units that need it.
enum class Stage : uint8_t {
  kEvents,      // Cooldowns, timelines, trees, statuses, machines, waiting presses, despawning.
  kMachines,    // Noticing their conditions.
  kMotion,      // Clocks, speeds and legs.
  kHits,        // Hitboxes that may touch something.
  kSignals,     // `wall`, `landed` and `arrived`.
  kConditions,  // Guards and `until`.
  kAuras,
  kExpiries,  // Of waiting presses.
  kCount,
};

constexpr uint32_t BitOf(Stage stage) { return 1U << static_cast<uint32_t>(stage); }

// What the instant has done to one unit, and still owes it.
struct Pending {
  uint32_t queued = 0;   // A bit for each stage.
  uint32_t changes = 0;  // How often it has been changed.
  // The turns that it is still to take in the present step. Until then it is spared by others'
  // interrupts and forbids.
  uint32_t turns = 0;
  uint32_t machines_due = 0;  // A bit for each of its machines.
  uint32_t starts = 0;        // Of timelines, trees, statuses and the like.
  uint32_t plans = 0;         // Of legs.
  uint32_t round = 0;         // How many hits and stops led, one by one, to where it is.
  uint32_t probes = 0;
  Fixed shortfall;  // How far from its goal it has `arrived`.
  bool active = false;
  bool sampling = false;  // This instant is a sample, and it has something to look at.
  bool put_off = false;   // Something of its has been left for the next sample.
  bool spared = false;    // Another has changed it, and some of that waits for its turns to end.
  bool interrupted = false;
  bool despawn_waits = false;  // Another despawned it while it waited for a turn.
  bool retry_presses = false;
  bool bounds_moved = false;
  bool stale = false;        // Its live values are to be read again.
  bool had_turn = false;     // Its events have been looked at.
  bool events_held = false;  // They wait for its press to pass the gate.
  bool displaced = false;    // Its leg has ended, and wasn't simply standing where it is.
  bool in_wave = false;      // It takes a turn in the present round of events.
  bool needs_leg = false;
  bool follows = false;  // Its leg waits for those of the units that it follows.
  bool met_wall = false;
  bool bumped = false;  // It has met another with mass.
  bool landed = false;
  bool arrived = false;
  bool marked = false;  // For a pass over many units, which clears it again.
};

// A press on its way to the gate.
struct AddressedPress {
  Unit* unit = nullptr;
  Unit* payer = nullptr;
  Press press;
  Handle<Task> task;   // The branch that sent it.
  uint32_t order = 0;  // Of sending.
};

// The cancelling of one skill, which waits for its unit's turns to end.
struct Interruption {
  Unit* unit = nullptr;
  SkillId skill;
};

// A hit that has been found, and not yet applied.
struct Blow {
  Unit* attacker = nullptr;
  Unit* holder = nullptr;
  Unit* victim = nullptr;
  Touched* touched = nullptr;  // While it is being judged.
  ActionId action;
  uint32_t round = 0;
  Context context;
  Fixed rank;
  HitInfo hit;
};

// A unit that a query has found.
struct Candidate {
  Wide distance;  // Squared.
  Unit* unit = nullptr;
};

struct RunningHook {
  const Unit* unit = nullptr;
  const Hook* hook = nullptr;
};

// A live modifier that is about to be read again.
struct LiveModifier {
  const ModifierDef* definition = nullptr;
  Modifier* record = nullptr;
  const Context* context = nullptr;
  uint32_t rank = 0;  // Above that of all that it reads.
};

// Some of a unit's attributes, by their positions in its type.
using Columns = std::bitset<kMaxAttributesPerUnit>;

// A team's claim to the match.
struct Claim {
  const Unit* unit = nullptr;
  int32_t team = 0;       // The unit's when it made the claim.
  bool outright = false;  // By `win`, and not by its score.
};

struct TerrainChange {
  Box box;
  bool added = false;
};

// One of the units that push each other, while their legs are being bent.
struct ShoveMember {
  Unit* unit = nullptr;
  Body* body = nullptr;
  Vec2 step;
  Vec2 push;             // What the present round adds to that,
  uint32_t presses = 0;  // and from how many.
  bool held = false;     // Nothing moves it.
  bool walled = false;   // It has been pushed against a wall.
  bool bent = false;
};

// Two of those that touch, by their places in the list.
struct ShovePair {
  uint32_t a = 0;
  uint32_t b = 0;
  Vec2 way;       // From the first to the second, 1 long.
  Fixed parting;  // How much further apart their legs must end,
  Fixed lack;     // and how much of that is still to find.
};

struct Instant {
  Chunks<Pending> pending;  // By the unit's slot.
  std::vector<Unit*> active;
  uint32_t waiting_stages = 0;  // A bit for each queue that isn't empty.
  std::array<std::vector<Unit*>, static_cast<size_t>(Stage::kCount)> queues;
  std::array<std::vector<Unit*>, static_cast<size_t>(Stage::kCount)> batches;

  Unit* actor = nullptr;      // Whose turn it is.
  Unit* addressee = nullptr;  // Whose press is at the gate.
  Unit* payer = nullptr;      // The owner whose event began what is running.
  Unit* walled = nullptr;     // Whose `wall` is being raised.
  uint32_t depth = 0;         // Of actions within actions.
  uint64_t questions = 0;     // How many have been put to the server.

  std::vector<SeatInput> inputs;
  std::vector<AddressedPress> sent;
  std::vector<AddressedPress> at_gate;  // Those of `sent` that are passing it now.
  std::vector<Unit*> addressees;        // Of `inputs`.
  std::vector<Interruption> interruptions;
  std::vector<Blow> blows;
  std::vector<RunningHook> running_hooks;  // Those that don't reenter.
  std::vector<Unit*> stale;
  std::vector<LiveModifier> live_modifiers;
  std::vector<Columns> dependencies;
  std::vector<Unit*> handovers;  // Units that have another seat.
  std::vector<Value> items;      // A stack of the lists that expressions give.
  std::vector<Claim> claims;
  std::vector<Unit*> builders;  // Their walls are to be put where they now are.
  std::vector<TerrainChange> terrain_changes;
  std::vector<Capsule> near_walls;
  std::vector<Unit*> shovers;  // They have mass, and new legs that have yet to be bent.
  std::vector<ShoveMember> shove_members;
  std::vector<ShovePair> shove_pairs;
  std::vector<Unit*> found;           // A stack of searches' results.
  std::vector<Candidate> candidates;  // While they are being put in order.

  // Whether it owes nothing, and leaves nothing that the next instant could read.
  bool IsBlank() const {
    return waiting_stages == 0 && depth == 0 && actor == nullptr && addressee == nullptr &&
           inputs.empty() && sent.empty() && handovers.empty() && interruptions.empty() &&
           blows.empty() && running_hooks.empty() && builders.empty() && terrain_changes.empty() &&
           shovers.empty() && found.empty();
  }
};

}  // namespace tickgate
