#include "tools/cli/authoring/trace_printer.h"

#include <algorithm>

#include <fmt/core.h>

#include "sim/authoring/text/literals.h"
#include "sim/pack/pack.h"
#include "tools/cli/common/output.h"

namespace tickgate {
namespace {

// Other lines leave their place out, so that moving a clip down the file changes no trace.
bool IsTrouble(const Event& event) {
  const bool blocked = event.kind == EventKind::kGate && event.verdict != Verdict::kExecute;
  return blocked || event.kind == EventKind::kFull || event.kind == EventKind::kCutoff;
}

// Numbers are written as exact decimals, which a JSON library would pass through a double.
void PrintJsonLine(const Pack& pack, const TraceLine& line, int32_t hz) {
  const Event& event = line.event;
  std::string text =
      fmt::format(R"({{"frame":{},"time":{})", event.frame.value, SecondsText(event.time, hz));
  for (const TraceField& field : FieldsOf(line)) {
    text += fmt::format(R"(,"{}":{})", field.key,
                        field.is_number ? field.value : JsonText(field.value));
  }
  if (event.render) text += R"(,"render":true)";
  if (IsTrouble(event) && event.place.line != 0) {
    text += fmt::format(R"(,"file":{},"line":{})", JsonText(pack.files[event.place.file].name),
                        event.place.line);
  }
  fmt::print("{}}}\n", text);
}

void PrintJsonEnding(const Ending& ending) {
  std::string units;
  for (const FinalUnit& unit : ending.units) {
    std::string attributes;
    for (const AttributeView& attribute : unit.attributes) {
      attributes += fmt::format("{}{}:{}", attributes.empty() ? "" : ",", JsonText(attribute.name),
                                ToDecimal(attribute.value));
    }
    units += fmt::format(R"({}{}:{{"attributes":{{{}}},"position":[{},{}],"state":{}}})",
                         units.empty() ? "" : ",", JsonText(unit.name), attributes,
                         ToDecimal(unit.position.x), ToDecimal(unit.position.y),
                         unit.state.empty() ? "null" : JsonText(unit.state));
  }
  fmt::print(R"({{"frame":{},"time":{},"event":"{}","checksum":"{}","units":{{{}}}}})"
             "\n",
             ending.frame.value, SecondsText(ending.time), kEndEvent, HashText(ending.checksum),
             units);
}

std::string Details(const TraceLine& line) {
  const Event& event = line.event;
  const std::string from = line.other.empty() ? "" : fmt::format(" from {}", line.other);
  switch (event.kind) {
    case EventKind::kEnter:
    case EventKind::kExit:
      return fmt::format("{} {}{}in {}", NameOf(event.part), event.name,
                         event.name.empty() ? "" : " ", event.timeline);
    case EventKind::kGate:
      if (event.verdict == Verdict::kExecute) return fmt::format("{}: execute", event.name);
      return fmt::format("{}: {} ({}){}{}", event.name, NameOf(event.verdict), NameOf(event.reason),
                         event.by.empty() ? "" : ", blocked by ", event.by);
    case EventKind::kHit:
      return fmt::format("by {}", line.other);
    case EventKind::kDamage:
    case EventKind::kHeal:
      return fmt::format("{} {}{}", ToDecimal(event.amount), event.name, from);
    case EventKind::kStatus:
      if (event.amount == Fixed{}) return fmt::format("{} ends", event.name);
      return fmt::format("{} ×{}{}", event.name, ToDecimal(event.amount), from);
    case EventKind::kScore:
      return ToDecimal(event.amount);
    case EventKind::kWin:
      return event.name.empty() ? "team " + ToDecimal(event.amount) : std::string(event.name);
    default:
      return fmt::format("{}{}", event.name, from);
  }
}

void PrintRow(std::string_view frame, std::string_view time, std::string_view unit,
              std::string_view event, std::string_view details, size_t unit_width) {
  fmt::print("{:>6}  {:<9}  {:<{}}  {:<7}  {}\n", frame, time, Printable(unit), unit_width, event,
             Printable(details));
}

void PrintTextLine(const Pack& pack, const TraceLine& line, int32_t hz, size_t unit_width) {
  const Event& event = line.event;
  std::string details = Details(line);
  const bool nameless = event.kind == EventKind::kEnter && event.name.empty();
  if ((IsTrouble(event) || nameless) && event.place.line != 0) {
    details += fmt::format(" at {}:{}", pack.files[event.place.file].name, event.place.line);
  }
  PrintRow(std::to_string(event.frame.value), SecondsText(event.time, hz), line.unit,
           NameOf(event.kind), details, unit_width);
}

void PrintTextEnding(const Ending& ending, int32_t hz) {
  fmt::print("\nAfter {} s, on frame {} at {} Hz, with the checksum {}:\n",
             SecondsText(ending.time), ending.frame.value, hz, HashText(ending.checksum));
  Table rows{{"unit", "position", "state", "attributes"}};
  for (const FinalUnit& unit : ending.units) {
    std::string attributes;
    for (const AttributeView& attribute : unit.attributes) {
      attributes += fmt::format("{}={} ", attribute.name, ToDecimal(attribute.value));
    }
    rows.push_back({unit.name,
                    fmt::format("[{}, {}]", ToDecimal(unit.position.x), ToDecimal(unit.position.y)),
                    std::string(unit.state.empty() ? "-" : unit.state), attributes});
  }
  PrintTable(rows);
}

// Lines are printed before later units are known, so this is a guess that fits most.
size_t UnitWidth(const Pack& pack, std::span<const std::string> unit_names) {
  constexpr size_t kWidest = 24;
  size_t width = std::string_view("unit").size();
  for (const std::string& name : unit_names) width = std::max(width, name.size());
  for (const UnitType& type : pack.unit_types) width = std::max(width, type.name.size() + 2);
  return std::min(width, kWidest);
}

}  // namespace

TracePrinter::TracePrinter(const Pack& pack, int32_t hz, bool json,
                           std::span<const std::string> unit_names)
    : pack_(pack), hz_(hz), json_(json), unit_width_(UnitWidth(pack, unit_names)) {}

void TracePrinter::PrintHeading() const {
  if (!json_) PrintRow("frame", "time", "unit", "event", "details", unit_width_);
}

void TracePrinter::Print(const TraceLine& line) const {
  if (json_) {
    PrintJsonLine(pack_, line, hz_);
  } else {
    PrintTextLine(pack_, line, hz_, unit_width_);
  }
}

void TracePrinter::Print(const Ending& ending) const {
  if (json_) {
    PrintJsonEnding(ending);
  } else {
    PrintTextEnding(ending, hz_);
  }
}

}  // namespace tickgate
