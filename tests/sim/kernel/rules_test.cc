// Runs each scenario in rules/, tests/cases and examples/skills at its rates, and at the extremes.
#include <filesystem>
#include <set>

#include <gtest/gtest.h>

#include "sim/authoring/scenario/trial.h"
#include "sim/pack/pack.h"

namespace tickgate {
namespace {

std::set<std::string> ScenariosIn(const std::string& folder) {
  std::set<std::string> paths;
  for (const auto& file : std::filesystem::directory_iterator(TICKGATE_SOURCE_DIR "/" + folder))
    paths.insert(folder + "/" + file.path().filename().string());
  return paths;
}

class Scenarios : public testing::TestWithParam<std::string> {};

TEST_P(Scenarios, HoldAndAreTheSameAtEveryRate) {
  const LoadedPack loaded = LoadPack(TICKGATE_SOURCE_DIR "/" + GetParam(), Registry());
  for (const Diagnostic& error : loaded.errors) ADD_FAILURE() << error.ToString();
  ASSERT_NE(loaded.pack, nullptr);
  ASSERT_NE(loaded.pack->scenario, nullptr);
  const Scenario& scenario = *loaded.pack->scenario;
  ASSERT_FALSE(scenario.expectations.empty());
  const Result<Trial> trial = TryScenario(loaded.pack, scenario, scenario.rates);
  ASSERT_TRUE(trial.ok()) << trial.error().message;
  for (const Diagnostic& failure : trial->failures) ADD_FAILURE() << failure.ToString();
  EXPECT_EQ(trial->difference, std::nullopt);

  const int32_t extremes[] = {scenario.rates[0], kMinHz, 997};
  const Result<Trial> at_extremes = TryScenario(loaded.pack, scenario, extremes);
  ASSERT_TRUE(at_extremes.ok()) << at_extremes.error().message;
  EXPECT_EQ(at_extremes->difference, std::nullopt);
}

std::string NameOf(const testing::TestParamInfo<std::string>& instance) {
  return std::filesystem::path(instance.param).stem();
}

INSTANTIATE_TEST_SUITE_P(Rules, Scenarios, testing::ValuesIn(ScenariosIn("tests/sim/kernel/rules")),
                         NameOf);
INSTANTIATE_TEST_SUITE_P(SpineCases, Scenarios, testing::ValuesIn(ScenariosIn("tests/cases/spine")),
                         NameOf);
INSTANTIATE_TEST_SUITE_P(PathsCases, Scenarios, testing::ValuesIn(ScenariosIn("tests/cases/paths")),
                         NameOf);
INSTANTIATE_TEST_SUITE_P(Terrain, Scenarios,
                         testing::ValuesIn(ScenariosIn("tests/sim/navigation/rules")), NameOf);
INSTANTIATE_TEST_SUITE_P(RulesCases, Scenarios, testing::ValuesIn(ScenariosIn("tests/cases/rules")),
                         NameOf);
INSTANTIATE_TEST_SUITE_P(LanguageCases, Scenarios,
                         testing::ValuesIn(ScenariosIn("tests/cases/language")), NameOf);
INSTANTIATE_TEST_SUITE_P(Skills, Scenarios, testing::ValuesIn(ScenariosIn("examples/skills")),
                         NameOf);

}  // namespace
}  // namespace tickgate
