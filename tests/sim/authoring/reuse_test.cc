// Bases, constants and conditions with arguments. Their mistakes are marked in errors/.
#include <string>

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "proto/pack_codec.h"
#include "sim/authoring/text/files.h"
#include "sim/authoring/text/importer.h"
#include "sim/pack/pack.h"
#include "tests/sim/authoring/support.h"

namespace tickgate {
namespace {

using testing::HasSubstr;

testing::AssertionResult CompilesAs(const std::string& text, const std::string& plain) {
  if (FingerprintOf(LoadText("format: 1\n" + text)) ==
      FingerprintOf(LoadText("format: 1\n" + plain))) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "the packs differ";
}

// `line` is repeated with {0} as its number, from 1, and {1} as the number before.
std::string Numbered(std::string_view line, int count) {
  std::string text;
  for (int i = 1; i <= count; ++i) text += fmt::format(fmt::runtime(line), i, i - 1);
  return text;
}

TEST(Reuse, APackCompilesAsIfItWereWrittenOut) {
  const LoadedPack game = LoadPack(kHere / "reuse/game", Registry());
  EXPECT_EQ(FingerprintOf(game),
            FingerprintOf(LoadPack(kHere / "reuse/written_out.yaml", Registry())));
  EXPECT_THAT(Joined(game.warnings), testing::Not(HasSubstr("constant")));
}

TEST(Reuse, TheOrderOfFilesChangesNothing) {
  std::vector<SourceFile> files = FilesIn("reuse/game");
  const uint64_t wanted = FingerprintOf(LoadFiles(files));
  std::ranges::reverse(files);
  EXPECT_EQ(FingerprintOf(LoadFiles(files)), wanted);
}

TEST(Reuse, ACompiledPackNamesItsTablesFromItsFolder) {
  const LoadedPack game = LoadPack(kHere / "reuse/game", Registry());
  ASSERT_EQ(Joined(game.errors), "");
  const std::vector<uint8_t> bytes = EncodePack(*game.pack);
  const std::string text(bytes.begin(), bytes.end());
  EXPECT_NE(text.find("data/heroes.csv"), std::string::npos);
  EXPECT_EQ(text.find("reuse/game"), std::string::npos);
}

TEST(Reuse, ACallerMayOverrideAConstantOrACell) {
  const std::vector<SourceFile> files = FilesIn("reuse/game");
  const auto load = [&](const std::string& path) {
    const ConstantOverride change{path, "44"};
    return LoadPack(files, Registry(), {}, nullptr, {&change, 1});
  };
  const LoadedPack loaded = load("heroes.knight.radius");
  ASSERT_EQ(Joined(loaded.errors), "");
  EXPECT_EQ((*loaded.pack)[loaded.pack->Find<UnitType>("wisp")].radius, Fixed::FromInt(22));
  EXPECT_NE(FingerprintOf(load("spells.bolt.damage.2")), FingerprintOf(LoadFiles(files)));
  EXPECT_THAT(Joined(load("heroes.knight.size").errors), HasSubstr("no constant or cell"));
  EXPECT_THAT(Joined(load("heroes.knigt.hp").errors), HasSubstr("did you mean 'knight'?"));
}

TEST(Reuse, AConstantInTwoFilesIsRefusedWithBothPlaces) {
  EXPECT_EQ(Joined(LoadFiles({{"1.yaml", "format: 1\nconstants: {a: {b: 1, c: 2}}"},
                              {"2.yaml", "constants: {a: {c: 3, d: 4}}"}})
                       .errors),
            "2.yaml:1:17: error: 'c' is already defined at 1.yaml:2:23\n");
}

TEST(Reuse, AMistakeInABaseIsShownOnceInItsFile) {
  EXPECT_EQ(
      Joined(LoadFiles({{"base.yaml", "format: 1\nunits: {base: {abstract: true, radius: -1}}"},
                        {"heirs.yaml", "units: {a: {extends: base}, b: {extends: base}}"}})
                 .errors),
      "base.yaml:2:40: error: expected a size from 0 to 1000000000, found '-1' (for 'a')\n");
}

TEST(Reuse, ABaseThatIsReachedTwiceCountsOnce) {
  EXPECT_TRUE(
      CompilesAs(R"(units:
      root: {abstract: true, radius: 1, hooks: {when: start, do: {cue: a}}}
      left: {abstract: true, extends: root, radius: 2}
      right: {abstract: true, extends: root, solid: true}
      heir: {extends: [left, right], solid: null})",
                 "units: {heir: {radius: 2, solid: true, hooks: {when: start, do: {cue: a}}}}"));
}

TEST(Reuse, StatesAreMergedByName) {
  EXPECT_TRUE(CompilesAs(
      R"(machines:
      base: {abstract: true, start: a, states: {a: {transitions: [{to: b}, {to: c}]}, b: , c: }}
      heir: {extends: base, without: [states.c, states.a.transitions.c],
             states: {a: {transitions: {to: d}}, d: }})",
      "machines: {heir: {start: a, states: {a: {transitions: [{to: b}, {to: d}]}, b: , d: }}}"));
}

TEST(Reuse, AnHeirOverridesPartOfAConstant) {
  EXPECT_TRUE(CompilesAs(R"(units:
      base: {abstract: true, constants: {size: {a: 1, b: size.a * 2}}, radius: size.b}
      heir: {extends: base, constants: {size: {a: 5}}})",
                         "units: {heir: {radius: 10}}"));
}

TEST(Reuse, ANameIsNotTakenForAConstantThatHoldsNoName) {
  const std::string pack = R"yaml(
statuses: {slow: }
skills: {fire: {tree: [{apply: slow}, {cue: fire.launch}, {require: "has(slow) + cooldown(fire)"}]}}
units: {a: {attributes: {slow: 1, hp: {max: slow}}, speed: self.slow, tree: {cast: fire}}})yaml";
  EXPECT_TRUE(CompilesAs("constants: {slow: has(slow) * 30, fire: {damage: 1}}" + pack, pack));
}

TEST(Reuse, AConditionWhoseNameOnlyLooksLikeACallStaysPlain) {
  const LoadedPack loaded = LoadText(R"yaml(
    format: 1
    conditions:
      hurt(badly): 1
      far(origin): distance(origin) > 9
      both: 1 and "far(origin)")yaml");
  ASSERT_EQ(Joined(loaded.errors), "");
  EXPECT_EQ(loaded.pack->conditions.size(), 3U);
}

TEST(Reuse, WhatHoldsItselfIsRefused) {
  EXPECT_TRUE(Refuses("format: 1\nconstants: {a: [{do: a}, {do: a}]}\nmessages: {m: {do: a}}",
                      "a.yaml:2:16: error: this holds itself"));
  EXPECT_TRUE(
      Refuses("format: 1\ntimelines: {t: {clips: {play: {extends: t}}}}", "this holds itself"));
}

TEST(Reuse, ExpansionPastALimitIsRefused) {
  const std::string use = "units: {u: {speed: c60}}\n";
  const std::string doubling = Numbered("  c{0}: c{1} + c{1}\n", 60);
  EXPECT_TRUE(Refuses("format: 1\n" + use + "constants:\n  c0: time\n" + doubling, "the limit"));
  EXPECT_TRUE(CompilesAs(use + "constants:\n  c0: 0\n" + doubling, "units: {u: {speed: 0}}"));
  EXPECT_TRUE(Refuses(
      "format: 1\nconditions:\n  f0(x): x\n" + Numbered("  f{0}(x): f{1}(f{1}(x)) + x\n", 60),
      "the limit"));
  EXPECT_TRUE(Refuses("format: 1\nconstants:\n  c0: 1\n" + Numbered("  c{0}: c{1}\n", 5000) +
                          "units: {u: {radius: c5000}}",
                      "constants in a chain"));
  EXPECT_TRUE(
      Refuses("format: 1\nunits:\n  u0: {}\n" + Numbered("  u{0}: {{extends: u{1}}}\n", 5000),
              "limit of 100 bases"));
  EXPECT_TRUE(Refuses(
      "format: 1\nmessages: {m: {do: c40}}\nconstants:\n  c0: {cue: " + std::string(1000, 'x') +
          "}\n" + Numbered("  c{0}: [{{do: c{1}}}, {{do: c{1}}}]\n", 40),
      "written out, the pack passes the limit"));
}

}  // namespace
}  // namespace tickgate
