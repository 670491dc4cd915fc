// How long a pack of many skills takes to load, and to pass through the compiled format.
#include <string>

#include <benchmark/benchmark.h>

#include "proto/pack_codec.h"
#include "sim/authoring/load.h"
#include "sim/core/check.h"

namespace tickgate {
namespace {

struct Section {
  const char* head;
  std::string_view entry;  // Written once a skill, with its number for each `@`.
};

// Each skill has its own message, tree, timeline, projectile and status.
constexpr Section kSections[] = {
    {"messages:\n", "  cast_@: {aim: point, range: 900, do: {cast: skill_@}, defer: 0.3}\n"},
    {"skills:\n", R"(  skill_@:
    cooldown: 8 - level * 0.5
    cost: {mana: 40}
    tree:
      - let: {power: 80 + level * 20 + self.mana / 10}
      - play: windup_@
      - selector:
          - [{require: self.hp > 50 and not has(slow_@)}, {spawn: shot_@}]
          - cue: fizzle
)"},
    {"timelines:\n", R"(  windup_@:
    clips:
      - {at: 0, for: 0.4, forbid: [cast_@]}
      - {at: 0, cue: raise_@}
      - {at: 1/6, for: 200ms, move: {by: [40, 0]}}
      - {at: 0.4, cue: release_@}
)"},
    {"statuses:\n", "  slow_@: {for: 2, modify: {pace: {percent: -30}}}\n"},
    {"units:\n  hero: {attributes: {hp: 100, mana: 100, pace: 300}}\n", R"(  shot_@:
    timeline:
      clips:
        - {for: 1, move: {to: aim}}
        - {for: 1, hitbox: {circle: 30, max_hits: 1, do: [{damage: var.power}, {apply: slow_@}]}}
        - {at: 1, despawn: true}
)"},
};

SourceFile PackOfSkills(int64_t count) {
  SourceFile file{"skills.yaml", "format: 1\ndamage: {default: {attribute: hp}}\n"};
  for (const Section& section : kSections) {
    file.text += section.head;
    for (int64_t skill = 0; skill < count; ++skill) {
      for (const char letter : section.entry) {
        file.text += letter == '@' ? std::to_string(skill) : std::string(1, letter);
      }
    }
  }
  return file;
}

void LoadSkills(benchmark::State& state) {
  const Registry registry;
  const SourceFile file = PackOfSkills(state.range(0));
  for ([[maybe_unused]] auto pass : state) {
    TICKGATE_CHECK(LoadPack({&file, 1}, registry).pack != nullptr);
  }
  state.counters["text_bytes"] = static_cast<double>(file.text.size());
}
BENCHMARK(LoadSkills)->Arg(1000)->Arg(10'000)->Unit(benchmark::kMillisecond);

void DecodeSkills(benchmark::State& state) {
  const Registry registry;
  const SourceFile file = PackOfSkills(state.range(0));
  const std::vector<uint8_t> bytes = EncodePack(*LoadPack({&file, 1}, registry).pack);
  for ([[maybe_unused]] auto pass : state) TICKGATE_CHECK(DecodePack(bytes, registry).ok());
  state.counters["compiled_bytes"] = static_cast<double>(bytes.size());
}
BENCHMARK(DecodeSkills)->Arg(1000)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace tickgate
