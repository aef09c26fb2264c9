// How many of the tiles left suit each kind of empty cell.
#pragma once

#include <utility>
#include <vector>

#include "engine/bots/heuristic/count_vectors.h"
#include "engine/game/state.h"

namespace carcsim::heuristic {

// The edges that an empty cell needs, as a Pattern in which the river's code stands for any edge.
using Needs = Pattern;
inline constexpr Needs kNoNeeds = 0xFF;

inline Needs NeedsAt(const Frontier& frontier, Slot slot) { return frontier.need[slot] | ~frontier.fixed[slot]; }
inline Needs NeedsOf(const Board& board, const Site& site) { return NeedsAt(board.frontier(), site.SlotOrVacant()); }
// After a tile with that pattern is laid on the cell's `side`.
constexpr Needs Beside(Needs needs, Side side, Pattern pattern) {
  return (needs & ~MaskOf(side)) | (std::rotl(pattern, 4) & MaskOf(side));
}

// What a tile can do in a cell. It closes the cities there if it adds no open end to them, and joins them if it makes
// them all one.
enum class Use : uint8_t { kClosesCity, kClosesRoad, kFits, kJoinsCities, kJoinsRoads };
inline constexpr int kUses = 5;

template <typename T>
using ByNeeds = std::array<T, kKindsOfCell>;

class TileCounts {
 public:
  using UseTable = std::array<CellSet, kUses>;  // Where one tile has each use.

  explicit TileCounts(const Ruleset& rules);

  // Takes time in proportion to how much the pile differs from the last one seen.
  void CatchUp(const Pile& pile);
  const CellCounts& operator[](Use use) const { return counts_[Index(use)]; }
  // The cells that no tile left would fit after one more beside them, or none fits now.
  const CellSet& blockable() const { return blockable_; }
  const UseTable& UsesOf(TileKind kind) const { return uses_[Index(kind)]; }
  // Of the game's tiles that fit a cell, the share in 1/256 that can join the fields at two of its ports.
  int ShareThatJoins(Needs needs, Port a, Port b) const { return joining_[needs][a / 2][b / 2]; }

 private:
  void FindSharesThatJoin(const Ruleset& rules);
  void FindBlockable();

  ByNeeds<std::array<std::array<uint8_t, 8>, 8>> joining_{};
  std::vector<UseTable> uses_;  // By TileKind.
  std::array<uint8_t, kMaxTileKinds> kinds_{};
  CellSet blockable_;
  std::array<CellCounts, kUses> counts_{};
};

}  // namespace carcsim::heuristic
