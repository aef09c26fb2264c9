#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "engine/base/random.h"
#include "tests/benchmarks/defaults/mix_rows.h"
#include "tests/benchmarks/defaults/regression.h"

namespace carcsim {
namespace {

using heuristic::Defaults;
using testing::DoubleNear;
using testing::ElementsAre;

// The output is 3 a - 2 b, give or take 1. The third input is b again half of the time, and the last is never there.
Regression NoisySamples() {
  Regression regression(4);
  Random random(1);
  for (int sample = 0; sample < 4000; ++sample) {
    const double a = random.Below(3), b = random.Below(3), c = random.Below(2) == 0 ? b : 1;
    const std::vector<Regression::Input> inputs = {{0, a}, {1, b}, {2, c}};
    regression.Add(inputs, 3 * a - 2 * b + 2 * random.Below(2) - 1);
  }
  return regression;
}

TEST(Regression, FindsTheCoefficientsAndKeepsThoseWithoutEvidence) {
  const std::vector<Regression::Prior> priors(4, {.expected = 1});
  EXPECT_THAT(NoisySamples().Solve(priors, 1),
              ElementsAre(DoubleNear(3, 0.1), DoubleNear(-2, 0.1), DoubleNear(0, 0.1), 1));
}

TEST(Regression, LeavesOutAnOptionalInputThatExplainsNothing) {
  const std::vector<Regression::Prior> priors = {{}, {}, {.is_optional = true}, {.is_optional = true}};
  EXPECT_THAT(NoisySamples().Solve(priors, 1), ElementsAre(DoubleNear(3, 0.1), DoubleNear(-2, 0.1), 0, 0));
}

TEST(Regression, TakesAnOptionalInputOnlyOnClearEvidence) {
  const std::vector<Regression::Prior> priors(4, {.is_optional = true});
  EXPECT_THAT(NoisySamples().Solve(priors, 1), ElementsAre(DoubleNear(3, 0.1), DoubleNear(-2, 0.1), 0, 0));
  EXPECT_THAT(NoisySamples().Solve(priors, 10000), ElementsAre(0, 0, 0, 0));
}

std::vector<std::string> NamesIn(const Defaults& defaults) {
  std::vector<std::string> names(defaults.rows.size());
  std::ranges::transform(defaults.rows, names.begin(), &heuristic::DefaultsRow::name);
  return names;
}

TEST(MixRows, AreAddedForEachSetAndPairAndDroppedIfTheyStayEmpty) {
  Defaults defaults =
      Defaults::Parse(R"({"few barn": {}, "few river": {}, "few barn crowd": {}, "few many barn": {"hand": 1}})");
  const std::vector<std::string> before = NamesIn(defaults);
  AddRowsForMixes(defaults);
  EXPECT_THAT(NamesIn(defaults),
              ElementsAre("few barn", "few river", "few barn crowd", "few many barn", "few many river",
                          "few many barn crowd", "few many river crowd", "few barn river"));
  DropEmptyRowsForMixes(defaults);
  EXPECT_EQ(NamesIn(defaults), before);
}

TEST(MixRows, CountForNothingInTheBaseGameWithOneSetOrWithAll) {
  Defaults defaults = Defaults::BuiltIn();
  AddRowsForMixes(defaults);
  std::vector<RulesConfig> unmixed = {{.players = kMaxPlayers, .expansions = kAllExpansions}};
  for (const Expansion set : kEverySet)
    unmixed.push_back({.players = kMaxPlayers, .expansions = kBaseOnly | ExpansionSet{set}});
  for (const heuristic::DefaultsRow& row : defaults.rows) {
    if (!IsForMixes(row)) continue;
    for (const RulesConfig& rules : unmixed) ASSERT_EQ(row.ShareUnder(rules), 0) << row.name;
  }
}

}  // namespace
}  // namespace carcsim
