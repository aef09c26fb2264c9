// One ply: each option is worth the change that it makes in a sum of named, weighted terms (terms.cpp).
#pragma once

#include <memory>

#include "engine/bots/foresight/bias.h"
#include "engine/bots/foresight/ways.h"
#include "engine/bots/heuristic/shortlist.h"

namespace carcsim::heuristic {

class Heuristic {
 public:
  Heuristic(const Settings& settings, const Ruleset& rules) : survey_(Terms(settings, rules), rules) {}

  const Terms& terms() const { return survey_.judge().terms(); }

  // In the base game, the action straight after its own placement is the one that it foresaw, and has no value.
  Rated Best(const State& state, const Decision& decision);
  void Forget() { plan_.reset(); }
  // In the order of ListOptions.
  void RateAll(const State& state, const Decision& decision, std::vector<Rated>& rated);
  // Sets the exact values of some of the options. Not for the choice of a tile from a hand.
  void Rate(const State& state, const Decision& decision, std::span<Rated> rated);
  // The whole position, for `seat`: the scores, and all that the terms expect to come.
  int Evaluate(const State& state, Seat seat);
  // With the notes that the last of these calls made.
  Survey& survey() { return survey_; }

  // Straight after Best has chosen the placement `own`: the best one under `bias`.
  Action Revise(Action own, Bias& bias);
  // After Best or RateAll, for a placement of that decision.
  int ValueOfPlacement(Action placement, const PlacementBias& bias);

 private:
  // Before placements are valued with these claims.
  void ForeseeAction(Claims& claims);
  Rated BestPlacement(const Claims& claims, const Placements& placements);

  // The value of the best placement of the tile that the option takes from its hand.
  int OfPlaying(const State& state, Action play);

  struct WithTile {
    State state;
    Decision decision;
  };
  std::unique_ptr<WithTile> with_tile_;
  // What the placement last chosen was valued with.
  struct Plan {
    uint64_t board;           // Its stamp once the tile lies there.
    std::optional<int> spot;  // As in Trial.
  };
  std::optional<Plan> plan_;
  Survey survey_;
  Shortlist shortlist_;
  Decision scratch_;
  // Of the placement last chosen, for Revise.
  bool is_estimated_ = false;
  FixedList<Rated, Way::kMax> tried_;
};

}  // namespace carcsim::heuristic
