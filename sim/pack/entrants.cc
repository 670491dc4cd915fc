#include "sim/pack/entrants.h"

#include <algorithm>
#include <functional>
#include <string>

#include "sim/core/plain_text.h"
#include "sim/pack/pack.h"

namespace tickgate {
namespace {

static_assert(StartingSlot().level == kSkillsOwnLevel);

std::optional<Error> CheckShownName(const std::string& name) {
  if (name.size() <= kMaxNameBytes && IsPlainText(name)) return std::nullopt;
  return Error{"a name has up to " + std::to_string(kMaxNameBytes) +
               " bytes of UTF-8, and no control character"};
}

// Keeps the list sorted by `key`, with one item for each.
template <typename Item, typename Key>
void PutInOrder(std::vector<Item>& items, const Item& item, Key Item::* key) {
  const auto place = std::ranges::lower_bound(items, item.*key, {}, key);
  if (place != items.end() && (*place).*key == item.*key) {
    *place = item;
  } else {
    items.insert(place, item);
  }
}

template <typename Item, typename Key>
bool IsInOrder(const std::vector<Item>& items, Key Item::* key) {
  return std::ranges::adjacent_find(items, std::greater_equal(), key) == items.end();
}

// Each must be an attribute of one of `units`, or else of a hero that the pack may give later.
std::optional<Error> ChooseValues(const Pack& pack, std::span<const AttributeChoice> choices,
                                  std::span<const Placement> units, Entrant& entrant) {
  for (const AttributeChoice& choice : choices) {
    const AttributeId attribute = pack.Find<AttributeName>(choice.name);
    const auto has = [&](const UnitType& type) {
      return HasAttribute(pack, pack.IdOf(type), attribute);
    };
    if (!std::ranges::any_of(units, [&](const Placement& unit) { return has(pack[unit.type]); }) &&
        !(pack.has_handovers && std::ranges::any_of(pack.unit_types, has))) {
      return Error{(units.size() == 1 ? pack[units[0].type].name + " has no" : "no unit has the") +
                   " attribute \"" + choice.name + "\""};
    }
    PutInOrder(entrant.values, {attribute, choice.value}, &StartingValue::attribute);
  }
  return std::nullopt;
}

Error UnknownSlot(const Pack& pack, const std::string& name) {
  std::string known;
  for (const MessageDef& message : pack.messages) {
    if (message.slot) known += (known.empty() ? "" : ", ") + message.name;
  }
  return {"unknown slot \"" + name + "\"; the pack has " + (known.empty() ? "none" : known)};
}

std::optional<Error> ChooseLoadout(const Pack& pack, std::span<const SlotChoice> choices,
                                   Entrant& entrant) {
  for (const SlotChoice& choice : choices) {
    const StartingSlot slot{pack.Find<MessageDef>(choice.slot), pack.Find<Skill>(choice.skill),
                            choice.level.value_or(kSkillsOwnLevel)};
    if (!slot.slot || !pack[slot.slot].slot) return UnknownSlot(pack, choice.slot);
    if (!slot.skill && !choice.skill.empty())
      return Error{"unknown skill \"" + choice.skill + "\""};
    if (choice.level.value_or(0) < 0) return Error{"a skill's level is 0 or more"};
    PutInOrder(entrant.loadout, slot, &StartingSlot::slot);
  }
  return std::nullopt;
}

}  // namespace

std::optional<Error> AddEntrants(const Pack& pack, std::span<const SeatChoice> seats,
                                 const MatchChoice& match, Setup& setup) {
  setup.name = match.name;
  Entrant common;
  if (auto error = ChooseValues(pack, match.attributes, setup.units, common)) return error;
  if (auto error = ChooseLoadout(pack, match.loadout, common)) return error;
  for (Placement& unit : std::span(setup.units).subspan(seats.size())) {
    for (const StartingValue& start : common.values) {
      if (!HasAttribute(pack, unit.type, start.attribute)) continue;
      PutInOrder(unit.values, start, &StartingValue::attribute);
    }
  }
  for (size_t seat = 0; seat < seats.size(); ++seat) {
    const SeatChoice& choice = seats[seat];
    Entrant& entrant = setup.entrants.emplace_back(common);
    entrant.name = choice.name;
    std::optional<Error> error = CheckShownName(choice.name);
    if (!error) error = ChooseValues(pack, choice.attributes, {&setup.units[seat], 1}, entrant);
    if (!error) error = ChooseLoadout(pack, choice.loadout, entrant);
    if (error) return Error{"seat " + std::to_string(seat) + ": " + error->message};
  }
  if (std::ranges::all_of(setup.entrants, [](const Entrant& each) { return each == Entrant(); })) {
    setup.entrants.clear();
  }
  return std::nullopt;
}

std::optional<Error> CheckEntrants(const Pack& pack, const Setup& setup) {
  if (auto error = CheckShownName(setup.name)) return error;
  if (!setup.entrants.empty() && setup.entrants.size() != setup.seats) {
    return Error{"the match's entrants aren't one a seat"};
  }
  const auto is_known = [&](const StartingValue& start) { return pack.Has(start.attribute); };
  const auto is_slot = [&](const StartingSlot& slot) {
    return pack.Has(slot.slot) && pack[slot.slot].slot && (!slot.skill || pack.Has(slot.skill)) &&
           slot.level >= kSkillsOwnLevel;
  };
  for (const Entrant& entrant : setup.entrants) {
    if (auto error = CheckShownName(entrant.name)) return error;
    if (!IsInOrder(entrant.values, &StartingValue::attribute) ||
        !IsInOrder(entrant.loadout, &StartingSlot::slot) ||
        !std::ranges::all_of(entrant.values, is_known) ||
        !std::ranges::all_of(entrant.loadout, is_slot)) {
      return Error{"a seat's attributes or loadout are out of order, or not the pack's"};
    }
    if (setup.rules == 1 && !entrant.values.empty()) {
      return Error{"under rules version 1 a seat has no attributes of its own"};
    }
  }
  return std::nullopt;
}

const Entrant& EntrantOf(const Setup& setup, Seat seat) {
  static const Entrant kNone;
  return seat.index < setup.entrants.size() ? setup.entrants[seat.index] : kNone;
}

std::vector<SlotChoice> LoadoutOf(const Pack& pack, const Setup& setup, Seat seat) {
  std::vector<SlotChoice> loadout;
  for (const StartingSlot& slot : EntrantOf(setup, seat).loadout) {
    loadout.push_back({pack[slot.slot].name, slot.skill ? pack[slot.skill].name : ""});
    if (slot.level != kSkillsOwnLevel) loadout.back().level = slot.level;
  }
  return loadout;
}

}  // namespace tickgate
