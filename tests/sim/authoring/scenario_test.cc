#include <algorithm>
#include <memory>

#include <gtest/gtest.h>

#include "sim/authoring/load.h"
#include "sim/authoring/scenario/trace.h"
#include "sim/authoring/scenario/trial.h"
#include "sim/pack/pack.h"

namespace tickgate {
namespace {

// `a` hits `b` for 10 at 0.5 s and for 5.5 at 1 s, and spawns a spark that lasts 0.2 s.
constexpr const char* kPack = R"(
format: 1
damage: {default: {attribute: hp}}
units:
  hero: {attributes: {hp: 100}, machine: mood}
  spark: {timeline: {clips: {at: 0.2, despawn: }}}
machines: {mood: {start: calm, states: {calm: , cross: }}}
messages:
  go: {do: [{play: blows}, {spawn: spark}]}
  guard: {do: {play: {clips: {for: 0.01, forbid: go}}}}
  finish: {do: win}
  gamble: {do: {set: {hp: roll(1000000) / 20000}}}
timelines:
  blows:
    clips:
      - {at: 0.5, hitbox: {circle: 9, do: [{damage: 10}, {cue: one}]}}
      - {at: 1, hitbox: {circle: 9, do: [{damage: 5.5}, {cue: two}]}}
scenario:
  until: 2
  units: {a: {type: hero}, b: {type: hero, at: [3, 4]}}
)";

Trial Try(const std::string& rest, const std::vector<int32_t>& rates) {
  const SourceFile file{"a.yaml", kPack + rest};
  const LoadedPack loaded = LoadPack({&file, 1}, Registry());
  if (loaded.pack == nullptr) return {.failures = loaded.errors};
  return *TryScenario(loaded.pack, *loaded.pack->scenario, rates);
}

// What the expectation says at 20 Hz; empty if it holds.
std::string Verdict(const std::string& expectation) {
  std::string text;
  const std::string rest = "  inputs: {at: 0, unit: a, press: go}\n  expect: {" + expectation + "}";
  for (const Diagnostic& failure : Try(rest, {20}).failures) text += failure.message;
  return text;
}

TEST(Expect, WhatIsTrueHolds) {
  for (const char* expectation : {
           "event: cue",
           "event: [cue, damage], unit: b, count: 4",
           "event: cue, names: [one, two], frames: {20: [10, 20], 30: [1]}, times: [0.4991, 1]",
           "event: cue, times: [0.4, 1.1], tolerance: 0.1",
           "event: cue, times: [0.46, 1.0005]",
           "event: cue, between: [0.6, 1], names: two",
           "event: cue, between: [0.5, 0.999], names: one",
           "event: cue, between: [0.46, 0.49], count: 0",
           "event: cue, frame: 10, names: one",
           "event: damage, other: a, amounts: [10, 5.5], total: 15.5",
           "event: damage, amount: 5.5, count: 1",
           "event: despawn, unit: spark#1, times: 0.2",
           "event: end, frames: {20: 40}, times: 2",
           "event: cue, count: 9, hz: 30",
           "unit: b, attributes: {hp: 84.5009}, position: [3, 4], state: calm",
           "unit: b, attributes: {hp: 84}, tolerance: 0.5",
           "unit: spark#1, exists: false",
       }) {
    EXPECT_EQ(Verdict(expectation), "") << expectation;
  }
}

TEST(Expect, WhatIsFalseSaysWhatWasFound) {
  const std::pair<const char*, const char*> cases[] = {
      {"event: score", "such a line, found none"},
      {"event: cue, count: 1", "a count of 1, found 2"},
      {"event: cue, names: [two, one]", "names [two, one], found [one, two]"},
      {"event: cue, names: []", "names [], found [one, two]"},
      {"event: cue, frames: {20: [10]}", "frames [10], found [10, 20]"},
      {"event: cue, times: [0.44, 1]", "times [0.44, 1], found [0.5, 1]"},
      {"event: cue, times: [0.502, 1]", "times [0.502, 1], found [0.5, 1]"},
      {"event: cue, times: [0.3, 1], tolerance: 0.1", "times [0.3, 1], found [0.5, 1]"},
      {"event: damage, amounts: [10, 5.502]", "amounts [10, 5.502], found [10, 5.5]"},
      {"event: damage, total: 15, hz: 20", "a total of 15, found 15.5"},
      {"unit: [a, b], attributes: {hp: 100}", "'b' to end with hp 100, found 84.5"},
      {"unit: b, position: [3, 4.002]", "'b' to end with position [3, 4.002], found [3, 4]"},
      {"unit: b, state: cross", "'b' to end with state 'cross', found 'calm'"},
      {"unit: b, exists: false", "'b' to be gone at the end"},
      {"unit: spark#1", "'spark#1' to exist at the end"},
  };
  for (const auto& [expectation, fault] : cases) {
    EXPECT_EQ(Verdict(expectation), std::string("at 20 Hz: expected ") + fault);
  }
}

std::string Faults(const Trial& trial) {
  std::string text = trial.difference.value_or("");
  for (const Diagnostic& failure : trial.failures) text += failure.message + "\n";
  return text;
}

TEST(Scenario, AnInputActsAtItsTimestampAtEveryRate) {
  // At 10 Hz both presses fall in one frame, but the guard is over before the second.
  EXPECT_EQ(Faults(Try(R"(
  inputs: [{at: 0.01, unit: a, press: guard}, {at: 0.05, unit: a, press: go}]
  expect: {event: cue, times: [0.55, 1.05], tolerance: 0})",
                       {1, 10, 100, 997})),
            "");
}

TEST(Scenario, NothingHappensAfterUntilWithinItsFrame) {
  const SourceFile file{"a.yaml", R"(
format: 1
units: {hero: {timeline: {clips: [{at: 0.25, cue: last}, {at: 0.26, cue: late}]}}}
messages: {go: {do: {cue: pressed}}}
scenario:
  until: 0.25
  units: {a: {type: hero}}
  inputs: {at: 0.27, unit: a, press: go}
  expect: [{event: cue, names: last}, {event: end, times: 0.25}]
)"};
  const LoadedPack loaded = LoadPack({&file, 1}, Registry());
  ASSERT_NE(loaded.pack, nullptr);
  EXPECT_EQ(Faults(*TryScenario(loaded.pack, *loaded.pack->scenario, std::vector{1, 7, 1000})), "");
}

TEST(Scenario, ItEndsAtTheInstantOfAWin) {
  EXPECT_EQ(Faults(Try(R"(
  inputs: [{at: 0, unit: a, press: go}, {at: 0.75, unit: b, press: finish}]
  expect:
    - {event: cue, names: one}
    - {event: win, unit: b, amount: -2, times: 0.75}
    - {event: end, times: 0.75, frames: {1: 1, 20: 15}})",
                       {1, 20})),
            "");
}

TEST(Scenario, TwoWinsAtOneInstantAreADraw) {
  EXPECT_EQ(Faults(Try(R"(
  inputs: [{at: 1, unit: a, press: finish}, {at: 1, unit: b, press: finish}]
  expect: {event: win, names: draw})",
                       {1, 20})),
            "");
}

TEST(Scenario, AFrameHoldsAnyNumberOfInputs) {
  constexpr size_t kPresses = kMaxMessagesPerFrame + 1;
  std::string rest = "  inputs:\n";
  for (size_t i = 0; i < kPresses; ++i) {
    rest += "    - {at: " + std::to_string(1000 + i) + "/10000, unit: a, press: guard}\n";
  }
  rest += "  expect: {event: gate, count: " + std::to_string(kPresses) + "}";
  EXPECT_EQ(Faults(Try(rest, {1, 30})), "");
}

TEST(Scenario, AUnitRollsByItsNameWhereverItIsListed) {
  const auto roll_of_a = [](std::string_view units) {
    std::string text = kPack;
    text.replace(text.rfind("{a: "), std::string::npos, units);
    const SourceFile file{"a.yaml", text + "\n  inputs: {at: 0, unit: a, press: gamble}"};
    const LoadedPack loaded = LoadPack({&file, 1}, Registry());
    const Ending ending =
        *RunScenario(loaded.pack, *loaded.pack->scenario, 30, [](const TraceLine&) {});
    return std::ranges::find(ending.units, "a", &FinalUnit::name)->attributes[0].value;
  };
  const Fixed alone = roll_of_a("{a: {type: hero}}");
  EXPECT_LT(alone, Fixed::FromInt(100));
  EXPECT_EQ(roll_of_a("{z: {type: hero}, a: {type: hero}}"), alone);
}

TEST(Trial, AnInputGivenByFrameComesAtThatFramesEndAndIsNotCompared) {
  EXPECT_EQ(Faults(Try(R"(
  inputs: {frame: 5, unit: a, press: go}
  expect: [{event: gate, hz: 10, times: 0.5}, {event: gate, hz: 20, times: 0.25}])",
                       {10, 20})),
            "");
}

// Tries `action` at two rates, with a function that breaks the rules by counting its calls.
std::optional<std::string> DifferenceFrom(const std::string& action) {
  Registry registry;
  registry.Add(
      FunctionSpec{.name = "calls",
                   .run = [calls = std::make_shared<int32_t>()](
                              const FunctionCall&) { return Value::Of(Fixed::FromInt(++*calls)); },
                   .steady = false});
  const SourceFile file{"a.yaml", R"(
format: 1
units: {hero: {attributes: {hp: 0}}}
scenario: {until: 1, units: {a: {type: hero}}, inputs: {frame: 0, unit: a, press: go}}
messages: {go: {do: {play: {clips: {at: 0.5, )" +
                                      action + "}}}}}"};
  const LoadedPack loaded = LoadPack({&file, 1}, registry);
  if (loaded.pack == nullptr) return loaded.errors[0].message;
  return TryScenario(loaded.pack, *loaded.pack->scenario, std::vector{10, 20})->difference;
}

TEST(Trial, TheFirstDifferenceBetweenRatesIsNamed) {
  EXPECT_EQ(DifferenceFrom("score: 1"), std::nullopt);
  EXPECT_EQ(DifferenceFrom("score: calls"),
            "line 4 is 'score unit=a amount=1' (0.5 s) at 10 Hz, and 'score unit=a amount=2' (0.5 "
            "s) at 20 Hz");
  EXPECT_EQ(DifferenceFrom("if: calls == 2, cue: extra"),
            "line 3 is missing at 10 Hz, and 'enter unit=a kind=clip name=extra "
            "timeline=messages.go.1' (0.5 s) at 20 Hz");
  EXPECT_EQ(DifferenceFrom("set: {hp: calls}"), "'a' ends with hp 1 at 10 Hz and 2 at 20 Hz");
}

}  // namespace
}  // namespace tickgate
