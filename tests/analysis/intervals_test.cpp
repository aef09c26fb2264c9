#include "analysis/intervals.h"

#include <gmock/gmock.h>

#include <map>
#include <random>
#include <vector>

#include "tests/analysis/simulation.h"

namespace carcsim {
namespace {

SampleSums SumsOfSamples(const std::vector<int64_t>& samples) {
  SampleSums sums;
  for (const int64_t sample : samples) sums.Add(sample);
  return sums;
}

TEST(Intervals, MeanHasStudentsInterval) {
  const Estimate mean = EstimateMean(SumsOfSamples({2, 4, 6, 8, 10}), 2);
  EXPECT_DOUBLE_EQ(mean.value, 3);
  EXPECT_NEAR(mean.interval->HalfWidth(), 2.776445 * std::sqrt(10.0 / 5) / 2, 1e-6);
}

TEST(Intervals, OneSampleSetsNoBoundsOnAMean) {
  EXPECT_FALSE(EstimateMean({}).interval);
  EXPECT_FALSE(EstimateMean(SumsOfSamples({7})).interval);
  EXPECT_EQ(EstimateMean(SumsOfSamples({7})).value, 7);
  EXPECT_GT(EstimateRate(SumsOfSamples({60}), 60).interval->HalfWidth(), 0.4);
}

TEST(Intervals, EqualSamplesStillLeaveDoubt) {
  const SampleSums sweep = SumsOfSamples(std::vector<int64_t>(100, 120));
  EXPECT_GT(EstimateMean(sweep).interval->HalfWidth(), 0);
  const Estimate rate = EstimateRate(sweep, 120);
  EXPECT_EQ(rate.value, 1);
  EXPECT_EQ(rate.interval->high, 1);
  EXPECT_NEAR(rate.interval->low, 0.9556, 1e-4);
}

TEST(Intervals, VarianceSurvivesHugeSums) {
  constexpr uint64_t kDecks = 1'000'000'000'000;
  // Half the decks total 19,999 and half 20,001.
  const SampleSums sums{kDecks, 20'000 * kDecks, static_cast<unsigned __int128>(kDecks) * 400'000'001};
  EXPECT_NEAR(sums.Variance(), 1, 1e-9);
}

TEST(Intervals, QuantileIsTheLowestValueThatReachesItsShare) {
  const std::vector<HistogramBin> bins = {{-3, 3}, {0, 0}, {5, 26}, {9, 1}};
  EXPECT_EQ(EstimateQuantile(bins, 0, 30).value, -3);
  EXPECT_EQ(EstimateQuantile(bins, 0.1, 30).value, -3);
  EXPECT_EQ(EstimateQuantile(bins, 0.11, 30).value, 5);
  EXPECT_EQ(EstimateQuantile(bins, 1, 30).value, 9);
  EXPECT_FALSE(EstimateQuantile(bins, 0.99, 30).interval);
}

// A deck's luck decides most of both its games, so counting games as samples would be overconfident.
TEST(Intervals, CoverTheTruthWhenGamesOnADeckAreAlike) {
  std::mt19937_64 random(1);
  std::normal_distribution<double> normal;
  Frequency mean_missed, rate_missed, deviation_missed, median_missed;
  constexpr int kDecks = 100;
  for (int trial = 0; trial < Trials(1000); ++trial) {
    SampleSums scores, wins;
    std::map<int64_t, uint64_t> counts;
    for (int deck = 0; deck < kDecks; ++deck) {
      const double luck = 90 + 16 * normal(random);
      const int64_t first = std::lround(luck + 12 * normal(random)), second = std::lround(luck + 12 * normal(random));
      scores.Add(first + second);
      wins.Add((first > 122) + (second > 122));
      ++counts[first];
      ++counts[second];
    }
    std::vector<HistogramBin> bins;
    bins.reserve(counts.size());
    for (const auto& [value, count] : counts) bins.push_back({value, count});
    mean_missed.Count(!EstimateMean(scores, 2).interval->Contains(90));
    rate_missed.Count(!EstimateRate(wins, 2).interval->Contains(NormalCdf(-32.5 / 20)));
    deviation_missed.Count(!EstimateDeviation(bins, kDecks).interval->Contains(20));
    median_missed.Count(!EstimateQuantile(bins, 0.5, kDecks).interval->Contains(90));
  }
  mean_missed.ExpectAtMost(0.05, "mean missed");
  EXPECT_GT(mean_missed.rate(), 0.025);
  rate_missed.ExpectAtMost(0.05, "rate missed");
  deviation_missed.ExpectAtMost(0.05, "deviation missed");
  median_missed.ExpectAtMost(0.05, "median missed");
}

}  // namespace
}  // namespace carcsim
