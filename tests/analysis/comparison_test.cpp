#include "analysis/comparison.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <functional>
#include <random>

#include "analysis/elo.h"
#include "analysis/stopping.h"
#include "analysis/tally.h"
#include "engine/text/input_error.h"
#include "tests/analysis/simulation.h"

namespace carcsim {
namespace {

// A's wins less B's in sixtieths, and likewise the points.
struct DeckLead {
  int wins = 0, score = 0;
};

v1::SequentialTest TestOf(v1::SequentialTest::Measure measure, double smallest, ErrorRates errors = {}) {
  v1::SequentialTest test;
  test.set_measure(measure);
  test.set_smallest_difference(smallest);
  test.set_alpha(errors.alpha);
  test.set_beta(errors.beta);
  return test;
}

// A made-up comparison, of bots whose true difference is known.
struct Contest {
  int players = 2;
  v1::SequentialTest test;
  std::function<DeckLead()> play_deck;

  void PlayUpTo(uint64_t decks, Evidence& evidence) const {
    while (evidence.wins.count < decks) {
      const DeckLead lead = play_deck();
      evidence.wins.Add(lead.wins);
      evidence.score.Add(lead.score);
      if (players == 2) ++evidence.pairs[lead.wins / kWholeWin + 2];
      evidence.total_score += 90 * players * players;
    }
  }

  Verdict PlayToVerdict(Evidence& evidence, uint64_t max_decks = 1'000'000) const {
    evidence = {.players = players};
    Verdict verdict = Verdict::kUndecided;
    while (verdict == Verdict::kUndecided && evidence.wins.count < max_decks) {
      PlayUpTo(NextCheckpoint(evidence.wins.count), evidence);
      verdict = JudgeSequentially(evidence, test).verdict;
    }
    return verdict;
  }
};

class Comparing : public testing::Test {
 protected:
  static constexpr auto kWins = v1::SequentialTest::MEASURE_WINS;
  static constexpr auto kMargin = v1::SequentialTest::MEASURE_MARGIN;

  bool Chance(double chance) { return std::bernoulli_distribution(chance)(random_); }

  // Independent games without ties, in which A leads by this normalized Elo.
  static double WinRateAt(double elo) {
    const double lead = elo / kNormalizedEloPerDeviation;
    return 0.5 + lead / (2 * std::sqrt(1 + lead * lead));
  }
  Contest ByWins(double elo, double smallest) {
    const auto game = [this, rate = WinRateAt(elo)] { return Chance(rate) ? kWholeWin : -kWholeWin; };
    return {2, TestOf(kWins, smallest), [game] { return DeckLead{.wins = game() + game()}; }};
  }
  Contest ByMargin(double margin, double smallest, ErrorRates errors = {}) {
    return {2, TestOf(kMargin, smallest, errors), [this, margin] {
              return DeckLead{.score = static_cast<int>(std::lround(2 * margin + 28 * normal_(random_)))};
            }};
  }
  // A and B win half the games between them.
  Contest AmongFour(double elo, double smallest) {
    const double lead = elo / kNormalizedEloPerDeviation;
    const double share = 0.5 + lead * std::sqrt(0.5 / (1 + lead * lead));
    const auto game = [this, share] { return Chance(0.5) ? 0 : (Chance(share) ? kWholeWin : -kWholeWin); };
    return {4, TestOf(kWins, smallest), [game] { return DeckLead{.wins = game() + game() + game() + game()}; }};
  }

  static void ExpectStatedErrorRates(const Contest& equal, const Contest& ahead, int trials) {
    Frequency better, worse, missed;
    Evidence evidence;
    for (int trial = 0; trial < trials; ++trial) {
      const Verdict verdict = equal.PlayToVerdict(evidence);
      better.Count(verdict == Verdict::kBetter);
      worse.Count(verdict == Verdict::kWorse);
      missed.Count(ahead.PlayToVerdict(evidence) != Verdict::kBetter);
    }
    better.ExpectAtMost(equal.test.alpha(), "equal bots, called better");
    worse.ExpectAtMost(equal.test.alpha(), "equal bots, called worse");
    missed.ExpectAtMost(equal.test.beta(), "smallest difference, missed");
    // A test that never errs is wasting games.
    EXPECT_GT(better.rate() + worse.rate() + missed.rate(), 0.02);
  }

  std::mt19937_64 random_{1};
  std::normal_distribution<double> normal_;
};

TEST_F(Comparing, ByWinsErrsAsStated) { ExpectStatedErrorRates(ByWins(0, 40), ByWins(40, 40), Trials(400)); }

// The default smallest difference takes sixteen times the games, so this one is run on request.
TEST_F(Comparing, ByWinsErrsAsStatedAtTheDefaults) {
  if (Trials(1) == 1) GTEST_SKIP() << "it is slow, so it runs only with CARCSIM_SIMULATIONS above 1";
  ExpectStatedErrorRates(ByWins(0, 10), ByWins(10, 10), Trials(200));
}

TEST_F(Comparing, ByMarginErrsAsStated) { ExpectStatedErrorRates(ByMargin(0, 2), ByMargin(2, 2), Trials(1000)); }

TEST_F(Comparing, AmongFourErrsAsStated) { ExpectStatedErrorRates(AmongFour(0, 30), AmongFour(30, 30), Trials(1000)); }

TEST_F(Comparing, ARareLargeGainIsNotTakenForNone) {
  const Contest contest{2, TestOf(kMargin, 0.5), [this] { return DeckLead{.score = Chance(0.02) ? 50 : 0}; }};
  Frequency missed;
  Evidence evidence;
  for (int trial = 0; trial < Trials(1000); ++trial) missed.Count(contest.PlayToVerdict(evidence) != Verdict::kBetter);
  missed.ExpectAtMost(0.05, "missed");
}

TEST_F(Comparing, LeadsAreCoveredWhenTheBotsSeldomDiffer) {
  constexpr int kDecks = 100;
  const Contest contest{2, {}, [this] { return Chance(0.02) ? DeckLead{2 * kWholeWin, 50} : DeckLead{}; }};
  Frequency points_missed, wins_missed;
  for (int trial = 0; trial < Trials(1000); ++trial) {
    Evidence evidence;
    contest.PlayUpTo(kDecks, evidence);
    v1::Tally tally;
    tally.set_games(2 * kDecks);
    tally.set_decks(kDecks);
    tally.mutable_comparison()->set_decks_played_differently(evidence.pairs[4]);
    v1::Moments lead;
    lead.set_sum(evidence.score.sum);
    lead.set_squares(evidence.score.sum_of_squares);
    points_missed.Count(!LeadInPoints(tally, lead, 180, kConfidence).interval->Contains(0.5));
    wins_missed.Count(!LeadInWins(evidence, kConfidence).interval->Contains(0.02));
  }
  points_missed.ExpectAtMost(0.05, "lead in points missed");
  wins_missed.ExpectAtMost(0.05, "lead in wins missed");
}

TEST_F(Comparing, IntervalsAfterAStopHoldWhateverTheTruth) {
  for (const ErrorRates errors : {ErrorRates{}, ErrorRates{0.1, 0.2}}) {
    for (const double margin : {0.0, 1.0, 2.0, 4.0}) {
      const Contest contest = ByMargin(margin, 2, errors);
      Frequency missed;
      Evidence evidence;
      for (int trial = 0; trial < Trials(500); ++trial) {
        contest.PlayToVerdict(evidence);
        missed.Count(!EstimateMean(evidence.score, 2, ConfidenceAfterTest(errors)).interval->Contains(margin));
      }
      missed.ExpectAtMost(0.05, fmt::format("alpha {}, true margin {}, missed", errors.alpha, margin));
    }
  }
}

TEST_F(Comparing, TheUsualIntervalWouldNotHoldAfterAStop) {
  const Contest contest = ByMargin(0.5, 2);
  Frequency missed;
  Evidence evidence;
  for (int trial = 0; trial < Trials(2000); ++trial) {
    contest.PlayToVerdict(evidence);
    missed.Count(!EstimateMean(evidence.score, 2).interval->Contains(0.5));
  }
  EXPECT_GT(missed.rate(), 0.06);
}

TEST_F(Comparing, AFixedNumberOfGamesErrsNoMore) {
  for (const uint64_t decks : {5, 600}) {
    const Contest equal = ByWins(0, 40), ahead = ByWins(40, 40);
    Frequency better, missed;
    for (int trial = 0; trial < Trials(1000); ++trial) {
      Evidence of_equal, of_ahead;
      equal.PlayUpTo(decks, of_equal);
      ahead.PlayUpTo(decks, of_ahead);
      better.Count(JudgeOnce(of_equal, equal.test) == Verdict::kBetter);
      missed.Count(JudgeOnce(of_ahead, ahead.test) == Verdict::kNoDifference);
    }
    better.ExpectAtMost(0.025, fmt::format("{} decks, equal bots, called better", decks));
    missed.ExpectAtMost(0.05, fmt::format("{} decks, smallest difference, called none", decks));
  }
}

TEST_F(Comparing, DegenerateMatchesEndWithAVerdict) {
  for (const int players : {2, 3, 6}) {
    for (const v1::SequentialTest& test : {TestOf(kWins, 10), TestOf(kMargin, 0.5)}) {
      const auto verdict_when = [&](int sign) {
        const DeckLead always{sign * players * kWholeWin, sign * players * 40};
        Evidence evidence;
        return Contest{players, test, [always] { return always; }}.PlayToVerdict(evidence, 10'000);
      };
      EXPECT_EQ(verdict_when(1), Verdict::kBetter);
      EXPECT_EQ(verdict_when(0), Verdict::kNoDifference);
      EXPECT_EQ(verdict_when(-1), Verdict::kWorse);
    }
  }
}

TEST_F(Comparing, RefusesFiguresThatMakeNoTest) {
  EXPECT_NO_THROW(ValidateTest(TestOf(kWins, 10)));
  EXPECT_THROW(ValidateTest(TestOf(kWins, 0)), InputError);
  EXPECT_THROW(ValidateTest(TestOf(kWins, std::nan(""))), InputError);
  EXPECT_THROW(ValidateTest(TestOf(kWins, 10, {.alpha = 0})), InputError);
  EXPECT_THROW(ValidateTest(TestOf(kWins, 10, {.beta = 0.99})), InputError);
}

TEST_F(Comparing, PlayingUntilAnErrorKeepsTheIntervalsCoverage) {
  v1::Job job;
  job.add_bots();
  job.mutable_stopping()->mutable_until_error()->set_error(2.5);
  Frequency missed;
  for (int trial = 0; trial < Trials(1000); ++trial) {
    v1::Tally tally;
    v1::Side& seat = *tally.add_seats();
    v1::Side& bot = *tally.add_bots();
    do {
      const uint64_t checkpoint = NextCheckpoint(tally.decks());
      for (uint64_t deck = tally.decks(); deck < checkpoint; ++deck) {
        AddSample(std::lround(90 + 17 * normal_(random_)), *seat.mutable_score());
      }
      tally.set_decks(checkpoint);
      bot = seat;
    } while (!ShouldStop(job, tally));
    const Interval interval = *EstimateMean(DeckSamples(seat.score(), tally.decks())).interval;
    ASSERT_LE(interval.HalfWidth(), 2.5);
    ASSERT_GT(interval.HalfWidth(), 2);
    missed.Count(!interval.Contains(90));
  }
  missed.ExpectAtMost(0.05, "missed");
}

}  // namespace
}  // namespace carcsim
