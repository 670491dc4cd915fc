#include "sim/lookup.h"

#include <algorithm>
#include <tuple>

#include "sim/pack/pack.h"
#include "sim/rules/views/views.h"

namespace tickgate {
namespace {

// A choice counts through these tables, and stands for the name that it comes to. Replays hold it.
template <typename Visit>
void ForEachTableOfChoices(const Pack& pack, Visit&& visit) {
  visit(pack.skills);
  visit(pack.unit_types);
  visit(pack.messages);
  visit(pack.statuses);
  visit(pack.damage_types);
}

}  // namespace

MessageId FindButton(const Pack& pack, std::string_view name) {
  const auto row = std::ranges::find(pack.buttons, name, &ButtonBinding::button);
  return row != pack.buttons.end() ? row->message : pack.Find<MessageDef>(name);
}

UnitTypeId FindUnitType(const Pack& pack, std::string_view name) {
  return pack.Find<UnitType>(name);
}

AttributeId FindAttribute(const Pack& pack, UnitTypeId type, std::string_view name) {
  if (!pack.Has(type)) return {};
  for (const AttributeDef& attribute : pack[type].attributes) {
    if (pack[attribute.name].name == name) return attribute.name;
  }
  return {};
}

ChoiceId FindChoice(const Pack& pack, std::string_view name) {
  ChoiceId choice;
  size_t first = 0;
  ForEachTableOfChoices(pack, [&]<typename T>(const std::vector<T>& table) {
    const Id<T> found = choice ? Id<T>{} : pack.Find<T>(name);
    if (found) choice = ChoiceId::At(first + found.index);
    first += table.size();
  });
  return choice;
}

std::string_view NameOf(const Pack& pack, ChoiceId choice) {
  std::string_view name;
  size_t first = 0;
  ForEachTableOfChoices(pack, [&](const auto& table) {
    if (choice.index >= first && choice.index - first < table.size()) {
      name = table[choice.index - first].name;
    }
    first += table.size();
  });
  return name;
}

std::string_view NameOf(const Pack& pack, MessageId message) {
  return pack.Has(message) ? pack[message].name : std::string_view();
}

std::optional<std::string_view> FindMeta(const Pack& pack, std::string_view kind,
                                         std::string_view name, std::string_view key) {
  using Path = std::tuple<std::string_view, std::string_view, std::string_view>;
  const auto path_of = [](const Meta& meta) { return Path(meta.kind, meta.name, meta.key); };
  const Path wanted(kind, name, key);
  const auto found = std::ranges::lower_bound(pack.meta, wanted, {}, path_of);
  if (found == pack.meta.end() || path_of(*found) != wanted) return std::nullopt;
  return found->value;
}

bool HasFog(const Pack& pack) { return pack.has_sight; }

std::vector<WallView> WallsOf(const Pack& pack) {
  std::vector<WallView> walls;
  for (uint32_t i = 0; i < pack.walls.size(); ++i) AppendViews({&pack.walls[i]}, i, {}, walls);
  return walls;
}

}  // namespace tickgate
