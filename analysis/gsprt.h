// Generalized sequential probability ratio tests of one hypothesis, H0, against another, H1.
#pragma once

#include <array>
#include <cstdint>

#include "analysis/intervals.h"

namespace carcsim {

struct ErrorRates {
  double alpha = 0.025;  // Of accepting H1 when H0 is true.
  double beta = 0.05;    // Of accepting H0 when H1 is true.

  // The log-likelihood ratios at which H0 and H1 are accepted.
  double LowerBound() const;
  double UpperBound() const;
};

enum class TestDecision : uint8_t { kContinue, kAcceptH0, kAcceptH1 };
TestDecision Decide(double llr, ErrorRates errors);  // By the bounds of `errors`.

// How many pairs of games gave a bot 0, 1/2, 1, 3/2 and 2 wins.
using PairCounts = std::array<uint64_t, 5>;

// A pair's score, from 0 to 1. An empty bin counts as a thousandth of a pair, so the variance is never 0.
struct PairScore {
  explicit PairScore(const PairCounts& counts);

  double NormalizedElo() const;
  double LikelihoodOfSuperiority() const;

  std::array<double, 5> shares{};
  double pairs = 0, mean = 0, variance = 0;
};

enum class EloModel : uint8_t { kLogistic, kNormalized };

struct EloHypotheses {
  EloModel model = EloModel::kNormalized;
  double elo0 = 0, elo1 = 0;
};

double PentanomialLlr(const PairCounts& counts,
                      EloHypotheses hypotheses);  // The log-likelihood ratio of H1 against H0.

// For samples that are about normal, of H1: "their mean is `mean1`" against H0: "it is 0".
double NormalLlr(const SampleSums& samples, double variance, double mean1);

// A test stops when its luck is at a peak, so the usual intervals are too narrow afterwards. Those of this higher
// confidence hold 95% of the time. They reach at least as far as the nearest result that accepts H1 lies from H0.
double ConfidenceAfterTest(ErrorRates errors);

}  // namespace carcsim
