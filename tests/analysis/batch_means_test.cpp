#include "analysis/batch_means.h"

#include <gmock/gmock.h>

#include <random>

#include "analysis/tally.h"
#include "tests/analysis/simulation.h"

namespace carcsim {
namespace {

// A two-player job with one bot, in which the first seat led each deck's game by these points.
v1::Tally TallyOfLeads(const std::vector<int>& leads) {
  v1::Tally tally;
  tally.set_games(leads.size());
  tally.set_decks(leads.size());
  tally.add_bots();
  tally.add_seats();
  tally.add_seats();
  for (uint64_t index = 0; index < std::min<uint64_t>(kBatches, leads.size()); ++index) {
    v1::Batch& batch = (*tally.mutable_batches())[index];
    for (size_t deck = index; deck < leads.size(); deck += kBatches) {
      batch.set_decks(batch.decks() + 1);
      batch.set_starter_score(batch.starter_score() + 90 + leads[deck]);
      batch.set_starter_wins(batch.starter_wins() + (leads[deck] > 0 ? kWholeWin : 0));
      batch.set_total_score(batch.total_score() + 180 + leads[deck]);
      batch.set_first_bot_score(batch.total_score());
    }
  }
  return tally;
}

TEST(BatchMeans, GiveTheMeasuresTheirMeaning) {
  const v1::Tally tally = TallyOfLeads({10, 4, -2, 8});
  EXPECT_DOUBLE_EQ(EstimateMeasure(tally, SweepMeasure::kStarterLead, kConfidence).value, 5);
  EXPECT_DOUBLE_EQ(EstimateMeasure(tally, SweepMeasure::kStarterAdvantage, kConfidence).value, 0.25);
  EXPECT_DOUBLE_EQ(EstimateMeasure(tally, SweepMeasure::kScore, kConfidence).value, 92.5);
  EXPECT_FALSE(EstimateMeasure(TallyOfLeads({3}), SweepMeasure::kScore, kConfidence).interval);
}

TEST(BatchMeans, AllIntervalsOfASweepHoldTogetherAndCommonLuckCancels) {
  constexpr int kRows = 4, kDecks = 150;
  const double confidence = ConfidenceForEach(2 * kRows - 1);
  std::mt19937_64 random(1);
  std::normal_distribution<double> normal;
  Frequency lead_missed, advantage_missed;
  for (int trial = 0; trial < Trials(400); ++trial) {
    std::vector<std::vector<int>> leads(kRows);
    for (int deck = 0; deck < kDecks; ++deck) {
      const double luck = 24 * normal(random);
      for (int row = 0; row < kRows; ++row) leads[row].push_back(std::lround(3 * row + luck + 7 * normal(random)));
    }
    const auto all_hold = [&](SweepMeasure measure, const auto& truth) {
      const v1::Tally first = TallyOfLeads(leads[0]);
      bool hold = EstimateMeasure(first, measure, confidence).interval->Contains(truth(0));
      for (int row = 1; row < kRows; ++row) {
        const v1::Tally tally = TallyOfLeads(leads[row]);
        const Interval alone = *EstimateMeasure(tally, measure, confidence).interval;
        const Interval difference = *EstimateDifference(tally, first, measure, confidence).interval;
        EXPECT_TRUE(IsRate(measure) || difference.HalfWidth() < alone.HalfWidth());
        hold &= alone.Contains(truth(row)) && difference.Contains(truth(row) - truth(0));
      }
      return hold;
    };
    lead_missed.Count(!all_hold(SweepMeasure::kStarterLead, [](int row) { return 3.0 * row; }));
    advantage_missed.Count(
        !all_hold(SweepMeasure::kStarterAdvantage, [](int row) { return NormalCdf((3 * row - 0.5) / 25) - 0.5; }));
  }
  lead_missed.ExpectAtMost(0.05, "sweeps of a mean with any interval that missed");
  advantage_missed.ExpectAtMost(0.05, "sweeps of a rate with any interval that missed");
}

}  // namespace
}  // namespace carcsim
