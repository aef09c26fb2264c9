#include "analysis/ratings.h"

#include <algorithm>
#include <cmath>
#include <valarray>

#include "analysis/elo.h"
#include "analysis/intervals.h"

namespace carcsim {
namespace {

using PerBot = std::valarray<double>;

// One imagined drawn deck keeps the ratings finite after a clean sweep.
double ShrunkShare(const PairingScore& pairing) { return (pairing.share * pairing.decks + 0.5) / (pairing.decks + 1); }

double VarianceOfShare(const PairingScore& pairing) {
  return (pairing.variance * pairing.decks + 0.5) / std::pow(pairing.decks + 1, 2);
}

double ExpectedShare(const PerBot& log_odds, const PairingScore& pairing) {
  return 1 / (1 + std::exp(log_odds[pairing.second] - log_odds[pairing.first]));
}

// How far each rating must move for each bot's expected score to rise by `surplus`, which adds up to 0. Bot 0 stays.
PerBot RatingShift(const PerBot& log_odds, std::span<const PairingScore> pairings, PerBot surplus) {
  const size_t bots = log_odds.size();
  std::vector<PerBot> slopes(bots, PerBot(0.0, bots));
  for (const PairingScore& pairing : pairings) {
    const double share = ExpectedShare(log_odds, pairing);
    const double slope = share * (1 - share);
    slopes[pairing.first][pairing.first] += slope;
    slopes[pairing.second][pairing.second] += slope;
    slopes[pairing.first][pairing.second] -= slope;
    slopes[pairing.second][pairing.first] -= slope;
  }
  // Without bot 0 the matrix is positive definite, so elimination needs no pivoting.
  for (size_t pivot = 1; pivot < bots; ++pivot) {
    for (size_t row = 1; row < bots; ++row) {
      if (row == pivot) continue;
      const double factor = slopes[row][pivot] / slopes[pivot][pivot];
      slopes[row] -= factor * slopes[pivot];
      surplus[row] -= factor * surplus[pivot];
    }
  }
  PerBot shift(0.0, bots);
  for (size_t bot = 1; bot < bots; ++bot) shift[bot] = surplus[bot] / slopes[bot][bot];
  return shift;
}

// Newton's method, in steps short enough not to overshoot.
PerBot FitLogOdds(int bots, std::span<const PairingScore> pairings) {
  constexpr int kMostSteps = 500;
  PerBot log_odds(0.0, bots);
  for (int step = 0; step < kMostSteps; ++step) {
    PerBot surplus(0.0, bots);
    for (const PairingScore& pairing : pairings) {
      const double unexplained = ShrunkShare(pairing) - ExpectedShare(log_odds, pairing);
      surplus[pairing.first] += unexplained;
      surplus[pairing.second] -= unexplained;
    }
    const PerBot shift = RatingShift(log_odds, pairings, surplus);
    const double longest = std::abs(shift).max();
    log_odds += shift / std::max(1.0, longest);
    if (longest < 1e-10) break;
  }
  return log_odds;
}

// Whether `from` won something against `to`, or against a bot that did, and so on.
bool HasChainOfWins(int bots, std::span<const PairingScore> pairings, int from, int to) {
  std::vector<bool> reached(bots);
  reached[from] = true;
  for (int length = 1; length < bots; ++length) {
    for (const PairingScore& pairing : pairings) {
      if (pairing.decks == 0) continue;
      if (reached[pairing.first] && pairing.share > 0) reached[pairing.second] = true;
      if (reached[pairing.second] && pairing.share < 1) reached[pairing.first] = true;
    }
  }
  return reached[to];
}

}  // namespace

std::vector<Rating> RateBots(int bots, std::span<const PairingScore> pairings, double confidence) {
  const PerBot log_odds = FitLogOdds(bots, pairings);
  const auto top = static_cast<int>(std::ranges::max_element(log_odds) - std::begin(log_odds));
  std::vector<Rating> ratings(bots, {.elo = 0, .low = 0, .high = 0});
  for (int bot = 0; bot < bots; ++bot) {
    if (bot == top) continue;
    // The matrix is symmetric, so this is also how the gap to the top responds to each bot's score.
    PerBot gap(0.0, bots);
    gap[bot] = 1;
    gap[top] = -1;
    const PerBot response = RatingShift(log_odds, pairings, gap);
    double variance = 0;
    for (const PairingScore& pairing : pairings) {
      variance += std::pow(response[pairing.first] - response[pairing.second], 2) * VarianceOfShare(pairing);
    }
    const double elo = (log_odds[bot] - log_odds[top]) * kEloPerLogOdds;
    const double reach = NormalCriticalValue(confidence) * std::sqrt(variance) * kEloPerLogOdds;
    ratings[bot] = {.elo = elo};
    if (HasChainOfWins(bots, pairings, bot, top)) ratings[bot].low = elo - reach;
    if (HasChainOfWins(bots, pairings, top, bot)) ratings[bot].high = elo + reach;
  }
  return ratings;
}

}  // namespace carcsim
