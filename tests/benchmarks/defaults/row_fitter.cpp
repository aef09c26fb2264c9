#include "tests/benchmarks/defaults/row_fitter.h"

#include <fmt/core.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/game/ruleset.h"
#include "tests/benchmarks/defaults/duel.h"
#include "tests/benchmarks/defaults/trials.h"

namespace carcsim {
namespace {

using heuristic::DefaultsRow;
using heuristic::SettingsOfHeuristic;
using heuristic::Term;

constexpr int kTilesInTask = 1500;

// A row of one set also fits the weights of that set's parts, which stand in the first row.
std::vector<Term> WeightsToFit(const DefaultsRow& row, const RulesConfig& rules) {
  std::vector<Term> weights;
  for (size_t index = 0; index < SettingsOfHeuristic().size(); ++index) {
    const SettingInfo& setting = SettingsOfHeuristic()[index];
    const auto term = static_cast<Term>(index);
    const bool is_own = !setting.parts.Empty() && !row.many && !row.crowd && !row.throng;
    if (setting.step > 0 && setting.IsInPlay(rules.Parts()) && (is_own || row.amounts.contains(term)))
      weights.push_back(term);
  }
  return weights;
}

double Mean(const std::vector<double>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / values.size();
}

const SettingInfo& SettingOf(Term weight) { return SettingsOfHeuristic()[Index(weight)]; }

}  // namespace

RowFitter::RowFitter(heuristic::Defaults& defaults, size_t row, uint64_t seed)
    : defaults_(defaults),
      row_(defaults.rows[row]),
      rules_(RulesToFit(row_)),
      random_(seed),
      weights_(WeightsToFit(row_, rules_)) {}

std::array<int, heuristic::kTerms> RowFitter::SettingsAfter(const Steps& steps) const {
  std::array<int, heuristic::kTerms> settings = defaults_.For(rules_);
  for (size_t index = 0; index < weights_.size(); ++index) {
    int& value = settings[Index(weights_[index])];
    value = Moved(SettingOf(weights_[index]), value, steps[index]);
  }
  return settings;
}

double RowFitter::LeadAfter(const Steps& steps, size_t duels) {
  std::vector<double> means(duels);
  const uint64_t seed = random_.Next();
  tbb::parallel_for(size_t{0}, duels, [&](size_t index) {
    means[index] = Mean(Leads(rules_, SettingsAfter(steps), defaults_.For(rules_), MixInto(seed, index) >> 1));
  });
  return Mean(means);
}

void RowFitter::Take(const Steps& steps) {
  const std::array<int, heuristic::kTerms> before = defaults_.For(rules_), after = SettingsAfter(steps);
  for (const Term weight : weights_) {
    const int change = after[Index(weight)] - before[Index(weight)];
    (row_.amounts.contains(weight) ? row_ : defaults_.rows[0]).amounts[weight] +=
        change * heuristic::kOne / row_.ShareUnder(rules_);
    if (std::abs(change) >= SettingOf(weight).step) fmt::print("  {} {:+}", SettingOf(weight).name, change);
  }
}

void RowFitter::Measure(int tiles) {
  constexpr double kLikelySteps = 0.45;  // How far a weight is thought to be from its best.
  constexpr double kMaxSteps = 2;        // Beyond that, values do not follow a weight in a straight line.
  constexpr int kChecksForTask = 6;

  std::vector<Regression> parts((tiles + kTilesInTask - 1) / kTilesInTask, Regression(0));
  const uint64_t seed = random_.Next();
  tbb::parallel_for(size_t{0}, parts.size(), [&](size_t task) {
    parts[task] = TryOptions(rules_, defaults_.For(rules_), weights_, kTilesInTask / Ruleset(rules_).TileCount(),
                             MixInto(seed, task));
  });
  Regression all(weights_.size() + 1);
  for (const Regression& part : parts) all += part;

  // The lead is about the value as it is, plus so many steps of each weight.
  std::vector<Regression::Prior> priors(weights_.size() + 1, {.spread = kLikelySteps});
  priors[0].expected = 1;
  const std::vector<double> found = all.Solve(priors, all.MeanSquareOutput());  // Nearly all of which is noise.
  Steps steps(found.begin() + 1, found.end());
  for (double& step : steps) step = std::clamp(step / std::max(found[0], 0.5), -kMaxSteps, kMaxSteps);

  const double lead = LeadAfter(steps, kChecksForTask * parts.size());
  fmt::print("{} options; the new weights lead by {:+.1f}", all.samples(), lead);
  if (lead > 0) Take(steps);
}

}  // namespace carcsim
