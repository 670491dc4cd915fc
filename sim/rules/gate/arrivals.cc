#include "sim/rules/gate/arrivals.h"

#include <algorithm>
#include <tuple>

#include "sim/rules/expression/evaluate.h"
#include "sim/rules/gate/blocker.h"
#include "sim/rules/gate/gate.h"
#include "sim/rules/motion/space.h"
#include "sim/rules/motion/walk.h"
#include "sim/rules/schedule.h"
#include "sim/rules/tree/tree.h"
#include "sim/rules/unit/ownership.h"
#include "sim/runtime/meter.h"
#include "sim/runtime/queues.h"

namespace tickgate {
namespace {

Task* FindStandIn(Engine& engine, const Unit& unit) {
  return engine.FindIf<Task>(unit, [&](const Task& task) {
    return task.root == engine.pack[unit.type].stand_in && !task.skill && !task.parent;
  });
}

// Lets go of what the unit's last master held, and gives it to a player or to its stand-in.
void HandOver(Engine& engine, Unit& unit, bool present) {
  if (unit.life != Life::kAlive) return;
  const NodeId stand_in = engine.pack[unit.type].stand_in;
  Task* task = FindStandIn(engine, unit);
  BillOwnerOf(engine, unit);
  Enqueue(engine, unit, Stage::kEvents);
  if (task != nullptr) {
    CancelTask(engine, *task);
    std::erase_if(engine.instant.sent,
                  [&](const AddressedPress& sent) { return sent.unit == &unit; });
  }
  ReleaseEverything(engine, unit);
  BillOwnerOf(engine, unit);
  if (present || unit.walk.gait == Gait::kSteering) StopWalking(engine, unit);
  if (!present && stand_in) {
    StartTree(engine, unit, {.root = stand_in, .own = 1, .context = unit.context});
  }
  RunDueEvents(engine);
}

void ChangePresence(Engine& engine, const SeatInput& input) {
  Found units(engine);
  for (Unit& unit : engine.All<Unit>().Of(0)) {
    if (unit.seat == input.seat) units.Add(unit);
  }
  const bool present = input.kind == InputKind::kCame;
  NotePresence(engine, input.seat, present);
  units.ForEach([&](Unit& unit) {
    if (present == (FindStandIn(engine, unit) != nullptr)) HandOver(engine, unit, present);
  });
}

// Handing a unit over may bring about more of them.
void RunHandovers(Engine& engine) {
  std::vector<Unit*>& handovers = engine.instant.handovers;
  for (size_t i = 0; i < handovers.size(); ++i) {
    Unit& unit = *handovers[i];
    HandOver(engine, unit, !IsAway(engine, unit.seat));
  }
  handovers.clear();
}

// After the admin, seats go in the order of their lots, and one seat's inputs keep theirs.
void SortInputs(Engine& engine) {
  std::vector<SeatInput>& inputs = engine.instant.inputs;
  if (inputs.size() < 2) return;
  for (uint32_t i = 0; i < inputs.size(); ++i) inputs[i].serial = i;
  std::ranges::sort(inputs, {}, [&](const SeatInput& input) {
    const bool seated = input.seat != kAdminSeat;
    return std::tuple(seated, engine.LotOf(seated ? engine.seat_keys[input.seat.index] : 0),
                      input.serial);
  });
}

// Players come and go first, unless the grid has put one of their earlier messages in this instant.
void ChangeLeadingPresence(Engine& engine) {
  Seat has_sent;
  std::vector<SeatInput>& inputs = engine.instant.inputs;
  size_t kept = 0;
  for (const SeatInput& input : inputs) {
    if (input.kind == InputKind::kMessage) has_sent = input.seat;
    if (has_sent == input.seat) {
      inputs[kept++] = input;
    } else {
      ChangePresence(engine, input);
    }
  }
  inputs.resize(kept);
}

void HandleSeatMessage(Engine& engine, Unit& unit, Press press) {
  const MessageDef& message = engine.pack[press.message];
  // A unit that is gone is kept only for what already refers to it.
  if (FindReachable(engine, press.target) == nullptr) press.target = {};
  if (message.sequence.empty()) return HandleMessage(engine, {&unit, &unit, press});
  if (press.release != 0) return;
  ReportVerdict(engine, unit, message.name, Verdict::kDrop,
                {Reason::kSequence, message.name, message.place}, {});
}

// All that has come so far is one step, in which no unit is cut short by another's press.
void PassPresses(Engine& engine) {
  Instant& instant = engine.instant;
  instant.at_gate.clear();
  if (!instant.sent.empty()) instant.at_gate.assign(instant.sent.begin(), instant.sent.end());
  instant.sent.clear();
  if (instant.at_gate.size() > 1)
    std::ranges::sort(instant.at_gate, [&](const AddressedPress& a, const AddressedPress& b) {
      return a.unit != b.unit ? engine.GoesBefore(*a.unit, *b.unit) : a.order < b.order;
    });
  for (const AddressedPress& addressed : instant.at_gate) AwaitTurn(engine, *addressed.unit);
  instant.addressees.clear();
  for (const SeatInput& input : instant.inputs) {
    Unit* unit = input.kind == InputKind::kMessage
                     ? FindAddressee(engine, input.seat, input.addressee, input.press.message)
                     : nullptr;
    instant.addressees.push_back(unit);
    if (unit != nullptr) AwaitTurn(engine, *unit);
  }

  const auto take_turn = [&](Unit& unit, auto&& handle) {
    BeginTurn(engine, unit);
    handle();
    EndTurn(engine, unit);
    RunDueEvents(engine);
  };
  for (const AddressedPress& addressed : instant.at_gate) {
    take_turn(*addressed.unit, [&] { HandleMessage(engine, addressed); });
  }
  for (size_t i = 0; i < instant.inputs.size(); ++i) {
    const SeatInput& input = instant.inputs[i];
    if (Unit* unit = instant.addressees[i]) {
      take_turn(*unit, [&] { HandleSeatMessage(engine, *unit, input.press); });
    } else if (input.kind != InputKind::kMessage) {
      ChangePresence(engine, input);
    }
  }
  instant.inputs.clear();
}

}  // namespace

Unit* FindAddressee(Engine& engine, Seat seat, UnitHandle unit, MessageId message) {
  const Pack& pack = engine.pack;
  if (!pack.Has(message)) return nullptr;
  if (seat == kAdminSeat) return FindReachable(engine, unit);
  if (seat.index >= engine.setup.seats) return nullptr;
  Unit* found = FindReachable(engine, unit ? unit : FindHero(engine, seat));
  if (found == nullptr || found->seat != seat) return nullptr;
  const UnitType& type = pack[found->type];
  const bool allowed = engine.setup.any_message || !type.has_controls ||
                       Covers(type.controls, message, pack[message]);
  return allowed ? found : nullptr;
}

void AdmitInputs(Engine& engine, std::span<const SeatInput> inputs) {
  std::vector<SeatInput>& admitted = engine.instant.inputs;
  Pool<SeatInput>& waiting = engine.All<SeatInput>();
  for (SeatInput& input : waiting.Of(0)) {
    if (input.due > engine.now) break;
    if (HasSender(engine, input)) admitted.push_back(input);
    waiting.Remove(input);
  }
  const Flicks grid = engine.pack.match.input_grid;
  const bool on_grid = grid.count == 0 || engine.now.count % grid.count == 0;
  for (SeatInput input : inputs) {
    if (on_grid || waiting.size() >= kMaxCapacity || engine.world.header.serial == UINT32_MAX) {
      admitted.push_back(input);
      continue;
    }
    input.serial = engine.NewSerial();
    input.due = NextMultiple(engine.now, grid);
    waiting.Add(input);
  }
}

Flicks NextWaitingInput(Engine& engine) {
  const auto waiting = engine.All<SeatInput>().Of(0);
  return waiting.empty() ? kForever : (*waiting).due;
}

bool Send(Engine& engine, const Scope& scope, const Press& press) {
  const MessageDef& message = engine.pack[press.message];
  if (!MayStart(engine, *scope.self, message.name, message.place)) return false;
  std::vector<AddressedPress>& sent = engine.instant.sent;
  const uint32_t order = sent.empty() ? 0 : sent.back().order + 1;
  sent.push_back({scope.self, &engine.Payer(), press, scope.task, order});
  return true;
}

void RunGate(Engine& engine) {
  SortInputs(engine);
  const auto is_presence = [](const SeatInput& input) { return input.kind != InputKind::kMessage; };
  if (std::ranges::any_of(engine.instant.inputs, is_presence)) ChangeLeadingPresence(engine);
  while (HasArrivals(engine)) {
    RunHandovers(engine);
    PassPresses(engine);
  }
}

}  // namespace tickgate
