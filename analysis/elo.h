// The Elo scale: a lead of 400 means odds of ten to one.
#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

#include "analysis/intervals.h"

namespace carcsim {

inline constexpr double kEloPerLogOdds = 400 / std::numbers::ln10;
// Normalized Elo is the mean score's lead in standard deviations of one game, on this scale.
inline constexpr double kNormalizedEloPerDeviation = 2 * kEloPerLogOdds;

inline double ScoreOfElo(double elo) { return 1 / (1 + std::exp(-elo / kEloPerLogOdds)); }

// Capped near 1200 either way, so that a clean sweep has a finite figure.
inline double EloOfScore(double score) {
  const double capped = std::clamp(score, 0.001, 0.999);
  return kEloPerLogOdds * std::log(capped / (1 - capped));
}

inline Estimate EloOfScore(const Estimate& score) {
  const Interval range = score.interval.value_or(Interval{0, 1});
  return {EloOfScore(score.value), Interval{EloOfScore(range.low), EloOfScore(range.high)}};
}

}  // namespace carcsim
