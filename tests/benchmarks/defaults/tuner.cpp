#include "tests/benchmarks/defaults/tuner.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/base/random.h"
#include "tests/benchmarks/defaults/duel.h"

namespace carcsim {
namespace {

using heuristic::Defaults;
using heuristic::DefaultsRow;
using heuristic::kOne;
using heuristic::kTerms;
using heuristic::Term;

// The first three are in a weight's steps.
constexpr double kNudge = 0.6;        // Larger ones would favour weights that bear being wrong.
constexpr double kLikelyError = 0.4;  // Of a row, beforehand.
constexpr double kNoise = 18;         // Of the best value that one duel points to.
constexpr double kPull = 12;          // Back to its bounds, for a weight whose duels keep pointing beyond them.

// Small mixes are the most usual.
RulesConfig DrawRules(Random& random) {
  constexpr std::array kSets = {0, 1, 1, 2, 3, 4, 5, 7, 9, 12, 16, 22, 29};
  RulesConfig rules = {.players = 2 + random.Below(kMaxPlayers - 1)};
  for (const int sets = kSets[random.Below(kSets.size())]; rules.expansions.Count() <= sets;) {
    const auto set = static_cast<Expansion>(random.Below(kExpansions));
    if (kAllExpansions.Has(set) || (kLaterExpansions.Has(set) && random.Below(3) == 0)) rules.expansions.Add(set);
  }
  return rules;
}

// What is believed about one weight: for each row that lists it, by how many steps it should change.
class Belief {
 public:
  Belief(const Defaults& defaults, std::span<const size_t> rows, Term weight)
      : weight_(weight), setting_(heuristic::SettingsOfHeuristic()[Index(weight)]) {
    for (const size_t row : rows) {
      if (setting_.step > 0 && defaults.rows[row].amounts.contains(weight)) rows_.push_back(row);
    }
    changes_.resize(rows_.size());
    sums_.resize(rows_.size());
    covariances_.resize(rows_.size(), changes_);
    for (size_t index = 0; index < rows_.size(); ++index) {
      const DefaultsRow& row = defaults.rows[rows_[index]];
      // A row for both few and many sets never counts by more than a quarter.
      covariances_[index][index] = std::pow(kLikelyError * (row.few && row.many ? 4 : 1), 2);
    }
  }

  bool Matters(const RulesConfig& rules, std::span<const double> shares) const {
    return setting_.IsInPlay(rules.Parts()) && std::ranges::any_of(rows_, [&](size_t row) { return shares[row] > 0; });
  }

  // In steps, and perhaps out of bounds. `shares` are by row.
  double Sum(const Defaults& defaults, std::span<const double> shares) const {
    double steps = 0;
    for (size_t row = 0; row < shares.size(); ++row) {
      const auto amount = defaults.rows[row].amounts.find(weight_);
      if (amount != defaults.rows[row].amounts.end()) steps += shares[row] * amount->second / setting_.step;
    }
    for (size_t index = 0; index < rows_.size(); ++index) steps += shares[rows_[index]] * changes_[index];
    return steps;
  }
  double Bounded(double steps) const {
    return std::clamp(steps, 1.0 * setting_.lowest / setting_.step, 1.0 * setting_.highest / setting_.step);
  }
  int Value(double steps) const { return static_cast<int>(std::lround(Bounded(steps) * setting_.step)); }

  // A duel has pointed to a value `surprise` steps above the sum.
  void Learn(std::span<const double> shares, double surprise) {
    std::vector<double> gains(rows_.size());
    for (size_t index = 0; index < rows_.size(); ++index) {
      if (const double share = shares[rows_[index]]; share > 0) AddTo(gains, covariances_[index], share);
    }
    double variance = kNoise * kNoise;
    for (size_t index = 0; index < rows_.size(); ++index) variance += shares[rows_[index]] * gains[index];
    AddTo(changes_, gains, surprise / variance);
    for (size_t index = 0; index < rows_.size(); ++index) AddTo(covariances_[index], gains, -gains[index] / variance);
  }

  // The changes that are written are the mean of those at these calls.
  void Sample() {
    AddTo(sums_, changes_, 1);
    ++samples_;
  }
  void WriteTo(Defaults& defaults) const {
    for (size_t index = 0; index < rows_.size(); ++index) {
      defaults.rows[rows_[index]].amounts[weight_] +=
          static_cast<int>(std::lround(sums_[index] / samples_ * setting_.step));
    }
  }

 private:
  static void AddTo(std::vector<double>& sums, const std::vector<double>& terms, double times) {
    for (size_t index = 0; index < sums.size(); ++index) sums[index] += times * terms[index];
  }

  Term weight_;
  const SettingInfo& setting_;
  std::vector<size_t> rows_;
  std::vector<double> changes_, sums_;
  std::vector<std::vector<double>> covariances_;
  int samples_ = 0;
};

struct Duel {
  std::vector<double> shares;       // By row.
  std::array<int, kTerms> signs{};  // Of the first bot's nudges; 0 for a weight that has none.
  double evidence = 0;              // For the first bot. Between equals its standard deviation is 1.
};

Duel Play(const Defaults& defaults, std::span<const size_t> rows, std::span<const Belief> beliefs, Random random) {
  Duel duel;
  RulesConfig rules;
  const bool is_for_one_row = random.Below(3) == 0;
  do {
    rules = is_for_one_row ? RulesToFit(defaults.rows[rows[random.Below(rows.size())]], random) : DrawRules(random);
    duel.shares.clear();
    for (const DefaultsRow& row : defaults.rows) duel.shares.push_back(1.0 * row.ShareUnder(rules) / kOne);
  } while (std::ranges::none_of(rows, [&](size_t row) { return duel.shares[row] > 0; }));

  std::array<int, kTerms> one = defaults.For(rules), other = one;
  for (size_t term = 0; term < beliefs.size(); ++term) {
    const Belief& belief = beliefs[term];
    if (!belief.Matters(rules, duel.shares)) continue;
    const double steps = belief.Bounded(belief.Sum(defaults, duel.shares));
    duel.signs[term] = 2 * random.Below(2) - 1;
    one[term] = belief.Value(steps + duel.signs[term] * kNudge);
    other[term] = belief.Value(steps - duel.signs[term] * kNudge);
  }
  const std::vector<double> leads = Leads(rules, one, other, random.Next() >> 1);
  duel.evidence = std::accumulate(leads.begin(), leads.end(), 0.0) /
                  std::sqrt(std::inner_product(leads.begin(), leads.end(), leads.begin(), 1e-9));
  return duel;
}

}  // namespace

void Tune(Defaults& defaults, std::span<const size_t> rows, int duels, uint64_t seed) {
  constexpr int kDuelsInRound = 64;
  std::vector<Belief> beliefs;
  for (size_t term = 0; term < heuristic::SettingsOfHeuristic().size(); ++term) {
    beliefs.emplace_back(defaults, rows, static_cast<Term>(term));
  }
  const int rounds = std::max(duels / kDuelsInRound, 1);
  for (int round = 0; round < rounds; ++round) {
    std::vector<Duel> played(kDuelsInRound);
    tbb::parallel_for(0, kDuelsInRound, [&](int index) {
      played[index] = Play(defaults, rows, beliefs, Random(MixInto(seed, round * kDuelsInRound + index)));
    });
    tbb::parallel_for(size_t{0}, beliefs.size(), [&](size_t term) {
      Belief& belief = beliefs[term];
      for (const Duel& duel : played) {
        if (duel.signs[term] == 0) continue;
        const double sum = belief.Sum(defaults, duel.shares);
        belief.Learn(duel.shares, kPull * (belief.Bounded(sum) - sum) + kNoise * duel.signs[term] * duel.evidence);
      }
      if (4 * (round + 1) > 3 * rounds) belief.Sample();
    });
  }
  for (const Belief& belief : beliefs) belief.WriteTo(defaults);
}

}  // namespace carcsim
