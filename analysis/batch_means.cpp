#include "analysis/batch_means.h"

#include <algorithm>
#include <cmath>
#include <valarray>

#include "analysis/tally.h"

namespace carcsim {
namespace {

// A batch's total of the measure, over decks whose games and seats are averaged.
double BatchTotal(const v1::Tally& tally, const v1::Batch& batch, SweepMeasure measure) {
  const double players = tally.seats_size();
  const double games_per_deck = static_cast<double>(tally.games()) / tally.decks();
  const double seats_of_bot = games_per_deck * players / tally.bots_size();
  switch (measure) {
    case SweepMeasure::kScore: return batch.first_bot_score() / seats_of_bot;
    case SweepMeasure::kWinRate: return batch.first_bot_wins() / (seats_of_bot * kWholeWin);
    case SweepMeasure::kMargin: return batch.first_bot_margin() / seats_of_bot;
    case SweepMeasure::kStarterAdvantage:
      return batch.starter_wins() / (games_per_deck * kWholeWin) - batch.decks() / players;
    case SweepMeasure::kStarterLead: break;
  }
  return (players * batch.starter_score() - batch.total_score()) / ((players - 1) * games_per_deck);
}

// A mean, with each batch's part in its error.
struct BatchedMean {
  BatchedMean(const v1::Tally& tally, SweepMeasure measure) : decks(tally.decks()) {
    if (decks == 0) return;
    for (const auto& [index, batch] : tally.batches()) errors[index % kBatches] = BatchTotal(tally, batch, measure);
    mean = errors.sum() / decks;
    for (const auto& [index, batch] : tally.batches()) errors[index % kBatches] -= mean * batch.decks();
    errors /= static_cast<double>(decks);
    batches = tally.batches().size();
    if (!IsRate(measure)) unit = std::max(1.0, 0.1 * tally.total_score().sum() / tally.games() / tally.seats_size());
  }

  Estimate WithInterval(double confidence) const {
    if (batches < 2) return {.value = mean};
    // As in EstimateRate, z^2 imagined decks that are a unit apart keep the interval from closing up.
    const double imagined = NormalCriticalValue(confidence) * unit / decks;
    const double variance = (errors * errors).sum() * batches / (batches - 1) + imagined * imagined;
    const double reach = StudentCriticalValue(batches, confidence) * std::sqrt(variance);
    return {mean, Interval{mean - reach, mean + reach}};
  }

  uint64_t decks;
  uint64_t batches = 0;
  double mean = 0;
  double unit = 1;  // A win, or a tenth of a score.
  std::valarray<double> errors = std::valarray<double>(0.0, kBatches);
};

}  // namespace

Estimate EstimateMeasure(const v1::Tally& tally, SweepMeasure measure, double confidence) {
  Estimate estimate = BatchedMean(tally, measure).WithInterval(confidence);
  if (estimate.interval && IsRate(measure)) {
    const double least = measure == SweepMeasure::kWinRate ? 0 : -1.0 / tally.seats_size();
    estimate.interval = {std::max(estimate.interval->low, least), std::min(estimate.interval->high, least + 1)};
  }
  return estimate;
}

Estimate EstimateDifference(const v1::Tally& tally, const v1::Tally& base, SweepMeasure measure, double confidence) {
  BatchedMean difference(tally, measure);
  const BatchedMean subtracted(base, measure);
  difference.mean -= subtracted.mean;
  difference.errors -= subtracted.errors;
  difference.batches = std::min(difference.batches, subtracted.batches);
  difference.decks = std::min(difference.decks, subtracted.decks);
  Estimate estimate = difference.WithInterval(confidence);
  if (estimate.interval && IsRate(measure)) {
    // The even share that an advantage is measured from depends on the players.
    const double shift = measure == SweepMeasure::kWinRate ? 0 : 1.0 / base.seats_size() - 1.0 / tally.seats_size();
    estimate.interval = {std::max(estimate.interval->low, shift - 1), std::min(estimate.interval->high, shift + 1)};
  }
  return estimate;
}

}  // namespace carcsim
