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
bool LiesInFief(const Board& board, FeatureId feature, const Castle& castle);  // In part.
// Whether a feature that is completed in a fief, with these owners, makes the castle score.
bool IsTrigger(const State& state, SeatSet owners);
// A bit for each castle, by its index in Pieces::built, that may score in this part.
uint32_t Waiting(const State& state);
struct Scoring {
  int castle;
  SeatSet owners;
  int value;
};
// The castles that score, also by each other's scoring. `direct` has, for each that waits, the highest value among the
// completed features that make it score, or -1.
FixedList<Scoring, kMaxCastles> FindScoring(const State& state, const std::array<int, kMaxCastles>& direct);
// Adds the castles that score to the part's completed features.
void AddScoredCastles(State& state);
const Castle& Find(const State& state, FeatureId feature);

}  // namespace carcsim::castles
