// WIND-1 and WIND-2.
#pragma once

#include "engine/game/fwd.h"

namespace carcsim::wind_roses {

inline constexpr int kRosePoints = 3;

struct Pieces {
  SiteId centre;
};

void SetUp(State& state);
bool IsInItsQuadrant(const State& state, const TileType& type, Cell cell);
void NoteRose(State& state, Decision& decision);
void PayQuarterRose(State& state);

}  // namespace carcsim::wind_roses
