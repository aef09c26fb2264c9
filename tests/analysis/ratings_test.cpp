#include "analysis/ratings.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "analysis/comparison.h"
#include "analysis/elo.h"
#include "analysis/stopping.h"
#include "analysis/tally.h"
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

// A round robin on common decks. In each seat of each deck a bot has a form, which it keeps in all its meetings, and
// the better form wins. Gumbel forms give exactly the Bradley-Terry chances.
struct CommonDecks {
  std::vector<double> elo;
  int decks;
  double field_wins = 0;  // The chance that a game goes to neither of the two.

  std::vector<v1::Tally> Play(std::mt19937_64& random) const {
    const size_t bots = elo.size();
    std::vector<v1::Tally> tallies(bots * (bots - 1) / 2);
    std::extreme_value_distribution<> luck;
    std::bernoulli_distribution goes_to_field(field_wins);
    for (int deck = 0; deck < decks; ++deck) {
      std::vector<std::array<double, 2>> form(bots);
      for (size_t bot = 0; bot < bots; ++bot) {
        for (double& in_game : form[bot]) in_game = elo[bot] / kEloPerLogOdds + luck(random);
      }
      const std::array<bool, 2> counts = {!goes_to_field(random), !goes_to_field(random)};
      auto tally = tallies.begin();
      for (size_t first = 0; first < bots; ++first) {
        for (size_t second = first + 1; second < bots; ++second) {
          std::array<int, 2> wins{};
          for (const int game : {0, 1}) wins[form[first][game] < form[second][game]] += counts[game] * kWholeWin;
          AddDeck(wins, *tally++);
        }
      }
    }
    return tallies;
  }

  void AddDeck(std::array<int, 2> wins, v1::Tally& tally) const {
    while (tally.bots_size() < (field_wins > 0 ? 3 : 2)) tally.add_bots();
    for (const int bot : {0, 1}) AddSample(wins[bot], *tally.mutable_bots(bot)->mutable_wins());
    v1::Comparison& comparison = *tally.mutable_comparison();
    v1::Stage& stage = (*comparison.mutable_stages())[NextCheckpoint(tally.decks())];
    for (v1::Moments* lead : {comparison.mutable_wins(), stage.mutable_wins()}) AddSample(wins[0] - wins[1], *lead);
    stage.set_decks(stage.decks() + 1);
    tally.set_decks(tally.decks() + 1);
  }

  std::vector<Rating> Rate(std::span<const v1::Tally> tallies, double confidence, MeetingDecks assumed) const {
    std::vector<PairingScore> pairings;
    for (int first = 0; first < std::ssize(elo); ++first) {
      for (int second = first + 1; second < std::ssize(elo); ++second) {
        pairings.push_back(ScoreOfMeeting(first, second, tallies[pairings.size()]));
      }
    }
    return RateBots(std::ssize(elo), pairings, confidence, assumed);
  }

  bool Holds(std::span<const Rating> ratings, size_t bot) const {
    const double top = elo[std::ranges::max_element(ratings, {}, &Rating::elo) - ratings.begin()];
    return Interval{ratings[bot].low.value_or(-1e9), ratings[bot].high.value_or(1e9)}.Contains(elo[bot] - top);
  }
};

TEST(Ratings, AnIntervalAllowsForTheLuckThatMeetingsShare) {
  const CommonDecks tournament{.elo = {0, -150, -160, -170, -180, -190}, .decks = 300};
  std::mt19937_64 random(1);
  Frequency missed, missed_in_part, missed_if_ignored;
  for (int trial = 0; trial < Trials(200); ++trial) {
    const std::vector<v1::Tally> tallies = tournament.Play(random);
    const auto misses = [&](MeetingDecks assumed) {
      return !tournament.Holds(tournament.Rate(tallies, kConfidence, assumed), 3);
    };
    missed.Count(misses(MeetingDecks::kSame));
    missed_in_part.Count(misses(MeetingDecks::kOverlapping));
    missed_if_ignored.Count(misses(MeetingDecks::kSeparate));
  }
  missed.ExpectAtMost(0.05, "one rating's interval missed, on common decks");
  missed_in_part.ExpectAtMost(0.05, "the same, by the bound for a partial result");
  EXPECT_GT(missed.rate(), 0.01) << "the interval is needlessly wide";
  EXPECT_GT(missed_if_ignored.rate(), 0.1) << "the simulation's meetings share too little to test anything";
}

TEST(Ratings, AllIntervalsOfATournamentOnCommonDecksHoldTogether) {
  for (const CommonDecks& tournament : {CommonDecks{{0, -5, -60, -250, -700}, 60}, CommonDecks{{0, 0, 0, 0}, 400},
                                        CommonDecks{{0, -5, -60, -250}, 200, 0.5}}) {
    const size_t bots = tournament.elo.size();
    const double confidence = ConfidenceForEach(bots * (bots - 1));
    std::mt19937_64 random(1);
    Frequency missed;
    for (int trial = 0; trial < Trials(200); ++trial) {
      const std::vector<v1::Tally> tallies = tournament.Play(random);
      const std::vector<Rating> ratings = tournament.Rate(tallies, confidence, MeetingDecks::kSame);
      bool all_hold = true;
      auto tally = tallies.begin();
      for (size_t first = 0; first < bots; ++first) {
        all_hold &= tournament.Holds(ratings, first);
        for (size_t second = first + 1; second < bots; ++second) {
          const double share = ScoreOfElo(tournament.elo[first] - tournament.elo[second]);
          all_hold &= ShareOfWins(*tally++, confidence).interval->Contains(share);
        }
      }
      missed.Count(!all_hold);
    }
    missed.ExpectAtMost(0.05, "tournaments on common decks with any interval that missed");
  }
}

}  // namespace
}  // namespace carcsim
