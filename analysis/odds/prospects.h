// What counting says of a position: its holes, and its occupied features.
#pragma once

#include <string>
#include <vector>

#include "analysis/odds/tiles_left.h"

namespace carcsim {

// What finishing a feature adds for its owners. A field gains from a city beside it.
struct Stake {
  SegmentId follower;  // Where one of the feature's figures stands.
  SeatSet owners;
  int points;
};

struct Hole {
  Cell cell;
  std::string needs;
  KindSet kinds;                // Those that fit, whether or not one is left.
  int fitting = 0;              // In the pile.
  std::vector<Chance> chances;  // By seat: of holding or drawing at least one.
  bool dead = false;            // Nothing can fill it.
  // Where no tile fits, what could still fill it.
  bool by_abbey = false, by_bridge = false;
  std::vector<Stake> stakes;

  int PointsAtStake() const;
};

struct Prospect {
  SegmentId follower;
  int points_now;       // If the game ended.
  int points_finished;  // With one plain tile in each open cell.
  std::vector<Cell> open_cells;
  bool trapped = false;  // The tiles left cannot finish it.
  // By seat, for up to kMaxCellsCovered open cells: of getting a separate tile for each that fits; and one that also
  // gives the feature no new open end.
  std::vector<Chance> fitting_chances, closing_chances;
};

struct Prospects {
  std::vector<Hole> holes;  // Those with stakes first, the highest first.
  std::vector<Prospect> features;
};

Prospects ProspectsOf(const State& state, const TilesLeft& left);

}  // namespace carcsim
