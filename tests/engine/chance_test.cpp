// The odds of each chance event, which no record can show.

#include <gtest/gtest.h>

#include <cmath>
#include <map>

#include "engine/records/notation.h"
#include "tests/engine/test_game.h"

namespace carcsim {
namespace {

using Odds = std::map<std::string, double>;

// Has the dealer answer the decision after `moves` many times. Lines left out of `odds` may come up too, unless the
// odds add up to 1.
void ExpectOdds(const std::string& sets, const std::string& moves, const Odds& odds) {
  constexpr int kTrials = 40'000;
  TestGame game("carcsim-record 1\nplayers 2\nexpansions " + sets + "\n" + moves);
  ASSERT_TRUE(game.Ask());
  std::map<uint64_t, int> answers;
  for (int trial = 0; trial < kTrials; ++trial) ++answers[std::bit_cast<uint64_t>(game.AnyAnswer())];
  Odds seen;
  for (const auto& [answer, count] : answers) {
    seen[Describe(game.state(), std::bit_cast<Action>(answer))] += double(count) / kTrials;
  }
  for (const auto& [line, chance] : odds) {
    EXPECT_NEAR(seen[line], chance, 4 * std::sqrt(chance * (1 - chance) / kTrials)) << line;
  }
}

// Rules: SETUP-5 DRAGON-2
TEST(Chance, EachAvailableTileIsAsLikelyAsAnyOther) {
  ExpectOdds("base", "", {{"draw BA/Rr", 9.0 / 71}, {"draw BA/RCr", 3.0 / 71}, {"draw BA/RRRR", 1.0 / 71}});
  // Twelve of the set's thirty tiles show the dragon, and wait for a volcano.
  ExpectOdds("princess-dragon", "", {{"draw BA/Rr", 9.0 / 89}, {"draw DG/CRcr.d", 0}});
  ExpectOdds("princess-dragon", "draw DG/F.v\np1 place 0,1 0\n", {{"draw BA/Rr", 0.09}, {"draw DG/CRcr.d", 0.01}});
}

// Rules: FLIER-1
TEST(Chance, AFlightIsOneTwoOrThreeCells) {
  ExpectOdds("flier", "draw FL/F.o\np1 place 0,1 0\np1 fly small\n",
             {{"roll 1", 1.0 / 3}, {"roll 2", 1.0 / 3}, {"roll 3", 1.0 / 3}});
}

const std::string kThiefAndFair =
    "draw BA/RFr\np1 place 1,0 0\np1 deploy small 1,0 road:E\ndraw CA/F\np2 place 0,1 0\n";
const std::string kAimAtThief = kThiefAndFair + "p2 contest knock-out\np2 aim 1,0\n";

// Rules: CAT-2 CAT-3
// Example: C3
TEST(Chance, AFollowerAimedAtIsKnockedOutOnceInTwelve) {
  ExpectOdds("catapult", kAimAtThief,
             {{"throw 0,0", 1.0 / 9},
              {"throw 0,-1", 6.0 / 81},
              {"throw -2,1", 2.0 / 81},
              {"throw 2,2", 1.0 / 81},
              {"throw 3,0", 0}});
  ExpectOdds("catapult", kAimAtThief + "throw 0,0\n", {{"hit p1 small 1,0 road:E", 0.75}});
}

// Rules: CAT-2 CAT-6
TEST(Chance, SkillIsTheThrowersButForACatch) {
  ExpectOdds("catapult", "option catapult-scatter=0/1\n" + kAimAtThief, {{"throw 0,0", 0.25}, {"throw 1,1", 1.0 / 16}});
  ExpectOdds("catapult", "option catapult-knock=1/0.2\n" + kAimAtThief + "throw 0,0\n",
             {{"hit p1 small 1,0 road:E", 0.2}});
  ExpectOdds("catapult", kThiefAndFair + "p2 contest catch\n", {{"catch", 0.5}});
  ExpectOdds("catapult", "option catapult-catch=0.9/0\n" + kThiefAndFair + "p2 contest catch\n", {{"catch", 0.9}});
}

// Rules: MSG-1
TEST(Chance, TheMessagesAreShuffled) {
  const std::string road_of_five =
      "draw BA/RRR\np1 place 1,0 0\np1 deploy small 1,0 road:W\ndraw BA/RFr\np2 place -1,0 0\n"
      "draw BA/RFr\np1 place -2,0 0\ndraw BA/L\np2 place 0,1 0\ndraw BA/RRR\np1 place -3,0 0\np1 marker score\n";
  ExpectOdds("messages", road_of_five, {{"message smallest-road", 0.125}, {"message score-follower", 0.125}});
}

// Rules: BAZAAR-2
TEST(Chance, RandomBidsAreUniformUpToTheCap) {
  ExpectOdds("bridges-castles-bazaars",
             "option bid-cap=3\ndraw BB/F.b\np1 place 0,1 0\nbazaar BA/L BA/C\np2 auction BA/C 1\n",
             {{"bid 2", 1.0 / 3}, {"bid 3", 1.0 / 3}, {"pass", 1.0 / 3}});
}

}  // namespace
}  // namespace carcsim
