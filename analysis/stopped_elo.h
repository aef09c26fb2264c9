// Elo after a sequential test, without the bias of having stopped on a lucky run.
#pragma once

#include "analysis/gsprt.h"

namespace carcsim {

// The test's log-likelihood ratio is taken for a Brownian motion, which holds for small differences.
class StoppedTest {
 public:
  StoppedTest(const PairCounts& counts, EloHypotheses hypotheses, ErrorRates errors);

  // The logistic Elo at which the test would end worse than it did half the time, with its 95% interval.
  Estimate MedianUnbiasedElo() const;
  double LikelihoodOfSuperiority() const { return ChanceOfWorseEnding(0); }

 private:
  // Of failing sooner, passing later, or failing rather than passing.
  double ChanceOfWorseEnding(double elo) const;

  PairScore score_;
  double lower_, upper_;
  double score0_, score1_;
  double pairs_, llr_;  // Where the straight line to the last point leaves the bounds.
};

}  // namespace carcsim
