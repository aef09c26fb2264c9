#include "analysis/ratings.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <random>

#include "analysis/elo.h"
#include "tests/analysis/simulation.h"

namespace carcsim {
namespace {

TEST(Ratings, RecoverConsistentResults) {
  const std::vector<PairingScore> pairings = {
      {0, 1, ScoreOfElo(-100), 0.1, 1e9}, {0, 2, ScoreOfElo(200), 0.1, 1e9}, {1, 2, ScoreOfElo(300), 0.1, 1e9}};
  const std::vector<Rating> ratings = RateBots(3, pairings, kConfidence);
  EXPECT_NEAR(ratings[0].elo, -100, 1e-3);
  EXPECT_EQ(ratings[1].elo, 0);
  EXPECT_NEAR(ratings[2].elo, -300, 1e-3);
}

TEST(Ratings, ABotThatNeverWonHasNoLowerBoundAndBlursNoOther) {
  const std::vector<PairingScore> pairings = {{0, 1, 0, 0, 1000}, {0, 2, 0, 0, 1000}, {1, 2, 0.6, 0.12, 1000}};
  const std::vector<Rating> ratings = RateBots(3, pairings, kConfidence);
  EXPECT_FALSE(ratings[0].low);
  EXPECT_LT(*ratings[0].high, -800);
  EXPECT_NEAR(ratings[2].elo, -70.4, 1);
  EXPECT_NEAR(*ratings[2].high - *ratings[2].low, 31, 1);
}

TEST(Ratings, AllIntervalsOfATournamentHoldTogether) {
  const std::vector<double> truth = {0, -5, -60, -250, -700};
  constexpr int kBots = 5, kDecks = 60;
  const double confidence = ConfidenceForEach(kBots * (kBots - 1));
  std::mt19937_64 random(1);
  Frequency missed;
  for (int trial = 0; trial < Trials(1000); ++trial) {
    std::vector<PairingScore> pairings;
    bool all_hold = true;
    for (int first = 0; first < kBots; ++first) {
      for (int second = first + 1; second < kBots; ++second) {
        std::bernoulli_distribution wins(ScoreOfElo(truth[first] - truth[second]));
        SampleSums decks;
        for (int deck = 0; deck < kDecks; ++deck) decks.Add(wins(random) + wins(random));
        all_hold &= EstimateRate(decks, 2, confidence).interval->Contains(wins.p());
        pairings.push_back({first, second, decks.Mean() / 2, decks.Variance() / 4, kDecks});
      }
    }
    const std::vector<Rating> ratings = RateBots(kBots, pairings, confidence);
    const double top = truth[std::ranges::max_element(ratings, {}, &Rating::elo) - ratings.begin()];
    for (int bot = 0; bot < kBots; ++bot) {
      all_hold &= Interval{ratings[bot].low.value_or(-1e9), ratings[bot].high.value_or(1e9)}.Contains(truth[bot] - top);
    }
    missed.Count(!all_hold);
  }
  missed.ExpectAtMost(0.05, "tournaments with any interval that missed");
}

}  // namespace
}  // namespace carcsim
