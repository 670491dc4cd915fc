#include "tools/cli/replay/diff.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "proto/pack_codec.h"
#include "tools/cli/replay/recording.h"

namespace tickgate {
namespace {

using Json = nlohmann::ordered_json;

struct Comparison {
  FrameNumber next_frame;  // The worlds are as this frame begins.
  std::optional<Difference> difference;
};

Result<Comparison> Compare(Recording& a, Recording& b) {
  Setup setup = b.world().setup();
  setup.seed = a.world().setup().seed;
  setup.length = a.world().setup().length;
  if (PackFingerprint(a.world().pack()) != PackFingerprint(b.world().pack())) {
    return Error{"they can't be compared, as their packs differ"};
  }
  if (setup != a.world().setup()) {
    return Error{"they can't be compared, as their tick rates or line-ups differ"};
  }
  if (a.player.header().state_dump || b.player.header().state_dump) {
    const FrameNumber frame = (a.player.header().state_dump ? a : b).world().next_frame();
    for (Recording* recording : {&a, &b}) {
      if (auto error = recording->Seek(frame)) return *error;
    }
    return Comparison{frame, a.world().Compare(b.world())};
  }

  while (a.world().Checksum() == b.world().Checksum()) {
    const FrameNumber frame = a.world().next_frame();
    const bool a_goes_on = a.player.Step();
    const bool b_goes_on = b.player.Step();
    if (a_goes_on && b_goes_on) continue;
    for (const Recording* recording : {&a, &b}) {
      if (const auto& error = recording->player.error()) {
        return Error{recording->path + ": " + error->message};
      }
    }
    if (a_goes_on == b_goes_on) return Comparison{frame};
    return Comparison{frame, Difference{.field = "match",
                                        .ours = a_goes_on ? "goes on" : "ended",
                                        .theirs = b_goes_on ? "goes on" : "ended"}};
  }
  return Comparison{a.world().next_frame(), a.world().Compare(b.world())};
}

}  // namespace

ExitStatus RunDiff(const DiffOptions& options, const Registry& registry) {
  Result<Recording> a = Recording::Open(options.first, registry);
  if (!a.ok()) return Fail(a.error().message);
  Result<Recording> b = Recording::Open(options.second, registry);
  if (!b.ok()) return Fail(b.error().message);
  const Result<Comparison> comparison = Compare(*a, *b);
  if (!comparison.ok()) return Fail(comparison.error().message);

  const int64_t frame = comparison->next_frame.value;
  const std::optional<Difference>& difference = comparison->difference;
  Json json = {{"same", !difference}, {"frame", frame}};
  Table table = {{fmt::format("No difference up to frame {}.", frame)}};
  if (difference) {
    const UnitHandle unit = difference->unit;
    json.update({{"unit", unit ? Json(unit.serial) : Json()},
                 {"unit_type", difference->unit_type},
                 {"field", difference->field},
                 {"a", difference->ours},
                 {"b", difference->theirs}});
    table = {{"Frame", fmt::format("{}, as it begins", frame)},
             {"Unit", unit ? fmt::format("{} ({})", unit.serial, difference->unit_type) : "none"},
             {"Field", difference->field},
             {"A", difference->ours},
             {"B", difference->theirs}};
  }
  if (options.json) {
    PrintJson(json);
  } else {
    PrintTable(table);
  }
  return difference ? ExitStatus::kWrong : ExitStatus::kSuccess;
}

}  // namespace tickgate
