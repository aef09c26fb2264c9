// Looks ahead: `heuristic`'s best few moves are each played on over the same sampled draws, and then evaluated.
#pragma once

#include <optional>
#include <vector>

#include "engine/base/random.h"
#include "engine/bots/heuristic/heuristic.h"

namespace carcsim {

class Search {
 public:
  explicit Search(heuristic::Heuristic& heuristic) : heuristic_(heuristic) {}

  // Placements are searched, together with the action after them; `heuristic` makes the other choices.
  Action Choose(const State& state, const Decision& decision, Random& random);

  void Forget() { plan_.reset(); }

 private:
  struct Move {
    Action placement;
    std::optional<Action> action;
    int rating;
    int64_t total = 0;
  };

  void FindMoves(const State& state, const Decision& decision);
  void AddMovesWith(const State& state, heuristic::Rated placement);
  // Plays `heuristic`'s choices in `scratch_` up to the action. False if there is none to take.
  bool ReachAction();
  int LookAhead(const State& state, const Move& move, uint64_t seed, int sample);

  heuristic::Heuristic& heuristic_;
  std::vector<heuristic::Rated> placements_, actions_;
  std::vector<Move> moves_;
  std::optional<Move> plan_;
  State scratch_;
  Decision decision_;
};

}  // namespace carcsim
