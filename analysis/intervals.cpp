#include "analysis/intervals.h"

#include <algorithm>
#include <boost/math/distributions/normal.hpp>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <numbers>

namespace carcsim {
namespace {

uint64_t GamesInHistogram(std::span<const HistogramBin> histogram) {
  uint64_t games = 0;
  for (const HistogramBin& bin : histogram) games += bin.count;
  return games;
}

double SumOfPowers(std::span<const HistogramBin> histogram, double centre, int power) {
  double sum = 0;
  for (const HistogramBin& bin : histogram) sum += bin.count * std::pow(bin.value - centre, power);
  return sum;
}

double ValueAtShare(std::span<const HistogramBin> histogram, double share) {
  // The tolerance keeps 0.1 of 30 games from becoming the fourth.
  const double rank = std::max(1.0, std::ceil(share * GamesInHistogram(histogram) * (1 - 1e-14)));
  uint64_t seen = 0;
  for (const HistogramBin& bin : histogram) {
    seen += bin.count;
    if (seen >= rank) return bin.value;
  }
  return 0;
}

}  // namespace

void SampleSums::Add(int64_t sample) {
  ++count;
  sum += sample;
  sum_of_squares += static_cast<uint64_t>(sample * sample);
}

double SampleSums::Mean() const { return count == 0 ? 0 : static_cast<double>(sum) / count; }

double SampleSums::Variance() const {
  if (count < 2) return 0;
  // Exact, because the two terms nearly cancel.
  const __int128 spread = static_cast<__int128>(count * sum_of_squares) - static_cast<__int128>(sum) * sum;
  return std::max(0.0, static_cast<double>(spread) / count / (count - 1));
}

double SampleSums::CautiousVariance() const { return std::max(Variance(), 1.0 / std::max<uint64_t>(count, 1)); }

Estimate EstimateMean(const SampleSums& decks, double divisor, double confidence) {
  if (decks.count == 0) return {};
  const double mean = decks.sum / (decks.count * divisor);
  if (decks.count == 1) return {.value = mean};
  const double error = std::sqrt(decks.CautiousVariance() / decks.count) / divisor;
  const double reach = StudentCriticalValue(decks.count, confidence) * error;
  return {mean, Interval{mean - reach, mean + reach}};
}

Estimate EstimateRate(const SampleSums& decks, double whole, double confidence) {
  if (decks.count == 0) return {0, Interval{0, 1}};
  const double rate = decks.sum / (decks.count * whole);
  // Add z^2 / 2 imagined samples at each end of the range.
  const double z = NormalCriticalValue(confidence);
  const double imagined = z * z / 2;
  const double count = decks.count + 2 * imagined;
  const double centre = (decks.sum / whole + imagined) / count;
  const double variance = std::max(0.0, (decks.sum_of_squares / (whole * whole) + imagined) / count - centre * centre);
  const double reach = z * std::sqrt(variance / count);
  return {rate, Interval{std::max(0.0, std::min(centre - reach, rate)), std::min(1.0, std::max(centre + reach, rate))}};
}

Estimate EstimateProportion(uint64_t hits, uint64_t trials, double confidence) {
  return EstimateRate({trials, static_cast<int64_t>(hits), hits}, 1, confidence);
}

Estimate EstimateDeviation(std::span<const HistogramBin> histogram, uint64_t decks, double confidence) {
  const auto games = static_cast<double>(GamesInHistogram(histogram));
  if (games < 2) return {};
  const double mean = SumOfPowers(histogram, 0, 1) / games;
  const double squares = SumOfPowers(histogram, mean, 2);
  const double deviation = std::sqrt(squares / (games - 1));
  const double z = NormalCriticalValue(confidence);
  if (squares == 0 || decks <= z + 1) return {.value = deviation};
  // Bonett's interval, which allows for heavy tails.
  const double kurtosis = games * SumOfPowers(histogram, mean, 4) / (squares * squares);
  const double inflation = decks / (decks - z);
  const double reach = z * inflation * std::sqrt((kurtosis - (decks - 3.0) / decks) / (decks - 1));
  const double centre = deviation * std::sqrt(inflation);
  return {deviation, Interval{std::min(deviation, centre * std::exp(-reach / 2)), centre * std::exp(reach / 2)}};
}

Estimate EstimateQuantile(std::span<const HistogramBin> histogram, double share, uint64_t decks, double confidence) {
  const double value = ValueAtShare(histogram, share);
  if (decks == 0) return {.value = value};
  const double reach = NormalCriticalValue(confidence) * std::sqrt(share * (1 - share) / decks) + 0.5 / decks;
  if (share - reach < 0 || share + reach > 1) return {.value = value};
  return {value, Interval{ValueAtShare(histogram, share - reach), ValueAtShare(histogram, share + reach)}};
}

double ConfidenceForEach(int rows, double confidence) { return 1 - (1 - confidence) / std::max(rows, 1); }

double NormalCriticalValue(double confidence) { return quantile(boost::math::normal(), (1 + confidence) / 2); }

double StudentCriticalValue(uint64_t samples, double confidence) {
  return quantile(boost::math::students_t(static_cast<double>(samples - 1)), (1 + confidence) / 2);
}

double NormalCdf(double z) { return std::erfc(-z / std::numbers::sqrt2) / 2; }

}  // namespace carcsim
