// The vector passes over tables that have a count for each kind of empty cell. All instruction sets give the same.
#pragma once

#include <array>
#include <cstdint>

namespace carcsim::heuristic {

inline constexpr int kKindsOfCell = 256;
struct alignas(64) CellCounts : std::array<int16_t, kKindsOfCell> {};
// A bit for each kind of cell.
struct CellSet {
  std::array<uint8_t, kKindsOfCell / 8> bytes{};

  bool Has(int cell) const { return (bytes[cell / 8] >> cell % 8) & 1; }
  void Add(int cell) { bytes[cell / 8] |= 1 << cell % 8; }
  bool operator==(const CellSet&) const = default;
};

// Adds `change` to each of `tables` in the cells of the set that goes with it.
void AddWhere(const CellSet* sets, int16_t change, CellCounts* tables, int count);
CellSet WhereZero(const CellCounts& counts);

inline constexpr int kMaxQuarters = 191;
// What a tile counts as, in 1/256; and the sixty-fourths of the sum that are lost in the cells `at_risk`.
struct TileWeights {
  int16_t closing, fitting, risk;
};
// The weighted sums in quarters of a tile, rounded up, and at most kMaxQuarters.
void CountQuarters(const CellCounts& closing, const CellCounts& fitting, const CellSet& at_risk, TileWeights weights,
                   CellCounts& quarters);

}  // namespace carcsim::heuristic
