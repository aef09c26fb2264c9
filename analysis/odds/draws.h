// Exact chances of drawing tiles from a shuffled pile, by counting.
#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "engine/board/figure.h"

namespace carcsim {

inline constexpr int kLargestPile = 1000;

struct Chance {
  double value = 0;
  std::string exact = "0";  // A fraction in lowest terms, such as "5/7"; or "0" or "1".
};
inline Chance Certainty() { return {1, "1"}; }

struct Draws {
  int players = 2;
  int tiles = 0;            // In the pile; at most kLargestPile.
  std::vector<Seat> order;  // Who makes each draw that counts. It may end before the pile does.

  int Of(Seat seat) const;
};

// That `draws` of `tiles` bring at least one of `wanted`.
Chance ChanceOfAny(int tiles, int draws, int wanted);

struct Quota {
  int min = 1, max = kLargestPile;
};
struct QuotaChances {
  std::vector<Chance> by_seat;
  Chance any_player, every_player;  // Each on their own.
  Chance together;                  // All players' tiles added up.
};
// That a player ends with a quota of the wanted tiles: `wanted` in the pile, and those that they hold already.
QuotaChances ChancesOfQuota(const Draws& draws, int wanted, const PerSeat<int>& held, Quota quota);

inline constexpr int kMaxCellsCovered = 3;
using CellSet = unsigned;  // A bit for each cell.
struct TilesForCells {
  int cells = 0;
  std::array<int, 1 << kMaxCellsCovered> tiles{};  // The whole pile, by the set of cells that a tile suits.
};
// That `draws` tiles, with those `held`, include a separate one for each cell.
Chance ChanceOfCovering(const TilesForCells& pile, int draws, std::span<const CellSet> held);

struct RaceChances {
  std::vector<Chance> first;  // By seat.
  Chance nobody;
};
// Who is the first to draw a tile that they want. `wanted_by` has an entry for each tile of the pile that anybody
// wants. Throws InputError where so many players want so many different tiles that counting would take minutes.
RaceChances ChancesOfRace(const Draws& draws, std::span<const SeatSet> wanted_by);

}  // namespace carcsim
