// Looks ahead: `heuristic`'s best few moves are each played on over the same sampled draws, and then evaluated.
#pragma once

#include <optional>
#include <vector>

#include "engine/base/random.h"
#include "engine/bots/heuristic/heuristic.h"
#include "engine/bots/search/leaf_inputs.h"

namespace carcsim {

class Search {
 public:
  Search(heuristic::Heuristic& heuristic, const Ruleset& rules);

  // Placements are searched together with the action after them, and other choices that matter by themselves.
  Action Choose(const State& state, const Decision& decision, Random& random);

  // Straight after Choose has chosen the placement `own`: searches again if `bias` favours another of its candidates.
  // Nothing if the placement and the action planned after it both stay.
  std::optional<Action> Revise(const State& state, const Decision& decision, Action own, Bias& bias);

  // Whether it plays the rest of the game perfectly.
  bool Solves(const State& state) const;

  void Forget() {
    plan_.reset();
    seed_ = 0;
  }

 private:
  struct Move {
    Action option;
    std::optional<Action> action;  // After a placement.
    int rating;                    // With the bias.
    int bias = 0;
    int64_t total = 0;
  };

  // `bias` may be null.
  void FindMoves(const State& state, const Decision& decision, Bias* bias);
  void AddMovesWith(const State& state, heuristic::Rated placement, Bias* bias);
  // Leaves the best `count` of `moves_` that differ.
  void KeepBest(size_t count);
  // Leaves the candidates: by the learned value after each, where there is one.
  void KeepCandidates(const State& state, Seat seat);
  // Makes `scratch_` a copy of the state being searched.
  void GoBackTo(const State& state);
  Action ChooseOption(const State& state, const Decision& decision, Random& random);
  // The best of `moves_` for `seat`, after playing about `effort` tiles ahead.
  Move Race(const State& state, Seat seat, int effort);
  // Plays `heuristic`'s choices in `scratch_` up to the action. False if there is none to take.
  bool ReachAction();
  // Of `scratch_`.
  int ValueOfLeaf(Seat seat);
  int LookAhead(const State& state, Seat seat, const Move& move, int depth, int sample);

  heuristic::Heuristic& heuristic_;
  std::vector<heuristic::Rated> placements_, actions_;
  std::vector<Move> moves_;
  std::optional<Move> plan_;
  uint64_t seed_ = 0;  // Of the draws that it samples for this move.
  State scratch_;
  Decision decision_;
  heuristic::Layout layout_;  // Of the state being searched.
  const bool uses_net_;
  LeafInputs leaf_;
};

}  // namespace carcsim
