// Distances from many cells at once, for the dangers that reach across the map.
#pragma once

#include <span>

#include "engine/game/state.h"

namespace carcsim::heuristic {

inline constexpr int kFar = 10'000;  // Steps to a cell that is not there.

// The share of a danger that reaches so far.
constexpr int Nearness(int steps) {
  constexpr std::array<int, 6> kShares = {400, 256, 144, 64, 16, 0};
  return kShares[std::min(steps, 5)];
}
constexpr int Nearness(Cell offset) { return Nearness(offset.Steps()); }

// Cells are taken eight at a time, so lists of them, and of their steps, have room for a multiple of eight.
inline constexpr int kCellsInVector = 8;
template <int kCapacity>
using Cells = FixedList<Cell, (kCapacity + kCellsInVector - 1) / kCellsInVector * kCellsInVector>;
template <int kCapacity>
using Steps = std::array<int32_t, Cells<kCapacity>::capacity()>;

inline void AddCellsUnder(const State& state, FigureSet figures, Cells<kFigureNumbers>& cells) {
  Cells<kFigureNumbers>::Appender list(cells);
  figures.ForEach([&](Figure figure) { list.PushIf(true, state.SiteUnder(figure).cell); });
}

// For each of `cells`, the steps to the nearest of `others`, or kFar.
void FindStepsToNearest(std::span<const Cell> cells, std::span<const Cell> others, int32_t* steps);

// For each of `cells`, the fewest pieces that any tower lacks to reach it; kFar or so if it is in line with none.
void FindPiecesToReach(const State& state, std::span<const Cell> cells, int32_t* pieces);

}  // namespace carcsim::heuristic
