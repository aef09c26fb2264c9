// Estimates with their errors, from a tally's integers. Games on one deck are not independent, so a sample is always a
// deck's total. Nothing here returns NaN or infinity, even for no samples at all.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

namespace carcsim {

inline constexpr double kConfidence = 0.95;

struct Interval {
  double low = 0, high = 0;

  double HalfWidth() const { return (high - low) / 2; }
  bool Contains(double value) const { return low <= value && value <= high; }
};

struct Estimate {
  double value = 0;
  std::optional<Interval> interval;  // Absent where the data set no bounds, as for the mean of one sample.
};

struct SampleSums {
  uint64_t count = 0;
  int64_t sum = 0;
  unsigned __int128 sum_of_squares = 0;

  void Add(int64_t sample);
  double Mean() const;
  double Variance() const;  // Unbiased; 0 for fewer than two samples.
  // Samples that are all equal do not prove that the next one will be, so this is at least the variance that one
  // sample differing by one unit would have given.
  double CautiousVariance() const;
};

// The mean of the samples divided by `divisor` (such as the games in a deck), with Student's interval.
Estimate EstimateMean(const SampleSums& decks, double divisor = 1, double confidence = kConfidence);

// A rate from 0 to 1, where each sample lies between 0 and `whole`. The interval is Agresti and Coull's, extended to
// samples that are not all or nothing. It is always present.
Estimate EstimateRate(const SampleSums& decks, double whole, double confidence = kConfidence);

// The same for independent trials that each hit or miss.
Estimate EstimateProportion(uint64_t hits, uint64_t trials, double confidence = kConfidence);

// Histograms count games, in bins of ascending value. Their intervals treat the games of one deck as if they were
// all alike, which errs on the wide side.
struct HistogramBin {
  int64_t value = 0;
  uint64_t count = 0;
};

// The standard deviation of one game's value.
Estimate EstimateDeviation(std::span<const HistogramBin> histogram, uint64_t decks, double confidence = kConfidence);

// The lowest value that at least `share` of the games do not exceed.
Estimate EstimateQuantile(std::span<const HistogramBin> histogram, double share, uint64_t decks,
                          double confidence = kConfidence);

// The confidence that each of `rows` intervals needs for all to hold together (Bonferroni).
double ConfidenceForEach(int rows, double confidence = kConfidence);

// The z for which a standard normal value lies within -z and z with this confidence.
double NormalCriticalValue(double confidence = kConfidence);
// The same for the mean of at least two samples, in units of its estimated error.
double StudentCriticalValue(uint64_t samples, double confidence = kConfidence);
double NormalCdf(double z);

}  // namespace carcsim
