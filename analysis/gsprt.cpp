#include "analysis/gsprt.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "analysis/bisect.h"
#include "analysis/elo.h"

namespace carcsim {
namespace {

using PerBin = std::array<double, 5>;

constexpr PerBin kBinScores = {0, 0.25, 0.5, 0.75, 1};
constexpr double kEmptyBin = 0.001;

double MeanOfBins(const PerBin& shares) {
  double mean = 0;
  for (size_t i = 0; i < shares.size(); ++i) mean += shares[i] * kBinScores[i];
  return mean;
}

double VarianceOfBins(const PerBin& shares) {
  const double mean = MeanOfBins(shares);
  double variance = 0;
  for (size_t i = 0; i < shares.size(); ++i) variance += shares[i] * (kBinScores[i] - mean) * (kBinScores[i] - mean);
  return variance;
}

// The distribution likeliest to have given `observed`, of those under which `offsets` average 0.
PerBin LikeliestWithZeroMean(const PerBin& observed, const PerBin& offsets) {
  const auto tilted = [&](double tilt) {
    PerBin shares;
    for (size_t i = 0; i < shares.size(); ++i) shares[i] = observed[i] / (1 + tilt * offsets[i]);
    return shares;
  };
  const auto [least, greatest] = std::ranges::minmax(offsets);
  return tilted(Bisect(-1 / greatest, -1 / least, [&](double tilt) {
    const PerBin shares = tilted(tilt);
    double mean = 0;
    for (size_t i = 0; i < shares.size(); ++i) mean += shares[i] * offsets[i];
    return mean < 0;
  }));
}

PerBin LikeliestWithScore(const PerBin& observed, double score) {
  PerBin offsets;
  for (size_t i = 0; i < offsets.size(); ++i) offsets[i] = kBinScores[i] - score;
  return LikeliestWithZeroMean(observed, offsets);
}

// The constraint involves the distribution's own deviation, so it is linearised about the last answer until that rests.
PerBin LikeliestWithNormalizedElo(const PerBin& observed, double elo) {
  constexpr int kMaxSteps = 10;
  const double lead = elo * std::numbers::sqrt2 / kNormalizedEloPerDeviation;
  PerBin shares = {0.2, 0.2, 0.2, 0.2, 0.2};
  for (int step = 0; step < kMaxSteps; ++step) {
    const double mean = MeanOfBins(shares);
    const double deviation = std::sqrt(VarianceOfBins(shares));
    PerBin offsets;
    for (size_t i = 0; i < offsets.size(); ++i) {
      const double distance = (mean - kBinScores[i]) / deviation;
      offsets[i] = kBinScores[i] - 0.5 - lead * deviation * (1 + distance * distance) / 2;
    }
    // Nearly all the weight is in one bin, and the linearised constraint cannot be met.
    if (std::ranges::min(offsets) >= 0 || std::ranges::max(offsets) <= 0) break;
    const PerBin next = LikeliestWithZeroMean(observed, offsets);
    const bool rests = std::ranges::equal(next, shares, [](double a, double b) { return std::abs(a - b) < 1e-9; });
    shares = next;
    if (rests) break;
  }
  return shares;
}

}  // namespace

double ErrorRates::LowerBound() const { return std::log(beta / (1 - alpha)); }
double ErrorRates::UpperBound() const { return std::log((1 - beta) / alpha); }

TestDecision Decide(double llr, ErrorRates errors) {
  if (llr > errors.UpperBound()) return TestDecision::kAcceptH1;
  return llr < errors.LowerBound() ? TestDecision::kAcceptH0 : TestDecision::kContinue;
}

PairScore::PairScore(const PairCounts& counts) {
  for (size_t i = 0; i < counts.size(); ++i) {
    shares[i] = counts[i] == 0 ? kEmptyBin : counts[i];
    pairs += shares[i];
  }
  for (double& share : shares) share /= pairs;
  mean = MeanOfBins(shares);
  variance = VarianceOfBins(shares);
}

double PairScore::NormalizedElo() const { return (mean - 0.5) / std::sqrt(2 * variance) * kNormalizedEloPerDeviation; }

double PairScore::LikelihoodOfSuperiority() const { return NormalCdf((mean - 0.5) / std::sqrt(variance / pairs)); }

double PentanomialLlr(const PairCounts& counts, EloHypotheses hypotheses) {
  const PairScore score(counts);
  const auto likeliest = [&](double elo) {
    return hypotheses.model == EloModel::kLogistic ? LikeliestWithScore(score.shares, ScoreOfElo(elo))
                                                   : LikeliestWithNormalizedElo(score.shares, elo);
  };
  const PerBin under0 = likeliest(hypotheses.elo0);
  const PerBin under1 = likeliest(hypotheses.elo1);
  double per_pair = 0;
  for (size_t i = 0; i < counts.size(); ++i) per_pair += score.shares[i] * std::log(under1[i] / under0[i]);
  return score.pairs * per_pair;
}

double NormalLlr(const SampleSums& samples, double variance, double mean1) {
  return samples.count * mean1 * (2 * samples.Mean() - mean1) / (2 * variance);
}

double ConfidenceAfterTest(ErrorRates errors) {
  const double z = std::sqrt(2 * std::max(errors.UpperBound(), ErrorRates().UpperBound()));
  return 1 - 2 * NormalCdf(-z);
}

}  // namespace carcsim
