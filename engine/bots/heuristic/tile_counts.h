// How many of the tiles left suit each kind of empty cell.
#pragma once

#include <utility>
#include <vector>

#include "engine/game/state.h"

namespace carcsim::heuristic {

// The edges that an empty cell needs, as a Pattern in which the river's code stands for any edge.
using Needs = Pattern;
inline constexpr Needs kNoNeeds = 0xFF;

inline Needs NeedsAt(const Frontier& frontier, Slot slot) { return frontier.need[slot] | ~frontier.fixed[slot]; }
inline Needs NeedsOf(const Board& board, const Site& site) {
  return site.slot == Site::kNoSlot ? kNoNeeds : NeedsAt(board.frontier(), site.slot);
}
// After a tile with that pattern is laid on the cell's `side`.
constexpr Needs Beside(Needs needs, Side side, Pattern pattern) {
  return (needs & ~MaskOf(side)) | (std::rotl(pattern, 4) & MaskOf(side));
}

// What a tile can do in a cell. It closes the cities there if it adds no open end to them, and joins them if it makes
// them all one.
enum class Use : uint8_t { kClosesCity, kClosesRoad, kFits, kJoinsCities, kJoinsRoads };
inline constexpr int kUses = 5;

// A count for each Use.
class Uses {
 public:
  constexpr Uses() = default;
  constexpr explicit Uses(EnumSet<Use, uint8_t> uses) {
    for (const Use use : uses) counts_ |= uint64_t{1} << (kBits * Index(use));
  }
  int operator[](Use use) const { return (counts_ >> (kBits * Index(use))) & ((1 << kBits) - 1); }
  void Add(Uses other, int times) { counts_ += other.counts_ * times; }

 private:
  static constexpr int kBits = 12;
  uint64_t counts_ = 0;
};

class TileCounts {
 public:
  explicit TileCounts(const Ruleset& rules);

  // Takes time in proportion to how much the pile differs from the last one seen.
  void CatchUp(const Pile& pile);
  Uses operator[](Needs needs) const { return counts_[needs]; }
  // For one kind of tile, by Needs.
  using UseTable = std::array<EnumSet<Use, uint8_t>, 256>;
  UseTable UsesOf(TileKind kind) const;

 private:
  struct Fit {
    Needs needs;
    EnumSet<Use, uint8_t> uses;
  };

  std::vector<FixedList<Fit, 16 * kRotations>> fits_;  // By TileKind.
  std::array<uint8_t, kMaxTileKinds> kinds_{};
  std::array<Uses, 256> counts_;
};

}  // namespace carcsim::heuristic
