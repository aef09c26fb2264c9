// CASTLE-1 to CASTLE-3.
#pragma once

#include "engine/game/fwd.h"

namespace carcsim::castles {

inline constexpr int kMaxCastles = 12;

struct Castle {
  FeatureId feature;
  Cell north_west, south_east;  // Of its fief.

  bool FiefHas(Cell cell) const {
    return cell.x >= north_west.x && cell.x <= south_east.x && cell.y >= north_west.y && cell.y <= south_east.y;
  }
};

struct Pieces {
  PerSeat<uint8_t> left;
  FixedList<Castle, kMaxCastles> built;
  uint8_t settled;  // How many were built before this part.
};

void SetUp(State& state);
// The castle that a city of two caps would make.
Castle Plan(const Board& board, FeatureId city);
void OfferCastles(State& state, Decision& decision);
void Build(State& state, Action action);
// Whether a feature that is completed in a fief, with these owners, makes the castle score.
bool IsTrigger(const State& state, SeatSet owners);
// Adds the castles that score to the part's completed features.
void AddScoredCastles(State& state);
const Castle& Find(const State& state, FeatureId feature);

}  // namespace carcsim::castles
