// Improves one row of `heuristic`'s defaults by what its options earn. The result depends on the seed alone.
#pragma once

#include <vector>

#include "engine/base/random.h"
#include "engine/bots/heuristic/defaults.h"

namespace carcsim {

class RowFitter {
 public:
  RowFitter(heuristic::Defaults& defaults, size_t row, uint64_t seed);

  // Moves the weights so that the values of options agree with what they earn, unless the bot then loses.
  void Measure(int tiles);

 private:
  using Steps = std::vector<double>;  // For each of `weights_`.

  std::array<int, heuristic::kTerms> SettingsAfter(const Steps& steps) const;
  // The points a game by which the changed weights lead the present ones.
  double LeadAfter(const Steps& steps, size_t duels);
  void Take(const Steps& steps);

  heuristic::Defaults& defaults_;
  heuristic::DefaultsRow& row_;
  RulesConfig rules_;
  Random random_;
  std::vector<heuristic::Term> weights_;
};

}  // namespace carcsim
