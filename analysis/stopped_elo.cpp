#include "analysis/stopped_elo.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "analysis/bisect.h"
#include "analysis/elo.h"

namespace carcsim {
namespace {

// exp(exponent) * NormalCdf(z), where the first may overflow and the second underflow.
double ScaledNormalCdf(double exponent, double z) {
  if (z > -30) return std::exp(exponent + std::log(NormalCdf(z)));
  return std::exp(exponent - z * z / 2) * (1 - 1 / (z * z)) / (-z * std::sqrt(2 * std::numbers::pi));
}

// A Brownian motion from 0 with variance 1 a unit of time, which ends at `lower` or `upper`.
struct BoundedMotion {
  double drift, lower, upper;

  // The chance that by `time` it has ended at `lower`, or is still going and below `level`. By the method of images:
  // reflections in the two bounds, of alternating sign, stand for the paths that the bounds absorb.
  double ChanceBelow(double time, double level) const {
    const double width = upper - lower;
    const double spread = std::sqrt(time);
    const int reflections = 2 + static_cast<int>(5 * spread / width);
    // The mass of the image at `source` between `from` and `to`, taken in the tail where it does not cancel.
    const auto mass = [&](double source, double from, double to) {
      const double a = (from - source - drift * time) / spread, b = (to - source - drift * time) / spread;
      const double weight = drift * source;
      return a > 0 ? ScaledNormalCdf(weight, -a) - ScaledNormalCdf(weight, -b)
                   : ScaledNormalCdf(weight, b) - ScaledNormalCdf(weight, a);
    };
    double chance = 0;
    for (int k = -reflections; k <= reflections; ++k) {
      chance += mass(2 * k * width, lower, level) - mass(2 * upper + 2 * k * width, lower, level);
      const double distance = 2 * k * width - lower;
      const double reach = std::abs(distance);
      const double ended = ScaledNormalCdf(drift * (lower - reach), (drift * time - reach) / spread) +
                           ScaledNormalCdf(drift * (lower + reach), (-drift * time - reach) / spread);
      chance += std::copysign(ended, distance);
    }
    return std::clamp(chance, 0.0, 1.0);
  }
};

double ScoreUnder(EloModel model, double elo, const PairScore& score) {
  if (model == EloModel::kLogistic) return ScoreOfElo(elo);
  return 0.5 + elo / kNormalizedEloPerDeviation * std::sqrt(2 * score.variance);
}

}  // namespace

StoppedTest::StoppedTest(const PairCounts& counts, EloHypotheses hypotheses, ErrorRates errors)
    : score_(counts),
      lower_(errors.LowerBound()),
      upper_(errors.UpperBound()),
      score0_(ScoreUnder(hypotheses.model, hypotheses.elo0, score_)),
      score1_(ScoreUnder(hypotheses.model, hypotheses.elo1, score_)) {
  const double slope = (score_.mean - (score0_ + score1_) / 2) * (score1_ - score0_) / score_.variance;
  llr_ = std::clamp(slope * score_.pairs, lower_, upper_);
  pairs_ = llr_ == lower_ || llr_ == upper_ ? llr_ / slope : score_.pairs;
}

double StoppedTest::ChanceOfWorseEnding(double elo) const {
  const double score = ScoreOfElo(elo);
  const double gap = score1_ - score0_;
  const BoundedMotion motion{.drift = (score - (score0_ + score1_) / 2) / gap, .lower = lower_, .upper = upper_};
  return motion.ChanceBelow(pairs_ * gap * gap / score_.variance, llr_);
}

Estimate StoppedTest::MedianUnbiasedElo() const {
  constexpr double kWidest = 1000;
  const auto elo_with = [&](double chance) {
    return Bisect(-kWidest, kWidest, [&](double elo) { return ChanceOfWorseEnding(elo) < chance; });
  };
  return {elo_with(0.5), Interval{elo_with((1 + kConfidence) / 2), elo_with((1 - kConfidence) / 2)}};
}

}  // namespace carcsim
