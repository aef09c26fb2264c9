#include "tests/benchmarks/defaults/tuner.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

#include "engine/base/random.h"
#include "tests/benchmarks/defaults/duel.h"
#include "tests/benchmarks/defaults/mix_rows.h"
#include "tests/benchmarks/defaults/regression.h"

namespace carcsim {
namespace {

using heuristic::Defaults;
using heuristic::DefaultsRow;
using heuristic::kOne;
using heuristic::kTerms;
using heuristic::SettingsOfHeuristic;
using heuristic::Term;

// These are in a weight's steps.
constexpr double kNudge = 0.7;        // Larger ones would favour weights that bear being wrong.
constexpr double kLikelyError = 0.6;  // Of a row, beforehand.
constexpr double kNoise = 20;         // Of the best value that one duel points to.

// Two players and up to a dozen sets are the most usual.
RulesConfig DrawRules(Random& random) {
  constexpr std::array kSets = {0, 1, 1, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 16, 22, 29};
  RulesConfig rules = {.players = random.Below(4) == 0 ? 3 + random.Below(kMaxPlayers - 2) : 2};
  for (const int sets = kSets[random.Below(kSets.size())]; rules.expansions.Count() <= sets;) {
    const auto set = static_cast<Expansion>(random.Below(kExpansions));
    if (kAllExpansions.Has(set) || (kLaterExpansions.Has(set) && random.Below(3) != 0)) rules.expansions.Add(set);
  }
  return rules;
}

struct Duel {
  std::vector<Regression::Input> shares;  // Of the rows that may change.
  // By Term: the best value that it points to, in steps above the untuned sum. Nothing for a weight that had no nudge.
  std::array<std::optional<double>, kTerms> changes;
};

class Tuner {
 public:
  Tuner(const Defaults& defaults, std::span<const size_t> rows)
      : untuned_(defaults),
        tuned_(defaults),
        rows_(rows),
        regressions_(SettingsOfHeuristic().size(), Regression(rows.size())) {
    std::ranges::copy_if(rows, std::back_inserter(lone_rows_),
                         [&](size_t row) { return !IsForMixes(defaults.rows[row]); });
  }

  const Defaults& tuned() const { return tuned_; }

  // Later rounds weigh more, because they are played nearer to the best values.
  void PlayRound(int duels, uint64_t seed) {
    ++rounds_;
    std::vector<Duel> played(duels);
    tbb::parallel_for(0, duels, [&](int index) { played[index] = Play(Random(MixInto(seed, index))); });
    tbb::parallel_for(size_t{0}, regressions_.size(), [&](size_t term) {
      for (const Duel& duel : played) {
        if (duel.changes[term]) regressions_[term].Add(duel.shares, *duel.changes[term], rounds_);
      }
    });
    tuned_ = untuned_;
    for (size_t term = 0; term < regressions_.size(); ++term) Refit(static_cast<Term>(term));
  }

 private:
  Duel Play(Random random) const {
    Duel duel;
    RulesConfig rules;
    const bool is_for_one_row = !lone_rows_.empty() && random.Below(3) == 0;
    while (duel.shares.empty()) {
      rules = is_for_one_row ? RulesToFit(tuned_.rows[lone_rows_[random.Below(lone_rows_.size())]]) : DrawRules(random);
      for (size_t index = 0; index < rows_.size(); ++index) {
        const int share = tuned_.rows[rows_[index]].ShareUnder(rules);
        if (share > 0) duel.shares.push_back({index, 1.0 * share / kOne});
      }
    }

    const std::array<int, kTerms> untuned = untuned_.SumsFor(rules), tuned = tuned_.For(rules);
    std::array<int, kTerms> one = tuned, other = tuned, signs{};
    for (size_t term = 0; term < regressions_.size(); ++term) {
      const SettingInfo& setting = SettingsOfHeuristic()[term];
      if (setting.step == 0 || !setting.IsInPlay(rules.Parts())) continue;
      signs[term] = 2 * random.Below(2) - 1;
      one[term] = Moved(setting, tuned[term], signs[term] * kNudge);
      other[term] = Moved(setting, tuned[term], -signs[term] * kNudge);
    }
    const std::vector<double> leads = Leads(rules, one, other, random.Next() >> 1);
    // For the first bot. Between equals its standard deviation is 1.
    const double evidence = std::accumulate(leads.begin(), leads.end(), 0.0) /
                            std::sqrt(std::inner_product(leads.begin(), leads.end(), leads.begin(), 1e-9));
    for (size_t term = 0; term < regressions_.size(); ++term) {
      if (signs[term] == 0) continue;
      const double so_far = 1.0 * (tuned[term] - untuned[term]) / SettingsOfHeuristic()[term].step;
      duel.changes[term] = so_far + kNoise * signs[term] * evidence;
    }
    return duel;
  }

  void Refit(Term weight) {
    std::vector<Regression::Prior> priors;
    for (const size_t index : rows_) {
      const DefaultsRow& row = untuned_.rows[index];
      // A row for both few and many sets never counts by more than a quarter.
      priors.push_back(
          {.spread = kLikelyError * (row.few && row.many ? 4 : 1), .is_optional = !row.amounts.contains(weight)});
    }
    const double mean_weight = (2.0 * rounds_ + 1) / 3;  // Itself weighted, as the sums are.
    const std::vector<double> steps = regressions_[Index(weight)].Solve(priors, kNoise * kNoise * mean_weight);
    for (size_t index = 0; index < rows_.size(); ++index) {
      const auto change = static_cast<int>(std::lround(steps[index] * SettingsOfHeuristic()[Index(weight)].step));
      if (change != 0) tuned_.rows[rows_[index]].amounts[weight] += change;
    }
  }

  const Defaults& untuned_;
  Defaults tuned_;
  std::span<const size_t> rows_;
  std::vector<size_t> lone_rows_;        // Those of `rows_` that have rules of their own.
  std::vector<Regression> regressions_;  // By Term.
  int rounds_ = 0;
};

}  // namespace

void Tune(const Defaults& defaults, std::span<const size_t> rows, int duels, uint64_t seed,
          const std::function<void(const Defaults&)>& report) {
  constexpr int kRounds = 64;
  Tuner tuner(defaults, rows);
  for (int round = 0; round < kRounds; ++round) {
    tuner.PlayRound((duels + kRounds - 1) / kRounds, MixInto(seed, round));
    report(tuner.tuned());
  }
}

}  // namespace carcsim
