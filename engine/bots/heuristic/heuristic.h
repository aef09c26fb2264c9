// One ply: each option is worth the change that it makes in a sum of named, weighted terms (terms.cpp).
#pragma once

#include "engine/bots/heuristic/shortlist.h"

namespace carcsim::heuristic {

class Heuristic {
 public:
  Heuristic(const BotSpec& spec, const Ruleset& rules) : survey_(Terms(spec, rules), rules) {}

  const Terms& terms() const { return survey_.judge().terms(); }

  Rated Best(const State& state, const Decision& decision);
  // In the order of ListOptions.
  void RateAll(const State& state, const Decision& decision, std::vector<Rated>& rated);
  // The whole position, for `seat`: the scores, and all that the terms expect to come.
  int Evaluate(const State& state, Seat seat);

 private:
  Rated BestPlacement(const Claims& claims, const Placements& placements);

  Survey survey_;
  Shortlist shortlist_;
  Decision scratch_;
};

}  // namespace carcsim::heuristic
