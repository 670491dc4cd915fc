// The calls that read who is in the match, and what its pack says for the game's sake.
#include <algorithm>
#include <functional>

#include "client_stub/capi/reading.h"

namespace tickgate::capi {

namespace {

// Before there is a world, a seat has nothing to list.
template <typename Body>
int32_t WithSeat(tg_match* match, int32_t seat, const Body& body) {
  return With(match, [&](tg_match& self) -> int32_t {
    const Simulation* world = self.confirmed();
    if (world == nullptr) return 0;
    const int64_t last = int64_t{world->setup().seats} - 1;
    if (const tg_status status = CheckRange("seat", seat, 0, last)) return status;
    return body(self, *world);
  });
}

}  // namespace

extern "C" {

TG_API int32_t tg_list_seats(tg_match* match, tg_seat* seats, size_t size, int32_t capacity) {
  return With(match, [&](tg_match& self) {
    const Simulation* world = self.confirmed();
    std::vector<tg_seat> all;
    for (Seat seat{0}; world != nullptr && seat.index < world->setup().seats; ++seat.index) {
      const UnitHandle hero = world->HeroOf(seat);
      all.push_back({.hero = world->IdOf(hero).value,
                     .team = world->setup().units[seat.index].team,
                     .connected = self.IsConnected(seat) ? 1 : 0,
                     .name = self.names(EntrantOf(world->setup(), seat).name),
                     .type = self.names(world->FindUnit(hero).value_or(UnitView{}).type_name)});
    }
    return GiveList(all, seats, size, capacity, std::identity());
  });
}

TG_API int32_t tg_list_seat_stats(tg_match* match, int32_t seat, tg_attribute* stats, size_t size,
                                  int32_t capacity) {
  return WithSeat(match, seat, [&](tg_match& self, const Simulation& world) {
    return GiveNumbers(self, world.Stats(Seat::At(seat)), stats, size, capacity);
  });
}

TG_API int32_t tg_list_loadout(tg_match* match, int32_t seat, tg_outfit* slots, size_t size,
                               int32_t capacity) {
  return WithSeat(match, seat, [&](tg_match& self, const Simulation& world) {
    return GiveList(LoadoutOf(world.pack(), world.setup(), Seat::At(seat)), slots, size, capacity,
                    [&](const SlotChoice& slot) {
                      return tg_outfit{.seat = seat,
                                       .has_level = slot.level ? 1 : 0,
                                       .level = slot.level.value_or(0),
                                       .attribute = self.names({}),
                                       .slot = self.names(slot.slot),
                                       .skill = self.names(slot.skill)};
                    });
  });
}

TG_API int32_t tg_list_teams(tg_match* match, tg_team* teams, size_t size, int32_t capacity) {
  return With(match, [&](tg_match& self) {
    const Outcome outcome = self.confirmed() != nullptr ? self.confirmed()->outcome() : Outcome{};
    return GiveList(outcome.scores, teams, size, capacity, [&](const TeamScore& team) {
      return tg_team{ToDouble(team.score), team.team, outcome.winner == team.team ? 1 : 0,
                     self.names(team.name)};
    });
  });
}

TG_API tg_status tg_get_meta(tg_match* match, const char* kind, const char* name, const char* key,
                             const char** value) {
  return With(match, [&](tg_match& self) -> tg_status {
    if (kind == nullptr) return FailAsNull("kind");
    if (value == nullptr) return FailAsNull("value");
    if (std::ranges::count(kMetaKinds, std::string_view(kind)) == 0) {
      return Fail(TG_BAD_ARGUMENT, "no kind of definition is called \"" + std::string(kind) + '"');
    }
    if (const tg_status status = self.CheckWorld()) return status;
    const auto or_empty = [](const char* text) { return text != nullptr ? text : ""; };
    const std::optional<std::string_view> found =
        FindMeta(self.confirmed()->pack(), kind, or_empty(name), or_empty(key));
    if (!found)
      return FailAsUnknown(std::string("there is no such `meta` for the ") + kind, or_empty(name));
    *value = self.names(*found);
    return TG_OK;
  });
}

}  // extern "C"
}  // namespace tickgate::capi
