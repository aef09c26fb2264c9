#include "analysis/ratings.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <valarray>

#include "analysis/comparison.h"
#include "analysis/elo.h"
#include "analysis/intervals.h"
#include "analysis/tally.h"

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
  constexpr int kMaxSteps = 500;
  PerBot log_odds(0.0, bots);
  for (int step = 0; step < kMaxSteps; ++step) {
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
  // Bots with the same results must not be ranked by the order of the rounding errors.
  for (int bot = 1; bot < bots; ++bot) {
    const auto is_same = [&](double other) { return std::abs(other - log_odds[bot]) < 1e-11; };
    log_odds[bot] = *std::ranges::find_if(log_odds, is_same);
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

// Half the interval of a gap in log odds that moves by `response` with each bot's score.
double ReachOfGap(const PerBot& response, std::span<const PairingScore> pairings, double confidence,
                  MeetingDecks decks) {
  const auto weight = [&](const PairingScore& pairing) { return response[pairing.first] - response[pairing.second]; };
  const double z = NormalCriticalValue(confidence);
  double separate_variance = 0, worst_error = 0, imagined_variance = 0;
  for (const PairingScore& pairing : pairings) {
    separate_variance += std::pow(weight(pairing), 2) * VarianceOfShare(pairing);
    worst_error += std::abs(weight(pairing)) * std::sqrt(VarianceOfShare(pairing));
    imagined_variance += std::pow(weight(pairing), 2) * VarianceOfShare({.decks = pairing.decks});
  }
  if (decks == MeetingDecks::kSeparate) return z * std::sqrt(separate_variance);
  const size_t groups = pairings.front().group_errors.size();
  const auto has_all = [&](const PairingScore& pairing) { return pairing.group_errors.size() == groups; };
  if (decks == MeetingDecks::kOverlapping || groups < 2 || !std::ranges::all_of(pairings, has_all))
    return z * worst_error;
  double squares = 0;
  for (size_t group = 0; group < groups; ++group) {
    double error = 0;
    for (const PairingScore& pairing : pairings) error += weight(pairing) * pairing.group_errors[group];
    squares += error * error;
  }
  const double measured = StudentCriticalValue(groups, confidence) * std::sqrt(squares / (groups - 1));
  // A few groups say less than the bound that holds whatever the meetings share.
  return std::min(std::hypot(measured, z * std::sqrt(imagined_variance)), z * worst_error);
}

}  // namespace

PairingScore ScoreOfMeeting(int first, int second, const v1::Tally& tally) {
  PairingScore score{first, second};
  const double wins_of_both = tally.decks() == 0 ? 0 : tally.bots(0).wins().sum() + tally.bots(1).wins().sum();
  score.group_errors.resize(tally.comparison().stages_size());
  if (wins_of_both == 0) return score;
  score.share = ShareOfWins(tally, kConfidence).value;
  // Where the field takes most wins, a deck says less about these two.
  score.decks = std::min<double>(tally.decks(), wins_of_both / (2 * kWholeWin));
  const SampleSums lead = DeckSamples(tally.comparison().wins(), tally.decks());
  score.variance = lead.Variance() * tally.decks() / (4 * wins_of_both * wins_of_both) * score.decks;
  std::map<uint64_t, double> errors;  // In the order of the decks, which a Protobuf map does not keep.
  for (const auto& [end, stage] : tally.comparison().stages()) {
    const double surplus = stage.wins().sum() - lead.Mean() * stage.decks();
    errors[end] = surplus * std::sqrt(static_cast<double>(tally.decks()) / stage.decks()) / (2 * wins_of_both);
  }
  std::ranges::transform(errors, score.group_errors.begin(), [](const auto& entry) { return entry.second; });
  return score;
}

std::vector<Rating> RateBots(int bots, std::span<const PairingScore> pairings, double confidence, MeetingDecks decks) {
  const PerBot log_odds = FitLogOdds(bots, pairings);
  const auto top = static_cast<int>(std::ranges::max_element(log_odds) - std::begin(log_odds));
  std::vector<Rating> ratings(bots, {.elo = 0, .low = 0, .high = 0});
  for (int bot = 0; bot < bots; ++bot) {
    if (bot == top) continue;
    // The matrix is symmetric, so this is also how the gap to the top responds to each bot's score.
    PerBot gap(0.0, bots);
    gap[bot] = 1;
    gap[top] = -1;
    const double elo = (log_odds[bot] - log_odds[top]) * kEloPerLogOdds;
    const double reach = ReachOfGap(RatingShift(log_odds, pairings, gap), pairings, confidence, decks) * kEloPerLogOdds;
    ratings[bot] = {.elo = elo};
    if (HasChainOfWins(bots, pairings, bot, top)) ratings[bot].low = elo - reach;
    if (HasChainOfWins(bots, pairings, top, bot)) ratings[bot].high = elo + reach;
  }
  return ratings;
}

}  // namespace carcsim
