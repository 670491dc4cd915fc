// Writes a play down as a scenario.
#include <algorithm>
#include <iterator>
#include <optional>

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/str_join.h>
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "sim/authoring/scenario/trace.h"
#include "sim/authoring/text/literals.h"
#include "sim/core/snap.h"
#include "sim/pack/pack.h"
#include "tools/studio/play/play.h"

namespace tickgate::studio {
namespace {

// In quotes, unless YAML surely reads it as it stands.
std::string Spelled(std::string_view name) {
  const auto is_plain = [](char c) { return absl::ascii_isalnum(c) || c == '_' || c == ' '; };
  const bool plain = !name.empty() && std::ranges::all_of(name, is_plain) && name.front() != ' ' &&
                     name.back() != ' ' && !absl::EqualsIgnoreCase(std::string(name), "null");
  return plain ? std::string(name) : nlohmann::json(name).dump();
}

std::string Spelled(Vec2 point) {
  return fmt::format("[{}, {}]", ToDecimal(point.x), ToDecimal(point.y));
}

// A button hides a message of the same name.
std::optional<std::string_view> ButtonFor(const Pack& pack, MessageId message) {
  if (FindButton(pack, pack[message].name) == message) return pack[message].name;
  const auto row = std::ranges::find(pack.buttons, message, &ButtonBinding::message);
  if (row == pack.buttons.end()) return std::nullopt;
  return row->button;
}

std::string InputLine(const Recording& recording, Flicks at, std::string_view sender,
                      std::string_view button, const Message& message) {
  std::string line =
      fmt::format("    - {{at: {}, unit: {}, {}: {}", SecondsText(at), Spelled(sender),
                  message.release ? "release" : "press", Spelled(button));
  if (message.aim != Vec2{}) line += ", aim: " + Spelled(message.aim);
  if (message.aim_end != Vec2{}) line += ", aim_end: " + Spelled(message.aim_end);
  if (message.target) line += ", target: " + Spelled(recording.NameOf(message.target));
  if (message.unit) line += ", to: " + Spelled(recording.NameOf(message.unit));
  if (message.choice) line += ", choice: " + Spelled(NameOf(*recording.pack(), message.choice));
  return line + "}\n";
}

// The expectation that the unit ends as it is now.
std::string EndLines(const Recording& recording, UnitHandle handle) {
  const std::optional<UnitView> unit = recording.world().FindUnit(handle);
  std::string lines = fmt::format("    - unit: {}\n", Spelled(recording.NameOf(handle)));
  if (!unit) return lines + "      exists: false\n";
  lines += fmt::format("      position: {}\n", Spelled(unit->position));
  if (!unit->state.empty()) lines += fmt::format("      state: {}\n", Spelled(unit->state));
  std::vector<std::string> values;
  for (const auto& [name, value] : recording.world().Attributes(handle)) {
    // A scenario can't spell the others.
    if (Abs(value).ToInt() < kLargestNumber) {
      values.push_back(fmt::format("{}: {}", Spelled(name), ToDecimal(value)));
    }
  }
  return lines + fmt::format("      attributes: {{{}}}\n", absl::StrJoin(values, ", "));
}

}  // namespace

Result<std::string> Play::AsScenario(Recording& recording, std::string_view tests) {
  // At an odd rate, a frame may end at a time that would be read as a rounder one.
  while (!over() && (recording.added() == 0 || Snap(world_.time(), false) != world_.time())) {
    Run(1, recording, Deadline::max());
  }
  recording.Simulate(Deadline::max());
  const Setup& setup = world_.setup();
  std::string text = fmt::format(
      "# A match against bots, as it was played in the studio.\ntests: {}\nscenario:\n"
      "  match: true\n  hz: [{}]\n  seed: {}\n  until: {}f@{}\n  units:\n",
      Spelled(tests), setup.hz, setup.seed, recording.added() - 1, setup.hz);
  const auto out = std::back_inserter(text);
  for (uint32_t seat = 0; seat < setup.seats; ++seat) {
    const Placement& hero = setup.units[seat];
    fmt::format_to(out, "    {}: {{type: {}, team: {}, at: {}}}\n", Spelled(seat_names_[seat]),
                   Spelled((*pack_)[hero.type].name), hero.team, Spelled(hero.position));
  }

  text += "  expect:\n";
  if (!world_.decided()) {
    text += "    - {event: win, count: 0}\n";
  } else if (const std::optional<int32_t> winner = world_.outcome().winner) {
    fmt::format_to(out, "    - {{event: win, amount: {}}}\n", *winner);
  } else {
    text += "    - {event: win, name: draw}\n";
  }
  fmt::format_to(out, "    - {{event: damage, count: {}, total: {}}}\n", heard_.hurts,
                 ToDecimal(heard_.damage));
  fmt::format_to(out, "    - {{event: despawn, count: {}}}\n", heard_.despawns);
  for (Seat seat{0}; seat.index < setup.seats; ++seat.index) {
    text += EndLines(recording, world_.HeroOf(seat));
  }

  if (!sent_.empty()) text += "  inputs:\n";
  for (const auto& [at, message] : sent_) {
    const std::optional<std::string_view> button = ButtonFor(*pack_, message.name);
    if (!button) {
      return Error{fmt::format("a scenario can't send the message '{}': a button has its name",
                               (*pack_)[message.name].name)};
    }
    text += InputLine(recording, at, seat_names_[message.seat.index], *button, message);
  }
  return text;
}

}  // namespace tickgate::studio
