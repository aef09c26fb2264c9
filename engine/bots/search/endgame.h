// The last tiles of a two-player base game, played perfectly: every move of both players, and every order of the draws.
#pragma once

#include <vector>

#include "engine/game/decision.h"
#include "engine/game/state.h"

namespace carcsim {

// Beside the one in hand. Each further tile multiplies the work by twenty or more.
inline constexpr int kMaxTilesToSolve = 3;

// With at most so many tiles left; on a sprawling map, fewer than kMaxTilesToSolve.
bool CanSolve(const State& state, int tiles = kMaxTilesToSolve);

struct ExactMove {
  Action placement;
  Action figure;      // kPass for none. It is legal in the state after the placement.
  double win_chance;  // Ties are shared, unless the rules say otherwise.
  double margin;      // The mean lead, when both play for the win first and the lead second.
};

// With the tile in hand: every different move of the player to move, the best first.
std::vector<ExactMove> SolveEndgame(const State& state);

// The best answer to a placement or to the action after it.
Action ChooseExactly(const State& state, const Decision& decision);

}  // namespace carcsim
