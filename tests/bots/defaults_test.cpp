#include "engine/bots/heuristic/defaults.h"

#include <gtest/gtest.h>

#include "engine/text/input_error.h"
#include "tests/engine/test_game.h"

namespace carcsim::heuristic {
namespace {

constexpr std::string_view kTable = R"({
  "base": {"hand": 1000, "city_growth": 300, "city_points": 240},
  "expanded": {"trapped": 70},
  "crowd": {"hand": 200},
  "throng": {"hand": 60},
  "few barn": {"hand": -500, "city_points": 100},
  "many": {"hand": 2800}
})";

int DefaultOf(Term term, const RulesConfig& rules) { return Defaults::Parse(kTable).For(rules)[Index(term)]; }

TEST(Defaults, FollowThePlayersAndTheNumberOfSets) {
  EXPECT_EQ(DefaultOf(Term::kHand, RulesOf(2, kBaseOnly)), 1000);
  EXPECT_EQ(DefaultOf(Term::kHand, RulesOf(3, kBaseOnly)), 1100);
  EXPECT_EQ(DefaultOf(Term::kHand, RulesOf(4, kBaseOnly)), 1200);
  EXPECT_EQ(DefaultOf(Term::kHand, RulesOf(5, kBaseOnly)), 1230);
  EXPECT_EQ(DefaultOf(Term::kHand, RulesOf(6, kBaseOnly)), 1260);
  EXPECT_EQ(DefaultOf(Term::kHand, RulesOf(2, {Expansion::kTower})), 1000);
  EXPECT_NEAR(DefaultOf(Term::kHand, RulesOf(2, {Expansion::kTower, Expansion::kRiver})), 1100, 2);
  EXPECT_EQ(DefaultOf(Term::kHand, RulesOf(2, kAllExpansions)), 3800);
  EXPECT_EQ(DefaultOf(Term::kHand, RulesOf(2, kAllExpansions | kLaterExpansions)), 3800);
}

TEST(Defaults, FollowAPartAndNotItsSet) {
  RulesConfig rules = RulesOf(2, {Expansion::kAbbeyMayor});
  EXPECT_EQ(DefaultOf(Term::kHand, rules), 500);
  EXPECT_EQ(DefaultOf(Term::kCityPoints, rules), 250) << "its highest";
  rules.UseParts(rules.Parts() - PartSet{Part::kBarn});
  EXPECT_EQ(DefaultOf(Term::kHand, rules), 1000);
  rules = RulesOf(2, kBaseOnly);
  rules.UseParts({Part::kBarn});
  EXPECT_EQ(DefaultOf(Term::kHand, rules), 500);
}

TEST(Defaults, FollowASetWithoutPartsAndAPair) {
  const Defaults defaults = Defaults::Parse(R"({"river": {"hand": 100}, "river barn": {"hand": 20}})");
  EXPECT_EQ(defaults.For(RulesOf(2, {Expansion::kAbbeyMayor}))[Index(Term::kHand)], 0);
  EXPECT_EQ(defaults.For(RulesOf(2, {Expansion::kRiver}))[Index(Term::kHand)], 100);
  EXPECT_EQ(defaults.For(RulesOf(2, {Expansion::kRiver, Expansion::kAbbeyMayor}))[Index(Term::kHand)], 120);
}

TEST(Defaults, TellTheBaseGameFromAnyOther) {
  RulesConfig rules = RulesOf(2, kBaseOnly);
  EXPECT_EQ(DefaultOf(Term::kTrapped, rules), 0);
  EXPECT_EQ(DefaultOf(Term::kTrapped, RulesOf(2, {Expansion::kRiver})), 70);
  EXPECT_EQ(DefaultOf(Term::kTrapped, RulesOf(4, kAllExpansions)), 70);
  rules.UseParts({Part::kBarn});
  EXPECT_EQ(DefaultOf(Term::kTrapped, rules), 70);
}

TEST(Defaults, FollowTheHouseRulesPoints) {
  RulesConfig rules = RulesOf(2, kBaseOnly);
  rules.points = {.road_tile = 2, .city_tile = 4, .pennant = 4, .monastery = 18, .field_city = 6};
  EXPECT_EQ(DefaultOf(Term::kHand, rules), 2000);
  EXPECT_EQ(DefaultOf(Term::kCityGrowth, rules), 600);
  EXPECT_EQ(DefaultOf(Term::kCityPoints, rules), 240);
}

TEST(Defaults, GiveEverySettingAValueInTheFirstRow) { EXPECT_EQ(Defaults::BuiltIn().rows[0].amounts.size(), kTerms); }

TEST(Defaults, RefuseAnUnknownWordOrSetting) {
  EXPECT_THROW(Defaults::Parse(R"({"some barn": {}})"), InputError);
  EXPECT_THROW(Defaults::Parse(R"({"base": {"hands": 1}})"), InputError);
}

}  // namespace
}  // namespace carcsim::heuristic
