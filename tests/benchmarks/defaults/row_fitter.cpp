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

int Moved(Term weight, int value, double steps) {
  const SettingInfo& setting = SettingOf(weight);
  return std::clamp(value + static_cast<int>(std::lround(steps * setting.step)), setting.lowest, setting.highest);
}

}  // namespace

RowFitter::RowFitter(heuristic::Defaults& defaults, size_t row, uint64_t seed)
    : defaults_(defaults),
      row_(defaults.rows[row]),
      random_(seed),
      weights_(WeightsToFit(row_, RulesToFit(row_, random_))) {}

std::array<int, heuristic::kTerms> RowFitter::SettingsAfter(const Steps& steps, const RulesConfig& rules) const {
  std::array<int, heuristic::kTerms> settings = defaults_.For(rules);
  for (size_t index = 0; index < weights_.size(); ++index) {
    int& value = settings[Index(weights_[index])];
    value = Moved(weights_[index], value, steps[index]);
  }
  return settings;
}

double RowFitter::LeadAfter(const Steps& steps, size_t duels) {
  std::vector<double> means(duels);
  const uint64_t seed = random_.Next();
  tbb::parallel_for(size_t{0}, duels, [&](size_t index) {
    Random random(MixInto(seed, index));
    const RulesConfig rules = RulesToFit(row_, random);
    means[index] = Mean(Leads(rules, SettingsAfter(steps, rules), defaults_.For(rules), random.Next() >> 1));
  });
  return Mean(means);
}

void RowFitter::Take(const Steps& steps) {
  const RulesConfig rules = RulesToFit(row_, random_);
  const std::array<int, heuristic::kTerms> before = defaults_.For(rules), after = SettingsAfter(steps, rules);
  for (const Term weight : weights_) {
    const int change = after[Index(weight)] - before[Index(weight)];
    (row_.amounts.contains(weight) ? row_ : defaults_.rows[0]).amounts[weight] +=
        change * heuristic::kOne / row_.ShareUnder(rules);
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
    Random random(MixInto(seed, task));
    const RulesConfig rules = RulesToFit(row_, random);
    parts[task] =
        TryOptions(rules, defaults_.For(rules), weights_, kTilesInTask / Ruleset(rules).TileCount(), random.Next());
  });
  Regression all(weights_.size() + 1);
  for (const Regression& part : parts) all += part;

  // The lead is about the value as it is, plus so many steps of each weight.
  std::vector<double> expected(weights_.size() + 1);
  expected[0] = 1;
  const std::vector<double> found = all.Solve(expected, kLikelySteps);
  Steps steps(found.begin() + 1, found.end());
  for (double& step : steps) step = std::clamp(step / std::max(found[0], 0.5), -kMaxSteps, kMaxSteps);

  const double lead = LeadAfter(steps, kChecksForTask * parts.size());
  fmt::print("{} options; the new weights lead by {:+.1f}", all.rows(), lead);
  if (lead > 0) Take(steps);
}

}  // namespace carcsim
