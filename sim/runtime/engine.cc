#include "sim/runtime/engine.h"

#include <array>
#include <utility>

namespace tickgate {

Engine::Engine(std::shared_ptr<const Pack> shared_pack, Setup match_setup, Side peer)
    : owned_pack(std::move(shared_pack)),
      pack(*owned_pack),
      setup(std::move(match_setup)),
      limits(CeilingsFor(pack, setup.seats)),
      side(peer),
      indexes{.standing = BoxIndex(pack.cell_size),
              .moving = BoxIndex(pack.cell_size),
              .ghosts = BoxIndex(pack.cell_size),
              .hitboxes = BoxIndex(pack.cell_size),
              .eyes = BoxIndex(pack.cell_size),
              .terrain = Terrain(*pack.map, pack.cell_size)},
      next_sample(pack.resolution),
      conditions(pack.conditions.size()) {}

uint32_t Engine::NewSerial() {
  uint32_t& serial = world.header.serial;
  return serial == UINT32_MAX ? serial : ++serial;
}

Identity Engine::IdentityOf(const Unit& unit) {
  const Unit& owner = OwnerOf(unit);
  return {IdOf(unit), IdOf(owner), pack[unit.type].name, unit.seat ? unit.seat : owner.seat,
          unit.team};
}

Event Engine::EventOf(const Unit* unit, const Happening& what, SkillId skill) {
  Event event{.kind = what.kind,
              .frame = audience.frame,
              .time = ToTime(now, setup.hz),
              .other = what.other,
              .name = what.name,
              .timeline = what.timeline,
              .by = what.by,
              .part = what.part,
              .verdict = what.verdict,
              .reason = what.reason,
              .amount = what.amount,
              .place = what.place,
              .lethal = what.lethal,
              .blocker = what.blocker};
  if (skill) event.skill = pack[skill].name;
  if (unit != nullptr) {
    event.unit = HandleOf(*unit);
    event.who = IdentityOf(*unit);
    event.point = event.position = PositionOf(*unit);
  }
  if (const Unit* other = Find(what.other)) {
    event.other_who = IdentityOf(*other);
    event.point = PositionOf(*other);
  }
  return event;
}

void Engine::Tell(const Unit* unit, const Happening& what, SkillId skill) {
  audience.events->OnEvent(EventOf(unit, what, skill));
}

void Engine::ReportFull(const Unit& unit, const RecordKind& kind) {
  std::string_view name = kind.name;
  for (const auto& capacity : kCapacities) {
    if (capacity.field == kind.limit) name = capacity.key;
  }
  Emit(unit, {.kind = EventKind::kFull, .name = name});
}

void Engine::SetTime(Flicks time) {
  world.header.now = time;
  if (time >= next_sample || time + pack.resolution < next_sample) {
    next_sample = NextMultiple(time, pack.resolution);
  }
  draw_ = Scramble(setup.seed + Scramble(static_cast<uint64_t>(time.count)));
  ++revision;
}

void Engine::SortSeveral(std::span<Unit*> units) const {
  constexpr size_t kMostToInsert = 64;
  if (units.size() > kMostToInsert) {
    std::ranges::sort(units, [&](const Unit* a, const Unit* b) { return GoesBefore(*a, *b); });
    return;
  }
  // Each lot is drawn once, and a stage often gets its units in order from the one before.
  std::array<uint64_t, kMostToInsert> lots;
  for (size_t i = 0; i < units.size(); ++i) {
    Unit* unit = units[i];
    const uint64_t lot = LotOf(unit->key);
    size_t at = i;
    for (; at > 0 && (lot != lots[at - 1] ? lot < lots[at - 1] : GoesBefore(*unit, *units[at - 1]));
         --at) {
      lots[at] = lots[at - 1];
      units[at] = units[at - 1];
    }
    lots[at] = lot;
    units[at] = unit;
  }
}

}  // namespace tickgate
