// The empty cells beside the map, the tiles that fit them, and the features that wait for them.
#pragma once

#include <bitset>
#include <string>
#include <vector>

#include "engine/game/state.h"

namespace carcsim {

using KindSet = std::bitset<kMaxTiles>;  // By TileKind.

struct OpenCell {
  Cell cell;
  std::string needs;                         // For N, E, S and W: C, R, F, I, or x for any.
  std::array<KindSet, kRotations> fit_when;  // By rotation. Of all kinds in play, whether or not one is left.
  KindSet fit_with_bridge;                   // If any player has one.

  KindSet Fitting() const { return fit_when[0] | fit_when[1] | fit_when[2] | fit_when[3]; }
};

// From west to east, then from north to south.
std::vector<OpenCell> OpenCellsOf(const State& state);

// The unfinished roads, cities and monasteries with followers, each as the segment of its first one.
std::vector<SegmentId> OccupiedFeaturesOf(const State& state);

// The empty cells that need a tile before the feature is complete. A monastery's corners may not be beside the map yet.
std::vector<Cell> CellsToFill(const Board& board, FeatureId feature);

// The tiles that fit there, and can be turned so that the feature gets no new open end.
KindSet ClosingTiles(const State& state, FeatureId feature, const OpenCell& cell);

}  // namespace carcsim
