// What the action that follows a placement will find, by the cell where the tile lies: the dangers and bonuses for a
// follower there, and the prisoners that a new tower could take.
#pragma once

#include "engine/bots/heuristic/dangers.h"
#include "engine/bots/heuristic/survey.h"

namespace carcsim::heuristic {

struct ActionOutlook {
  int danger = 0;  // To a follower that stays on the tile,
  int bonus = 0;   // and what it gains by standing there.
  int action = 0;  // The best action there that claims no road, city, field or monastery.
  int gain = 0;    // Whatever the action.
};

// Whether any cell can have an outlook that is not all 0.
inline bool OutlookMatters(const State& state, const TileType& type) {
  return !state.tower.towers.empty() || state.plague.active != 0 || state.princess_dragon.dragon != kNoSite ||
         state.parts.HasAny({Part::kCircus, Part::kRingmaster}) ||
         type.marks.HasAny({Mark::kTower, Mark::kHill, Mark::kPrior});
}

// For a tile on each of these empty cells, which are in a list of Cells. The player could put `figures` on it.
void FindOutlooks(Survey& survey, const TileType& type, FigureSet figures, std::span<const Cell> cells,
                  ActionOutlook* outlooks);

// What taking another's follower to prison brings, beside its leaving the board.
int ValueOfPrisoner(const Judge& judge, Figure follower);

// The most that sending one knight home adds to a city with that forecast, which is worth `worth`.
int ValueOfPrincess(const Judge& judge, const Feature& city, const Forecast& forecast, int field_stake, int worth);

}  // namespace carcsim::heuristic
